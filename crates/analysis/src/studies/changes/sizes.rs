//! How far a variable moved at its break, in its own unit.

use causeway_core::Variable;
use causeway_law::stats::{mean, median};

use super::breaks::{Break, Target};

/// The rows before a burst that tell where it started from, and those in which an upset is young.
const NEAR: usize = 20;
pub const SOON: usize = 6;
/// A quantity that is steadier than this share of its level is so by luck, or by its sensor's rounding.
const STEADIEST: f64 = 0.02;

/// What the variable's `values` did at `own`: the change of their mean, and of a drift by the end.
/// Of a burst it is their farthest move, and of noise the change of their usual step.
pub fn size(own: &Break, values: &[f64]) -> f64 {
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
        Target::Drift => level(&after[after.len() * 9 / 10..]) - level(before),
        Target::Noise => step(after) - step(before),
        _ => level(after) - level(before),
    }
}

/// How far they had gone from their earlier mean soon after the row by which some upset had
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
