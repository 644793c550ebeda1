//! Each variable's law: as a formula, against the data, and as a curve for each cause.

use causeway_cadyt::{Influence, Law, Replay};
use causeway_core::digits::percent;
use causeway_display::charts::Plot;
use causeway_display::time::TimeUnit;
use causeway_display::{charts, laws};
use causeway_engine::Outcome;
use leptos::prelude::*;

use crate::views::widgets::{card, plot, swatches};

#[component]
pub fn Equations(outcome: Signal<Option<Outcome>>, replays: Signal<Vec<Replay>>) -> impl IntoView {
    move || {
        let (outcome, replays) = (outcome.read(), replays.read());
        let (dynamics, unit) =
            outcome.as_ref().and_then(|it| Some((it.dynamics()?, TimeUnit::of(it))))?;
        Some(view! {
            <p class="hint">
                "In the recording’s own units, per " {unit.name} ". A smooth term has no formula, and is drawn instead. "
                "Each curve has the other causes at their means, and a 90% credible band."
            </p>
            {dynamics.laws.iter().map(|it| law(it, &replays, unit)).collect_view()}
        })
    }
}

fn law(law: &Law, replays: &[Replay], unit: TimeUnit) -> AnyView {
    let replay = replays.iter().find(|it| it.effect == law.effect).map(|replay| {
        let (caption, axis) =
            (format!("Rate of change of {}", law.effect), "along the recording, %".to_owned());
        let plot = plot(Plot { caption, svg: charts::replay(replay, unit), axis });
        view! { <div>{plot} {swatches(&[("", "the law"), ("truth", "measured")])}</div> }
    });
    let curve = |Influence { cause, response, .. }: &Influence| {
        let (cause, response) =
            (cause.clone().unwrap_or_else(|| "time".to_owned()), response.as_ref()?);
        let caption = format!("{cause}: {} of the rate", percent(response.share));
        Some(plot(Plot { caption, svg: charts::response(response, unit), axis: cause }))
    };
    let body = view! {
        <p class="formula">{laws::formula(law, unit)}</p>
        <div class="plots">{replay} {law.influences.iter().filter_map(curve).collect_view()}</div>
    };
    card("equation", &law.effect, laws::explained(law), body.into_any())
}
