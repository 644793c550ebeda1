//! Hidden factors, while they are learned and afterwards.

mod heat;
mod meaning;
mod training;

use causeway_engine::{Factors, Fitted, Outcome};
use leptos::prelude::*;

pub use self::meaning::{FactorSeries, LabelCheck, Loadings, Rulings};
pub use self::training::{Losses, Scores, Unmixing};
use crate::views::widgets;

/// What stands behind a graph of hidden factors, once there is one.
fn factors(outcome: &Option<Outcome>) -> Option<&Factors> {
    if let Fitted::Factors(factors) = &outcome.as_ref()?.model { Some(factors) } else { None }
}

/// A card, for as long as it has a `body`.
fn card(
    class: &'static str,
    title: &'static str,
    hint: &'static str,
    body: impl Fn() -> Option<AnyView> + Send + 'static,
) -> AnyView {
    (move || body().map(|body| widgets::card(class, title, hint, body))).into_any()
}
