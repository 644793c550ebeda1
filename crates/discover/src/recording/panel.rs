//! Many short runs, each at a level of its own, such as firms over a few years.
//!
//! A law can afford a level for each of a few runs. Among many, one variable's level would pass for
//! a cause of another's, so each is taken about the mean of its run.

use causeway_core::{Series, Variable};
use causeway_law::stats::{correlation, mean};
use causeway_law::term::Level;

/// The correlation of successive changes below which a variable keeps returning to a level. One that
/// wanders or glides has none, and its mean in a run is part of its motion.
const RETURNS: f64 = -0.15;
/// The share of its variance that must lie between the runs.
const BETWEEN: f64 = 0.5;

/// `variable` with the same mean in every run of `series`, if it has such levels.
pub fn levelled(series: &Series, variable: &Variable) -> Option<Variable> {
    (series.runs.len() > Level::RUNS).then_some(())?;
    let threes = series.runs.iter().flat_map(|run| variable.values[run.rows.clone()].windows(3));
    let returns = correlation(threes.map(|x| (x[1] - x[0], x[2] - x[1]))) < RETURNS;
    let ((centre, deviation), mut within) = (variable.moments(), series.about_run_means(variable));
    let is_between = mean(within.present().map(|it| it * it)) < (1.0 - BETWEEN) * deviation.powi(2);
    within.values.iter_mut().for_each(|it| *it += centre);
    (returns && is_between).then_some(within)
}
