//! The answer in a few sentences, and what was dealt with on the way.

use causeway_display::laws;
use causeway_engine::Outcome;
use leptos::prelude::*;

use crate::views::widgets::card;

#[component]
pub fn Summary(outcome: Signal<Option<Outcome>>) -> impl IntoView {
    move || {
        let outcome = outcome.read();
        let Outcome { summary, notes, settings, .. } = outcome.as_ref()?;
        match summary.split_first() {
            Some((first, rest)) => Some(
                view! { <section class="summary" aria-label="Answer"><p><b>{first.clone()}</b> " " {rest.join(" ")}</p></section> }.into_any(),
            ),
            None => (settings.takes_studies() && !notes.is_empty())
                .then(|| view! { <p class="hint">{notes.join(" ")}</p> }.into_any()),
        }
    }
}

/// The kind of law that won for each variable, and the method's notes.
#[component]
pub fn LawKinds(outcome: Signal<Option<Outcome>>) -> impl IntoView {
    move || {
        let outcome = outcome.read();
        let outcome = outcome.as_ref()?;
        let law = |law: &laws::Worded| view! { <li><span>{law.sentence.clone()}</span><span class="tag">{law.kind.clone()}</span></li> };
        let note = |note: &String| view! { <li>{note.clone()}</li> };
        let all = Some(laws::worded(outcome)).filter(|it| !it.is_empty())?;
        let body = view! {
            <ul class="kinds">{all.iter().map(law).collect_view()}</ul>
            <ul class="notes hint" aria-label="Allowed for">{outcome.notes.iter().map(note).collect_view()}</ul>
        };
        Some(card("laws", "What each variable follows", "", body.into_any()))
    }
}
