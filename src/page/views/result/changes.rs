//! Whose law changed, and when.

use causeway_analysis::studies::{Study, Watch};
use causeway_core::Clock;
use causeway_display::changes::{self, Edge};
use causeway_engine::Outcome;
use leptos::prelude::*;

use crate::views::controls::input;
use crate::views::widgets::{card, text_table};

const ASKING: &str = "An upset moves every variable downstream, but breaks the law only of its origin. If you know until \
                      when all was normal, say so: the laws are then learned from that period alone.";

#[component]
pub fn ChangesForm(
    study: Memo<Study>,
    /// What the recording's time counts.
    clock: Memo<Clock>,
    #[prop(into)] on_study: Callback<Study>,
) -> impl IntoView {
    let watch =
        Memo::new(move |_| if let Study::Changes(it) = study.get() { Some(it) } else { None });
    let text = move || {
        let until = watch.get().and_then(|it| it.normal_until);
        until.map(|time| changes::time_text(time, clock.get())).unwrap_or_default()
    };
    let seek = move |until| on_study.run(Study::Changes(Watch::new(until)));
    let typed = move |text: String| changes::parse_time(&text, clock.get(), Edge::End).map(seek);
    view! {
        <p class="asking">{ASKING}</p>
        <div class="settings">
            {move || input("Normal until".to_owned(), "text", changes::time_hint(clock.get()), Box::new(text), Box::new(typed))}
            <button class="primary" hidden=move || watch.read().is_some() on:click=move |_| seek(None)>"Find changes"</button>
        </div>
    }
}

#[component]
pub fn RankedChanges(outcome: Signal<Option<Outcome>>) -> impl IntoView {
    move || {
        let outcome = outcome.read();
        let found = outcome.as_ref()?.changes.as_ref()?;
        let table = changes::table(found).map(|it| text_table("Changes", usize::MAX, it));
        let body = view! { <p class="sentence">{found.summary.join(" ")}</p> {table} };
        Some(card("changes", "What changed", "The likeliest origin first", body.into_any()))
    }
}
