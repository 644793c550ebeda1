//! A hidden Markov model of the noise, fitted by expectation and maximisation.
//!
//! The state stays with probability `ρ`, or else is drawn afresh from the states' shares `π`:
//!
//! ```text
//! forecast_t = ρ · filtered_{t−1} + (1 − ρ) · π        filtered_t ∝ forecast_t ∘ p(noise_t | state)
//! ```

use std::ops::Range;

use nalgebra::DMatrix;

use super::moments::{Moments, merge};
use crate::cpu::{dot, exp};

const ROUNDS: usize = 24;
/// Until this round the states are too rough to be told apart, so none is merged for being alike.
const SETTLED: usize = 8;
/// The first states are this many stretches for each state allowed, of so many windows.
const SEEDS: (usize, usize) = (3, 32);
/// A chain is cut at this length, which bounds the memory.
const LONGEST: usize = 8192;
/// Without this floor on `ρ`, the states would describe the shape of one regime's noise.
const LEAST_STAY: f64 = 0.9;
/// In standard deviations. A wild value would otherwise get a regime of its own.
const FARTHEST: f64 = 5.0;

pub struct Chain {
    /// A column for each window, standardised.
    noise: DMatrix<f32>,
    /// The runs of consecutive windows.
    segments: Vec<Range<usize>>,
    states: Vec<Moments>,
    stay: f32,
    round: usize,
}

/// Each window's likeliest state.
#[derive(Default)]
pub struct Path {
    /// Given all the windows.
    pub smoothed: Vec<u32>,
    /// Given only those before it.
    pub forecast: Vec<u32>,
}

impl Chain {
    /// `noise` has a row for each of `rows`, which rise.
    pub fn new(mut noise: DMatrix<f64>, rows: &[usize], most: usize) -> Self {
        for mut column in noise.column_iter_mut() {
            let (mean, deviation) = (column.mean(), column.variance().sqrt().max(1e-9));
            column.apply(|x| *x = ((*x - mean) / deviation).clamp(-FARTHEST, FARTHEST));
        }
        let noise: DMatrix<f32> = noise.transpose().cast();
        let (seeds, mut end) = (SEEDS.0 * most, 0);
        let seed = |k: usize| {
            let mut state = Moments::new(noise.nrows());
            let windows = noise.column_iter().skip(k * (rows.len() / seeds)).take(SEEDS.1);
            windows.for_each(|window| state.add(1.0, window.as_slice()));
            state
        };
        let mut states = (0..seeds).map(seed).collect();
        merge(&mut states, most, f64::NEG_INFINITY);
        let segments = rows.chunk_by(|a, b| a + 1 == *b).flat_map(|rows| rows.chunks(LONGEST));
        let place = |segment: &[usize]| {
            end += segment.len();
            end - segment.len()..end
        };
        Self { segments: segments.map(place).collect(), noise, states, stay: 0.98, round: 0 }
    }

    /// One round. The last gives the path.
    pub fn advance(&mut self) -> Option<Path> {
        let (factors, windows) = self.noise.shape();
        let mut states = vec![Moments::new(factors); self.states.len()];
        let (mut path, mut draws) = ((self.round + 1 >= ROUNDS).then(Path::default), 0.0);
        for segment in &self.segments {
            let (smoothed, forecast) = self.smooth(segment.clone(), &mut draws);
            for (t, weights) in segment.clone().zip(smoothed.column_iter()) {
                for (state, &weight) in states.iter_mut().zip(&weights).filter(|it| *it.1 > 1e-3) {
                    state.add(weight, self.noise.column(t).as_slice());
                }
            }
            if let Some(path) = &mut path {
                path.smoothed.extend(smoothed.column_iter().map(|it| it.imax() as u32));
                path.forecast.extend(forecast.column_iter().map(|it| it.imax() as u32));
            }
        }
        self.round += 1;
        if self.round >= SETTLED {
            // Twice the Bayesian information criterion's, as a state chooses the windows that suit it.
            let price = 2.0 * factors as f64 * libm::log(windows as f64);
            merge(&mut states, usize::MAX, price);
        }
        (self.states, self.stay) = (states, (1.0 - draws / windows as f64).max(LEAST_STAY) as f32);
        path
    }

    /// The states' smoothed and forecast probabilities, a column for each window. Adds the expected
    /// number of fresh draws to `draws`.
    fn smooth(&self, segment: Range<usize>, draws: &mut f64) -> (DMatrix<f32>, DMatrix<f32>) {
        let total: f64 = self.states.iter().map(|state| state.count + 1.0).sum();
        let shares = Vec::from_iter(self.states.iter().map(|it| ((it.count + 1.0) / total) as f32));
        let (stay, fresh) = (self.stay, (1.0 - self.stay).max(1e-6));
        let mut belief = self.likelihoods(segment);
        let (mut forecast, mut before) = (belief.clone(), shares.clone());
        for (mut now, mut forecast) in belief.column_iter_mut().zip(forecast.column_iter_mut()) {
            for (k, share) in shares.iter().enumerate() {
                forecast[k] = stay * before[k] + fresh * share;
                now[k] *= forecast[k];
            }
            now /= now.sum();
            before.copy_from_slice(now.as_slice());
        }
        let mut ratios = before;
        for t in (1..belief.ncols()).rev() {
            for (k, ratio) in ratios.iter_mut().enumerate() {
                *ratio = belief[(k, t)] / forecast[(k, t)];
            }
            let drawn = fresh * dot(&ratios, &shares);
            *draws += f64::from(drawn);
            for (belief, ratio) in belief.column_mut(t - 1).iter_mut().zip(&ratios) {
                *belief *= stay * ratio + drawn;
            }
        }
        (belief, forecast)
    }

    /// Each state's density over that of the likeliest, a column for each window.
    fn likelihoods(&self, segment: Range<usize>) -> DMatrix<f32> {
        let noise = self.noise.columns_range(segment);
        let mut logs = DMatrix::zeros(self.states.len(), noise.ncols());
        for (state, mut row) in self.states.iter().zip(logs.row_iter_mut()) {
            for ((mean, variance), noise) in state.gaussians().zip(noise.row_iter()) {
                let [mean, half, log] =
                    [mean, 0.5 / variance, 0.5 * libm::log(variance)].map(|it| it as f32);
                row.zip_apply(&noise, |sum: &mut f32, x| *sum -= half * (x - mean).powi(2) + log);
            }
        }
        for mut column in logs.column_iter_mut() {
            let top = column.max();
            column.apply(|log| *log = exp(*log - top));
        }
        logs
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn three_regimes_are_found_among_eight_and_the_forecast_is_late() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let regime = |t: usize| t / 200 % 3;
        let noise = DMatrix::from_fn(6000, 2, |t, i| {
            let shock: f64 = (0..12).map(|_| rng.random_range(-0.5..0.5)).sum();
            shock + if regime(t) == i { 2.0 } else { 0.0 }
        });
        let mut chain = Chain::new(noise, &Vec::from_iter(0..6000), 8);
        let path = std::iter::repeat_with(|| chain.advance()).flatten().next().unwrap();
        let right =
            |path: &[u32]| (0..6000).filter(|&t| path[t] == path[100 + 200 * regime(t)]).count();
        assert_eq!(chain.states.len(), 3);
        assert!(right(&path.smoothed) > 5950 && right(&path.forecast) < right(&path.smoothed) - 29);
    }
}
