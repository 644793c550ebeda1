//! Where the data comes from: the user's files, or the gallery.

use causeway_page::workers::Source;
use causeway_simulate::Simulation;
use leptos::prelude::*;

use super::intake::Picker;
use crate::catalogue::{Entry, GALLERY};
use crate::state::{App, Stage};

#[component]
pub fn Sidebar() -> impl IntoView {
    let app = App::get();
    let own_file = move |name| {
        let is_current = move || app.stage.get() == Stage::Columns || app.simulation().is_none();
        view! {
            <button
                class="choice"
                aria-current=move || is_current().to_string()
                on:click=move |_| app.stage.set(Stage::Columns)
            >
                <strong>{name}</strong>
                <span>"Choose its columns"</span>
            </button>
        }
    };
    view! {
        <nav class="sidebar" aria-label="Data">
            <Picker/>
            {move || app.import.name.get().map(own_file)}
            <h2>"Simulated samples"</h2>
            <ul class="gallery">{GALLERY.iter().map(|entry| sample(app, entry)).collect_view()}</ul>
        </nav>
    }
}

fn sample(app: App, entry: &'static Entry) -> impl IntoView {
    let system = entry.system;
    let is_current = move || {
        app.stage.get() == Stage::Result && app.simulation().is_some_and(|it| it.system == system)
    };
    let choose = move |_| {
        let settings = app.simulation().unwrap_or_default();
        app.study(Source::Simulation(Simulation { system, samples: None, ..settings }));
    };
    view! {
        <li>
            <button class="choice" aria-current=move || is_current().to_string() on:click=choose>
                <strong>{entry.title}</strong>
                <span>{entry.gist}</span>
            </button>
        </li>
    }
}
