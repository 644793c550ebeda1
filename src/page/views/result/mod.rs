//! A fit and all that it found.

mod edges;
mod equations;
mod evidence;
mod factors;
mod forecast;
mod graphs;
mod heading;
mod opinions;
mod recording;
mod status;
mod threshold;
mod what_if;

use causeway_schema::{Family, Method};
use leptos::prelude::*;

use self::edges::Edges;
use self::equations::Equations;
use self::evidence::Evidence;
use self::factors::HiddenFactors;
use self::forecast::Forecasts;
use self::graphs::{FoundGraph, TrueGraph};
use self::heading::Heading;
use self::opinions::SecondOpinions;
use self::recording::Recording;
use self::status::StatusLine;
use self::what_if::Scenarios;
use super::controls::toggle;
use super::parts::warnings;
use super::settings::SettingsBar;
use crate::catalogue;
use crate::state::{App, Tab};

#[component]
pub fn Findings() -> impl IntoView {
    let app = App::get();
    let fit = app.fit;
    // A finished outcome holds every warning. Until then they are those of the file and of the plan.
    let all_warnings =
        Memo::new(move |_| match fit.outcome.read().as_ref().filter(|_| fit.is_done()) {
            Some(outcome) => outcome.warnings.clone(),
            None => {
                let of_file = if app.is_recording() { app.origin.get().warnings } else { vec![] };
                [of_file, fit.overview.read().as_ref().map_or(vec![], |it| it.warnings.clone())]
                    .concat()
            }
        });
    let family = Memo::new(move |_| {
        (fit.overview.read().is_some() || fit.outcome.read().is_some()).then(|| app.family())
    });
    view! {
        <Heading/>
        <Show when=move || app.question.read().is_some()>
            <SettingsBar/>
        </Show>
        <StatusLine/>
        {move || warnings(all_warnings.get())}
        {move || family.get().map(|family| match family {
            Family::Factors => view! { <HiddenFactors/> }.into_any(),
            Family::Networks => view! { <Forecasts/> }.into_any(),
            _ => view! { <Causes family/> }.into_any(),
        })}
    }
}

/// A graph of the measured variables, and the tabs that go on from it.
#[component]
fn Causes(family: Family) -> impl IntoView {
    let app = App::get();
    let has_equations = Memo::new(move |_| match app.asked(|it| Some(it.method.clone())) {
        Some(method) => matches!(method, Method::Cadyt(_)),
        None => {
            app.fit.with_dynamics(|it| it.laws.iter().any(|law| law.equation().is_some()))
                == Some(true)
        }
    });
    let is_offered = move |tab| match tab {
        Tab::Graph => true,
        Tab::Equations | Tab::WhatIf => has_equations.get(),
        Tab::Opinions => app.question.read().is_some(),
    };
    let shown = Memo::new(move |_| {
        Some(app.tab.get()).filter(|&tab| is_offered(tab)).unwrap_or(Tab::Graph)
    });
    let tabs = [
        (Tab::Graph, "Graph"),
        (Tab::Equations, "Equations"),
        (Tab::WhatIf, "What if"),
        (Tab::Opinions, "Compare"),
    ];
    let button = move |(tab, label)| {
        let is_offered = Memo::new(move |_| is_offered(tab));
        move || {
            is_offered
                .get()
                .then(|| toggle(label, move || shown.get() == tab, move || app.tab.set(tab)))
        }
    };
    view! {
        <nav class="tabs" aria-label="Result">{tabs.map(button)}</nav>
        {move || match shown.get() {
            Tab::Equations => view! { <Equations/> }.into_any(),
            Tab::WhatIf => view! { <Scenarios/> }.into_any(),
            Tab::Opinions => view! { <SecondOpinions/> }.into_any(),
            Tab::Graph => view! {
                <div class="findings">
                    <div class="stack"><FoundGraph/> <Edges/> <Assumptions family/></div>
                    <div class="stack"><Recording/> <Evidence/> <TrueGraph/></div>
                </div>
            }
            .into_any(),
        }}
    }
}

#[component]
fn Assumptions(family: Family) -> impl IntoView {
    let item = |(claim, why)| view! { <li><b>{claim}</b> " " {why}</li> };
    view! {
        <section class="card assumptions">
            <h2>"What this assumes"</h2>
            <ul>{catalogue::about(family).assumptions.map(item)}</ul>
        </section>
    }
}
