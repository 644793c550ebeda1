//! A course with its doubt, from many runs.

use causeway_law::States;
use serde::{Deserialize, Serialize};

/// A course under the best laws, between the 5th and 95th percentiles of other possible ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Band {
    /// Under the best laws.
    pub values: Vec<f64>,
    /// The 5th percentile.
    pub low: Vec<f64>,
    /// The 95th.
    pub high: Vec<f64>,
}

impl Band {
    /// Of `variable`, at the first so many `points`.
    pub(crate) fn new(best: &States, draws: &[States], variable: usize, points: usize) -> Self {
        let ends = |i: usize| {
            let mut values: Vec<f64> = draws.iter().map(|run| value(run, i, variable)).collect();
            values.sort_by(f64::total_cmp);
            let outside = (values.len() / 20).saturating_sub(1);
            (values[outside], values[values.len() - 1 - outside])
        };
        let (low, high) = (0..points).map(ends).unzip();
        Self { values: along(best, variable, points), low, high }
    }

    /// Whether it has all three at so many `points`.
    pub(crate) fn has(&self, points: usize) -> bool {
        [&self.values, &self.low, &self.high].iter().all(|it| it.len() == points)
    }
}

/// `variable` at the first so many `points` of `run`.
pub fn along(run: &States, variable: usize, points: usize) -> Vec<f64> {
    (0..points).map(|i| value(run, i, variable)).collect()
}

/// A run that has ended stays where it ran away.
pub fn value(run: &States, point: usize, variable: usize) -> f64 {
    run[point.min(run.len() - 1)][variable]
}
