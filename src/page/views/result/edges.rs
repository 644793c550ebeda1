//! The graph in words.

use causeway_core::Edge;
use leptos::prelude::*;

use crate::state::App;
use crate::wording::{self, Trend};

#[component]
pub fn Edges() -> impl IntoView {
    let fit = App::get().fit;
    let selected = Memo::new(move |_| fit.selected());
    let row = move |edge: Edge| {
        let trend = fit.response(&edge).map(|curve| Trend::of(&curve).to_string());
        let Edge { cause, effect, score, .. } = edge.clone();
        let is_false = fit.is_true(&edge) == Some(false);
        let label = format!("Show the evidence that {cause} drives {effect}");
        let edge = StoredValue::new(edge);
        let is_selected = move || selected.read().as_ref() == Some(&*edge.read_value());
        view! {
            <tr class:selected=is_selected on:click=move |_| fit.picked.set(Some(edge.get_value()))>
                <td>{cause}</td>
                <td>{effect}</td>
                <td class="number">{wording::bits(score)}</td>
                <td>
                    <span class=format!("tag {}", wording::strength(score))>{wording::strength(score)}</span>
                    {is_false.then(|| view! { <span class="tag wrong">"false"</span> })}
                </td>
                <td class="optional">{trend}</td>
                <td class="number">
                    <button class="quiet" aria-label=label aria-pressed=move || is_selected().to_string()>
                        "Show"
                    </button>
                </td>
            </tr>
        }
    };
    let timed = move || {
        let outcome = fit.outcome.read();
        let effects = outcome.iter().flat_map(|outcome| &outcome.driven_by_time);
        let names: Vec<&str> = effects.map(|it| it.effect.as_str()).collect();
        let text = format!(
            "Time itself drives {}: a sign of a cause that is not recorded.",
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
                            <th class="number">"Evidence"</th>
                            <th>"Verdict"</th>
                            <th class="optional">"Effect’s rate"</th>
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
