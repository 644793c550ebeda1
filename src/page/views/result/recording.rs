//! The series that is fitted, a strip for each variable.

use causeway_page::workers::{Sketch, Trace};
use leptos::prelude::*;

use crate::state::{App, Fit};
use crate::{charts, wording};

#[component]
pub fn Recording() -> impl IntoView {
    let fit = App::get().fit;
    let card = move |sketch: &Sketch| {
        let mut size = wording::count(sketch.rows, "row");
        if sketch.runs > 1 {
            size += &format!(" in {}", wording::count(sketch.runs, "run"));
        }
        view! { <section class="card recording"><h2>"Recording" <span class="hint">{size}</span></h2>{strips(fit, sketch)}</section> }
    };
    move || fit.overview.read().as_ref().map(|overview| card(&overview.sketch))
}

/// The strips of the selected edge's two ends stand out.
pub fn strips(fit: Fit, sketch: &Sketch) -> AnyView {
    let selected = Memo::new(move |_| fit.selected());
    let strip = move |(name, trace): &(String, Trace)| {
        let (name, label) = (name.clone(), name.clone());
        let in_edge = move || {
            selected.read().as_ref().is_some_and(|it| it.cause == name || it.effect == name)
        };
        let (low, high) = trace.range.unwrap_or_default();
        view! {
            <li class:selected=in_edge>
                <span class="name" title=label.clone()>{label.clone()}</span>
                <div class="chart trace" aria-hidden="true" inner_html=charts::trace(trace)/>
                <span class="range"><span>{wording::number(high)}</span><span>{wording::number(low)}</span></span>
            </li>
        }
    };
    let [from, to] = [sketch.span.0, sketch.span.1].map(|it| wording::time_stamp(sketch.clock, it));
    view! {
        <ul class="strips" class:dense={sketch.traces.len() > 6} style=format!("--count: {}", sketch.traces.len())>
            {sketch.traces.iter().map(strip).collect_view()}
            <li aria-hidden="true"><div class="span"><span>{from}</span> "time" <span>{to}</span></div></li>
        </ul>
    }
    .into_any()
}
