//! The graph in words.

use causeway_core::{Edge, Pair};
use causeway_page::workers::Family;
use leptos::prelude::*;

use crate::state::{App, Fit};
use crate::wording::{self, Trend};

#[component]
pub fn Edges() -> impl IntoView {
    let fit = App::get().fit;
    let selected = Memo::new(move |_| fit.selected());
    let is_lagged = untrack(|| App::get().family()) == Family::Training;
    let truth = Memo::new(move |_| fit.truth());
    let row = move |edge: Edge| {
        let Edge { cause, effect, score, lag } = edge.clone();
        let is_false = truth.read().as_ref().is_some_and(|truth| !truth.contains(&edge));
        let is_required = fit
            .outcome
            .read()
            .as_ref()
            .is_some_and(|it| it.knowledge.required.contains(&Pair::new(&cause, &effect)));
        let (support, verdict, class, remark) = match lag {
            Some(lag) => (format!("{score:.2}"), wording::delay(lag), "", agreement(fit, &edge)),
            None => {
                let verdict = if is_required { "required" } else { wording::strength(score) };
                (
                    wording::bits(score),
                    verdict.to_owned(),
                    verdict,
                    fit.response(&edge).map(|curve| Trend::of(&curve).to_string()),
                )
            }
        };
        let label = format!("Show the evidence that {cause} drives {effect}");
        let edge = StoredValue::new(edge);
        let is_selected =
            move || selected.read().as_ref().is_some_and(|it| it.key() == edge.read_value().key());
        view! {
            <tr class:selected=is_selected on:click=move |_| fit.picked.set(Some(edge.get_value()))>
                <td>{cause}</td>
                <td>{effect}</td>
                <td class="number">{support}</td>
                <td>
                    <span class=format!("tag {class}")>{verdict}</span>
                    {is_false.then(|| view! { <span class="tag wrong">"false"</span> })}
                </td>
                <td class="optional">{remark}</td>
                <td class="number">
                    <button class="quiet" aria-label=label aria-pressed=move || is_selected().to_string()>
                        "Show"
                    </button>
                </td>
            </tr>
        }
    };
    let remarks = move || match fit.with_factors(|it| it.agreement.is_some()) {
        Some(true) => "Other restarts",
        _ if is_lagged => "",
        _ => "Effect’s rate",
    };
    let timed = move || {
        let outcome = fit.outcome.read();
        let effects = outcome.iter().flat_map(|outcome| &outcome.driven_by_time);
        let names: Vec<&str> = effects.map(|it| it.effect.as_str()).collect();
        let text = format!(
            "Time itself drives {}: a sign of a cause that is not recorded, or of a law beyond the model.",
            names.join(", ")
        );
        (!names.is_empty()).then(|| view! { <p>{text}</p> })
    };
    view! {
        <section class="card edges">
            <h2 id="edges">"Edges"</h2>
            <div class="scroll">
                <table aria-labelledby="edges">
                    <thead>
                        <tr>
                            <th>"Cause"</th>
                            <th>"Effect"</th>
                            <th class="number">{if is_lagged { "Strength" } else { "Evidence" }}</th>
                            <th>{if is_lagged { "When" } else { "Verdict" }}</th>
                            <th class="optional">{remarks}</th>
                            <th><span class="unseen">"Details"</span></th>
                        </tr>
                    </thead>
                    <tbody>{move || fit.edges().into_iter().map(row).collect_view()}</tbody>
                </table>
            </div>
            {timed}
        </section>
    }
}

/// The share of the other restarts that chose `edge` too.
fn agreement(fit: Fit, edge: &Edge) -> Option<String> {
    let index =
        fit.with_graph(|graph| graph.edges.iter().position(|it| it.key() == edge.key()))??;
    fit.with_factors(|it| {
        Some(format!("{} agree", wording::percent(*it.agreement.as_ref()?.edges.get(index)?)))
    })?
}
