//! How far a variable moved at its break, in its own unit.

use causeway_core::Variable;
use causeway_law::stats::{mean, median};
use causeway_law::{Lags, Law, LeastSquares};
use nalgebra::{DMatrix, DVector};

use super::breaks::{Break, Target};
use crate::studies::Equations;

/// The rows before a burst that tell where it started from, and those in which an upset is young.
const NEAR: usize = 20;
pub const SOON: usize = 6;
/// The rows beyond its delay over which a cause is averaged, to stand for a slow answer to it.
const SPANS: [usize; 4] = [0, 3, 10, 30];
/// A quantity that is steadier than this share of its level is so by luck, or by its sensor's rounding.
const STEADIEST: f64 = 0.02;

/// What the variable did at `own`: the change of its mean, and of a drift by the end, beyond what its
/// causes account for. Of a burst it is its farthest move, and of noise the change of its usual step.
pub fn size(equations: &Equations, own: &Break) -> f64 {
    let values = &equations.series.variables[own.variable].values;
    let (before, after) = values.split_at(own.row);
    let level = |values: &[f64]| mean(values.iter().copied());
    let step = |values: &[f64]| mean(values.windows(2).map(|it| (it[1] - it[0]).powi(2))).sqrt();
    match own.target {
        Target::Burst(last) => {
            let usual = median(before[before.len().saturating_sub(NEAR)..].iter().copied());
            let moves =
                values[own.row..=last.unwrap_or(values.len() - 1)].iter().map(|it| it - usual);
            moves.fold(0.0, |most: f64, it| if it.abs() > most.abs() { it } else { most })
        }
        Target::Range => after[0] - level(before),
        Target::Drift => beyond_causes(equations, own, |since| since as f64 / after.len() as f64),
        Target::Level => beyond_causes(equations, own, |_| 1.0),
        Target::Noise => step(after) - step(before),
        _ => level(after) - level(before),
    }
}

/// The weight of a `shape`, of the rows since `own`, in a regression on it and on the variable's causes.
fn beyond_causes(equations: &Equations, own: &Break, shape: impl Fn(usize) -> f64) -> f64 {
    let (values, table) = (&equations.series.variables[own.variable].values, &equations.table);
    let laws = equations.laws.iter().filter(|law| law.effect == own.variable);
    let mut readings = Vec::from_iter(
        laws.flat_map(Law::readings)
            .filter(|it| it.variable != own.variable)
            .map(|it| (it.variable, it.lags.first)),
    );
    readings.dedup_by_key(|it| it.0);
    let delayed = |&(j, first): &(usize, usize)| {
        SPANS.map(|rows| {
            table.timeline.delayed(
                &table.channels[j].signal,
                Lags { first, last: if first == 0 { 0 } else { first + rows } },
            )
        })
    };
    let (causes, rows) = (
        Vec::from_iter(readings.iter().flat_map(delayed)),
        Vec::from_iter((1..values.len()).filter(|&row| !values[row].is_nan())),
    );
    let cell = |i: usize, k: usize| match k {
        0 => rows[i].checked_sub(own.row).map_or(0.0, &shape),
        1 => 1.0,
        _ => causes[k - 2][rows[i] - 1],
    };
    let columns = DMatrix::from_fn(rows.len(), 2 + causes.len(), cell);
    LeastSquares::new(&columns).weights(&DVector::from_fn(rows.len(), |i, _| values[rows[i]]))[0]
}

/// How far the `values` had gone from their earlier mean soon after the row by which some upset had
/// surely `begun`, in their earlier deviations.
pub fn prominence(own: &Break, values: &[f64], begun: usize) -> f64 {
    let start = own.row.min(begun);
    let (centre, deviation) =
        Variable { name: String::new(), values: values[..start].to_vec() }.moments();
    let later = values[start..values.len().min(begun + SOON)].iter().copied();
    let farthest = later
        .fold(centre, |far, it| if (it - centre).abs() > (far - centre).abs() { it } else { far });
    // Two switches move as far. Signals are wired to drop on a fault, and alarms rise in answer.
    if deviation == 0.0 {
        let level = centre.abs().max(farthest.abs()).max(f64::MIN_POSITIVE);
        return (farthest - centre).abs() / (STEADIEST * level) + f64::from(farthest < centre);
    }
    (farthest - centre).abs() / deviation.max(STEADIEST * centre.abs())
}
