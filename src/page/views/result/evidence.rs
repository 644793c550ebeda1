//! What is selected, in full: a finding and what stands behind it, or a variable's causes and effects.

use causeway_analysis::response::StepResponse;
use causeway_core::finding::Figure;
use causeway_core::{Finding, Pair};
use causeway_display::charts::Plot;
use causeway_display::graph::ShownGraph;
use causeway_display::responses::{self, Paths};
use causeway_display::time::TimeUnit;
use causeway_display::view::Pick;
use causeway_display::{charts, wording};
use causeway_engine::Outcome;
use leptos::prelude::*;

use crate::views::widgets::{estimate, plot};

#[component]
pub fn Evidence(
    graph: Memo<ShownGraph>,
    selected: Memo<Option<Finding>>,
    picked: Memo<Option<Pick>>,
    outcome: Signal<Option<Outcome>>,
    /// Those to the selected cause, once they are known.
    responses: Signal<Vec<StepResponse>>,
    #[prop(into)] on_pick: Callback<Pair>,
) -> impl IntoView {
    let content = move || match (selected.get(), picked.get()) {
        (Some(finding), _) => {
            details(finding, &graph.read(), outcome.read().as_ref(), &responses.read())
        }
        (None, Some(Pick::Variable(name))) => neighbours(name, &graph.read(), on_pick),
        (None, _) => {
            let text = match graph.read().is_done {
                true => "No variable tells enough of another’s changes to count as its cause.",
                false => "No edge has been found yet.",
            };
            view! { <h2>"Evidence"</h2> <p>{text}</p> }.into_any()
        }
    };
    view! { <section class="card evidence" aria-label="Evidence">{content}</section> }
}

fn details(
    finding: Finding,
    graph: &ShownGraph,
    outcome: Option<&Outcome>,
    steps: &[StepResponse],
) -> AnyView {
    let (Finding { cause, effect, .. }, unit) =
        (&finding, outcome.map(TimeUnit::of).unwrap_or_default());
    let of_equation = || {
        let response = outcome?.dynamics()?.law(effect)?.influence(cause)?.response.as_ref()?;
        let caption = format!("Change of {effect} per {}, other causes at their means", unit.name);
        Some(Plot { caption, svg: charts::response(response, unit), axis: cause.clone() })
    };
    let step = steps.iter().find(|it| (&it.cause, &it.effect) == (cause, effect));
    let response = of_equation().or_else(|| responses::plot(step?, Paths::Direct, unit)).map(plot);
    let number = |figure: Figure| {
        Some(
            view! { <div><dt>{figure.to_string()}</dt><dd>{estimate(&figure.of(&finding, graph.unit)?)}</dd></div> },
        )
    };
    let numbers = Vec::from_iter(
        [Figure::Gain, Figure::Delay, Figure::TimeConstant].into_iter().filter_map(number),
    );
    let standing = wording::standing(&finding)
        .map(|(text, tone)| view! { <span class=format!("tag {tone}")>{text}</span> });
    let (title, statement, rivals) =
        (wording::arrow(&finding), finding.statement(), wording::rivals(&finding));
    view! {
        <h2>{title} {standing}</h2>
        <p class="sentence">{statement}</p>
        {rivals.map(|text| view! { <p>{text}</p> })}
        {(!numbers.is_empty()).then(|| view! { <dl class="metrics numbers">{numbers}</dl> })}
        {response}
        {(!finding.support.is_empty()).then(|| view! { <p class="hint">{finding.support}</p> })}
    }
    .into_any()
}

fn neighbours(name: String, graph: &ShownGraph, on_pick: Callback<Pair>) -> AnyView {
    let item = |finding: Finding| {
        let (pair, title) = (Pair::new(&finding.cause, &finding.effect), wording::arrow(&finding));
        view! { <li><button class="quiet" on:click=move |_| on_pick.run(pair.clone())>{title}</button> <span class="hint">{finding.statement()}</span></li> }
    };
    let list = |(heading, findings): (&'static str, Vec<Finding>)| {
        view! { <h3>{heading}</h3> <ul class="neighbours" aria-label=heading>{findings.into_iter().map(item).collect_view()}</ul> }
    };
    let lists = graph.around(&name);
    let none = lists
        .is_empty()
        .then(|| view! { <p>"No other variable is drawn as its cause or its effect."</p> });
    view! { <h2>{name}</h2> {none} {lists.into_iter().map(list).collect_view()} }.into_any()
}
