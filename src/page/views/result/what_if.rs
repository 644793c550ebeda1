//! The model run forward, under the user's hand.

use causeway_analysis::response::{Extent, Prediction, Profile, Scenario};
use causeway_bridge::Failure;
use causeway_core::digits::{rounded, within};
use causeway_display::charts;
use causeway_display::scenario::{Action, Controls, Intervention, follow, reach};
use causeway_formats::export;
use leptos::prelude::*;
use strum::VariantArray;
use web_sys::File;

use super::profile::ProfileEditor;
use crate::browser;
use crate::views::controls::{file_button, number, select, slider};
use crate::views::widgets::{card, name_view, plot, swatches, warnings};

#[component]
pub fn Scenarios(
    controls: Memo<Option<Controls>>,
    scenario: Memo<Scenario>,
    prediction: Signal<Option<Result<Prediction, Failure>>>,
    busy: Signal<bool>,
    /// Whether there is a recording to replay.
    has_job: Signal<bool>,
    #[prop(into)] on_change: Callback<Scenario>,
    #[prop(into)] on_reset: Callback<()>,
    /// The files to replay, or none for the recording itself.
    on_replay: Callback<Option<Vec<File>>>,
) -> impl IntoView {
    let both = move |controls: Controls| {
        let unit = controls.unit;
        let duration = move || rounded(scenario.read().until / unit.length, 4);
        let set_duration = move |until: f64| {
            let mut scenario = scenario.get();
            scenario.until = until * unit.length;
            on_change.run(scenario);
        };
        let rows =
            controls.variables.iter().map(|it| intervention(it, &controls, scenario, on_change));
        let form = view! {
            <div class="settings">
                {number("Duration", "type a number", duration, set_duration)}
                <span class="check">{unit.plural()}</span>
                <button on:click=move |_| on_reset.run(())>"Reset"</button>
            </div>
            <div class="actions">
                <button hidden=move || !has_job.get() on:click=move |_| on_replay.run(None)>"Replay the recording"</button>
                {file_button("Replay a file", move |files| on_replay.run(Some(files)))}
            </div>
            <ul class="interventions">{rows.collect_view()}</ul>
            <p class="hint">"A variable that is held or follows a profile is cut off from its causes. A nudge is added at the start."</p>
        };
        let form = card("scenario", "Scenario", "", form.into_any());
        let answer = move || match prediction.get() {
            Some(Ok(prediction)) => courses(prediction, &controls),
            Some(Err(failure)) => {
                view! { <div class="alert" role="alert">"No run: " {failure.to_string()}</div> }
                    .into_any()
            }
            None => view! { <p class="hint">"Running the model…"</p> }.into_any(),
        };
        view! { <div class="what-if" data-busy=move || busy.get().to_string()>{form}<div class="stack">{answer}</div></div> }
    };
    move || controls.get().map(both)
}

/// What is done to one variable: the action, and its profile or its value as a number and a slider.
fn intervention(
    &(ref name, extent): &(String, Extent),
    &Controls { step, unit, .. }: &Controls,
    scenario: Memo<Scenario>,
    on_change: Callback<Scenario>,
) -> AnyView {
    let variable = StoredValue::new(name.clone());
    let current =
        Memo::new(move |_| Intervention::on(&variable.read_value(), extent, &scenario.read()));
    let apply = move |it: Intervention| {
        on_change.run(it.apply(&variable.read_value(), extent, scenario.get()))
    };
    let level = Signal::derive(move || current.get().level(extent));
    let chooser = select(
        format!("Treatment of {name}"),
        Action::VARIANTS.iter().map(|&it| (it, it.words())),
        move || Some(current.get().action),
        move |action| apply(Intervention::to_level(action, level.get(), extent)),
    );
    let value = move || {
        let (name, moved) = (variable.get_value(), move |level| {
            apply(Intervention::to_level(current.get().action, level, extent))
        });
        let shown = move || within(current.get().value, extent.width());
        view! {
            {number(format!("Value for {name}"), "type a number", shown, move |value| apply(Intervention { value, ..current.get() }))}
            {slider(format!("Slider for {name}"), reach(extent), level, Callback::new(moved))}
        }
    };
    let profile = move || {
        scenario
            .read()
            .follow
            .get(&*variable.read_value())
            .cloned()
            .unwrap_or(Profile::level(extent.first))
    };
    view! {
        <li>
            <b>{name_view(name)}</b>
            {chooser}
            <Show when=move || current.get().action == Action::Follow fallback=value>
                <ProfileEditor
                    name=variable.get_value()
                    extent
                    step
                    unit
                    until=Signal::derive(move || scenario.read().until)
                    profile=Signal::derive(profile)
                    on_change=move |it| on_change.run(follow(&variable.read_value(), it, scenario.get()))
                />
            </Show>
        </li>
    }
    .into_any()
}

/// The warnings come first, and begin with those of the model's check.
fn courses(prediction: Prediction, controls: &Controls) -> AnyView {
    let plots = prediction.courses.iter().zip(&controls.variables);
    let plots = plots.map(|(course, (_, extent))| {
        plot(charts::course(&prediction.time, course, *extent, controls.unit))
    });
    let (plots, warnings) = (plots.collect_view(), warnings(prediction.warnings.clone()));
    let save = move |_| {
        browser::download_text(
            "causeway-scenario.csv",
            &export::columns_csv(&prediction.columns(true)),
        )
    };
    let body = view! {
        {swatches(&[("", "this scenario"), ("band", "90% band"), ("second", "nothing held, nudged or driven")])}
        <div class="plots">{plots}</div>
        <div><button on:click=save>"Save this run as CSV"</button></div>
    };
    (warnings, card("prediction", "What happens", "", body.into_any())).into_any()
}
