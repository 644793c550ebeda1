//! A forecast: its errors by horizon, and what it said against the truth.

use causeway_forecast::{Forecast, Holdout, Score};
use causeway_formats::export;
use causeway_schema::{Family, Fitted, Method};
use leptos::prelude::*;

use super::{Assumptions, Recording};
use crate::state::App;
use crate::views::controls::{field, select};
use crate::views::parts::{card, plot, swatches, text_table};
use crate::{browser, charts, wording};

const LINES: [(&str, &str); 4] = [
    ("", "hidden factors"),
    ("second", "persistence"),
    ("third", "ridge regression"),
    ("truth", "measured"),
];

#[component]
pub fn Forecasts() -> impl IntoView {
    let fit = App::get().fit;
    let cards = move || {
        let outcome = fit.outcome.read();
        let outcome = outcome.as_ref()?;
        match (&outcome.model, &outcome.settings, &outcome.recovery) {
            (Fitted::Forecast(forecast), Method::Forecast(settings), _) => Some(
                (errors(forecast, settings.holdout), against_the_truth(forecast.clone()))
                    .into_any(),
            ),
            (_, _, Some(recovery)) => {
                let text = format!(
                    "This baseline finds no graph. Its factors match the true ones with an MCC of {:.2}.",
                    recovery.mcc
                );
                Some(card("", outcome.method.clone(), "", view! { <p>{text}</p> }.into_any()))
            }
            _ => None,
        }
    };
    view! {
        <div class="findings">
            <div class="stack">{cards}</div>
            <div class="stack"><Recording/> <Assumptions family=Family::Networks/></div>
        </div>
    }
}

fn errors(forecast: &Forecast, holdout: Holdout) -> AnyView {
    let Forecast { scores, windows, inputs, targets, .. } = forecast;
    let best = scores.iter().min_by(|a, b| a.mean().total_cmp(&b.mean()));
    let verdict = format!(
        "Best on {}: {}. It was tested on {}, with {} read and {} forecast.",
        if holdout == Holdout::Runs { "the held-out runs" } else { "the later period" },
        best.map_or("", |it| wording::forecaster(it.forecaster)).to_lowercase(),
        wording::count(windows.test, "window"),
        wording::count(inputs.len(), "column"),
        targets.len(),
    );
    let chart = (forecast.horizon() > 1).then(|| {
        let rows: Vec<f64> = (1..=forecast.horizon()).map(|row| row as f64).collect();
        let errors: Vec<&[f64]> = scores.iter().map(|it| &it.errors[..]).collect();
        let axis = format!("rows ahead, {} each", forecast.lead(1));
        (
            plot(forecast.measure.to_string(), charts::forecasters(&rows, &[], &errors), axis),
            swatches(&LINES[..3]),
        )
    });
    let row = |name: String, error: &dyn Fn(&Score) -> f64| {
        [name].into_iter().chain(scores.iter().map(|it| wording::number(error(it)))).collect()
    };
    // A long horizon is given by its quarters.
    let leads = (0..forecast.horizon()).rev().step_by(forecast.horizon().div_ceil(4)).rev();
    let rows = leads.map(|i| row(forecast.lead(i + 1), &|score| score.errors[i]));
    let mean = (forecast.horizon() > 1).then(|| row("Mean".to_owned(), &Score::mean));
    let header =
        ["Ahead"].into_iter().chain(scores.iter().map(|it| wording::forecaster(it.forecaster)));
    let table =
        text_table("Errors", 1, header.map(str::to_owned).collect(), rows.chain(mean).collect());
    card(
        "errors",
        "Error by horizon",
        forecast.measure.to_string(),
        view! { <p>{verdict}</p> {chart} {table} }.into_any(),
    )
}

fn against_the_truth(forecast: Box<Forecast>) -> AnyView {
    let target = RwSignal::new(0);
    let options = forecast.targets.iter().cloned().enumerate().collect();
    let chooser = field(
        "Shown target",
        select(
            "Shown target".into(),
            options,
            move || Some(target.get()),
            move |it| target.set(it),
        )
        .into_any(),
    );
    let outlook = forecast.outlook_series().map(|series| {
        let save = move |_| {
            browser::download(
                "causeway-outlook.csv",
                &browser::blob(&export::series_csv(&series), ""),
            )
        };
        view! { <button on:click=save>"Save the outlook as CSV"</button> }
    });
    let hint = format!("{} ahead", forecast.lead(forecast.horizon()));
    let shown = move || {
        let Forecast { truth, scores, outlook, clock, step, .. } = &*forecast;
        let (i, first) = (target.get(), truth.time.first().copied().unwrap_or_default());
        let rows: Vec<f64> = truth.time.iter().map(|time| (time - first) / step).collect();
        let said: Vec<&[f64]> = scores.iter().map(|it| &it.excerpt[i][..]).collect();
        let axis = format!("rows from {}", wording::time_stamp(*clock, first));
        let end = outlook.as_ref().and_then(|it| it.time.last().zip(it.values[i].last())).map(
            |(&time, &value)| {
                format!(
                    "Past the last row, the factors forecast {} for {}.",
                    wording::number(value),
                    wording::time_stamp(*clock, time)
                )
            },
        );
        (
            plot(
                forecast.targets[i].clone(),
                charts::forecasters(&rows, &truth.values[i], &said),
                axis,
            ),
            swatches(&LINES),
            view! { <p>{end}</p> },
        )
    };
    card(
        "forecast",
        "Forecast against the truth",
        hint,
        view! { <div class="settings">{chooser} {outlook}</div> {shown} }.into_any(),
    )
}
