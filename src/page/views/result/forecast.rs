//! A forecast: its outlook, its errors by horizon, and what it said against the truth.

use causeway_analysis::forecast::{Forecast, Forecaster};
use causeway_display::charts::Plot;
use causeway_display::forecast;
use causeway_engine::{Fitted, Outcome};
use causeway_formats::export;
use leptos::prelude::*;

use crate::browser;
use crate::views::controls::labelled_select;
use crate::views::widgets::{card, plot, swatches, text_table};

/// A long horizon is given by its quarters.
const LEADS: usize = 4;
const OUTLOOK_ROWS: usize = 10;

#[component]
pub fn Forecasts(outcome: Signal<Option<Outcome>>) -> impl IntoView {
    let cards = |outcome: &Outcome| match &outcome.model {
        Fitted::Forecast(found) => {
            let (shared, target) = (StoredValue::new((**found).clone()), RwSignal::new(0));
            let cards = [
                outlook(outcome, shared, target),
                errors(found),
                against_the_truth(shared, target),
            ];
            Some(cards.into_any())
        }
        _ => None,
    };
    move || outcome.read().as_ref().and_then(cards)
}

fn outlook(outcome: &Outcome, shared: StoredValue<Forecast>, target: RwSignal<usize>) -> AnyView {
    let (found, run) = (shared.read_value(), RwSignal::new(0));
    let chooser = |label, names: Vec<String>, chosen: RwSignal<usize>| {
        let get = move || Some(chosen.get());
        (names.len() > 1).then(|| {
            labelled_select(label, names.into_iter().enumerate(), get, move |it| chosen.set(it))
        })
    };
    let runs = found.outlooks.iter().map(|it| it.run.clone()).collect();
    let save = found.outlook_series().map(|series| {
        let save =
            move |_| browser::download_text("causeway-outlook.csv", &export::outlook_csv(&series));
        view! { <button on:click=save>"Save the outlook as CSV"</button> }
    });
    let ends = move || {
        let (table, caption) =
            forecast::outlook(&shared.read_value(), Some(run.get()), OUTLOOK_ROWS)?;
        let names = table.header.len() - 2;
        Some((text_table("Outlook", names, table), view! { <p class="hint">{caption}</p> }))
    };
    let chart =
        move || forecast::outlook_plot(&shared.read_value(), run.get(), target.get()).map(plot);
    let notes = Vec::from_iter(outcome.notes.iter().map(|note| view! { <li>{note.clone()}</li> }));
    let body = view! {
        <p>{forecast::verdict(&found, &outcome.settings).join(" ")}</p>
        <div class="settings">
            {chooser("Shown target", found.targets.clone(), target)}
            {chooser("Shown run", runs, run)}
            {save}
        </div>
        {chart}
        {ends}
        {(!notes.is_empty()).then(|| view! { <ul class="notes hint" aria-label="Allowed for">{notes}</ul> })}
    };
    card(
        "outlook",
        "Outlook",
        format!("Up to {} ahead", found.lead(found.horizon())),
        body.into_any(),
    )
}

fn errors(found: &Forecast) -> AnyView {
    let chart = forecast::errors_plot(found).map(|it| with_legend(it, None));
    let table = text_table("Errors", 1, forecast::errors(found, LEADS));
    card("errors", "Error by horizon", found.measure.to_string(), (chart, table).into_any())
}

fn against_the_truth(shared: StoredValue<Forecast>, target: RwSignal<usize>) -> AnyView {
    let hint = shared.with_value(|it| format!("{} ahead", it.lead(it.horizon())));
    let shown = move || {
        with_legend(
            forecast::excerpt_plot(&shared.read_value(), target.get()),
            Some(("truth", "Measured")),
        )
    };
    card("forecast", "Forecast against the truth", hint, shown.into_any())
}

fn with_legend(
    (chart, drawn): (Plot, Vec<Forecaster>),
    more: Option<(&'static str, &'static str)>,
) -> AnyView {
    let lines = ["", "second", "third"].into_iter().zip(drawn.into_iter().map(Forecaster::title));
    (plot(chart), swatches(&Vec::from_iter(lines.chain(more)))).into_any()
}
