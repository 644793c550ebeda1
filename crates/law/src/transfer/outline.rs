//! What a method knows of a variable's law, before it is fitted.

use std::collections::BTreeSet;
use std::f64::consts::FRAC_PI_2;

use causeway_core::{Graph, Series};

use super::feature::{Feature, Shape};

/// The most runs that get a level each.
const LEVELS: usize = 60;

/// The terms of one variable's law. Variables are known by their places in the series.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// The variable.
    pub effect: usize,
    /// The zero of its logarithm, if the law is of that.
    pub floor: Option<f64>,
    /// How many of its own last values it reads.
    pub order: usize,
    /// How many of its last values a disturbance reads, if the noise is one.
    pub disturbance: Option<usize>,
    /// The causes whose delays may be moved.
    pub spans: Vec<Span>,
    /// Whatever else it reads of the variables.
    pub features: Vec<Feature>,
    /// The degree of its trend.
    pub trend: usize,
    /// The periods of its cycles and of their harmonics.
    pub periods: Vec<f64>,
    /// The number of runs, if each has a level of its own.
    pub levels: usize,
    /// Whether the orders, the spans and the trend are only a start for a search.
    pub is_open: bool,
}

/// A cause at successive delays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// The cause.
    pub variable: usize,
    /// How it acts.
    pub shape: Shape,
    /// Its least lag.
    pub first: usize,
    /// The number of its weights.
    pub taps: usize,
    /// The lags that each weight covers.
    pub stride: usize,
}

impl Outline {
    /// A linear law for each variable of `series` but the `inputs`, with exactly the directed edges
    /// of `graph`.
    pub fn of_graph(series: &Series, graph: &Graph, inputs: &BTreeSet<String>) -> Vec<Self> {
        let (names, runs) = (series.names(), series.runs.len());
        let place = |name: &String| names.iter().position(|it| it == name);
        let outline = |(effect, name): (usize, &String)| {
            let edges = graph.edges.iter().filter(|edge| edge.effect == *name && edge.oriented);
            let (own, others): (Vec<_>, Vec<_>) = edges
                .filter_map(|edge| Some((place(&edge.cause)?, edge.lag?)))
                .partition(|&(cause, _)| cause == effect);
            let feature = |(variable, lag)| Feature::linear(variable, lag);
            Self {
                effect,
                order: own.into_iter().map(|(_, lag)| lag).max().unwrap_or(0),
                features: others.into_iter().map(feature).collect(),
                levels: if runs <= LEVELS { runs } else { 0 },
                ..Self::default()
            }
        };
        names.iter().enumerate().filter(|(_, name)| !inputs.contains(*name)).map(outline).collect()
    }

    /// The constant, and all that reads the variables.
    pub(super) fn causal(&self) -> Vec<Feature> {
        let taps = self.spans.iter().flat_map(|&Span { variable, shape, first, taps, stride }| {
            let tap =
                move |first| Feature::Value { variable, lags: first..=first + stride - 1, shape };
            (first..).step_by(stride).take(taps).map(tap)
        });
        [Feature::Constant].into_iter().chain(taps).chain(self.features.clone()).collect()
    }

    /// All that reads the clock, with the levels last.
    pub(super) fn clock(&self) -> impl Iterator<Item = Feature> {
        let waves = |&period: &f64| [0.0, FRAC_PI_2].map(|phase| Feature::Cycle { period, phase });
        (1..=self.trend)
            .map(|degree| Feature::Trend { degree })
            .chain(self.periods.iter().flat_map(waves))
            .chain((1..self.levels).map(|run| Feature::Level { run }))
    }

    fn waits_for(&self, variable: usize) -> bool {
        self.features.iter().any(|it| is_instant(it) && it.variables().contains(&variable))
    }
}

/// Each outline after those that it reads in its own row. A cycle of such links is cut.
pub fn in_order(mut open: Vec<Outline>) -> Vec<Outline> {
    let mut ordered = vec![];
    while !open.is_empty() {
        let waits = |i: &usize| open.iter().filter(|it| open[*i].waits_for(it.effect)).count();
        let mut next = open.remove((0..open.len()).min_by_key(waits).unwrap_or(0));
        let is_pending = |j: &usize| open.iter().any(|it| it.effect == *j);
        next.features.retain(|it| !is_instant(it) || !it.variables().iter().any(is_pending));
        ordered.push(next);
    }
    ordered
}

fn is_instant(feature: &Feature) -> bool {
    *feature.lags().start() == 0
}
