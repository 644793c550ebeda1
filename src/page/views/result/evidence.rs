//! Why the selected edge is in the graph, and what it does.

use causeway_core::{Clock, Edge};
use leptos::prelude::*;

use crate::charts;
use crate::state::{App, Fit};
use crate::wording::{self, Trend};

#[component]
pub fn Evidence() -> impl IntoView {
    let fit = App::get().fit;
    let content = move || match fit.selected().and_then(|edge| details(fit, edge)) {
        Some(details) => details.into_any(),
        None if fit.is_done() => view! {
            <h2>"Evidence"</h2>
            <p>"No variable describes another’s changes well enough to count as its cause."</p>
        }
        .into_any(),
        None => view! { <h2>"Evidence"</h2> <p class="hint">"No edge has been found yet."</p> }
            .into_any(),
    };
    view! { <section class="card evidence" aria-label="Evidence">{content}</section> }
}

fn details(fit: Fit, edge: Edge) -> Option<impl IntoView> {
    let curve = fit.response(&edge)?;
    let explained = fit.with_law(&edge.effect, |law| law.explained)?;
    let unit = wording::time_unit(
        fit.overview.read().as_ref().map_or(Clock::Number, |it| it.sketch.clock),
    );
    let sentence = wording::sentence(&edge, Trend::of(&curve));
    let Edge { cause, effect, score, .. } = edge;
    let strength = wording::strength(score);
    let support = format!(
        "Knowing {cause} {} the description of {effect}’s changes by {}. All its causes together \
         explain {:.0}% of those changes.",
        if score < 0.0 { "is your requirement, but lengthens" } else { "shortens" },
        wording::bits(score.abs()),
        (100.0 * explained).floor().max(0.0),
    );
    Some(view! {
        <h2>{format!("{cause} → {effect}")} <span class=format!("tag {strength}")>{strength} " evidence"</span></h2>
        <p class="sentence">{sentence}</p>
        <figure>
            <figcaption class="hint">{format!("Change of {effect} per {unit}, other causes at their means")}</figcaption>
            <div class="chart" aria-hidden="true" inner_html=charts::response(&curve)/>
            <div class="hint axis">{cause}</div>
        </figure>
        <p class="hint">{support}</p>
    })
}
