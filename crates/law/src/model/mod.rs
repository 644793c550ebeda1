//! The laws of all the variables, as a system that can be run.
//!
//! [`shocks`] ties their noise together, [`run`] steps them forward, [`replay`] goes through a recording again, [`response`] reads gain, delay
//! and time constant from each, [`ratio`] how much likelier events become, and [`stored`] opens the forms in which they were saved.

mod laws;
mod ratio;
mod replay;
mod response;
mod run;
mod runner;
mod shocks;
mod stored;
#[cfg(test)]
mod tests;
mod tracks;

use causeway_core::Series;
pub use laws::Model;
pub use replay::{Cast, Replay};

use crate::effect::Effect;
use crate::fit::Design;
use crate::law::{Law, Spread};
use crate::noise::Noise;
use crate::system::{Draw, Frame, Setup, States, System};
use crate::term::Shape;

impl System for Model {
    fn frame(&self) -> Frame<'_> {
        Frame {
            variables: &self.variables,
            time: self.time,
            step: self.step,
            reach: run::reach(self),
        }
    }

    fn causes(&self, variable: usize) -> Option<Vec<usize>> {
        let mut causes = self.law(variable)?.causes();
        causes.retain(|&j| j < self.variables.len());
        Some(causes)
    }

    fn reads_time(&self, variable: usize) -> bool {
        self.law(variable)
            .is_some_and(|law| law.terms().any(|it| matches!(it.shape, Shape::Trend(_))))
    }

    fn turn(&self, variable: usize) -> Option<f64> {
        self.units[variable].wrap
    }

    fn pulse(&self, variable: usize) -> Option<f64> {
        self.units[variable].pulse.map(|size| size * self.units[variable].scale)
    }

    fn runs(&self, setup: &Setup, draws: &[Draw]) -> Vec<States> {
        run::runs(self, self.frame(), setup, draws)
    }

    /// There are none of a law that reads an unrecorded driver, or is of another pace than `series`.
    fn residuals(&self, series: &Series) -> Vec<Vec<f64>> {
        let (table, laws) = self.laid_over(series);
        let mut residuals = vec![vec![]; series.variables.len()];
        for law in laws.iter().filter(|law| law.is_whole(series.variables.len())) {
            let design = Design::plain(&table, law, series.rows());
            if design.can_fit(law) && design.steps.interval as usize == law.spread.stride {
                residuals[law.effect] = shocks_of(&design, law);
            }
        }
        residuals
    }

    fn effect(&self, cause: usize, effect: usize) -> Effect {
        self.law(effect).map_or_else(Effect::default, |law| match law.events {
            Some(events) => ratio::effect(self, (law, events), cause),
            None => response::effect(self, law, cause),
        })
    }
}

fn shocks_of(design: &Design, law: &Law) -> Vec<f64> {
    let (Spread { memory, .. }, errors) = (&law.spread, design.errors(law));
    if law.noise != Noise::FREE {
        return errors;
    }
    // The noise of a law that was fitted to its free run leaves the memory out.
    let fresh = |last: &[f64]| {
        last[memory.len()] - runner::recall(memory, last.iter().rev().skip(1).copied())
    };
    errors.windows(memory.len() + 1).map(fresh).collect()
}
