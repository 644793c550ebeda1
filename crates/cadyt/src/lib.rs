//! CaDyT: the causal graph of a continuous-time system, from samples at any times.
//!
//! Each variable obeys `dx/dt = f(parents)`. A multistep rule turns that into a regression,
//! `x(t₊) − x(t) ≈ Σ b·f(samples)`, and the parents are those whose `f` describes the steps in the
//! fewest bits. Cycles are allowed, so each variable's search is independent of every other's.

mod error;
mod fast;
mod law;
mod matrix;
mod paper;
mod rule;
mod samples;
mod settings;
mod stance;
mod steps;

use causeway_core::{Knowledge, Series};

pub use error::Error;
pub use law::{Curve, Influence, Law, Model, Summand};
pub use settings::{Kernel, Order, Score, Settings};

use samples::Samples;

/// A recording that is ready for the search. Threads may share it.
pub struct Discovery {
    samples: Samples,
    knowledge: Knowledge,
    searcher: Searcher,
}

enum Searcher {
    Fast(Box<fast::Searcher>),
    Paper(Settings),
}

impl Discovery {
    /// Checks `series` against the limits of `score`, and standardises it.
    pub fn new(
        series: &Series,
        score: Score,
        settings: Settings,
        knowledge: Knowledge,
    ) -> Result<Self, Error> {
        score.check_size(series)?;
        error::check_knowledge(series, score, &knowledge)?;
        let samples = Samples::new(series)?;
        let searcher = match score {
            Score::Fast => Searcher::Fast(Box::new(fast::Searcher::new(&samples, settings))),
            Score::Paper => Searcher::Paper(settings),
        };
        Ok(Self { samples, knowledge, searcher })
    }

    /// Finds the law of the series' variable number `target`, and tells `progress` the share done.
    pub fn law(&self, target: usize, progress: &dyn Fn(f64)) -> Law {
        let target = self.samples.channel_of(target);
        let stances = stance::stances(&self.samples, &self.knowledge, target);
        match &self.searcher {
            Searcher::Fast(searcher) => searcher.law(&self.samples, target, &stances, progress),
            Searcher::Paper(settings) => {
                paper::law(&self.samples, target, &stances, *settings, progress)
            }
        }
    }

    /// The number of rows that no law can use, as they lie in some variable's long gap or between two.
    pub fn unused_rows(&self) -> usize {
        self.samples.unused_rows
    }
}
