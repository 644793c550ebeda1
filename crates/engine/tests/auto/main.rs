//! `auto`, and the numbers of its findings, on recordings as people bring them.

mod control;
mod effects;
mod events;
mod graphs;
mod hidden;
mod probability;
mod products;
mod questions;
mod real;
mod sensors;
mod studies;
mod unanswerable;
mod upsets;
mod what_if;
mod width;

use causeway_engine::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

/// Noise that keeps a share `memory` of itself from row to row.
fn wander(seed: u64, rows: usize, memory: f64) -> Vec<f64> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    lagging(&Vec::from_iter((0..rows).map(|_| random.sample(StandardNormal))), memory)
}

/// `x = memory·x₋ + drive`
fn lagging(drive: &[f64], memory: f64) -> Vec<f64> {
    let next = |x: &mut f64, drive: &f64| {
        *x = memory * *x + drive;
        Some(*x)
    };
    drive.iter().scan(0.0, next).collect()
}

/// `cause` so many rows earlier, through a `shape`, plus `other`.
fn after(cause: &[f64], lag: usize, shape: impl Fn(f64) -> f64, other: &[f64]) -> Vec<f64> {
    (0..cause.len()).map(|row| shape(cause[row.saturating_sub(lag)]) + other[row]).collect()
}

/// Columns named a, b, c, …
fn table(columns: impl IntoIterator<Item = Vec<f64>>) -> SeriesParts {
    let variable = |(values, name): (_, char)| Variable { name: name.into(), values };
    let variables: Vec<Variable> = columns.into_iter().zip('a'..).map(variable).collect();
    let time = (0..variables[0].values.len()).map(|row| row as f64).collect();
    SeriesParts::single_run(time, variables)
}

fn job(parts: SeriesParts, method: Method) -> Job {
    Job::new(Data::Recording(Series::new(parts).unwrap()), method)
}

/// It also survives being stored.
fn done(job: Job) -> Outcome {
    let outcome = Plan::new(job).unwrap().finish(&|_| ()).unwrap();
    assert_eq!(Outcome::from_json(&outcome.to_json()).unwrap(), outcome);
    outcome
}

fn found(parts: SeriesParts) -> Outcome {
    done(job(parts, Method::auto()))
}

/// "a>b" for an arrow and "a-b" for a link with no direction, in order.
fn arrows(outcome: &Outcome) -> String {
    let text =
        |it: &Finding| format!("{}{}{}", it.cause, if it.oriented { '>' } else { '-' }, it.effect);
    let mut arrows = Vec::from_iter(outcome.findings.iter().filter(|it| !it.is_loop()).map(text));
    arrows.sort();
    arrows.join(" ")
}

fn finding<'a>(outcome: &'a Outcome, cause: &str, effect: &str) -> &'a Finding {
    outcome.finding(&Edge::new(cause, effect, 0.0)).unwrap_or_else(|| panic!("{}", arrows(outcome)))
}

fn kind(outcome: &Outcome, variable: &str) -> auto::Kind {
    let Fitted::Laws(laws) = &outcome.model else { panic!("{:?}", outcome.model) };
    laws.laws.iter().find(|law| law.effect == variable).unwrap().kind
}

/// The `graph` is found, and some note has this `line`.
fn says(outcome: &Outcome, graph: &str, line: &str) {
    assert_eq!(arrows(outcome), graph);
    assert!(outcome.notes.iter().any(|note| note.contains(line)), "{:?}", outcome.notes);
}

/// Where `variable` is after this `duration`, with some others held.
fn settles(outcome: &Outcome, held: &[(&str, f64)], variable: &str, duration: f64) -> f64 {
    let mut scenario = response::Scenario::lasting(duration);
    scenario.hold.extend(held.iter().map(|&(name, value)| (name.to_owned(), value)));
    let courses = outcome.predict(&scenario).unwrap().courses;
    *courses.iter().find(|it| it.name == variable).unwrap().values.last().unwrap()
}

fn kinds(warnings: &[Warning]) -> Vec<WarningKind> {
    warnings.iter().filter_map(Warning::kind).collect()
}

/// Four series that each follow a cycle of 24 rows and one of 67.3.
fn seasons() -> SeriesParts {
    let series = |k: u32| {
        let wave = |row: usize, period: f64| {
            (std::f64::consts::TAU * row as f64 / period + f64::from(k)).sin()
        };
        let noise = wander(k.into(), 900, 0.5).into_iter().enumerate();
        noise.map(|(row, noise)| 5.0 * wave(row, 24.0) + 3.0 * wave(row, 67.3) + noise).collect()
    };
    table((0..4).map(series))
}

/// Four series that each have a trend.
fn trends() -> SeriesParts {
    let series = |k: u32| {
        let noise = wander(k.into(), 400, 0.4).into_iter().zip(0..);
        noise.map(|(noise, row)| f64::from((k + 2) * row) / 60.0 + noise).collect()
    };
    table((0..4).map(series))
}
