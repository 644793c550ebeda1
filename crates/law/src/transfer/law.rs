//! One variable's difference equation.
//!
//! With z the variable, or its logarithm, less a centre:
//!
//! ```text
//! z = x + v        x = Σ aᵢ·x₋ᵢ + Σ wₖ·featureₖ        v = Σ cᵢ·v₋ᵢ + noise
//! ```
//!
//! That is Box and Jenkins's form, in which a disturbance v has a memory of its own. Where the noise
//! drives x itself there is no v, and it is a plain autoregression.

use serde::{Deserialize, Serialize};

use super::feature::{Feature, logarithm};
use crate::Frame;

/// More rows back than any fit reads.
const LONGEST_LAG: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Law {
    pub effect: usize,
    pub scale: Scale,
    /// The number of the a.
    pub order: usize,
    /// Those that read the clock come last.
    pub features: Vec<Feature>,
    /// The a, and then the w.
    pub weights: Vec<f64>,
    /// The posterior of the weights up to the clock's, as independent errors of one standard deviation.
    pub doubts: Vec<Vec<f64>>,
    /// The c, unless the noise drives x.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub disturbance: Option<Vec<f64>>,
    /// The noise's standard deviation.
    pub noise: f64,
}

/// The way from a variable to its z and back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    /// The zero of its logarithm, if the law is of that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub floor: Option<f64>,
    pub centre: f64,
}

/// The a and the c of a law, which are all that its errors do not depend on linearly.
#[derive(Clone)]
pub struct Dynamics {
    pub memory: Vec<f64>,
    pub disturbance: Vec<f64>,
}

impl Law {
    pub fn dynamics(&self) -> Dynamics {
        let disturbance = self.disturbance.clone().unwrap_or_default();
        Dynamics { memory: self.weights[..self.order].to_vec(), disturbance }
    }

    pub fn is_whole(&self, variables: usize) -> bool {
        let is_known = |feature: &Feature| {
            !feature.lags().is_empty()
                && *feature.lags().end() < LONGEST_LAG
                && feature.variables().iter().all(|&j| j < variables)
        };
        self.effect < variables
            && self.order.checked_add(self.features.len()) == Some(self.weights.len())
            && self.doubts.iter().all(|doubt| doubt.len() <= self.weights.len())
            && self.features.iter().all(is_known)
    }
}

impl Scale {
    /// The z of the variable at `place`.
    pub fn z(self, frame: Frame, place: usize, value: f64) -> f64 {
        self.floor.map_or(value, |floor| logarithm(frame, place, value, floor)) - self.centre
    }

    pub fn value(self, z: f64) -> f64 {
        self.floor.map_or(z + self.centre, |floor| (z + self.centre).exp() + floor)
    }
}

/// `Σ weightsᵢ·earlier₋ᵢ`, where the latest of `earlier` is its last and its first stands for all before.
pub fn recall(weights: &[f64], earlier: &[f64]) -> f64 {
    let back = earlier.iter().rev().chain(earlier.first().into_iter().cycle());
    weights.iter().zip(back).map(|(weight, value)| weight * value).sum()
}
