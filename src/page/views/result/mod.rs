//! A fit and all that it found.

mod edges;
mod evidence;
mod graphs;
mod heading;
mod recording;
mod status;

use leptos::prelude::*;

use self::edges::Edges;
use self::evidence::Evidence;
use self::graphs::{FoundGraph, TrueGraph};
use self::heading::Heading;
use self::recording::Recording;
use self::status::StatusLine;
use super::controls::warnings;
use super::settings::SettingsBar;
use crate::state::App;

#[component]
pub fn Findings() -> impl IntoView {
    let app = App::get();
    let fit = app.fit;
    let all_warnings = move || {
        let mut all = if app.simulation().is_none() { app.origin.get().warnings } else { vec![] };
        let of_fit = fit.outcome.read().as_ref().map(|outcome| outcome.warnings.clone());
        let of_plan = || fit.overview.read().as_ref().map(|overview| overview.warnings.clone());
        all.extend(of_fit.or_else(of_plan).unwrap_or_default());
        warnings(all)
    };
    let has_truth = move || fit.overview.read().as_ref().is_some_and(|it| it.truth.is_some());
    let layout = RwSignal::default();
    view! {
        <Heading/>
        <SettingsBar/>
        <StatusLine/>
        {all_warnings}
        <Show when=move || fit.overview.read().is_some()>
            <div class="findings">
                <div class="stack">
                    <FoundGraph layout/>
                    <Edges/>
                    <Assumptions/>
                </div>
                <div class="stack">
                    <Recording/>
                    <Evidence/>
                    <Show when=has_truth>
                        <TrueGraph layout/>
                    </Show>
                </div>
            </div>
        </Show>
    }
}

#[component]
fn Assumptions() -> impl IntoView {
    view! {
        <section class="card assumptions">
            <h2>"What this assumes"</h2>
            <ul>
                <li>
                    <b>"Every common cause is recorded. "</b>
                    "A hidden one can show up as an arrow between its effects, or as a clock."
                </li>
                <li>
                    <b>"Causes act on rates of change, without delay. "</b>
                    "Each variable follows one differential equation for the whole recording."
                </li>
                <li>
                    <b>"Samples are close enough to trace the motion. "</b>
                    "If they are not, an indirect effect can pass for a direct one."
                </li>
            </ul>
        </section>
    }
}
