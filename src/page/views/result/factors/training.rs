//! What changes from one moment of a training to the next.

use std::collections::{BTreeSet, HashMap};

use causeway_core::finding::when;
use causeway_core::{Graph, SortFew};
use causeway_display::charts;
use causeway_engine::Live;
use causeway_engine::Outcome;
use causeway_factors::{Matching, View};
use leptos::prelude::*;

use super::heat::heat;
use super::{card, factors};
use crate::views::widgets::swatches;

#[component]
pub fn Losses(outcome: Signal<Option<Outcome>>, live: Signal<Option<Box<Live>>>) -> impl IntoView {
    let of_live = move || {
        live.read().as_ref().map(|it| (it.progress.curve.clone(), it.progress.device.clone()))
    };
    let state = Memo::new(move |_| {
        factors(&outcome.read()).map(|it| (it.curve.clone(), it.device.clone())).or_else(of_live)
    });
    card("losses", "Training", "Loss by epoch", move || {
        let (curve, device) = state.get()?;
        let chart = (curve.len() > 1).then(|| {
            view! {
                <div class="chart" aria-hidden="true" inner_html=charts::losses(&curve)/>
                {swatches(&[("", "held-out rows"), ("second", "training rows, with penalties")])}
            }
        });
        Some(view! { {chart} <p class="hint device">"Device: " <b>{device.name}</b> ". " {device.reason}</p> }.into_any())
    })
}

/// For a simulation: each true factor against its learned one, and all their correlations.
#[component]
pub fn Unmixing(
    matching: Memo<Option<Matching>>,
    /// The learned factors.
    names: Memo<Vec<String>>,
    live: Signal<Option<Box<Live>>>,
) -> impl IntoView {
    card("unmixing", "True against learned factors", "A thin line is a factor found", move || {
        let Matching { correlations, learned, mcc } = matching.get()?;
        let clouds = live.read().as_ref().map(|live| clouds(&live.view));
        // In the order of their partners, the true factors' best correlations lie on the diagonal.
        let mut order: Vec<usize> = (0..learned.len()).collect();
        order.sort_few_by_key(|&i| learned[i].unwrap_or(usize::MAX));
        let rows: Vec<String> = order.iter().map(|i| format!("true {}", i + 1)).collect();
        let matrix = heat("|correlation|".to_owned(), &rows, &names.read(), |i, j| {
            Some(correlations.get(order[i])?.get(j)?.abs())
        });
        let summary = view! { <p>"Mean correlation of the pairs (MCC): " <b class="mcc">{format!("{mcc:.3}")}</b></p> };
        Some((clouds, summary, matrix).into_any())
    })
}

fn clouds(View { truth, learned, matching, .. }: &View) -> impl IntoView + use<> {
    let pairs = matching
        .iter()
        .flat_map(|it| it.learned.iter().enumerate())
        .filter_map(|(i, j)| Some((i, (*j)?)));
    let cloud = |(i, j): (usize, usize)| {
        view! {
            <figure>
                <div class="chart" aria-hidden="true" inner_html=charts::scatter(&truth[i], &learned[j])/>
                <figcaption class="hint">{format!("true {}", i + 1)}</figcaption>
            </figure>
        }
    };
    view! { <div class="clouds">{pairs.map(cloud).collect_view()}</div> }
}

/// Every candidate edge's strength, a matrix for each lag.
#[component]
pub fn Scores(graph: Memo<Option<Graph>>) -> impl IntoView {
    let matrices = |Graph { variables, candidates, .. }: &Graph| {
        let scores: HashMap<_, _> =
            candidates.iter().map(|edge| (edge.key(), edge.score)).collect();
        let matrix = |lag: usize| {
            let score = |i: usize, j: usize| {
                scores.get(&(&*variables[i], &*variables[j], Some(lag))).copied()
            };
            view! { <figure><figcaption class="hint">{when([lag])}</figcaption>{heat(String::new(), variables, variables, score)}</figure> }
        };
        let lags: BTreeSet<usize> = candidates.iter().filter_map(|edge| edge.lag).collect();
        view! { <div class="matrices">{lags.into_iter().map(matrix).collect_view()}</div> }
            .into_any()
    };
    card(
        "scores",
        "Strength of every possible edge",
        "A row is a cause, a column an effect",
        move || graph.read().as_ref().map(matrices),
    )
}
