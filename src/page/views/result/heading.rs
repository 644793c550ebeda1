//! What is being studied, and the ways to take it away.

use causeway_formats::export;
use causeway_schema::Outcome;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::state::App;
use crate::{browser, catalogue};

/// A label, a file name and the file's contents.
type Export = (&'static str, &'static str, fn(&Outcome) -> String);

const EXPORTS: [Export; 4] = [
    ("Result as JSON", "causeway-result.json", Outcome::to_json),
    ("Edges as CSV", "causeway-edges.csv", |it| export::graph_csv(&it.graph)),
    ("Graph as DOT", "causeway-graph.dot", |it| export::graph_dot(&it.graph)),
    ("Graph as GraphML", "causeway-graph.graphml", |it| export::graph_graphml(&it.graph)),
];

#[component]
pub fn Heading() -> impl IntoView {
    let app = App::get();
    let entry = move || catalogue::entry(app.simulation()?.system);
    let title = move || match app.simulation() {
        Some(it) => entry().map_or_else(|| it.system.to_string(), |entry| entry.title.to_owned()),
        None => app.origin.get().name,
    };
    let story = move || entry().map_or("Your recording, analysed on this device.", |it| it.story);
    view! {
        <header class="heading">
            <div>
                <h1>{title}</h1>
                <p>{story}</p>
            </div>
            <div class="actions">
                <Show when=move || app.simulation().is_some()>
                    <CopyLink/>
                </Show>
                <SaveMenu/>
            </div>
        </header>
    }
}

#[component]
fn CopyLink() -> impl IntoView {
    let app = App::get();
    let copied = RwSignal::new(false);
    Effect::watch(move || app.question.track(), move |(), _, _| copied.set(false), false);
    let copy = move |_| {
        spawn_local(async move {
            if browser::copy_address().await {
                copied.try_set(true);
            } else {
                let advice =
                    "The browser did not allow copying. Copy the address bar: it is the link.";
                app.notice.set(Some(advice.to_owned()));
            }
        });
    };
    view! { <button on:click=copy>{move || if copied.get() { "Link copied" } else { "Copy link" }}</button> }
}

#[component]
fn SaveMenu() -> impl IntoView {
    let app = App::get();
    let export = move |(label, file, write): Export| {
        let save = move |_| {
            app.fit.outcome.read().iter().for_each(|it| browser::download(file, &write(it)))
        };
        view! {
            <button popovertarget="save" disabled=move || !app.fit.is_done() on:click=save>{label}</button>
        }
    };
    view! {
        <button class="opens-menu" popovertarget="save">"Save"</button>
        <div id="save" class="menu" popover="auto">
            {EXPORTS.map(export)}
            <button popovertarget="save" on:click=move |_| app.save_job()>
                "Job as JSON" <span class="hint">"Data and settings, to open here or with causeway run"</span>
            </button>
        </div>
    }
}
