//! The slider that draws more or fewer edges than the method chose, with no new fit.

use causeway_core::Graph;
use causeway_schema::Method;
use leptos::prelude::*;

use crate::state::App;
use crate::views::controls::slider;
use crate::wording;

/// How many edges beyond the chosen ones it can add.
const SPARE: usize = 20;

#[component]
pub fn Threshold() -> impl IntoView {
    let fit = App::get().fit;
    let scores = |graph: &Graph| {
        let mut scores: Vec<f64> = graph.candidates.iter().map(|edge| edge.score).collect();
        scores.sort_by(|a, b| b.total_cmp(a));
        scores.truncate(graph.edges.len() + SPARE);
        (scores, graph.edges.len())
    };
    let (scores, chosen) =
        untrack(|| fit.with_graph(scores)).filter(|(scores, _)| scores.len() > 1)?;
    let (count, scores) = (scores.len(), StoredValue::new(scores));
    let place = Signal::derive(move || {
        let passing =
            |least: f64| scores.read_value().iter().filter(|&&score| score >= least).count();
        fit.threshold.get().map_or(chosen, passing) as f64
    });
    let set = Callback::new(move |place: f64| {
        fit.threshold.set(scores.read_value().get(place as usize - 1).copied())
    });
    let meaning =
        move || match (fit.threshold.get(), fit.outcome.read().as_ref().map(|it| &it.settings)) {
            (None, _) => "as the method chose".to_owned(),
            (Some(least), Some(Method::Cadyt(_) | Method::CadytPaper(_))) => {
                format!("from {}", wording::bits(least))
            }
            (Some(least), Some(Method::Pcmci(_))) => {
                format!("p up to {}", wording::number(10f64.powf(-least)))
            }
            (Some(least), _) => format!("coefficients from {}", wording::number(least)),
        };
    Some(view! {
        <div class="threshold hint">
            <span>"Fewer"</span>
            {slider("Edges to draw, by evidence".to_owned(), [1.0, count as f64, 1.0], place, set)}
            <span>"more edges:"</span>
            <output>{meaning}</output>
            <button class="quiet" disabled=move || fit.threshold.read().is_none() on:click=move |_| fit.threshold.set(None)>"Reset"</button>
        </div>
    })
}
