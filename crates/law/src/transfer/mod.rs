//! Difference equations on an even grid of time, fitted to a graph that some method found.
//!
//! An [`Outline`] says what a variable's law reads. [`grid`] lays the recording out evenly,
//! [`search`] settles the delays and orders, and [`fit`] the weights. [`run`] steps the laws
//! forward, and [`response`] reads gain, delay and time constant from each. [`regression`] gives a
//! law to those who ask whether it holds in every part of a recording.

mod doubts;
mod feature;
mod fit;
mod grid;
mod law;
mod least_squares;
mod outline;
mod regression;
mod response;
mod run;
mod search;

use causeway_core::statistics::unwrapped;
use causeway_core::{Series, Variable};
use serde::{Deserialize, Serialize};

use crate::{Draw, Effect, Extent, Frame, Setup, System};
pub use feature::{Feature, Shape};
use fit::Problem;
use grid::Grid;
pub use grid::stretches;
use law::Law;
pub use least_squares::{inverse, least_squares};
pub use outline::{Outline, Span};
pub use regression::{Regression, Regressions, Template};

/// A difference equation for each variable but the inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transfer {
    /// Each variable's name and recorded values.
    variables: Vec<(String, Extent)>,
    /// A whole turn, for each variable that is an angle which wraps around.
    turns: Vec<Option<f64>>,
    time: Extent,
    step: f64,
    /// Each comes after those whose variables it reads in its own row.
    laws: Vec<Law>,
}

/// A [`Transfer`], with what is needed to fit its weights again.
pub struct Fitted {
    /// The equations.
    pub transfer: Transfer,
    outlines: Vec<Outline>,
}

impl Fitted {
    /// Fits a law to each of `outlines`. A variable with none, or with too few rows, is an input.
    /// `turns` has a whole turn for each variable that wraps around.
    pub fn new(series: &Series, outlines: Vec<Outline>, turns: Vec<Option<f64>>) -> Self {
        let series = followed(series, &turns);
        let mut transfer = Transfer::blank(&series, turns);
        let grid = Grid::new(&series, transfer.step);
        let settle = |outline| search::settled(transfer.frame(), &grid, outline);
        let (outlines, laws) = outline::in_order(outlines).into_iter().filter_map(settle).unzip();
        transfer.laws = laws;
        Self { transfer, outlines }
    }

    /// The same terms, with the weights that `series` alone gives, if it has rows enough for all.
    pub fn refitted(&self, series: &Series) -> Option<Transfer> {
        let Self { transfer, outlines } = self;
        let grid = Grid::new(&followed(series, &transfer.turns), transfer.step);
        let law = |(outline, start): (&Outline, &Law)| {
            // A bent trend cannot be carried on into other rows.
            let outline = Outline { trend: outline.trend.min(1), ..outline.clone() };
            let problem = Problem::new(transfer.frame(), &grid, &outline);
            Some(problem.law(&problem.fit(&outline, Some(start.dynamics()))?))
        };
        let laws = outlines.iter().zip(&transfer.laws).map(law).collect::<Option<_>>()?;
        Some(Transfer { laws, ..transfer.clone() })
    }
}

fn followed(series: &Series, turns: &[Option<f64>]) -> Series {
    let mut parts = series.clone().into_parts();
    for (variable, turn) in parts.variables.iter_mut().zip(turns) {
        if let &Some(turn) = turn {
            variable.values = unwrapped(&variable.values, turn);
        }
    }
    Series::new(parts).unwrap_or_else(|_| series.clone())
}

impl Transfer {
    fn blank(series: &Series, turns: Vec<Option<f64>>) -> Self {
        let named = |variable: &Variable| (variable.name.clone(), Extent::of(variable));
        Self {
            variables: series.variables.iter().map(named).collect(),
            turns,
            time: Extent::of(&Variable { name: String::new(), values: series.time.clone() }),
            step: series.even_step(),
            laws: vec![],
        }
    }

    /// Whether its parts fit together, as those of a stored one may not.
    pub fn is_whole(&self) -> bool {
        let count = self.variables.len();
        self.step > 0.0
            && self.turns.len() == count
            && self.turns.iter().flatten().all(|&turn| turn > 0.0)
            && self.laws.iter().all(|law| law.is_whole(count))
    }

    fn law(&self, variable: usize) -> Option<&Law> {
        self.laws.iter().find(|law| law.effect == variable)
    }
}

impl System for Transfer {
    fn frame(&self) -> Frame<'_> {
        Frame { variables: &self.variables, time: self.time, step: self.step, is_discrete: true }
    }

    fn causes(&self, variable: usize) -> Option<Vec<usize>> {
        let read = self.law(variable)?.features.iter().flat_map(Feature::variables);
        let mut causes: Vec<usize> = read.filter(|&j| j != variable).collect();
        causes.sort_unstable();
        causes.dedup();
        Some(causes)
    }

    fn reads_time(&self, variable: usize) -> bool {
        let is_trend = |feature: &Feature| matches!(feature, Feature::Trend { .. });
        self.law(variable).is_some_and(|law| law.features.iter().any(is_trend))
    }

    fn turn(&self, variable: usize) -> Option<f64> {
        self.turns[variable]
    }

    fn run(&self, setup: &Setup, draw: Draw) -> Vec<Vec<f64>> {
        run::run(self.frame(), &self.laws, setup, draw)
    }

    fn residuals(&self, series: &Series) -> Vec<Vec<f64>> {
        let grid = Grid::new(series, self.step);
        let errors = |j: usize| self.law(j).map(|law| fit::errors(self.frame(), &grid, law));
        (0..self.variables.len()).map(|j| errors(j).unwrap_or_default()).collect()
    }

    fn effect(&self, cause: usize, effect: usize) -> Effect {
        self.law(effect).map(|law| response::effect(self.frame(), law, cause)).unwrap_or_default()
    }
}
