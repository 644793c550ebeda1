//! The views that a first graph does not need. Their code is a file of its own, which is fetched when
//! one is first shown.

use causeway_bridge::Failure;
use causeway_core::Answer;
use causeway_display::view::Tab;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use super::{page, result};
use crate::state::{Analysis, Benchmarks, keep_views};

/// The ways into them. Whatever is reached only through these is in that file.
#[derive(Clone, Copy)]
pub struct Views {
    pub tab: fn(Analysis, Tab) -> AnyView,
    pub layout: fn(Analysis, Answer) -> AnyView,
    pub benchmarks: fn(Benchmarks) -> AnyView,
}

thread_local! {
    static FETCHED: ArcRwSignal<Option<Result<Views, Failure>>> = ArcRwSignal::default();
}

/// What `render` makes of the views, once they are here.
pub fn later(render: impl Fn(Views) -> AnyView + Send + 'static) -> AnyView {
    let fetched = FETCHED.with(Clone::clone);
    if !matches!(*fetched.read_untracked(), Some(Ok(_))) {
        fetch();
    }
    let shown = move || {
        match fetched.get() {
        Some(Ok(views)) => untrack(|| render(views)),
        Some(Err(failure)) => view! {
            <div class="alert" role="alert"><p>"Not shown: " {failure.to_string()}</p> <button on:click=|_| fetch()>"Try again"</button></div>
        }
        .into_any(),
        None => view! { <p class="hint" role="status">"Loading…"</p> }.into_any(),
    }
    };
    shown.into_any()
}

fn fetch() {
    spawn_local(async {
        let views = views().await.or(Err(Failure::NotLoaded));
        FETCHED.with(|it| it.maybe_update(|old| !matches!(old.replace(views), Some(Ok(_)))));
        keep_views().await;
    });
}

#[wasm_split(views, fallible)]
fn views() -> Result<Views, SplitLoaderError> {
    Ok(Views { tab: result::tab, layout: result::layout, benchmarks: page::benchmarks })
}
