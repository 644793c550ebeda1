//! One law under way, in many runs at once.

use nalgebra::{DMatrix, DVector};

use super::tracks::Tracks;
use crate::law::{Law, Spread};
use crate::least_squares::LeastSquares;
use crate::noise::Events;
use crate::system::Chance;
use crate::table::{Lags, Order};
use crate::term::{Moment, Reading, Shape, Term};

/// `Σ weightsᵢ·earlierᵢ`
pub fn recall(weights: &[f64], earlier: impl Iterator<Item = f64>) -> f64 {
    weights.iter().zip(earlier).map(|(weight, value)| weight * value).sum()
}

/// A law under way.
pub struct Runner<'a> {
    pub law: &'a Law,
    pub is_free: bool,
    /// Each weight in each run.
    weights: Vec<Vec<f64>>,
    /// The errors and the shocks of the last rows in each run. A row's lie at its number, modulo their count.
    past: Vec<Vec<[f64; 2]>>,
    /// The deviation of what its shock shares with no other.
    pub own_share: f64,
    /// How fast its trend goes on in each run, and the time from which it does.
    drifts: (Vec<f64>, f64),
}

impl<'a> Runner<'a> {
    pub fn new(law: &'a Law, is_free: bool, own_share: f64, chances: &mut [Chance]) -> Self {
        let Spread { stride, doubts, memory, echo, drift, .. } = &law.spread;
        let drawn = Vec::from_iter(chances.iter_mut().map(|it| it.weights(&law.weights, doubts)));
        let weights =
            (0..law.weights.len()).map(|k| drawn.iter().map(|it| it[k]).collect()).collect();
        let past = vec![vec![[0.0; 2]; memory.len().max(echo.len()) * stride + 1]; chances.len()];
        let end = law.terms().find_map(|it| {
            if let Shape::Trend(trend) = it.shape { Some(trend.span) } else { None }
        });
        let drifts = (chances.iter_mut().map(|it| it.noise(*drift)).collect(), end.unwrap_or(0.0));
        Self { law, is_free, weights, past, own_share, drifts }
    }

    /// z, so many measurements back.
    pub fn own(&self, back: usize) -> Reading {
        let Law { effect, transform, spread, .. } = self.law;
        Reading { variable: *effect, lags: Lags::at(back * spread.stride), transform: *transform }
    }

    /// The weighted sum of the `wanted` terms, in each run.
    pub fn drive(
        &self,
        tracks: &Tracks,
        row: usize,
        moment: Moment,
        wanted: fn(&Term) -> bool,
    ) -> Vec<f64> {
        let runs = self.past.len();
        let (mut sums, mut read) = (vec![0.0; runs], vec![]);
        let terms = self.law.terms().zip(&self.weights[self.law.order as usize..]);
        for (term, weights) in terms.filter(|it| wanted(it.0)) {
            let (kind, width) = (term.shape.kind(), term.readings.len());
            let weighted = sums.iter_mut().zip(weights);
            if let Some(reading) = term.as_straight() {
                weighted
                    .zip(tracks.read(&reading, row))
                    .for_each(|((sum, weight), x)| *sum += weight * x);
            } else if width == 0 {
                let value = kind.at(&[], moment);
                weighted.for_each(|(sum, weight)| *sum += weight * value);
            } else {
                read.resize(runs * width, 0.0);
                for (k, reading) in term.readings.iter().enumerate() {
                    tracks
                        .read(reading, row)
                        .enumerate()
                        .for_each(|(run, x)| read[run * width + k] = x);
                }
                weighted
                    .zip(read.chunks(width))
                    .for_each(|((sum, weight), read)| *sum += weight * kind.at(read, moment));
            }
        }
        sums
    }

    /// z in each run, but for its error.
    pub fn expected(&self, tracks: &Tracks, row: usize, moment: Moment) -> Vec<f64> {
        let mut z = self.drive(tracks, row, moment, |_| true);
        let beyond = moment.time.map_or(0.0, |time| (time - self.drifts.1).max(0.0));
        for (run, last) in tracks.read(&self.own(1), row).enumerate() {
            z[run] += (1.0 + self.weights[0][run]) * last + beyond * self.drifts.0[run];
        }
        if self.law.order == Order::Second {
            let lasts = tracks.read(&self.own(1), row).zip(tracks.read(&self.own(2), row));
            lasts
                .enumerate()
                .for_each(|(run, (a, b))| z[run] += (1.0 + self.weights[1][run]) * (a - b));
        }
        z
    }

    /// The standard value in each run of a variable that has `events`. Where a run has a shock, they
    /// are drawn by that, and otherwise they are the number that is expected.
    pub fn counted(
        &self,
        events: Events,
        (tracks, row, moment): (&Tracks, usize, Moment),
        shock: impl Fn(usize) -> Option<f64>,
    ) -> Vec<f64> {
        let drive = self.drive(tracks, row, moment, |_| true);
        let count = |(run, last): (usize, f64)| {
            let after = |count: f64| {
                let last = self.law.transform.of(events.value(count), 0.0);
                events.mean(drive[run] + self.weights[0][run] * last).min(events.most)
            };
            let last = ((last - events.none) / events.each).max(0.0);
            match (shock(run), events.chance(last)) {
                (Some(shock), _) => events.drawn(after(last), shock),
                (None, 0.0) => after(0.0),
                // What was expected with some chance either came, or did not.
                (None, chance) => chance * after(last / chance) + (1.0 - chance) * after(0.0),
            }
        };
        let lasts = tracks.values(self.law.effect, row - 1).iter().copied();
        lasts.enumerate().map(count).map(|it| events.value(it)).collect()
    }

    /// What the earlier errors and shocks add to the error in `row`.
    pub fn carried(&self, run: usize, row: usize) -> f64 {
        let (Spread { stride, memory, echo, .. }, past) = (&self.law.spread, &self.past[run]);
        let earlier = |k: usize| {
            (1..).map(move |back| past[(row + past.len() - back * stride) % past.len()][k])
        };
        recall(memory, earlier(0)) + recall(echo, earlier(1))
    }

    /// Keeps the `error` and the `shock` of `row`, and gives the error.
    pub fn record(&mut self, run: usize, row: usize, error: f64, shock: f64) -> f64 {
        let place = row % self.past[run].len();
        self.past[run][place] = [error, shock];
        error
    }

    /// The error of each run in a measured `row`.
    pub fn errors(&self, tracks: &Tracks, row: usize, moment: Moment) -> Vec<f64> {
        let measured = tracks.read(&self.own(0), row);
        measured.zip(self.expected(tracks, row, moment)).map(|(z, expected)| z - expected).collect()
    }

    /// Keeps the `errors` of the measured rows up to `last`, each with its likeliest shock. Those
    /// depend on the shocks before the first row, which are chosen so that all are least.
    pub fn learn(&mut self, errors: &[Vec<f64>], last: usize) {
        let Spread { stride, memory, echo, .. } = &self.law.spread;
        let (untold, unknown) = ((memory.len() * stride).min(errors.len()), echo.len() * stride);
        if unknown > errors.len() {
            return;
        }
        let back = |values: &[f64], weights: &[f64]| {
            recall(weights, values.iter().rev().skip(stride - 1).step_by(*stride).copied())
        };
        let shocks = |mut shocks: Vec<f64>, fresh: &dyn Fn(usize) -> f64| {
            (untold..errors.len()).for_each(|row| shocks.push(fresh(row) - back(&shocks, echo)));
            DVector::from(shocks)
        };
        let unit = |k: usize| shocks((0..unknown).map(|it| f64::from(it == k)).collect(), &|_| 0.0);
        let rows = unknown + errors.len() - untold;
        let effects = DMatrix::from_iterator(
            rows,
            unknown,
            (0..unknown).flat_map(|k| Vec::from(unit(k).data)),
        );
        let solver = LeastSquares::new(&effects);
        for run in 0..self.past.len() {
            let own = Vec::from_iter(errors.iter().map(|it| it[run]));
            let mut best = shocks(vec![0.0; unknown], &|row| own[row] - back(&own[..row], memory));
            best -= &effects * solver.weights(&best);
            for earlier in (0..own.len().min(self.past[run].len())).rev() {
                let shock = rows.checked_sub(earlier + 1).map_or(0.0, |it| best[it]);
                self.record(run, last - earlier, own[own.len() - 1 - earlier], shock);
            }
        }
    }
}
