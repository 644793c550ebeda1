//! The ways to take a result away.

use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::state::{Download, Sharing};

#[component]
pub fn LinkMenu<Copied: Future<Output = bool> + 'static>(
    offered: Signal<Vec<Sharing>>,
    is_done: Memo<bool>,
    /// Puts a link on the clipboard, and says whether that worked.
    copy: impl Fn(Sharing) -> Copied + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let copied = RwSignal::new(false);
    Effect::watch(move || offered.track(), move |(), _, _| copied.set(false), false);
    let entry = move |sharing: Sharing| {
        let (label, hint) = match sharing {
            Sharing::Settings => ("To this simulation", "It runs again for whoever opens it"),
            Sharing::Result => (
                "To the result",
                "The names, the graph, the model and the answers, with ranges and the values that they plot",
            ),
            Sharing::ResultAndData => ("With the data", "Whoever has the link can read every row"),
        };
        let click = move |_| spawn_local(async move { _ = copied.try_set(copy(sharing).await) });
        let is_unready = move || sharing != Sharing::Settings && !is_done.get();
        view! { <button popovertarget="link" disabled=is_unready on:click=click>{label} <span class="hint">{hint}</span></button> }
    };
    view! {
        <button class="opens-link" popovertarget="link">{move || if copied.get() { "Link copied" } else { "Copy link" }}</button>
        <div id="link" class="menu" popover="auto">{move || offered.get().into_iter().map(entry).collect_view()}</div>
    }
}

#[component]
pub fn SaveMenu(
    offered: Signal<Vec<Download>>,
    is_done: Memo<bool>,
    has_job: Memo<bool>,
    /// Whether the slider shows other edges than the method chose.
    is_overruled: Signal<bool>,
    #[prop(into)] on_save: Callback<Download>,
) -> impl IntoView {
    let entry = move |download: Download| {
        let is_project = download == Download::Project;
        let is_ready = move || is_done.get() || is_project && has_job.get();
        let hint = move || {
            download.hint(is_overruled.get()).map(|it| view! { <span class="hint">{it}</span> })
        };
        view! { <button popovertarget="save" disabled=move || !is_ready() on:click=move |_| on_save.run(download)>{download.label()} {hint}</button> }
    };
    view! {
        <button class="opens-menu" popovertarget="save">"Save"</button>
        <div id="save" class="menu" popover="auto">{move || offered.get().into_iter().map(entry).collect_view()}</div>
    }
}
