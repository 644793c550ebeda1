//! The graph that was found and, for a simulation, the true one in the same layout.

use causeway_core::{Edge, Metrics};
use causeway_page::drawing::Layout;
use leptos::prelude::*;

use crate::picture::{Arrow, Node, Picture};
use crate::state::{App, Fit};
use crate::views::network::{Clock, Network};
use crate::wording::{self, WEAK_BITS};

#[component]
pub fn FoundGraph(layout: RwSignal<Layout>) -> impl IntoView {
    let fit = App::get().fit;
    let picture = Memo::new(move |_| found(fit));
    // Nodes hold still while edges arrive, and move once when all are there.
    let phase = Memo::new(move |_| (names(fit), fit.is_done()));
    Effect::new(move || layout.set(picture.read_untracked().layout(phase.read().1)));
    let selected = Memo::new(move |_| fit.selected());
    let any = move |test: fn(&Arrow) -> bool| picture.read().arrows.iter().any(test);
    view! {
        <section class="card graph">
            <h2>"What drives what" <span class="hint">"Select an arrow, or drag a variable"</span></h2>
            <Network
                picture
                layout
                selected
                label="The graph that was found. The table of edges says the same in words."
                on_pick=move |edge| fit.picked.set(Some(edge))
            />
            <ul class="legend">
                {key("arrow", "cause to effect, thicker with more evidence", || true)}
                {key("arrow weak", "weak evidence", move || any(|arrow| arrow.weak))}
                {key("arrow wrong", "not in the true graph", move || any(|arrow| arrow.wrong))}
                <li hidden=move || !picture.read().nodes.iter().any(|node| node.timed)>
                    <svg viewBox="-12 -9 24 18" aria-hidden="true"><Clock/></svg>
                    "driven by time, or by something unrecorded"
                </li>
            </ul>
        </section>
    }
}

#[component]
pub fn TrueGraph(layout: RwSignal<Layout>) -> impl IntoView {
    let fit = App::get().fit;
    let picture = Memo::new(move |_| truth(fit));
    let any_missed = move || picture.read().arrows.iter().any(|arrow| arrow.wrong);
    let metrics =
        move || fit.outcome.read().as_ref().filter(|_| fit.is_done())?.metrics.map(scores);
    view! {
        <section class="card truth">
            <h2>"True graph" <span class="hint">"Hidden from the method"</span></h2>
            <Network picture layout label="The simulation’s true graph"/>
            <ul class="legend">{key("arrow wrong", "missed", any_missed)}</ul>
            {metrics}
        </section>
    }
}

/// An arrow in the legend, for as long as the graph has one like it.
fn key(
    class: &'static str,
    text: &'static str,
    occurs: impl Fn() -> bool + Send + 'static,
) -> impl IntoView {
    view! {
        <li hidden=move || !occurs()>
            <svg class=class viewBox="0 0 24 16" aria-hidden="true">
                <path class="line" d="M0 8H16"/>
                <path class="head" d="M24 8L15 12V4Z"/>
            </svg>
            {text}
        </li>
    }
}

fn scores(metrics: Metrics) -> impl IntoView {
    let share = |value: Option<f64>| value.map_or("–".to_owned(), |value| format!("{value:.2}"));
    let score = |name, meaning, value: String| view! { <div title=meaning><dt>{name}</dt><dd>{value}</dd></div> };
    let Metrics { correct, extra, missed, .. } = metrics;
    view! {
        <p>{format!("Between different variables: {correct} right, {extra} false, {missed} missed.")}</p>
        <dl class="metrics">
            {score("F1", "Precision and recall in one number; 1 is perfect", share(Some(metrics.f1)))}
            {score("SHD", "False and missed edges; 0 is perfect", metrics.shd.to_string())}
            {score("nSHD", "SHD over the square of the number of variables", share(Some(metrics.nshd)))}
            {score("AUPRC", "Area under the precision-recall curve", share(metrics.auprc))}
            {score("AP", "Average precision of the ranking by evidence", share(metrics.average_precision))}
        </dl>
    }
}

fn names(fit: Fit) -> Vec<String> {
    fit.overview
        .read()
        .iter()
        .flat_map(|it| &it.sketch.traces)
        .map(|(name, _)| name.clone())
        .collect()
}

fn found(fit: Fit) -> Picture {
    let node = |name: String| Node {
        pending: !fit.is_done() && fit.with_law(&name, |_| ()).is_none(),
        timed: fit
            .outcome
            .read()
            .iter()
            .flat_map(|it| &it.driven_by_time)
            .any(|it| it.effect == name),
        name,
    };
    let arrow = |edge: Edge| Arrow {
        thickness: (1.1 + 0.35 * (1.0 + edge.score.max(0.0) / WEAK_BITS).log2()).min(3.4),
        weak: edge.score < WEAK_BITS,
        wrong: fit.is_true(&edge) == Some(false),
        title: format!("{} → {}: {}", edge.cause, edge.effect, wording::bits(edge.score)),
        edge,
    };
    Picture {
        nodes: names(fit).into_iter().map(node).collect(),
        arrows: fit.edges().into_iter().map(arrow).collect(),
    }
}

fn truth(fit: Fit) -> Picture {
    let (overview, found) = (fit.overview.read(), fit.edges());
    let arrow = |edge: &Edge| Arrow {
        thickness: 2.2,
        weak: false,
        wrong: fit.is_done() && found.iter().all(|other| other.key() != edge.key()),
        title: format!("{} → {}", edge.cause, edge.effect),
        edge: edge.clone(),
    };
    Picture {
        nodes: names(fit)
            .into_iter()
            .map(|name| Node { name, pending: false, timed: false })
            .collect(),
        arrows: overview
            .iter()
            .flat_map(|it| &it.truth)
            .flat_map(|it| &it.edges)
            .map(arrow)
            .collect(),
    }
}
