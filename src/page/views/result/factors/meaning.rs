//! What the learned factors are, and how far to trust them.

use causeway_icren::{Agreement, Verdict};
use causeway_schema::Method;
use leptos::prelude::*;

use super::card;
use super::heat::heat;
use crate::state::App;
use crate::views::result::recording::strips;
use crate::wording;

/// Whether the present tells more about the label than the history does.
#[component]
pub fn LabelCheck() -> impl IntoView {
    let fit = App::get().fit;
    card("verdict", "Is there something to identify?", "", move || {
        let Verdict { identifiable, accuracy, history_accuracy, chance, .. } =
            fit.with_factors(|it| it.verdict)?;
        let conditions = fit.outcome.with(|outcome| match outcome.as_ref()?.settings {
            Method::IcrenT(it) | Method::IcrenG(it) => {
                Some(format!(" ({})", wording::auxiliary(it.auxiliary).to_lowercase()))
            }
            _ => None,
        });
        let most = accuracy.max(history_accuracy).max(chance);
        let bar = |name, share: f64| view! { <li><span>{name}</span><span class="bar" style:width=format!("{:.0}%", 100.0 * share / most)/><b>{wording::percent(share)}</b></li> };
        let (answer, reason) = match identifiable {
            true => (
                "Yes. ",
                "The factors’ noise tells the conditions apart better than their history alone can.",
            ),
            false => (
                "No. ",
                "The labels add nothing to what the history tells, so no graph is drawn and the factors mean nothing.",
            ),
        };
        let body = view! {
            <p><b>{answer}</b> {reason}</p>
            <p class="hint">"Held-out conditions told rightly" {conditions}</p>
            <ul class="bars">{bar("With the noise", accuracy)} {bar("History alone", history_accuracy)} {bar("Chance", chance)}</ul>
        };
        Some(body.into_any())
    })
}

#[component]
pub fn Restarts() -> impl IntoView {
    let fit = App::get().fit;
    card("restarts", "Do the restarts agree?", "", move || {
        let Agreement { losses, mcc, f1, .. } = fit.with_factors(|it| it.agreement.clone())??;
        let text = format!(
            "The best of {} is shown. The others’ factors correlate with its own by {mcc:.2}, and their edges \
             agree with an F1 of {:.2} at the same time and {:.2} lagged.",
            losses.len(),
            f1.same_time,
            f1.lagged
        );
        Some(view! { <p>{text}</p> }.into_any())
    })
}

#[component]
pub fn Loadings() -> impl IntoView {
    let fit = App::get().fit;
    card("loadings", "Which columns each factor moves", "In standard deviations", move || {
        let names = fit.variables();
        fit.with_factors(|it| {
            heat(String::new(), &it.columns, &names, |column, factor| {
                Some(it.loadings[factor][column])
            })
        })
    })
}

#[component]
pub fn Courses() -> impl IntoView {
    let fit = App::get().fit;
    card("courses", "The factors over time", "", move || {
        fit.encoded.read().as_ref().map(|it| strips(fit, &it.sketch))
    })
}
