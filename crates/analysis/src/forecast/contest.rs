//! Which forecaster won on the validation part, and what it says of the future.

use serde::{Deserialize, Serialize};

use crate::forecast::{Course, Forecaster};

/// Every forecaster's errors, and the winner's outlook.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contest {
    /// Who erred least on the validation part. The test had no say.
    pub winner: Contender,
    /// All who took part.
    pub standings: Vec<Standing>,
    /// The winner's [excerpt](crate::forecast::Score::excerpt).
    pub excerpt: Vec<Vec<f64>>,
    /// The unit of the targets, where a recipe has converted them. Otherwise each has its column's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    /// The winner's forecast past the end of each run.
    pub outlooks: Vec<Outlook>,
    /// For each target and row ahead, how far the 90% band reaches to either side of an outlook.
    pub margins: Vec<Vec<f64>>,
    /// The share of the test part's values that the band held.
    pub coverage: f64,
}

/// Any forecaster: a [`Forecaster`], or one of those that came later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Contender {
    /// The head, from the encoder's factors.
    Factors,
    /// The targets' last values, kept.
    Persistence,
    /// A ridge regression on every column.
    Ridge,
    /// What followed the likest moments earlier in the same run.
    Analogues,
    /// The laws that `auto` finds, run forward.
    Laws,
}

/// How one forecaster did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// Who.
    pub contender: Contender,
    /// Its mean error on the validation part, unless the result was stored without that.
    pub validation: Option<f64>,
    /// Its error on the test part one row ahead, two rows ahead, and so on.
    pub errors: Vec<f64>,
}

/// The targets past the end of one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outlook {
    /// The run's name.
    pub run: String,
    /// The forecast.
    #[serde(flatten)]
    pub course: Course,
}

impl Contender {
    /// Its name for people.
    pub fn title(self) -> &'static str {
        match self {
            Self::Factors => "Hidden factors",
            Self::Persistence => "Persistence",
            Self::Ridge => "Ridge regression",
            Self::Analogues => "Analogues",
            Self::Laws => "Causal laws",
        }
    }
}

impl From<Forecaster> for Contender {
    fn from(forecaster: Forecaster) -> Self {
        match forecaster {
            Forecaster::Factors => Self::Factors,
            Forecaster::Persistence => Self::Persistence,
            Forecaster::Ridge => Self::Ridge,
        }
    }
}

impl Standing {
    /// The mean of its errors over the horizon.
    pub fn mean(&self) -> f64 {
        mean(&self.errors)
    }
}

impl Contest {
    /// The lower and the upper edge of the band of one `target` in `outlook`.
    pub fn band(&self, outlook: &Outlook, target: usize) -> [Vec<f64>; 2] {
        let pairs = || outlook.course.values[target].iter().zip(&self.margins[target]);
        [-1.0, 1.0].map(|side| pairs().map(|(value, margin)| value + side * margin).collect())
    }
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
