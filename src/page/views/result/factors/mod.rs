//! Hidden factors, while they are learned and afterwards.

mod heat;
mod meaning;
mod training;

use causeway_page::workers::Family;
use leptos::prelude::*;

use self::meaning::{Courses, LabelCheck, Loadings, Restarts};
use self::training::{Losses, Scores, Unmixing};
use super::{Assumptions, Edges, FoundGraph, Recording, TrueGraph};
use crate::state::App;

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
                <Assumptions family=Family::Training/>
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
    let card = move |body| view! { <section class=format!("card {class}")><h2>{title} <span class="hint">{hint}</span></h2>{body}</section> };
    (move || body().map(card)).into_any()
}
