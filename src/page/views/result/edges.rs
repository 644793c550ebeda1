//! The graph in words.

use causeway_core::{Edge, Pair};
use causeway_schema::{Family, Fitted, Method};
use leptos::prelude::*;

use crate::state::{App, Fit};
use crate::wording;

#[component]
pub fn Edges() -> impl IntoView {
    let fit = App::get().fit;
    let family = untrack(|| App::get().family());
    let selected = Memo::new(move |_| fit.selected());
    let truth = Memo::new(move |_| fit.truth());
    let header = move || match family {
        Family::Dynamics => ["Evidence", "Strength", "Stability"],
        Family::Lagged
            if fit
                .outcome
                .read()
                .as_ref()
                .is_some_and(|it| matches!(it.settings, Method::Pcmci(_))) =>
        {
            ["When", "Strength", ""]
        }
        Family::Lagged => ["When", "Strength", "Coefficient"],
        _ if fit.with_factors(|it| it.agreement.is_some()) == Some(true) => {
            ["When", "Strength", "Other restarts"]
        }
        _ => ["When", "Strength", ""],
    };
    let row = move |edge: Edge| {
        let [first, second, third] = figures(fit, &edge);
        let is_false = truth.read().as_ref().is_some_and(|truth| !truth.contains(&edge));
        let tags = tags(fit, &edge).into_iter().chain(is_false.then_some(("wrong", "false")));
        let tags = tags
            .map(|(class, text)| view! { <span class=format!("tag {class}")>{text}</span> })
            .collect_view();
        let (cause, effect) = (edge.cause.clone(), edge.effect.clone());
        let label = format!("Show the evidence that {cause} drives {effect}");
        let edge = StoredValue::new(edge);
        let is_selected =
            move || selected.read().as_ref().is_some_and(|it| it.key() == edge.read_value().key());
        view! {
            <tr class:selected=is_selected on:click=move |_| fit.picked.set(Some(edge.get_value()))>
                <td>{cause}</td>
                <td>{effect}</td>
                <td class="number">{first}</td>
                <td class="number">{second}</td>
                <td class="number optional">{third}</td>
                <td class="optional">{tags}</td>
                <td class="number">
                    <button class="quiet" aria-label=label aria-pressed=move || is_selected().to_string()>"Show"</button>
                </td>
            </tr>
        }
    };
    view! {
        <section class="card edges">
            <h2 id="edges">"Edges"</h2>
            <div class="scroll">
                <table aria-labelledby="edges">
                    <thead>
                        <tr>
                            <th>"Cause"</th>
                            <th>"Effect"</th>
                            <th class="number">{move || header()[0]}</th>
                            <th class="number">{move || header()[1]}</th>
                            <th class="number optional">{move || header()[2]}</th>
                            <th class="optional"><span class="unseen">"Remarks"</span></th>
                            <th><span class="unseen">"Details"</span></th>
                        </tr>
                    </thead>
                    <tbody>{move || fit.edges().into_iter().map(row).collect_view()}</tbody>
                </table>
            </div>
            {move || footnote(fit).map(|text| view! { <p>{text}</p> })}
        </section>
    }
}

fn figures(fit: Fit, edge: &Edge) -> [String; 3] {
    let when = || wording::delay(edge.lag.unwrap_or(0));
    let [first, second, third] = match (fit.influence(edge), fit.effect(edge)) {
        (Some(influence), _) => [
            Some(wording::bits(edge.score)),
            influence
                .response
                .map(|it| format!("{} {}", wording::sign(it.trend), wording::percent(it.share))),
            influence.stability.map(wording::percent),
        ],
        (_, Some(effect)) => {
            [Some(when()), Some(effect.to_string()), effect.coefficient.map(wording::number)]
        }
        _ if fit.with_factors(|_| ()).is_none() && fit.is_done() => [Some(when()), None, None],
        _ => [Some(when()), Some(format!("{:.2}", edge.score)), agreement(fit, edge)],
    };
    [first, second, third].map(Option::unwrap_or_default)
}

/// What sets an edge apart, each with its class.
fn tags(fit: Fit, edge: &Edge) -> Vec<(&'static str, &'static str)> {
    let pair = Pair::new(&edge.cause, &edge.effect);
    let is_required =
        fit.outcome.read().as_ref().is_some_and(|it| it.knowledge.required.contains(&pair));
    let (is_chosen, influence) = (fit.place(edge).is_some(), fit.influence(edge));
    let tags = [
        (is_required, ("required", "required")),
        (!is_chosen, ("", "not chosen")),
        (!edge.oriented, ("", "either way")),
        (
            is_chosen && !is_required && influence.is_some() && edge.score < wording::WEAK_BITS,
            ("weak", "weak"),
        ),
        (influence.is_some_and(|it| !it.rivals.is_empty()), ("", "has a rival")),
    ];
    tags.into_iter().filter_map(|(applies, tag)| applies.then_some(tag)).collect()
}

/// The share of the other restarts that chose `edge` too.
fn agreement(fit: Fit, edge: &Edge) -> Option<String> {
    let place = fit.place(edge)?;
    fit.with_factors(|it| {
        Some(format!("{} agree", wording::percent(*it.agreement.as_ref()?.edges.get(place)?)))
    })?
}

fn footnote(fit: Fit) -> Option<String> {
    let outcome = fit.outcome.read();
    let outcome = outcome.as_ref()?;
    if let Fitted::Lagged(lagged) = &outcome.model {
        return Some(format!(
            "Causes were sought up to {} back, {}.",
            wording::count(lagged.lags, "row"),
            lagged.reason
        ));
    }
    let names: Vec<&str> = outcome.driven_by_time.iter().map(|it| it.effect.as_str()).collect();
    (!names.is_empty()).then(|| {
        format!("Time itself drives {}: a sign of a cause that is not recorded, or of a law beyond the model.", names.join(", "))
    })
}
