//! A law as a linear regression, so that its weights can be compared between parts of a recording.
//!
//! An autoregression is one already. A law with a disturbance is linear in its w, and is expanded
//! to first order in its a and its c.

use std::ops::Range;

use causeway_core::finding::Sign;
use causeway_core::{Finding, Series};
use nalgebra::{DMatrix, DVector};

use super::feature::{Feature, Shape};
use super::fit::Problem;
use super::grid::Grid;
use super::law::{Dynamics, Law};
use super::least_squares::finite;
use super::outline::Outline;
use super::{Transfer, followed};
use crate::System;

/// The own values that stand in for a differential equation, and the most variables whose products do.
const RATE_ORDER: usize = 4;
const MULTIPLIED: usize = 5;

/// The terms of one variable's law, without their weights.
#[derive(Clone)]
pub struct Template {
    outline: Outline,
    start: Option<Dynamics>,
}

/// A recording, to which any [`Template`] can be fitted.
pub struct Regressions<'a> {
    series: &'a Series,
    /// It has no laws.
    blank: Transfer,
    grid: Grid,
}

/// `target ≈ columns · weights`, in the rows in which a law can be judged.
#[derive(Clone)]
pub struct Regression {
    /// The recording's row for each of its own, rising.
    pub rows: Vec<usize>,
    /// What is explained.
    pub target: DVector<f64>,
    /// What explains it.
    pub columns: DMatrix<f64>,
    /// What each column stands for, or `None` where its weight corrects the fitted memory.
    pub features: Vec<Option<Feature>>,
    /// The standard deviation of the variable, on the law's scale.
    pub spread: f64,
    grid_rows: Vec<usize>,
}

impl Template {
    /// A law for a variable that some differential equation links to these `causes`.
    pub fn of_rate(effect: usize, causes: &[usize]) -> Self {
        let mut features: Vec<Feature> =
            causes.iter().flat_map(|&j| [1, 2].map(|lag| Feature::linear(j, lag))).collect();
        let read = [&[effect], causes].concat();
        if read.len() <= MULTIPLIED {
            let product = |a, b| Feature::Product { variables: vec![a, b], lag: 1 };
            for (i, &a) in read.iter().enumerate() {
                features.extend(read[i..].iter().map(|&b| product(a, b)));
            }
        }
        let outline = Outline { effect, order: RATE_ORDER, features, ..Outline::default() };
        Self { outline, start: None }
    }

    /// The variable.
    pub fn effect(&self) -> usize {
        self.outline.effect
    }

    /// The other variables that it reads.
    pub fn causes(&self) -> Vec<usize> {
        let read = self.outline.features.iter().flat_map(Feature::variables);
        let mut causes: Vec<usize> = read.filter(|&j| j != self.effect()).collect();
        causes.sort_unstable();
        causes.dedup();
        causes
    }

    /// Makes it read `variable` so many rows back, unless it does.
    pub fn read(&mut self, variable: usize, lag: usize) {
        let covers = |it: &Feature| it.variables() == [variable] && it.lags().contains(&lag);
        if !self.outline.features.iter().any(covers) {
            self.outline.features.push(Feature::linear(variable, lag));
        }
    }

    /// Makes room for `finding`, whose cause is the `variable` of `series`.
    pub fn admit(&mut self, finding: &Finding, variable: usize, series: &Series) {
        let is_new = !self.causes().contains(&variable);
        let lags = match &finding.lags[..] {
            [] => vec![1, 2],
            lags => lags.iter().map(|it| it.lag).collect(),
        };
        for lag in lags {
            self.read(variable, lag);
            if is_new && finding.size.sign == Some(Sign::Mixed) {
                let shape = Shape::Bend(series.variables[variable].moments().0);
                self.outline.features.push(Feature::Value { variable, lags: lag..=lag, shape });
            }
        }
    }
}

impl Transfer {
    /// The terms of its laws, for a `series` that has its variables and perhaps more.
    pub fn templates(&self, series: &Series) -> Vec<Template> {
        let place =
            |(name, _): &(String, _)| series.variables.iter().position(|it| it.name == *name);
        let Some(places) = self.variables.iter().map(place).collect::<Option<Vec<_>>>() else {
            return vec![];
        };
        let template = |law: &Law| {
            let effect = places[law.effect];
            let features = law.features.iter().filter(|it| **it != Feature::Constant);
            let is_below = |floor: &f64| series.variables[effect].present().all(|it| it > *floor);
            let outline = Outline {
                effect,
                floor: law.scale.floor.filter(is_below),
                order: law.order,
                disturbance: law.disturbance.as_ref().map(Vec::len),
                features: features.map(|it| it.renumbered(&places)).collect(),
                ..Outline::default()
            };
            Template { outline, start: Some(law.dynamics()) }
        };
        self.laws.iter().map(template).collect()
    }

    fn turn_of(&self, name: &str) -> Option<f64> {
        self.turn(self.variables.iter().position(|it| it.0 == name)?)
    }
}

impl<'a> Regressions<'a> {
    /// Lays `series` out. An earlier fit, if there is one, tells which variables wrap around.
    pub fn new(series: &'a Series, fitted: Option<&Transfer>) -> Self {
        let turns: Vec<_> = series.variables.iter().map(|it| fitted?.turn_of(&it.name)).collect();
        let followed = followed(series, &turns);
        let blank = Transfer::blank(&followed, turns);
        Self { series, grid: Grid::new(&followed, blank.step), blank }
    }

    /// The recording.
    pub fn series(&self) -> &'a Series {
        self.series
    }

    /// The law of these terms, unless there are too few rows for it.
    pub fn fit(&self, Template { outline, start }: &Template) -> Option<Regression> {
        let problem = Problem::new(self.blank.frame(), &self.grid, outline);
        let (target, columns) = problem.fit(outline, start.clone())?.linearised();
        let memory = |count| std::iter::repeat_n(None, count);
        let features = memory(outline.order)
            .chain(outline.causal().into_iter().map(Some))
            .chain(memory(outline.disturbance.unwrap_or(0)));
        let grid_rows = problem.scored().to_vec();
        target.iter().chain(&columns).all(|it| it.is_finite()).then_some(())?;
        let whole = Regression {
            rows: grid_rows.iter().map(|&row| self.nearest_row(row)).collect(),
            target,
            columns,
            features: features.collect(),
            spread: problem.spread(),
            grid_rows,
        };
        // In the first rows of a stretch a long delay reads what was not recorded.
        let reach = outline.features.iter().map(|it| *it.lags().end()).max().unwrap_or(0);
        let is_informed = |&k: &usize| {
            let (rows, _) = self.stretch(whole.grid_rows[k]);
            whole.grid_rows[k] >= rows.start + reach.min(rows.len() / 4)
        };
        Some(whole.select(&Vec::from_iter((0..whole.rows.len()).filter(is_informed))))
    }

    /// `variable` less its mean, so many rows before each row of `regression`.
    pub fn lagged(&self, regression: &Regression, variable: usize, lag: usize) -> DVector<f64> {
        let (values, mean) =
            (&self.grid.columns[variable].values, self.blank.variables[variable].1.mean);
        let value = |&row: &usize| finite(values[row.saturating_sub(lag)] - mean);
        DVector::from_vec(regression.grid_rows.iter().map(value).collect())
    }

    fn stretch(&self, row: usize) -> &(Range<usize>, usize) {
        &self.grid.stretches[self.grid.stretches.partition_point(|(rows, _)| rows.end <= row)]
    }

    fn nearest_row(&self, row: usize) -> usize {
        let rows = &self.series.runs[self.stretch(row).1].rows;
        let earliest = self.grid.time[row] - self.blank.step / 2.0;
        let within = self.series.time[rows.clone()].partition_point(|&time| time < earliest);
        (rows.start + within).min(rows.end - 1)
    }
}

impl Regression {
    /// The columns that read `variable`.
    pub fn reading(&self, variable: usize) -> Vec<usize> {
        self.those(|feature| feature.is_some_and(|it| it.variables().contains(&variable)))
    }

    /// The columns whose features `is_wanted` accepts.
    pub fn those(&self, is_wanted: impl Fn(Option<&Feature>) -> bool) -> Vec<usize> {
        (0..self.features.len()).filter(|&k| is_wanted(self.features[k].as_ref())).collect()
    }

    /// Only these of its rows.
    pub fn select(&self, rows: &[usize]) -> Self {
        let pick = |all: &[usize]| rows.iter().map(|&row| all[row]).collect();
        Self {
            rows: pick(&self.rows),
            target: self.target.select_rows(rows),
            columns: self.columns.select_rows(rows),
            features: self.features.clone(),
            spread: self.spread,
            grid_rows: pick(&self.grid_rows),
        }
    }

    /// Adds a `column` that stands for `feature`.
    pub fn push(&mut self, feature: Feature, column: &DVector<f64>) {
        self.columns.extend([column.clone()]);
        self.features.push(Some(feature));
    }
}

#[test]
fn the_regression_of_a_known_law_has_its_weights_in_the_rows_that_follow_no_pause() {
    let mut chance = crate::Chance::new(crate::Draw::Noisy(1));
    let next = |&[cause, effect]: &[f64; 2]| Some([chance.noise(1.0), 0.5 * effect + 2.0 * cause]);
    let rows = std::iter::successors(Some([0.0; 2]), next).take(200);
    let time = (0..200).map(|row| f64::from(row + 50 * (row / 100)));
    let series = Series::from_rows(time, ["cause", "effect"], rows).unwrap();

    let outline = Outline { effect: 1, order: 1, ..Outline::default() };
    let mut template = Template { outline, start: None };
    template.read(0, 1);
    let regression = Regressions::new(&series, None).fit(&template).unwrap();
    let weights = super::least_squares(&regression.columns, &regression.target, 0.0).unwrap();
    assert_eq!(regression.rows, Vec::from_iter((1..100).chain(101..200)));
    assert_eq!(regression.reading(0), [2]);
    assert!(weights[0].abs() < 1e-9 && (weights[2] - 2.0).abs() < 1e-9, "{weights:?}");
}
