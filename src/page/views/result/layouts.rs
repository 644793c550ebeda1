//! The cards of a graph, and what each is given.

use causeway_analysis::response::Check;
use causeway_core::{Answer, Pair};
use causeway_display::drawing::Places;
use causeway_display::view::{Pick, TOPICS, Tab};
use causeway_display::wording;
use causeway_engine::Outcome;
use leptos::prelude::*;

use super::assumptions::Assumptions;
use super::edges::Edges;
use super::evidence::Evidence;
use super::graphs::{FoundGraph, TrueGraph};
use super::recording::Recording;
use super::summary::LawKinds;
use super::threshold::Threshold;
use crate::state::Analysis;
use crate::views::controls::toggle;
use crate::views::later::later;

/// A graph of the measured variables, and the tabs that go on from it.
pub fn causes(analysis: Analysis) -> AnyView {
    let view = analysis.view;
    let offered = Memo::new(move |_| {
        Tab::offered(
            analysis.method().description(),
            analysis.result().as_ref(),
            analysis.has_job(),
        )
    });
    let shown = Memo::new(move |_| {
        Some(view.tab.get()).filter(|it| offered.read().contains(it)).unwrap_or_default()
    });
    let button =
        move |tab: Tab| toggle(tab.title(), move || shown.get() == tab, move || view.set_tab(tab));
    let among = move |tabs: &[Tab]| {
        Vec::from_iter(tabs.iter().copied().filter(|it| offered.read().contains(it)))
    };
    let topic = move |(title, tabs): (&'static str, &'static [Tab])| {
        let first = *among(tabs).first()?;
        Some(toggle(title, move || tabs.contains(&shown.get()), move || view.set_tab(first)))
    };
    let sides = Memo::new(move |_| {
        TOPICS
            .iter()
            .find(|it| it.1.contains(&shown.get()))
            .map(|it| among(it.1))
            .unwrap_or_default()
    });
    let content = move |tab| match tab {
        // This one waits for no download.
        Tab::Graph => graph_tab(analysis),
        _ => later(move |views| (views.tab)(analysis, tab)),
    };
    view! {
        <nav class="tabs" aria-label="Result">{move || TOPICS.map(topic)}</nav>
        <nav class="switch sides" aria-label="Sides of this question">{move || sides.get().into_iter().map(button).collect_view()}</nav>
        {move || content(shown.get())}
    }
    .into_any()
}

pub fn graph_tab(analysis: Analysis) -> AnyView {
    [
        columns(found_graph(analysis), evidence(analysis)),
        edges(analysis),
        columns(
            (view! { <LawKinds outcome=analysis.fit.outcome()/> }, recording(analysis)),
            [true_graph(analysis), assumptions(analysis)],
        ),
    ]
    .into_any()
}

pub fn columns(main: impl IntoView + 'static, aside: impl IntoView + 'static) -> AnyView {
    view! { <div class="findings"><div class="stack">{main}</div><div class="stack">{aside}</div></div> }.into_any()
}

pub fn found_graph(analysis: Analysis) -> AnyView {
    let Analysis { fit, view, drawing, .. } = analysis;
    let outcome = fit.outcome();
    let has_slider = Memo::new(move |_| {
        fit.is_done() && analysis.method().description().answer != Answer::Factors
    });
    view! {
        <FoundGraph
            graph=drawing.graph
            diagram=drawing.diagram
            picked=Signal::derive(move || drawing.selected.get().map(|it| Pick::Edge(Pair::new(it.cause, it.effect))).or_else(|| view.picked.get()))
            is_pinned=Signal::derive(move || !drawing.pinned().read().is_empty())
            on_form=move |it| view.set_form(it)
            on_resize=move |it| drawing.set_width(it)
            on_tidy=move || drawing.tidy()
            on_pick=Callback::new(move |it| view.pick(it))
            on_move=on_move(analysis)
        >
            <Show when=move || has_slider.get()>
                <Threshold outcome threshold=view.threshold on_change=move |it| view.set_threshold(it)/>
            </Show>
        </FoundGraph>
    }
    .into_any()
}

pub fn true_graph(analysis: Analysis) -> AnyView {
    let Analysis { fit, drawing, .. } = analysis;
    view! {
        <Show when=move || drawing.graph.read().truth.is_some()>
            <TrueGraph graph=drawing.graph form=drawing.form layout=drawing.layout outcome=fit.outcome() on_move=on_move(analysis)/>
        </Show>
    }
    .into_any()
}

fn on_move(Analysis { drawing, .. }: Analysis) -> Callback<Option<Places>> {
    Callback::new(move |places| match places {
        Some(places) => drawing.drag(places),
        None => drawing.settle(),
    })
}

pub fn edges(Analysis { fit, view, drawing, .. }: Analysis) -> AnyView {
    let outcome = fit.outcome();
    let footnotes = Signal::derive(move || {
        let with_check = |it: &Outcome| {
            wording::footnotes(it)
                .into_iter()
                .chain(it.check.as_ref().map(Check::summary))
                .collect()
        };
        outcome.read().as_ref().map(with_check).unwrap_or_default()
    });
    view! { <Edges graph=drawing.graph selected=drawing.selected footnotes on_pick=move |it| view.pick(Some(Pick::Edge(it)))/> }.into_any()
}

pub fn evidence(Analysis { fit, view, drawing, responses, .. }: Analysis) -> AnyView {
    let responses = Signal::derive(move || responses.shown().unwrap_or_default());
    let on_pick = move |it| view.pick(Some(Pick::Edge(it)));
    view! { <Evidence graph=drawing.graph selected=drawing.selected picked=view.picked outcome=fit.outcome() responses on_pick/> }.into_any()
}

pub fn recording(Analysis { fit, drawing, .. }: Analysis) -> AnyView {
    let changes =
        Memo::new(move |_| Some(fit.outcome().read().as_ref()?.changes.as_ref()?.changes.clone()));
    view! { <Recording overview=fit.overview() selected=drawing.selected changes/> }.into_any()
}

pub fn assumptions(analysis: Analysis) -> AnyView {
    view! { <Assumptions description=Memo::new(move |_| analysis.method().description())/> }
        .into_any()
}
