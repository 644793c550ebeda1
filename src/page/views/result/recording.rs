//! The series that is fitted, a strip for each variable.

use causeway_analysis::studies::changes::Change;
use causeway_bridge::Overview;
use causeway_core::Finding;
use causeway_core::digits::number;
use causeway_display::sketch::{Sketch, Trace};
use causeway_display::{charts, wording};
use leptos::prelude::*;

use crate::views::widgets::{card, name_view};

#[component]
pub fn Recording(
    overview: Signal<Option<Overview>>,
    selected: Memo<Option<Finding>>,
    /// Those that were found, which are marked.
    changes: Memo<Option<Vec<Change>>>,
) -> impl IntoView {
    let recording = move |Overview { sketch, .. }: &Overview| {
        let size = wording::size(sketch.rows, Some(sketch.runs).filter(|&runs| runs > 1));
        card(
            "recording",
            "Recording",
            size,
            strips(sketch, selected, &changes.get().unwrap_or_default()),
        )
    };
    move || overview.read().as_ref().map(recording)
}

/// The strips of the selected finding's two ends stand out, and each of `changes` has a mark.
pub fn strips(sketch: &Sketch, selected: Memo<Option<Finding>>, changes: &[Change]) -> AnyView {
    let strip = move |(name, trace): &(String, Trace)| {
        let mark = changes.iter().find(|it| it.variable == *name).map(|it| {
            let left = 100.0 * sketch.position_of(it.run.as_deref(), it.time);
            view! { <span class="mark moment" style=format!("left: {left}%") title=it.sentence.clone()/> }
        });
        let (name, label) = (name.clone(), name.clone());
        let in_edge = move || {
            selected.read().as_ref().is_some_and(|it| it.cause == name || it.effect == name)
        };
        let (low, high) = trace.range.unwrap_or_default();
        view! {
            <li class:selected=in_edge>
                <span class="name">{name_view(&label)}</span>
                <div class="marked"><div class="chart trace" aria-hidden="true" inner_html=charts::trace(trace)/>{mark}</div>
                <span class="range"><span>{number(high)}</span><span>{number(low)}</span></span>
            </li>
        }
    };
    let [from, to] = [sketch.span.0, sketch.span.1].map(|it| wording::time_stamp(sketch.clock, it));
    view! {
        <ul class="strips" tabindex="0" aria-label="Each variable over time" class:dense={sketch.traces.len() > 6} style=format!("--count: {}", sketch.traces.len())>
            {sketch.traces.iter().map(strip).collect_view()}
            <li aria-hidden="true"><div class="span"><span>{from}</span> <span>{to}</span></div></li>
        </ul>
    }
    .into_any()
}
