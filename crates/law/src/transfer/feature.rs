//! The numbers that a law weighs: functions of the variables' earlier values, and of the clock.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Frame;

/// One column of a law. A variable is known by its place, and a lag counts rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each formula documents its fields")]
pub enum Feature {
    /// 1
    Constant,
    /// The mean of a `shape` of `variable` over `lags`.
    Value { variable: usize, lags: RangeInclusive<usize>, shape: Shape },
    /// The product of `variables` in the last row, or in this one, each less its mean.
    Product { variables: Vec<usize>, lag: usize },
    /// `sin(Σ speed·variable + phase)`, of the last row.
    Angle { angles: Vec<(usize, f64)>, phase: f64 },
    /// Chebyshev's polynomial of the time, which stays level outside the recording.
    Trend { degree: usize },
    /// `sin(2π·time/period + phase)`, from the recording's earliest time.
    Cycle { period: f64, phase: f64 },
    /// 1 in this run and −1 in the first. It is 0 in any other recording.
    Level { run: usize },
}

/// How a value enters a law.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// Less its mean.
    Linear,
    /// By the logarithm of its distance from this floor, less that of its mean's.
    Logarithm(f64),
    /// By its distance from this knot.
    Bend(f64),
    /// By the size of its last change.
    Switch,
}

/// The row in which a feature is worked out.
pub struct Row<F: Fn(usize, usize) -> f64> {
    /// A variable's value so many rows earlier.
    pub value: F,
    /// The clock, unless it is left out.
    pub time: Option<f64>,
    /// Which run of the fitted recording it is in, if any.
    pub run: Option<usize>,
}

impl Feature {
    /// `variable`, so many rows earlier.
    pub fn linear(variable: usize, lag: usize) -> Self {
        Self::Value { variable, lags: lag..=lag, shape: Shape::Linear }
    }

    pub(super) fn at(&self, frame: Frame, row: &Row<impl Fn(usize, usize) -> f64>) -> f64 {
        let (value, mean) = (&row.value, |j: usize| frame.variables[j].1.mean);
        let since = row.time.map(|time| time - frame.time.low);
        match *self {
            Self::Constant => 1.0,
            Self::Value { variable: j, ref lags, shape } => {
                let shaped = |lag: usize| match shape {
                    Shape::Linear => value(j, lag) - mean(j),
                    Shape::Logarithm(floor) => {
                        logarithm(frame, j, value(j, lag), floor) - (mean(j) - floor).ln()
                    }
                    Shape::Bend(knot) => (value(j, lag) - knot).abs(),
                    Shape::Switch => (value(j, lag) - value(j, lag + 1)).abs(),
                };
                lags.clone().map(shaped).sum::<f64>() / (lags.end() + 1 - lags.start()) as f64
            }
            Self::Product { ref variables, lag } => {
                variables.iter().map(|&j| value(j, lag) - mean(j)).product()
            }
            Self::Angle { ref angles, phase } => {
                angles.iter().fold(phase, |sum, &(j, speed)| sum + speed * value(j, 1)).sin()
            }
            Self::Trend { degree } => since.map_or(0.0, |since| {
                let place = (2.0 * since / frame.time.width() - 1.0).clamp(-1.0, 1.0);
                (degree as f64 * place.acos()).cos()
            }),
            Self::Cycle { period, phase } => {
                since.map_or(0.0, |since| (TAU * since / period + phase).sin())
            }
            Self::Level { run } => f64::from(row.run == Some(run)) - f64::from(row.run == Some(0)),
        }
    }

    /// The variables that it reads.
    pub fn variables(&self) -> Vec<usize> {
        match self {
            Self::Value { variable, .. } => vec![*variable],
            Self::Product { variables, .. } => variables.clone(),
            Self::Angle { angles, .. } => angles.iter().map(|angle| angle.0).collect(),
            _ => vec![],
        }
    }

    /// The same, where each variable has moved to its entry of `places`.
    pub(super) fn renumbered(&self, places: &[usize]) -> Self {
        let (mut feature, renumber) = (self.clone(), |j: &mut usize| *j = places[*j]);
        match &mut feature {
            Self::Value { variable, .. } => renumber(variable),
            Self::Product { variables, .. } => variables.iter_mut().for_each(renumber),
            Self::Angle { angles, .. } => angles.iter_mut().for_each(|it| renumber(&mut it.0)),
            _ => {}
        }
        feature
    }

    /// The lags at which it reads them.
    pub fn lags(&self) -> RangeInclusive<usize> {
        match self {
            Self::Value { lags, .. } => lags.clone(),
            &Self::Product { lag, .. } => lag..=lag,
            _ => 1..=1,
        }
    }
}

/// `ln(value − floor)`, which stays level below half the least distance that `variable` was recorded at.
pub fn logarithm(frame: Frame, variable: usize, value: f64, floor: f64) -> f64 {
    (value - floor).max((frame.variables[variable].1.low - floor) / 2.0).ln()
}
