//! What is on the screen. A view renders the state and passes the user's actions on to it.

mod benchmarks;
mod columns;
mod controls;
mod intake;
mod knowledge;
mod network;
mod parts;
mod reading;
mod result;
mod settings;
mod sidebar;

use leptos::ev;
use leptos::prelude::*;

use self::benchmarks::BenchmarksPage;
use self::columns::Columns;
use self::controls::toggle;
use self::intake::DropAnywhere;
use self::result::Findings;
use self::sidebar::Sidebar;
use crate::state::{App, Stage};

#[component]
pub fn Page() -> impl IntoView {
    let app = App::start();
    provide_context(app);
    window_event_listener(ev::hashchange, move |_| app.follow_link());
    let stage = Memo::new(move |_| app.stage.get());
    view! {
        <header class="masthead">
            <img src="icon.svg" alt="" width="28" height="28"/>
            <span class="brand">"Causeway"</span>
            <span class="tagline">"See what drives what in your recording"</span>
            <nav class="switch" aria-label="Site">
                {toggle("Analyse", move || stage.get() != Stage::Benchmarks, move || app.visit(Stage::Result))}
                {toggle("Benchmarks", move || stage.get() == Stage::Benchmarks, move || app.visit(Stage::Benchmarks))}
            </nav>
        </header>
        <Sidebar/>
        <main>
            <Notice/>
            {move || match stage.get() {
                Stage::Columns => view! { <Columns/> }.into_any(),
                Stage::Benchmarks => view! { <BenchmarksPage/> }.into_any(),
                Stage::Result => view! { <Findings/> }.into_any(),
            }}
        </main>
        <DropAnywhere/>
    }
}

#[component]
fn Notice() -> impl IntoView {
    let notice = App::get().notice;
    let alert = move |message| {
        view! {
            <div class="alert floating" role="alert">
                <p>{message}</p>
                <button on:click=move |_| notice.set(None)>"Dismiss"</button>
            </div>
        }
    };
    move || notice.get().map(alert)
}
