//! Evenly sampled processes that chance keeps moving: a plant, a chain of masses, seasons, lags, a control loop, alarms.

mod catalogue;
mod recurrence;

use causeway_core::{Series, SeriesParts, Truth, Variable};
use serde::{Deserialize, Serialize};

use crate::SimulationError;
use crate::ode::{checked_noise, checked_samples};
use crate::random::{add_noise, stream};
pub use catalogue::Process;
pub use recurrence::Coefficient;
use recurrence::Recurrence;

/// The rows that pass before the recording begins, so that it does not start from rest.
const WARM_UP: usize = 300;

/// Everything that fixes one recording of a [`Process`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ProcessSimulation {
    /// The kind of process.
    pub process: Process,
    /// Fixes the coefficients, the drives and the noise.
    pub seed: u32,
    /// The measurement noise, as a share of each variable's standard deviation. An input or an alarm has none.
    pub noise: f64,
    /// The number of rows, where it is not the process's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<usize>,
}

impl Default for ProcessSimulation {
    fn default() -> Self {
        Self::new(Process::Plant, 1)
    }
}

impl ProcessSimulation {
    /// The process at its default noise and length.
    pub fn new(process: Process, seed: u32) -> Self {
        Self { process, seed, noise: 0.01, samples: None }
    }

    /// Draws the process and records it.
    pub fn run(&self) -> Result<(Series, Truth), SimulationError> {
        let sampling = self.process.sampling();
        let noise = checked_noise(self.noise)?;
        let rows = checked_samples(self.samples.unwrap_or(sampling.rows))?;
        let recurrence = self.draw(WARM_UP + rows);

        let (truth, mut rng) = (recurrence.truth(), stream(self.seed, 2));
        let measure = |(i, mut column): (usize, Vec<f64>)| {
            let mut values = column.split_off(WARM_UP);
            if !recurrence.inputs.contains(&i) && !recurrence.is_of_alarms {
                add_noise(&mut values, noise, &mut rng);
            }
            Variable { name: truth.variables[i].clone(), values }
        };
        let variables = recurrence.run().into_iter().enumerate().map(measure).collect();
        let time = (0..rows).map(|row| sampling.start + row as f64 * sampling.step).collect();
        let parts =
            SeriesParts { clock: sampling.clock, ..SeriesParts::single_run(time, variables) };
        Ok((Series::new(parts).expect("time rises and every process is stable"), truth))
    }

    /// The true coefficients, which the length and the noise do not change.
    pub fn coefficients(&self) -> Vec<Coefficient> {
        self.draw(0).coefficients
    }

    fn draw(&self, rows: usize) -> Recurrence {
        self.process.draw(rows, &mut stream(self.seed, 0), &mut stream(self.seed, 1))
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    fn exact(process: Process, seed: u32, rows: usize) -> ProcessSimulation {
        ProcessSimulation { process, seed, noise: 0.0, samples: Some(rows) }
    }

    #[test]
    fn the_coefficients_leave_of_a_network_only_its_unit_chance() {
        let simulation = exact(Process::Lags, 4, 20_000);
        let (series, _) = simulation.run().unwrap();
        let mut left = series.variables.clone();
        for Coefficient { cause, effect, lag, weight } in simulation.coefficients() {
            let earlier = &series.variables[cause].values;
            left[effect].values[lag..].iter_mut().zip(earlier).for_each(|(x, u)| *x -= weight * u);
        }
        for variable in left {
            assert!((variable.moments().1 - 1.0).abs() < 0.015, "{:?}", variable.moments());
        }
    }

    #[test]
    fn no_process_grows_but_by_its_trend() {
        let steady = Process::VARIANTS.iter().filter(|&&it| it != Process::Seasons);
        for (&process, seed) in steady.flat_map(|it| (0..10).map(move |seed| (it, seed))) {
            let [short, long] =
                [2000, 20_000].map(|rows| exact(process, seed, rows).run().unwrap().0);
            for (short, long) in short.variables.iter().zip(&long.variables) {
                assert!(long.moments().1 < 2.0 * short.moments().1, "{process} {seed}");
            }
        }
    }

    #[test]
    fn an_input_has_no_noise_and_no_cause() {
        let (series, truth) = ProcessSimulation::default().run().unwrap();
        let is_whole = |variable: &Variable| variable.values.iter().all(|x| x.fract() == 0.0);
        for variable in &series.variables {
            let is_driven = truth.edges.iter().any(|edge| edge.effect == variable.name);
            assert_eq!(is_whole(variable), !is_driven, "{}", variable.name);
        }
    }
}
