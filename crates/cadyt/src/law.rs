//! What is learned about one variable, in the recording's own names and units.

use serde::{Deserialize, Serialize};

/// The law `dx/dt = f(parents)` of one variable, with the evidence for each possible parent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Law {
    /// The variable whose rate of change this is.
    pub effect: String,
    /// One entry for each possible cause.
    pub influences: Vec<Influence>,
    /// The share of the variance of the variable's steps that the law explains.
    pub explained: f64,
    /// The fitted function.
    pub model: Model,
}

/// The evidence that one input drives a variable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Influence {
    /// A variable's name, or `None` for time itself.
    pub cause: Option<String>,
    /// The best code without this cause minus the best code with it.
    pub bits: f64,
    /// For a chosen cause, the rate of change as it varies, with other inputs at their means.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub response: Option<Curve>,
}

impl Influence {
    /// Whether the cause is in the law.
    pub fn is_chosen(&self) -> bool {
        self.response.is_some()
    }
}

/// A function at evenly spaced points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// The first point.
    pub from: f64,
    /// The last point.
    pub to: f64,
    /// The value at each point.
    pub values: Vec<f64>,
}

impl Curve {
    /// Enough points for any curve but a fast wave.
    pub(crate) const POINTS: usize = 65;

    /// The points of a curve from `low` to `high`.
    pub(crate) fn grid(low: f64, high: f64, count: usize) -> impl Iterator<Item = f64> {
        (0..count).map(move |i| low + (high - low) * i as f64 / (count - 1) as f64)
    }
}

/// A fitted rate of change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Model {
    /// The fast score's: a constant plus a few terms.
    Sum {
        /// The constant.
        constant: f64,
        /// The terms.
        terms: Vec<Summand>,
    },
    /// The paper's score's: the hyperparameters of a Gaussian process on standardised variables.
    GaussianProcess {
        /// The variables that it reads.
        inputs: Vec<String>,
        /// One for each input.
        length_scales: Vec<f64>,
        /// The prior variance of the rate of change.
        signal_variance: f64,
        /// The variance of a step's error.
        noise_variance: f64,
    },
}

/// One term of a rate of change. An input of `None` is time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each formula documents its fields")]
pub enum Summand {
    /// `weight · Π (inputs[i] − centres[i])`, of one to three inputs.
    Monomial { weight: f64, inputs: Vec<Option<String>>, centres: Vec<f64> },
    /// `amplitude · sin(frequency · (input − centre) + phase)`
    Wave { input: Option<String>, amplitude: f64, frequency: f64, centre: f64, phase: f64 },
    /// A smooth function of `input`.
    Smooth { input: Option<String>, curve: Curve },
}
