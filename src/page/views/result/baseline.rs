//! What the factors of one of iCReN's baselines are.

use causeway_display::baseline;
use causeway_engine::Outcome;
use leptos::prelude::*;

use crate::views::widgets::{card, text_table};

#[component]
pub fn BaselineFactors(outcome: Signal<Option<Outcome>>) -> impl IntoView {
    move || {
        let outcome = outcome.read();
        let outcome = outcome.as_ref()?;
        let table = text_table("Correlations", 1, baseline::correlations(outcome)?);
        let body = (table, view! { <p class="hint">{outcome.notes.join(" ")}</p> });
        Some(card("correlations", "Which columns each factor follows", "", body.into_any()))
    }
}
