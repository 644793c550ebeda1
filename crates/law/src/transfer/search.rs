//! The delays and orders of one law, by descent on Schwarz's criterion.
//!
//! Noise that drives the variable and a disturbance beside it are searched apart, and the shorter
//! law is kept. A plant behind a noisy sensor takes the second, and its gain would be far off
//! under the first.
//!
//! Both predict one row ahead, which stresses quick changes. Where the law is only nearly right,
//! that buys a slow disturbance at the price of the gain. So if the causes alone can explain nearly
//! all, and far more than they do under that law, the weights are fitted to the free run instead.

use super::feature::Shape;
use super::fit::{Fit, Problem};
use super::grid::Grid;
use super::law::Law;
use super::outline::{Outline, Span};
use crate::Frame;

/// The most features of a law with a disturbance, and the most orders of it and of its x.
const DISTURBED: (usize, usize, usize) = (24, 6, 3);
/// The memory below which a law has no use for a second one.
const BRIEF: f64 = 0.6;
/// The nats by which a law with a disturbance may be the longer, and be kept.
const BENEFIT: f64 = 3.0;
/// The share of a variable's variance that a close free run misses, at most.
const CLOSE: f64 = 0.04;
/// The fewest independent turns that the errors of a free run count as.
const TURNS: f64 = 12.0;
/// The most moves of a descent.
const MOVES: usize = 24;
/// The rows by which a delay may move at once.
const SHIFTS: [isize; 6] = [1, -1, 3, -3, 9, -9];

/// The best law near `outline`, with its own outline.
pub fn settled(frame: Frame, grid: &Grid, outline: Outline) -> Option<(Outline, Law)> {
    let problem = Problem::new(frame, grid, &outline);
    let fit =
        if outline.is_open { searched(&problem, &outline) } else { problem.fit(&outline, None) }?;
    let law = problem.law(&fit);
    Some((fit.outline, law))
}

fn searched(problem: &Problem, outline: &Outline) -> Option<Fit> {
    let driven = (!problem.is_sparse).then(|| descended(problem, outline, Fit::length)).flatten();
    let is_brief =
        |fit: &Fit| fit.outline.order <= 1 && fit.dynamics.memory.iter().all(|&a| a < BRIEF);
    let simple = disturbed(problem, driven.as_ref().map_or(outline, |it| &it.outline));
    let Some(simple) = simple.filter(|_| !driven.as_ref().is_some_and(is_brief)) else {
        return driven;
    };
    // The form with a disturbance holds the other, so its intervals are the safer where the two are close.
    let price =
        |fit: &Fit| fit.length() - if fit.outline.disturbance.is_some() { BENEFIT } else { 0.0 };
    let fits = driven.into_iter().chain(descended(problem, &simple, Fit::length));
    let best = fits.min_by(|a, b| price(a).total_cmp(&price(b)))?;

    let missed = problem.missed(&best);
    let free = (missed > CLOSE / 100.0).then(|| free_running(problem, simple)).flatten();
    free.filter(|it| problem.missed(it) < CLOSE.min(missed / 2.0)).or(Some(best))
}

/// The law near `simple` whose free run comes closest. What that misses is smooth, so it counts as
/// the few independent turns that it has.
fn free_running(problem: &Problem, simple: Outline) -> Option<Fit> {
    let outline = Outline { disturbance: Some(0), trend: 0, ..simple };
    let first = problem.fit(&outline, None).filter(|it| problem.missed(it) < 5.0 * CLOSE)?;
    let turns = first.independent_rows().max(TURNS);
    descended(problem, &outline, |fit| fit.length_in(turns))
}

/// The simplest form of `outline` that has a disturbance, if it has a cause and is small enough.
fn disturbed(problem: &Problem, outline: &Outline) -> Option<Outline> {
    let single = |span: &Span| Span { taps: 1, stride: 1, ..*span };
    let mut simple = Outline {
        order: 1,
        disturbance: Some(if problem.is_sparse { 0 } else { problem.lead.min(2) }),
        spans: outline.spans.iter().map(single).collect(),
        ..outline.clone()
    };
    simple.features.retain(|feature| !feature.variables().contains(&outline.effect));
    let features = simple.causal().len();
    let is_worth = features > 1 && features + simple.clock().count() <= DISTURBED.0;
    (is_worth || problem.is_sparse).then_some(simple)
}

fn descended(problem: &Problem, start: &Outline, length: impl Fn(&Fit) -> f64) -> Option<Fit> {
    let (mut best, mut tried) = (problem.fit(start, None)?, vec![start.clone()]);
    for _ in 0..MOVES {
        let mut fresh = neighbours(problem, &best.outline);
        fresh.retain(|it| !tried.contains(it));
        let fits = fresh.iter().filter_map(|it| problem.fit(it, Some(best.dynamics.clone())));
        match fits.min_by(|a, b| length(a).total_cmp(&length(b))) {
            Some(fit) if length(&fit) < length(&best) => best = fit,
            _ => break,
        }
        tried.extend(fresh);
    }
    Some(best)
}

fn neighbours(problem: &Problem, outline: &Outline) -> Vec<Outline> {
    let around = |count: usize, most: usize| {
        [-1, 1, 2]
            .into_iter()
            .filter_map(move |by| count.checked_add_signed(by))
            .filter(move |&it| it <= most)
    };
    let with = |change: &dyn Fn(&mut Outline)| {
        let mut changed = outline.clone();
        change(&mut changed);
        changed
    };
    let most = problem.lead.min(outline.disturbance.map_or(usize::MAX, |_| DISTURBED.2));
    let mut all: Vec<Outline> =
        around(outline.order, most).map(|n| with(&|it| it.order = n)).collect();
    if let Some(order) = outline.disturbance.filter(|&order| order > 0) {
        let orders = around(order, problem.lead.min(DISTURBED.1)).filter(|&order| order > 0);
        all.extend(orders.map(|n| with(&|it| it.disturbance = Some(n))));
    }
    all.extend((0..outline.trend).take(3).map(|n| with(&|it| it.trend = n)));
    for (k, span) in outline.spans.iter().enumerate() {
        all.extend(
            moves(*span, outline.disturbance.is_some()).map(|new| with(&|it| it.spans[k] = new)),
        );
    }
    all
}

/// `span` shifted, or with a weight more or less at either end. It leaps only if it is `single`.
fn moves(span: Span, single: bool) -> impl Iterator<Item = Span> {
    let shifts = SHIFTS.into_iter().take(if single { 6 } else { 2 }).map(|by| (by, 0));
    let moved = move |(shift, taps): (isize, isize)| {
        Some(Span {
            first: span
                .first
                .checked_add_signed(shift * span.stride as isize)
                .filter(|&it| it > 0)?,
            taps: span.taps.checked_add_signed(taps).filter(|&it| it > 0)?,
            ..span
        })
    };
    let is_movable = span.shape != Shape::Switch;
    shifts.chain([(0, 1), (0, -1), (-1, 1), (1, -1)]).filter(move |_| is_movable).filter_map(moved)
}
