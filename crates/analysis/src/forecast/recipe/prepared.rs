//! What every recipe gives.

use causeway_core::{Series, Variable, Warning};

use crate::forecast::error::Error;
use crate::forecast::measure::Measure;
use crate::forecast::reach::Reach;

/// A recording as a recipe leaves it.
pub struct Prepared {
    /// What the encoder reads. Where `labelled`, it trains on the rows whose label has a name.
    pub inputs: Series,
    pub labelled: bool,
    /// What is forecast, in the same rows.
    pub targets: Vec<Variable>,
    pub sizes: Sizes,
    /// Which columns were left out.
    pub warnings: Vec<Warning>,
}

/// The numbers in which the recipes differ.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub reach: Reach,
    /// Of the encoder's own model.
    pub lags: usize,
    /// What a unit of the decoder's squared error costs.
    pub reconstruction: f32,
    /// Of the head.
    pub hidden: usize,
    pub dropout: f32,
    pub measure: Measure,
    /// Of the targets, if the recipe converts them.
    pub unit: Option<&'static str>,
}

impl Prepared {
    /// The inputs, and then the targets that are not among them.
    pub fn columns(&self) -> Result<Series, Error> {
        let (names, mut parts) = (self.inputs.names(), self.inputs.clone().into_parts());
        parts.variables.extend(self.targets.iter().filter(|it| !names.contains(&it.name)).cloned());
        Ok(Series::new(parts)?)
    }
}

/// The letters and digits of a name, in lower case.
pub fn bare(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
