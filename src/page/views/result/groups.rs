//! The graph of each group of rows, side by side, and which effects differ between them.

use causeway_analysis::studies::groups::Group;
use causeway_analysis::studies::{Grouping, Study};
use causeway_core::Finding;
use causeway_display::drawing::{Diagram, Form, Picture, Places};
use causeway_display::{groups, tracks};
use causeway_engine::Outcome;
use leptos::prelude::*;

use crate::views::controls::labelled_select;
use crate::views::network::{Network, legend};
use crate::views::widgets::{card, text_table};

/// The groups that are drawn at first, and that each press of the button adds.
const DRAWN: usize = 11;
const NO_SPLIT: &str = "This recording is one group. To compare groups, bring several files or runs, dates of more than \
                        one season, or a column that is marked as the label.";

#[component]
pub fn GroupsForm(
    study: Memo<Study>,
    /// The ways in which the recording can be split.
    offered: Memo<Vec<Grouping>>,
    #[prop(into)] on_study: Callback<Study>,
) -> impl IntoView {
    move || {
        let ways = offered.get();
        if ways.is_empty() {
            return view! { <p class="asking">{NO_SPLIT}</p> }.into_any();
        }
        let each = ways.iter().map(|it| (Some(it.by), groups::way(it)));
        let options = Vec::from_iter([(None, "Nothing".to_owned())].into_iter().chain(each));
        let get =
            move || Some(if let Study::Groups(it) = study.get() { Some(it.by) } else { None });
        let set = move |by| {
            let way = ways.iter().find(|it| Some(it.by) == by);
            on_study.run(way.cloned().map_or(Study::Graph, Study::Groups));
        };
        view! {
            <p class="asking">"Is it the same in every season, subject or run? Each group is fitted alone, and all of them together."</p>
            <div class="settings">{labelled_select("Split by", options, get, set)}</div>
        }
        .into_any()
    }
}

#[component]
pub fn Differences(outcome: Signal<Option<Outcome>>) -> impl IntoView {
    move || {
        let table = groups::effects(outcome.read().as_ref()?.groups.as_ref()?)?;
        let body = view! { {text_table("Effects by group", 5, table)} <p class="hint">{groups::GAINS}</p> };
        Some(card("agreement", "Which effects differ", "", body.into_any()))
    }
}

#[component]
pub fn GroupStrengths(outcome: Signal<Option<Outcome>>) -> impl IntoView {
    move || {
        let table = groups::strengths(outcome.read().as_ref()?.groups.as_ref()?)?;
        let body = view! { {text_table("Strengths by group", 2, table)} <p class="hint">{tracks::MEANING} " " {groups::STRENGTHS}</p> };
        Some(card("agreement", "Strength in each group", "", body.into_any()))
    }
}

#[component]
pub fn GroupGraphs(
    outcome: Signal<Option<Outcome>>,
    /// How the pooled graph is drawn in its own tab.
    form: Memo<Form>,
) -> impl IntoView {
    let (width, pinned, drawn) =
        (RwSignal::new(0.0), RwSignal::new(Places::new()), RwSignal::new(DRAWN));
    let form = Memo::new(move |_| form.get().without_lags());
    let layout = Memo::new(move |_| {
        outcome
            .read()
            .as_ref()
            .map(|it| groups::layout(it, form.get(), width.get()))
            .unwrap_or_default()
    });
    let on_move = Callback::new(move |places: Option<Places>| {
        places.into_iter().for_each(|it| pinned.set(it))
    });
    let graph = move |variables: &[String], findings: &[Finding]| {
        let picture = Picture::plain(variables, findings, form.get());
        let diagram =
            Memo::new(move |_| Diagram::new(picture.clone(), &layout.get().with(&pinned.read())));
        view! { <Network diagram on_resize=move |it| width.set(it) on_move label="This group’s graph. The table above says how many groups have each edge."/> {legend(diagram, "")} }.into_any()
    };
    move || {
        let outcome = outcome.read();
        let Outcome { graph: pooled, findings, groups: all, .. } = outcome.as_ref()?;
        let all = all.as_ref()?;
        let own = |group: &Group| {
            let body = match &group.refusal {
                Some(reason) => view! { <p>"No graph: " {reason.clone()}</p> }.into_any(),
                None => graph(&pooled.variables, &group.findings),
            };
            card("group", groups::title(all, group), groups::size(group), body)
        };
        let first = card(
            "group",
            "Pooled",
            "An arrowhead needs the groups’ agreement",
            graph(&pooled.variables, findings),
        );
        let more = groups::more(all, drawn.get()).map(|text| {
            view! { <div><button on:click=move |_| *drawn.write() += DRAWN + 1>{text}</button></div> }
        });
        let cards = all.groups.iter().take(drawn.get()).map(own).collect_view();
        Some(view! { <div class="comparison">{first}{cards}</div> {more} })
    }
}
