//! Why the selected edge is in the graph, and what it does.

use causeway_cadyt::Influence;
use causeway_core::Edge;
use causeway_lagged::Effect;
use leptos::prelude::*;

use crate::state::{App, Fit};
use crate::views::parts::plot;
use crate::{charts, wording};

#[component]
pub fn Evidence() -> impl IntoView {
    let fit = App::get().fit;
    let plain =
        |title: String, text: &'static str| view! { <h2>{title}</h2> <p>{text}</p> }.into_any();
    let content = move || match fit.selected() {
        Some(edge) => {
            let of_law = fit.influence(&edge).and_then(|influence| of_law(fit, &edge, influence));
            let details = of_law.or_else(|| Some(of_lag(&edge, fit.effect(&edge)?)));
            details.unwrap_or_else(|| {
                plain(
                    wording::edge(&edge),
                    "The method did not choose this edge, so it fitted no effect for it.",
                )
            })
        }
        None if fit.is_done() => plain(
            "Evidence".into(),
            "No variable tells enough of another’s changes to count as its cause.",
        ),
        None => plain("Evidence".into(), "No edge has been found yet."),
    };
    view! { <section class="card evidence" aria-label="Evidence">{content}</section> }
}

fn of_law(fit: Fit, edge: &Edge, influence: Influence) -> Option<AnyView> {
    let (response, Edge { cause, effect, score, .. }) = (influence.response?, edge);
    let explained = fit.with_law(effect, |law| law.explained)?;
    let strength = wording::strength(*score);
    let support = format!(
        "Knowing {cause} {} the description of {effect}’s changes by {}. It makes up {} of their rate, and \
         all the causes together explain {:.0}% of them.",
        if *score < 0.0 { "is your requirement, but lengthens" } else { "shortens" },
        wording::bits(score.abs()),
        wording::percent(response.share),
        (100.0 * explained).floor().max(0.0),
    );
    let stability = influence.stability.map(|share| {
        format!(" It is chosen in {} of resampled recordings.", wording::percent(share))
    });
    let rivals = (!influence.rivals.is_empty()).then(|| {
        let text = format!(
            "{} would explain the data about as well in its place. A run in which they move apart would settle it.",
            influence.rivals.join(" or ")
        );
        view! { <p>{text}</p> }
    });
    let caption =
        format!("Change of {effect} per {}, other causes at their means", fit.time_unit());
    let view = view! {
        <h2>{wording::edge(edge)} <span class=format!("tag {strength}")>{strength} " evidence"</span></h2>
        <p class="sentence">{wording::sentence(edge, response.trend)}</p>
        {rivals}
        {plot(caption, charts::response(&response), cause.clone())}
        <p class="hint">{support} {stability}</p>
    };
    Some(view.into_any())
}

fn of_lag(edge: &Edge, sized: Effect) -> AnyView {
    let (Edge { cause, effect, score, .. }, size) = (edge, sized.to_string());
    let support = match sized.coefficient {
        Some(coefficient) => format!(
            "One unit of {cause} moves {effect} by {}. In standard deviations that is {size}.",
            wording::number(coefficient)
        ),
        _ => format!(
            "With the other causes accounted for, their correlation is {size}, and p is below 1e−{}.",
            score.floor().min(99.0)
        ),
    };
    view! {
        <h2>{wording::edge(edge)}</h2>
        <p class="sentence">{wording::lagged_sentence(edge, sized)}</p>
        <p class="hint">{support}</p>
    }
    .into_any()
}
