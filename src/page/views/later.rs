//! The views that a first graph does not need. Their code is a file of its own, which is fetched when
//! one is first shown.

use std::mem::replace;

use causeway_bridge::Failure;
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
    pub factors: fn(Analysis) -> AnyView,
    pub comparison: fn(Analysis) -> AnyView,
    pub forecast: fn(Analysis) -> AnyView,
    pub benchmarks: fn(Benchmarks) -> AnyView,
}

#[derive(Clone, Copy, Default)]
enum Fetched {
    #[default]
    NotYet,
    Failed,
    Here(Views),
}

thread_local! {
    static FETCHED: ArcRwSignal<Fetched> = ArcRwSignal::default();
}

/// What `render` makes of the views, once they are here.
pub fn later(render: impl Fn(Views) -> AnyView + Send + 'static) -> AnyView {
    let fetched = FETCHED.with(Clone::clone);
    if !matches!(fetched.get_untracked(), Fetched::Here(_)) {
        fetch();
    }
    let shown = move || match fetched.get() {
        Fetched::NotYet => view! { <p class="hint" role="status">"Loading…"</p> }.into_any(),
        Fetched::Failed => failed(),
        Fetched::Here(views) => untrack(|| render(views)),
    };
    shown.into_any()
}

fn failed() -> AnyView {
    view! {
        <div class="alert" role="alert">
            <p>"Not shown: " {Failure::NotLoaded.to_string()}</p>
            <button on:click=|_| fetch()>"Try again"</button>
        </div>
    }
    .into_any()
}

fn fetch() {
    spawn_local(async {
        let found = views().await.map_or(Fetched::Failed, Fetched::Here);
        // Views that are on the screen already are not drawn again.
        FETCHED.with(|it| it.maybe_update(|old| !matches!(replace(old, found), Fetched::Here(_))));
        keep_views().await;
    });
}

#[wasm_split(views, fallible)]
fn views() -> Result<Views, SplitLoaderError> {
    Ok(Views {
        tab: result::tab,
        factors: result::factors,
        comparison: result::comparison,
        forecast: result::forecast,
        benchmarks: page::benchmarks,
    })
}
