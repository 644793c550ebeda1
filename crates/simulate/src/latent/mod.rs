//! Hidden factors that drive each other, seen only through a nonlinear mixture:
//!
//! ```text
//! z[t, i] = f_i(same-time parents, lagged parents) + ε[t, i]        x[t] = g(z[t])
//! ```
//!
//! `f` and `g` never change; the distribution of `ε` does. This is Appendix C.1.1 of the iCReN paper.

mod mixing;
mod noise;
#[cfg(test)]
mod tests;
mod transition;

use causeway_core::{Clock, Labels, Run, Series, SeriesParts, Truth, Variable, choice};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use mixing::Mixing;
use noise::Noise;
use transition::Transition;

/// Everything that fixes one simulated recording of hidden factors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LatentSimulation {
    /// How the noise changes.
    pub change: Change,
    /// The same-time graph.
    pub wiring: Wiring,
    /// Whether each factor's past also drives the next factor but one, and not only itself.
    /// It never does with fewer than five factors.
    pub cross_lags: bool,
    /// The number of hidden factors.
    pub factors: usize,
    /// The number of measured columns, where there are more than factors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<usize>,
    /// The number of labels. Continuous change has none.
    pub conditions: usize,
    /// The number of rows in all, where it is not the paper's 2¹⁶ (2¹⁸ for continuous change).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<usize>,
    /// The layers of each `f_i`: 1 is linear.
    pub dynamics_depth: usize,
    /// The layers of `g`.
    pub mixing_depth: usize,
    /// The slope of `g`'s leaky ReLUs below zero: 1 is linear, and smaller is harder.
    pub mixing_slope: f64,
    /// Fixes the functions and the noise.
    pub seed: u32,
}

choice! {
    /// How the mean and the spread of the factors' noise change.
    pub enum Change {
        /// From run to run, each with a label of its own.
        #[default]
        Discrete,
        /// Smoothly over one long run.
        Continuous,
        /// Not at all, though each row's label depends on the row before: there is nothing to identify.
        None,
    }
}

choice! {
    /// The same-time graph, which has one edge fewer than there are factors.
    pub enum Wiring {
        /// Each factor drives the next.
        #[default]
        Chain,
        /// A random tree; from five factors on, one that branches and has a fork and a collider.
        Random,
    }
}

/// A simulated recording, with what lies behind it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LatentRecording {
    /// The measured columns `x1`, `x2`, …, with their runs and labels.
    pub series: Series,
    /// The hidden factors `z1`, `z2`, …, each with a value per row.
    pub factors: Vec<Variable>,
    /// The factors' graph, at lags 0 and 1.
    pub truth: Truth,
}

/// Why hidden factors cannot be simulated.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum LatentError {
    #[error("{value} {what} were asked for; choose from {least} to {most}")]
    Count { what: &'static str, value: usize, least: usize, most: usize },
    #[error("the mixing slope is {0}; choose one from 0.05 to 1")]
    Slope(f64),
    #[error("every system drawn with these settings grows without bound; try another seed")]
    Diverged,
}

const MAX_CELLS: usize = 1 << 23;
const MAX_DRAWS: usize = 100;
const BURN_IN: usize = 20;
/// A system that passes this is exploding, and any method would seem to recover it.
const BOUND: f64 = 50.0;

impl Default for LatentSimulation {
    fn default() -> Self {
        Self {
            change: Change::Discrete,
            wiring: Wiring::Chain,
            cross_lags: true,
            factors: 5,
            columns: None,
            conditions: 256,
            samples: None,
            dynamics_depth: 3,
            mixing_depth: 3,
            mixing_slope: 0.5,
            seed: 1,
        }
    }
}

impl LatentSimulation {
    /// Draws the system, again if it diverges, and records it.
    pub fn run(&self) -> Result<LatentRecording, LatentError> {
        self.check()?;
        let runs = self.runs();
        let noise = Noise::draw(self, &mut self.stream(0));
        let (mut functions, mut shocks) = (self.stream(1), self.stream(2));
        let (dynamics, hidden) = (0..MAX_DRAWS)
            .find_map(|_| {
                let dynamics = Transition::draw(self, &mut functions);
                let hidden = self.trajectory(&dynamics, &noise, &runs, &mut shocks)?;
                Some((dynamics, hidden))
            })
            .ok_or(LatentError::Diverged)?;
        let mixing = Mixing::draw(self, &mut self.stream(3));
        let measured: Vec<f64> =
            hidden.chunks(self.factors).flat_map(|z| mixing.apply(z)).collect();

        let series = Series::new(SeriesParts {
            clock: Clock::Number,
            time_unit: None,
            time: runs.iter().flat_map(|run| 0..run.rows.len()).map(|t| t as f64).collect(),
            variables: variables('x', &measured, self.width()),
            labels: self.labels(&runs, &hidden),
            runs,
            words: Default::default(),
            input_rows: None,
            offsets: vec![],
        });
        Ok(LatentRecording {
            series: series.expect("time rises within each run and the trajectory is bounded"),
            factors: variables('z', &hidden, self.factors),
            truth: dynamics.truth(),
        })
    }

    fn width(&self) -> usize {
        self.columns.unwrap_or(self.factors)
    }

    fn rows(&self) -> usize {
        self.samples.unwrap_or(if self.change == Change::Continuous { 1 << 18 } else { 1 << 16 })
    }

    fn check(&self) -> Result<(), LatentError> {
        let count = |what, value, least, most| match (least..=most).contains(&value) {
            true => Ok(()),
            false => Err(LatentError::Count { what, value, least, most }),
        };
        count("factors", self.factors, 2, 32)?;
        count("columns", self.width(), self.factors, 128)?;
        count("conditions", self.conditions, 2, 1024)?;
        count("samples", self.rows(), 2 * self.conditions, MAX_CELLS / self.width())?;
        count("layers of dynamics", self.dynamics_depth, 1, 5)?;
        count("layers of mixing", self.mixing_depth, 1, 5)?;
        match (0.05..=1.0).contains(&self.mixing_slope) {
            true => Ok(()),
            false => Err(LatentError::Slope(self.mixing_slope)),
        }
    }

    /// Each part has a stream, so changing the mixing leaves the factors alone.
    fn stream(&self, number: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed.into());
        rng.set_stream(number);
        rng
    }

    fn runs(&self) -> Vec<Run> {
        let count = if self.change == Change::Discrete { self.conditions } else { 1 };
        let start = |run: usize| (run as u64 * self.rows() as u64 / count as u64) as usize;
        (0..count)
            .map(|i| Run { name: (i + 1).to_string(), rows: start(i)..start(i + 1) })
            .collect()
    }

    /// The factors, row after row, unless they pass [`BOUND`].
    fn trajectory(
        &self,
        dynamics: &Transition,
        noise: &Noise,
        runs: &[Run],
        rng: &mut ChaCha8Rng,
    ) -> Option<Vec<f64>> {
        let mut hidden = Vec::with_capacity(self.rows() * self.factors);
        for (number, run) in runs.iter().enumerate() {
            let mut state = vec![0.0; self.factors];
            let rows = std::iter::repeat_n(run.rows.start, BURN_IN).chain(run.rows.clone());
            for (step, row) in rows.enumerate() {
                state = dynamics.step(&state, noise.sample(number, row, rng));
                if state.iter().any(|z| z.abs() > BOUND) {
                    return None;
                }
                if step >= BURN_IN {
                    hidden.extend(&state);
                }
            }
        }
        Some(hidden)
    }

    fn labels(&self, runs: &[Run], hidden: &[f64]) -> Option<Labels> {
        let of_row = match self.change {
            Change::Continuous => return None,
            Change::Discrete => (0..)
                .zip(runs)
                .flat_map(|(label, run)| run.rows.clone().map(move |_| label))
                .collect(),
            Change::None => noise::labels_from_the_past(self, hidden, &mut self.stream(4)),
        };
        Some(Labels { names: (1..=self.conditions).map(|i| i.to_string()).collect(), of_row })
    }
}

fn variables(letter: char, rows: &[f64], width: usize) -> Vec<Variable> {
    let column = |i| Variable {
        name: format!("{letter}{}", i + 1),
        values: rows.chunks(width).map(|row| row[i]).collect(),
    };
    (0..width).map(column).collect()
}

fn leaky(x: f64, slope: f64) -> f64 {
    if x > 0.0 { x } else { slope * x }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn normals(count: usize, rng: &mut ChaCha8Rng) -> Vec<f64> {
    use rand::RngExt;
    (0..count).map(|_| rng.sample(rand_distr::StandardNormal)).collect()
}
