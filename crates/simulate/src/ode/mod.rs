//! Continuous-time systems, measured with noise at regular or irregular times.

mod equations;
mod integrate;
mod system;

use std::collections::BTreeMap;

use causeway_core::{Series, SeriesParts, Truth, Variable};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::random::{add_noise, stream};
use equations::Equations;
pub use system::System;

/// Everything that fixes one simulated recording.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Simulation {
    /// The family of equations.
    pub system: System,
    /// Fixes the coefficients, the start, the times and the noise.
    pub seed: u32,
    /// The measurement noise, as a share of each variable's standard deviation.
    pub noise: f64,
    /// γ in the steps `h·(1 + γ·U(−1, 1))`: 0 is a regular grid.
    pub irregularity: f64,
    /// The number of rows, where it is not the system's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<usize>,
}

/// Why a simulation cannot be run.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum SimulationError {
    #[error("the noise is {0}; choose a share from 0 to 1")]
    Noise(f64),
    #[error("the irregularity is {0}; choose a share from 0 to 0.95")]
    Irregularity(f64),
    #[error("the number of samples is {0}; choose from 2 to {MAX_SAMPLES}")]
    Samples(usize),
    #[error("{0} grows without bound over this many samples; ask for fewer")]
    Diverged(System),
}

const MAX_SAMPLES: usize = 1_000_000;
const MAX_DRAWS: usize = 100;

impl Default for Simulation {
    fn default() -> Self {
        Self { system: System::Spring, seed: 1, noise: 0.01, irregularity: 0.5, samples: None }
    }
}

impl Simulation {
    /// The system at its default noise and irregularity.
    pub fn new(system: System, seed: u32) -> Self {
        Self { system, seed, ..Self::default() }
    }

    /// Draws the system, again if it diverges, and records it.
    pub fn run(&self) -> Result<(Series, Truth), SimulationError> {
        let time = self.times(self.checked_samples()?);
        let (equations, mut columns) = self.draw(&time)?;
        let mut rng = stream(self.seed, 2);
        columns.iter_mut().for_each(|column| add_noise(column, self.noise, &mut rng));

        let truth = equations.truth();
        let variables = (equations.names.into_iter().zip(columns))
            .map(|(name, values)| Variable { name, values })
            .collect();
        let series = Series::new(SeriesParts::single_run(time, variables));
        Ok((series.expect("time rises and the trajectory is bounded"), truth))
    }

    /// The true system with some variables held: each variable's values at `times`, without noise,
    /// from the state `start` at time 0. `None` if it diverges.
    pub fn intervene(
        &self,
        start: &[f64],
        held: &[usize],
        times: &[f64],
    ) -> Result<Option<Vec<Vec<f64>>>, SimulationError> {
        let (mut equations, _) = self.draw(&self.times(self.checked_samples()?))?;
        held.iter().for_each(|&i| equations.rates[i].clear());
        Ok(integrate::trajectory(&Equations::new(equations.rates, start.to_vec()), times))
    }

    /// The monomials of each variable's true law: the variables that each multiplies, and its weight.
    pub fn monomials(&self) -> Result<Vec<BTreeMap<Vec<usize>, f64>>, SimulationError> {
        let (equations, _) = self.draw(&self.times(self.checked_samples()?))?;
        Ok(equations
            .rates
            .iter()
            .map(|terms| terms.iter().filter_map(|term| term.monomial()).collect())
            .collect())
    }

    fn draw(&self, time: &[f64]) -> Result<(Equations, Vec<Vec<f64>>), SimulationError> {
        let mut rng = stream(self.seed, 0);
        let attempt = |_| {
            let equations = self.system.draw(self.seed, &mut rng);
            integrate::trajectory(&equations, time).map(|columns| (equations, columns))
        };
        (0..MAX_DRAWS).find_map(attempt).ok_or(SimulationError::Diverged(self.system))
    }

    fn checked_samples(&self) -> Result<usize, SimulationError> {
        checked_noise(self.noise)?;
        if !(0.0..=0.95).contains(&self.irregularity) {
            return Err(SimulationError::Irregularity(self.irregularity));
        }
        checked_samples(self.samples.unwrap_or(self.system.sampling().0))
    }

    fn times(&self, samples: usize) -> Vec<f64> {
        let (step, mut rng) = (self.system.sampling().1, stream(self.seed, 1));
        let next =
            |t: &f64| Some(t + step * (1.0 + self.irregularity * rng.random_range(-1.0..1.0)));
        std::iter::successors(Some(0.0), next).take(samples).collect()
    }
}

pub fn checked_noise(share: f64) -> Result<f64, SimulationError> {
    (0.0..=1.0).contains(&share).then_some(share).ok_or(SimulationError::Noise(share))
}

pub fn checked_samples(count: usize) -> Result<usize, SimulationError> {
    (2..=MAX_SAMPLES).contains(&count).then_some(count).ok_or(SimulationError::Samples(count))
}
