//! The learned system run forward, under the user's hand.

use causeway_cadyt::{Dynamics, Extent, Prediction};
use causeway_core::digits::{rounded, within};
use causeway_formats::export;
use leptos::prelude::*;
use strum::VariantArray;

use crate::state::{App, Treatment, WhatIf};
use crate::views::controls::{number, select, slider};
use crate::views::parts::{card, plot, swatches, warnings};
use crate::{browser, charts};

#[component]
pub fn Scenarios() -> impl IntoView {
    let App { fit, what_if, .. } = App::get();
    let levers = move |dynamics: &Dynamics| {
        let levers =
            dynamics.variables.iter().map(|(name, extent)| lever(what_if, name.clone(), *extent));
        let until = number(
            "Duration",
            move || Some(rounded(what_if.scenario.read().until, 4)),
            move |until| what_if.scenario.update(|it| it.until = until.unwrap_or(it.until)),
        );
        let reset = move |_| _ = fit.with_dynamics(|it| what_if.reset(it));
        let body = view! {
            <ul class="levers">{levers.collect_view()}</ul>
            <div class="settings">{until} <button on:click=reset>"Reset"</button></div>
            <p class="hint">"A held variable stays where it is put, whatever its causes do. A nudge is added at the start."</p>
        };
        card("scenario", "Scenario", "", body.into_any())
    };
    let answer = move || match &*what_if.answer.read() {
        Some(Ok(prediction)) => courses(
            what_if,
            prediction,
            &fit.with_dynamics(|it| it.variables.clone()).unwrap_or_default(),
        ),
        Some(Err(failure)) => {
            view! { <div class="alert" role="alert">"No run: " {failure.to_string()}</div> }
                .into_any()
        }
        None => view! { <p class="hint">"Running the equations…"</p> }.into_any(),
    };
    move || {
        match fit.with_dynamics(levers).filter(|_| fit.is_done()) {
        Some(levers) => view! {
            <div class="what-if" data-busy=move || what_if.busy.get().to_string()>{levers} <div class="stack">{answer}</div></div>
        }
        .into_any(),
        None => view! { <p class="hint">"The equations can be run once every variable has one."</p> }.into_any(),
    }
    }
}

/// A variable's treatment, and a slider that reaches half a range beyond the data on each side.
fn lever(what_if: WhatIf, name: String, extent: Extent) -> AnyView {
    let stored = StoredValue::new(name.clone());
    let state = Memo::new(move |_| {
        what_if.treatment(&stored.read_value()).unwrap_or((Treatment::Start, extent.first))
    });
    let treat = move |treatment, value| what_if.treat(&stored.read_value(), treatment, value);
    // A nudge is shown at the value that it leads to, so that the slider stays still when the treatment changes.
    let origin = move |treatment| if treatment == Treatment::Nudge { extent.first } else { 0.0 };
    let place = Signal::derive(move || state.get().1 + origin(state.get().0));
    let word = |treatment| match treatment {
        Treatment::Start => "starts at",
        Treatment::Hold => "is held at",
        Treatment::Nudge => "is nudged by",
    };
    let options = Treatment::VARIANTS.iter().map(|&it| (it, word(it).to_owned())).collect();
    let chooser = select(
        format!("Treatment of {name}"),
        options,
        move || Some(state.get().0),
        move |it| treat(it, place.get() - origin(it)),
    );
    let reach = [
        extent.low - extent.width() / 2.0,
        extent.high + extent.width() / 2.0,
        extent.width() / 200.0,
    ];
    let moved =
        Callback::new(move |place: f64| treat(state.get().0, place - origin(state.get().0)));
    let typed = move |event| {
        event_target_value(&event)
            .parse()
            .into_iter()
            .filter(|it: &f64| it.is_finite())
            .for_each(|it| treat(state.get().0, it));
    };
    view! {
        <li>
            <b title=name.clone()>{name.clone()}</b>
            {chooser}
            <input type="number" step="any" aria-label=format!("Value for {name}") prop:value=move || within(state.get().1, extent.width()) on:change=typed/>
            {slider(format!("Slider for {name}"), reach, place, moved)}
        </li>
    }
    .into_any()
}

fn courses(what_if: WhatIf, prediction: &Prediction, variables: &[(String, Extent)]) -> AnyView {
    let plots = prediction.courses.iter().zip(variables).map(|(course, (_, extent))| {
        let [last, calm] = [&course.values, &course.undisturbed]
            .map(|it| within(it.last().copied().unwrap_or_default(), extent.width()));
        let caption = format!("{}: ends at {last}, undisturbed at {calm}", course.name);
        plot(caption, charts::course(&prediction.time, course), "time".to_owned())
    });
    let save = move |_| {
        if let Some(Ok(prediction)) = &*what_if.answer.read() {
            browser::download(
                "causeway-scenario.csv",
                &browser::blob(&export::columns_csv(&prediction.columns(true)), ""),
            );
        }
    };
    let body = view! {
        {swatches(&[("", "this scenario"), ("band", "90% band"), ("second", "nothing held or nudged")])}
        <div class="plots">{plots.collect_view()}</div>
        <div><button on:click=save>"Save this run as CSV"</button></div>
    };
    (warnings(prediction.warnings.clone()), card("prediction", "What happens", "", body.into_any()))
        .into_any()
}
