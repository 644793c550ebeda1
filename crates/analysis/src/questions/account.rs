//! One account of what would have been without an action: a continuation beside some controls, as
//! wide as its placebos show that it must be.

use causeway_core::Series;
use causeway_core::finding::Estimate;
use causeway_law::stats::mean;
use statrs::distribution::{ContinuousCDF, Normal};

use super::continuation::{Continuation, Runs};
use super::{Error, Placebo};
use crate::response::Band;

/// The standard deviations on either side that hold 90%.
const Z: f64 = 1.645;
/// The placebos that the law's own spread counts for, beside the real ones.
const PRIOR: f64 = 2.0;
/// The quantiles by which two accounts are mixed.
const QUANTILES: usize = 400;

pub struct Account {
    pub runs: Runs,
    /// Those that its law reads.
    pub controls: Vec<String>,
    pub placebos: Vec<Placebo>,
    /// How many times as wide they make its interval.
    pub widening: f64,
    gap: Gap,
}

impl Account {
    /// Of the `variable` of `series` from `row` on, beside these `controls`.
    pub fn new(
        series: &Series,
        variable: usize,
        controls: &[usize],
        row: usize,
    ) -> Result<Self, Error> {
        let continuation = Continuation::new(series, variable, controls, row)?;
        let runs = continuation.onward(continuation.spread(row..series.rows()))?;
        let trials = continuation.trials(series.rows() - row);
        let gaps = Vec::from_iter(
            trials.iter().map(|it| (series.time[it.rows[0]], Gap::new(&continuation, it))),
        );
        let squares: f64 = gaps.iter().map(|it| it.1.surprise().powi(2)).sum();
        let placebo = |(at, gap): &(f64, Gap)| Some(Placebo { at: *at, effect: gap.effect(1.0)? });
        Ok(Self {
            gap: Gap::new(&continuation, &runs),
            runs,
            controls: continuation.read(),
            placebos: gaps.iter().filter_map(placebo).collect(),
            widening: ((squares + PRIOR) / (gaps.len() as f64 + PRIOR)).sqrt().max(1.0),
        })
    }

    /// The mean of what was measured.
    pub fn measured(&self) -> f64 {
        self.gap.measured
    }

    /// That, less what would have been.
    pub fn effect(&self) -> Option<Estimate> {
        self.gap.effect(self.widening)
    }

    /// The median and the interval of the effect, if the `other` account is right with this `probability`.
    pub fn mixed(&self, other: &Self, probability: f64) -> Option<Estimate> {
        let quantiles = |it: &Self, share: f64| {
            let count = (share * QUANTILES as f64).round();
            let deviations = |k: usize| Normal::standard().inverse_cdf((k as f64 + 0.5) / count);
            Vec::from_iter(
                (0..count as usize)
                    .map(|k| it.measured() - it.gap.expected(it.widening * deviations(k))),
            )
        };
        let mut all = [quantiles(self, 1.0 - probability), quantiles(other, probability)].concat();
        all.sort_by(f64::total_cmp);
        Estimate::new(all[QUANTILES / 2], all[QUANTILES / 20], all[QUANTILES - 1 - QUANTILES / 20])
    }

    /// What would have been in each row, about a line whose mean is the expected one.
    pub fn band(&self) -> Band {
        let Self { runs: Runs { best, draws, .. }, gap, .. } = self;
        let (expected, own) = (gap.expected(0.0), mean(best.iter().copied()));
        let lifted = |it: &f64| {
            if gap.is_relative && own > 0.0 { it * expected / own } else { it + expected - own }
        };
        Band::about(best.iter().map(lifted).collect(), draws)
    }
}

/// The mean of some measurements, and the spread of what a continuation makes of it.
struct Gap {
    measured: f64,
    /// Whether the next two are of its logarithm.
    is_relative: bool,
    centre: f64,
    deviation: f64,
}

impl Gap {
    fn new(continuation: &Continuation, Runs { rows, best, draws }: &Runs) -> Self {
        let measured = mean(rows.iter().map(|&row| continuation.measured(row)));
        let means = draws.iter().map(|it| mean(it.iter().copied()));
        let is_relative =
            continuation.is_relative() && means.clone().chain([measured]).all(|it| it > 0.0);
        let means = means.map(|it| if is_relative { it.ln() } else { it });
        // The best run of a logarithm is a median, and falls short of the mean.
        let centre = if continuation.is_relative() {
            mean(means.clone())
        } else {
            mean(best.iter().copied())
        };
        let deviation = mean(means.map(|it| (it - centre).powi(2))).sqrt();
        Self {
            measured,
            is_relative,
            centre,
            deviation: deviation.max(1e-9 * centre.abs()).max(f64::MIN_POSITIVE),
        }
    }

    /// In standard deviations.
    fn surprise(&self) -> f64 {
        (if self.is_relative { self.measured.ln() } else { self.measured } - self.centre)
            / self.deviation
    }

    fn expected(&self, deviations: f64) -> f64 {
        let value = self.centre + deviations * self.deviation;
        if self.is_relative { value.exp() } else { value }
    }

    fn effect(&self, widening: f64) -> Option<Estimate> {
        Estimate::new(0.0, -Z * widening, Z * widening)?.map(|it| self.measured - self.expected(it))
    }
}
