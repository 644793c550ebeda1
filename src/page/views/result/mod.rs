//! A fit and all that it found.

mod edges;
mod evidence;
mod factors;
mod graphs;
mod heading;
mod recording;
mod status;

use causeway_page::workers::Family;
use leptos::prelude::*;

use self::edges::Edges;
use self::evidence::Evidence;
use self::factors::HiddenFactors;
use self::graphs::{FoundGraph, TrueGraph};
use self::heading::Heading;
use self::recording::Recording;
use self::status::StatusLine;
use super::controls::warnings;
use super::settings::SettingsBar;
use crate::catalogue;
use crate::state::App;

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
            Family::Dynamics => view! { <Dynamics/> }.into_any(),
            Family::Training => view! { <HiddenFactors/> }.into_any(),
        })}
    }
}

#[component]
fn Dynamics() -> impl IntoView {
    view! {
        <div class="findings">
            <div class="stack">
                <FoundGraph/>
                <Edges/>
                <Assumptions family=Family::Dynamics/>
            </div>
            <div class="stack">
                <Recording/>
                <Evidence/>
                <TrueGraph/>
            </div>
        </div>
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
