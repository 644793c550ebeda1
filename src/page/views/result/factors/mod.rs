//! Hidden factors, while they are learned and afterwards.

mod heat;
mod meaning;
mod training;

use causeway_schema::Family;
use leptos::prelude::*;

use self::meaning::{Courses, LabelCheck, Loadings, Restarts};
use self::training::{Losses, Scores, Unmixing};
use super::{Assumptions, Edges, FoundGraph, Recording, TrueGraph};
use crate::state::App;
use crate::views::parts;

#[component]
pub fn HiddenFactors() -> impl IntoView {
    let fit = App::get().fit;
    view! {
        <div class="findings">
            <div class="stack">
                <Show when=move || fit.with_graph(|_| ()).is_some()>
                    <FoundGraph/>
                    <Unmixing/>
                    <Loadings/>
                    <Edges/>
                    <Scores/>
                </Show>
                <Assumptions family=Family::Factors/>
            </div>
            <div class="stack">
                <LabelCheck/>
                <Restarts/>
                <Losses/>
                <Courses/>
                <Recording/>
                <Show when=move || fit.matching().is_some()>
                    <TrueGraph/>
                </Show>
            </div>
        </div>
    }
}

/// A card, for as long as it has a `body`.
fn card(
    class: &'static str,
    title: &'static str,
    hint: &'static str,
    body: impl Fn() -> Option<AnyView> + Send + 'static,
) -> AnyView {
    (move || body().map(|body| parts::card(class, title, hint, body))).into_any()
}
