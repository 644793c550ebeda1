//! CaDyT: the causal graph of a continuous-time system, from samples at any times.
//!
//! Each variable obeys `dx/dt = f(parents)`. A multistep rule turns that into a regression,
//! `x(t₊) − x(t) ≈ Σ b·f(samples)`, and the parents are those whose `f` describes the steps in the
//! fewest bits. Cycles are allowed, so each variable's search is independent of every other's.

mod curve;
mod description;
mod dynamics;
mod equation;
mod error;
mod fast;
mod flow;
mod law;
mod matrix;
mod paper;
mod rate;
mod refit;
mod remainder;
mod replay;
mod response;
mod rule;
mod samples;
mod settings;
mod shape;
mod sine;
mod stance;
mod steps;

use causeway_core::{Knowledge, Series, SortFew};

pub use causeway_law::Extent;
pub use curve::Curve;
pub use description::{FAST, PAPER};
pub use dynamics::{Dynamics, Hint, Noise};
pub use equation::{Equation, Factor, Summand};
pub use error::Error;
pub use flow::Flow;
pub use law::{Influence, Law, Model, Response, Trend};
pub use replay::Replay;
pub use settings::{Kernel, Order, Score, Settings};
pub use shape::Shape;

use refit::Refit;
use remainder::Remainder;
use samples::Samples;
use serde::{Deserialize, Serialize};

/// A recording that is ready for the search. Threads may share it.
pub struct Discovery {
    samples: Samples,
    settings: Settings,
    knowledge: Knowledge,
    searcher: Searcher,
}

/// What the search for one variable's law gives.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FoundLaw {
    law: Law,
    remainder: Option<Remainder>,
    terms: fast::Shortlist,
}

impl FoundLaw {
    /// The law that was found.
    pub fn law(&self) -> &Law {
        &self.law
    }
}

enum Searcher {
    Fast(Box<fast::Searcher>),
    /// Held as a pointer, so that a program which never asks for this score does not link it.
    Paper(paper::Search),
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
            Score::Paper => Searcher::Paper(paper::law),
        };
        Ok(Self { samples, settings, knowledge, searcher })
    }

    /// Finds the law of the series' variable number `target`, and tells `progress` the share done.
    pub fn law(&self, target: usize, progress: &dyn Fn(f64)) -> FoundLaw {
        let target = self.samples.channel_of(target);
        let stances = stance::stances(&self.samples, &self.knowledge, target);
        match &self.searcher {
            Searcher::Fast(searcher) => searcher.law(&self.samples, target, &stances, progress),
            Searcher::Paper(search) => {
                let law = search(&self.samples, target, &stances, self.settings, progress);
                FoundLaw { law, remainder: None, terms: fast::Shortlist::default() }
            }
        }
    }

    /// Fits the laws of all the variables to the trajectory together, and lets that choose their
    /// causes and terms. They stay as they were `found` unless the system is small, and leaves
    /// nothing but its sensors' noise. Tells whether it does.
    pub fn refit(&self, found: &mut [FoundLaw]) -> bool {
        let Some(laws) = self.refitter(found).and_then(|refit| refit.causes()) else {
            return false;
        };
        for law in laws {
            let same = found.iter_mut().find(|it| it.law.effect == law.effect);
            same.into_iter().for_each(|it| it.law = law.clone());
        }
        true
    }

    /// The equations that follow the whole trajectory in the fewest bits, if the system is small and
    /// any do. They may read causes that are not in the laws that were `found`, which may be only
    /// some, but they prefer a cause that `is_drawn` into its effect.
    pub fn equations(
        &self,
        found: &[FoundLaw],
        is_drawn: impl Fn(&str, &str) -> bool,
    ) -> Option<Dynamics> {
        let laws = self.refitter(found)?.equations(is_drawn)?;
        let bare = |law| FoundLaw { law, remainder: None, terms: fast::Shortlist::default() };
        Some(self.dynamics(laws.into_iter().map(bare).collect()))
    }

    /// None for the paper's score or a rule that the user fixed, nor where an input has no law to follow.
    fn refitter<'a>(&'a self, found: &'a [FoundLaw]) -> Option<Refit<'a>> {
        let Self { samples, settings, knowledge, searcher } = self;
        let is_free = matches!(searcher, Searcher::Fast(_)) && settings.order == Order::Auto;
        if !is_free || !knowledge.inputs.is_empty() {
            return None;
        }
        let stances = (0..samples.channels.len()).map(|j| stance::stances(samples, knowledge, j));
        Refit::new(samples, settings.kernel, stances.collect(), found)
    }

    /// The system that `found` make, which may be only some and in any order. It follows the
    /// order of the series' variables.
    pub fn dynamics(&self, mut found: Vec<FoundLaw>) -> Dynamics {
        let (channels, extents) = (&self.samples.channels, self.samples.extents());
        let in_order = (0..channels.len()).map(|column| self.samples.channel_of(column));
        let variables: Vec<_> = in_order.map(|j| (channels[j].name.clone(), extents[j])).collect();
        let place = |name: Option<&String>| {
            variables.iter().take_while(|(other, _)| Some(other) != name).count()
        };
        found.sort_few_by_key(|it| place(Some(&it.law.effect)));
        for FoundLaw { law, .. } in &mut found {
            law.influences.sort_few_by_key(|influence| place(influence.cause.as_ref()));
        }
        Dynamics {
            hints: remainder::hints(&found),
            laws: found.into_iter().map(|it| it.law).collect(),
            time: extents[channels.len()],
            step: self.samples.clock.scale,
            noise: vec![],
            variables,
        }
    }

    /// `law` against the recording, if it has an equation.
    pub fn replay(&self, law: &Law) -> Option<Replay> {
        Replay::new(&self.samples, law)
    }

    /// How much `law` says that its variable changes from each row of the series to the next, if it
    /// has an equation. It is NaN where the rows cannot be used.
    pub fn changes(&self, law: &Law) -> Option<Vec<f64>> {
        replay::changes(&self.samples, law)
    }

    /// The number of rows that no law can use, as they lie in some variable's long gap or between two.
    pub fn unused_rows(&self) -> usize {
        self.samples.unused_rows
    }
}
