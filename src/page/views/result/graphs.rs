//! The graph that was found and, for a simulation, the true one in the same layout.

use causeway_core::Metrics;
use causeway_display::drawing::{Diagram, Form, Layout, Picture, Places};
use causeway_display::graph::ShownGraph;
use causeway_display::view::Pick;
use causeway_engine::Outcome;
use causeway_factors::Recovery;
use leptos::prelude::*;

use crate::views::controls::{select, toggle};
use crate::views::network::{Network, legend};

#[component]
pub fn FoundGraph(
    graph: Memo<ShownGraph>,
    diagram: Memo<Diagram>,
    picked: Signal<Option<Pick>>,
    /// Whether the user has moved nodes.
    is_pinned: Signal<bool>,
    #[prop(into)] on_form: Callback<Form>,
    #[prop(into)] on_resize: Callback<f64>,
    #[prop(into)] on_tidy: Callback<()>,
    on_pick: Callback<Option<Pick>>,
    on_move: Callback<Option<Places>>,
    /// What goes under the legend.
    children: Children,
) -> impl IntoView {
    let (forms, names) =
        (Memo::new(move |_| graph.read().forms()), Memo::new(move |_| graph.read().names()));
    let switch = move |form: Form| {
        let title = match form {
            Form::Collapsed if forms.read().contains(&Form::Unrolled) => "Collapsed",
            Form::Collapsed => "Arrows",
            Form::Unrolled => "Unrolled",
            Form::Matrix => "Matrix",
        };
        toggle(title, move || diagram.read().picture.form == form, move || on_form.run(form))
    };
    let chooser = move || {
        let each = names.get().into_iter().map(|name| (Some(Pick::Variable(name.clone())), name));
        let get = move || Some(picked.get().filter(|it| matches!(it, Pick::Variable(_))));
        let options = [(None, "All variables".to_owned())].into_iter().chain(each);
        select("Causes and effects of".to_owned(), options, get, move |it| on_pick.run(it))
    };
    view! {
        <section class="card graph">
            <h2>"What drives what" <span class="switch">{move || forms.get().into_iter().map(switch).collect_view()}</span></h2>
            <Network diagram picked on_resize on_move on_pick label="The graph that was found. The table of edges says the same in words."/>
            {legend(diagram, "not in the true graph")}
            <div class="tools hint">
                {chooser}
                <span>"Select an arrow or a variable. Drag to move."</span>
                <button class="quiet" hidden=move || !is_pinned.get() on:click=move |_| on_tidy.run(())>"Tidy"</button>
            </div>
            {children()}
        </section>
    }
}

#[component]
pub fn TrueGraph(
    graph: Memo<ShownGraph>,
    /// Those of the graph that was found.
    form: Memo<Form>,
    layout: Memo<Layout>,
    outcome: Signal<Option<Outcome>>,
    on_move: Callback<Option<Places>>,
) -> impl IntoView {
    let room = RwSignal::new(None);
    let diagram = Memo::new(move |_| {
        let layout = layout.get();
        let width = room.get().unwrap_or(layout.size.x);
        Diagram::new(Picture::truth(&graph.read(), form.get()), &layout.resized(width))
    });
    let figures = move || {
        let outcome = outcome.read();
        let outcome = outcome.as_ref().filter(|_| graph.read().is_done)?;
        outcome.metrics.map(metrics).or_else(|| outcome.recovery.as_ref().map(recovery))
    };
    view! {
        <section class="card truth">
            <h2>"True graph" <span class="hint">"Hidden from the method"</span></h2>
            <Network diagram on_resize=move |width| room.set(Some(width)) on_move label="The simulation’s true graph"/>
            {legend(diagram, "missed")}
            {figures}
        </section>
    }
}

fn score(name: &'static str, meaning: &'static str, value: String) -> impl IntoView {
    view! { <div title=meaning><dt>{name}</dt><dd>{value}</dd></div> }
}

fn recovery(Recovery { mcc, paper_f1, blind_f1, .. }: &Recovery) -> AnyView {
    let [paper, blind] =
        [paper_f1, blind_f1].map(|f1| format!("{:.2} / {:.2}", f1.same_time, f1.lagged));
    view! {
        <p class="hint">"Each F1 is of same-time / lagged edges."</p>
        <dl class="metrics">
            {score("MCC", "Mean correlation of true and learned factors; 1 is perfect", format!("{mcc:.2}"))}
            {score("F1 without the truth", "Of the edges that are drawn", blind)}
            {score("The paper’s F1", "Told how many causes each factor has", paper)}
        </dl>
    }
    .into_any()
}

fn metrics(metrics: Metrics) -> AnyView {
    let share = |value: Option<f64>| value.map_or("–".to_owned(), |value| format!("{value:.2}"));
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
    .into_any()
}
