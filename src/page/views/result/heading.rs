//! What is being studied, and the ways to take it away.

use causeway_formats::export;
use causeway_schema::{Family, Outcome};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;

use crate::export::{figure, report};
use crate::state::{App, Sharing};
use crate::{browser, catalogue};

/// A label, a file name and the file's contents.
type Export = (&'static str, &'static str, fn(App, &Outcome) -> String);

const EXPORTS: [Export; 6] = [
    ("Report as HTML", "causeway-report.html", |app, it| report(&app.title(), it, &svg(app))),
    ("Result as JSON", "causeway-result.json", |_, it| it.to_json()),
    ("Edges as CSV", "causeway-edges.csv", |_, it| export::graph_csv(&it.graph)),
    ("Graph as DOT", "causeway-graph.dot", |_, it| export::graph_dot(&it.graph)),
    ("Graph as GraphML", "causeway-graph.graphml", |_, it| export::graph_graphml(&it.graph)),
    ("Figure as SVG", "causeway-graph.svg", |app, _| svg(app)),
];
/// Pixels to a unit of the drawing: enough for print.
const PNG_SCALE: f64 = 4.0;

fn svg(app: App) -> String {
    figure(&app.drawing.found.read_untracked(), &app.drawing.layout.read_untracked())
}

#[component]
pub fn Heading() -> impl IntoView {
    let app = App::get();
    let story = move || match app.asked(|question| Some(catalogue::entry(&question.source))) {
        Some(Some(entry)) => entry.story,
        Some(None) => "Your recording, analysed on this device.",
        None if app.fit.is_done() => "A result without its data.",
        None => "",
    };
    view! {
        <header class="heading">
            <div>
                <h1>{move || app.title()}</h1>
                <p>{story}</p>
            </div>
            <div class="actions">
                <LinkMenu/>
                <SaveMenu/>
            </div>
        </header>
    }
}

#[component]
fn LinkMenu() -> impl IntoView {
    let app = App::get();
    let copied = RwSignal::new(false);
    Effect::watch(move || app.question.track(), move |(), _, _| copied.set(false), false);
    let entry = move |sharing: Sharing, label, hint| {
        let is_offered = move || match sharing {
            Sharing::Settings => app.question.read().is_some() && !app.is_recording(),
            Sharing::Result => true,
            Sharing::ResultAndData => app.is_recording(),
        };
        let copy =
            move |_| spawn_local(async move { _ = copied.try_set(app.share(sharing).await) });
        let is_unready = move || sharing != Sharing::Settings && !app.fit.is_done();
        view! {
            <button popovertarget="link" hidden=move || !is_offered() disabled=is_unready on:click=copy>
                {label} <span class="hint">{hint}</span>
            </button>
        }
    };
    view! {
        <button class="opens-link" popovertarget="link">{move || if copied.get() { "Link copied" } else { "Copy link" }}</button>
        <div id="link" class="menu" popover="auto">
            {entry(Sharing::Settings, "To this simulation", "It runs again for whoever opens it")}
            {entry(Sharing::Result, "To the result", "The names, the graph and the model, with ranges and a few sample values")}
            {entry(Sharing::ResultAndData, "With the data", "Whoever has the link can read every row")}
        </div>
    }
}

#[component]
fn SaveMenu() -> impl IntoView {
    let app = App::get();
    let is_unready = move || !app.fit.is_done();
    let lacks_graph = move || app.family() == Family::Networks;
    let export = move |(label, file, write): Export| {
        let is_of_graph = !file.ends_with("html") && !file.ends_with("json");
        let save = move |_| {
            app.fit
                .outcome
                .read()
                .iter()
                .for_each(|it| browser::download(file, &browser::blob(&write(app, it), "")))
        };
        view! { <button popovertarget="save" hidden=move || is_of_graph && lacks_graph() disabled=is_unready on:click=save>{label}</button> }
    };
    let save_png = move |_| {
        spawn_local(async move {
            match browser::png(&svg(app), PNG_SCALE).await {
                Ok(image) => browser::download("causeway-graph.png", &image),
                Err(_) => app
                    .notice
                    .set(Some("The browser could not draw the figure. Save it as SVG.".to_owned())),
            }
        });
    };
    let save_factors = move |_| {
        app.fit
            .encoded
            .read()
            .iter()
            .for_each(|it| browser::download("causeway-factors.csv", it.csv.0.unchecked_ref()))
    };
    view! {
        <button class="opens-menu" popovertarget="save">"Save"</button>
        <div id="save" class="menu" popover="auto">
            <button popovertarget="save" disabled=move || is_unready() && app.question.read().is_none() on:click=move |_| app.save_project()>
                "Project" <span class="hint">"Data, settings and result, to open here or with causeway run"</span>
            </button>
            {EXPORTS.map(export)}
            <button popovertarget="save" hidden=lacks_graph disabled=is_unready on:click=save_png>"Figure as PNG"</button>
            <button popovertarget="save" hidden=move || app.fit.encoded.read().is_none() on:click=save_factors>"Factors as CSV"</button>
        </div>
    }
}
