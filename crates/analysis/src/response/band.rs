//! A course with its doubt, from many runs.

use causeway_core::digits::within;
use causeway_law::States;
use causeway_law::stats::sorted;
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
        let draws = Vec::from_iter(draws.iter().map(|run| along(run, variable, points)));
        Self::about(along(best, variable, points), &draws)
    }

    /// Of the best `values`, and of other `draws` of them.
    pub(crate) fn about(values: Vec<f64>, draws: &[Vec<f64>]) -> Self {
        let at = |i: usize| ends(draws.iter().map(|it| it[i])).unwrap_or((values[i], values[i]));
        let (low, high) = (0..values.len()).map(at).unzip();
        Self { values, low, high }
    }

    /// With the digits that tell apart the thousandths of this `width`.
    pub(crate) fn rounded(mut self, width: f64) -> Self {
        let all = self.values.iter_mut().chain(&mut self.low).chain(&mut self.high);
        all.for_each(|value| *value = within(*value, width));
        self
    }

    /// Whether it has all three at so many `points`.
    pub(crate) fn has(&self, points: usize) -> bool {
        [&self.values, &self.low, &self.high].iter().all(|it| it.len() == points)
    }
}

/// The two of `draws` between which nine in ten more would lie.
pub fn ends(draws: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    let ordered = sorted(draws);
    let outside = (ordered.len() / 20).saturating_sub(1);
    Some((*ordered.get(outside)?, ordered[ordered.len() - 1 - outside]))
}

/// `variable` at the first so many `points` of `run`.
pub fn along(run: &States, variable: usize, points: usize) -> Vec<f64> {
    (0..points).map(|i| value(run, i, variable)).collect()
}

/// A run that has ended stays where it ran away.
pub fn value(run: &States, point: usize, variable: usize) -> f64 {
    run[point.min(run.len() - 1)][variable]
}
