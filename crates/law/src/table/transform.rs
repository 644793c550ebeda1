//! What is taken of a variable's values.

use serde::{Deserialize, Serialize};

use crate::stats::{quantile, sorted};

/// How much further the high values must lie from the median than the least does, for a logarithm to be tried.
const SKEWED: f64 = 1.8;

/// What is taken of a standard value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Transform {
    /// The value itself.
    #[default]
    Plain,
    /// `ln(1 − value/floor)`, which is 0 at the mean.
    Logarithm {
        /// Its zero, which is below every recorded value.
        floor: f64,
        /// The value below which it stays level.
        least: f64,
    },
    /// The size of its last change, whichever way that went.
    Switch,
    /// 1 where it is in one of its few states, and otherwise 0.
    State {
        /// Its value there.
        level: f64,
    },
}

impl Transform {
    /// The logarithms that suit `values`, if they crowd at their least. A logarithm needs a zero,
    /// and a unit may have moved it. So that is put just below the least value, at two distances.
    pub fn logarithms(values: &[f64]) -> Vec<Self> {
        let ordered = sorted(values.iter().copied());
        let [least, low, middle, high] = [0.0, 0.1, 0.5, 0.98].map(|it| quantile(&ordered, it));
        if high - middle <= SKEWED * (middle - least) {
            return vec![];
        }
        let below = |distance: f64| {
            let distance = distance.max(2e-7);
            Self::Logarithm { floor: least.min(0.0) - distance, least: least - distance / 2.0 }
        };
        let mut all = vec![below((low - least) / 2.0), below(middle - least)];
        all.dedup();
        all
    }

    /// Whether it takes the value itself.
    pub fn is_plain(&self) -> bool {
        *self == Self::Plain
    }

    /// Of a `value` that follows the one `before`.
    pub fn of(self, value: f64, before: f64) -> f64 {
        match self {
            Self::Plain => value,
            Self::Logarithm { floor, least } => (1.0 - value.max(least) / floor).ln(),
            Self::Switch => (value - before).abs(),
            Self::State { level } => f64::from((value - level).abs() < 1e-6),
        }
    }

    /// Of each of `values`.
    pub fn of_all(self, values: &[f64]) -> Vec<f64> {
        let before = values.first().into_iter().chain(values);
        values.iter().zip(before).map(|(&value, &before)| self.of(value, before)).collect()
    }

    /// The value of which it gives `z`. Only a plain one and a logarithm are scales of a law.
    pub fn inverse(self, z: f64) -> f64 {
        if let Self::Logarithm { floor, .. } = self { -floor * z.exp_m1() } else { z }
    }

    /// The slope of that inverse at 0.
    pub fn size(self) -> f64 {
        if let Self::Logarithm { floor, .. } = self { -floor } else { 1.0 }
    }
}
