//! From a recording to what the encoder reads and what the head predicts.

mod gait;
mod weather;

use causeway_core::{Series, Variable, Warning};

use crate::forecast::reach::Reach;
use crate::forecast::{Error, Measure, Recipe, Settings};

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

pub fn prepare(series: &Series, settings: &Settings) -> Result<Prepared, Error> {
    let mut prepared = match settings.recipe {
        Recipe::General => general(series, settings)?,
        Recipe::Weather => weather::prepare(series)?,
        Recipe::Gait => gait::prepare(series)?,
    };
    if prepared.inputs.variables.is_empty() {
        return Err(Error::NoInputs);
    }
    let reach = &mut prepared.sizes.reach;
    reach.history = settings.history.unwrap_or(reach.history);
    reach.horizon = settings.horizon.unwrap_or(reach.horizon);
    Ok(prepared)
}

impl Recipe {
    /// The paper's recipe whose columns `series` has, or else the general one.
    pub fn suiting(series: &Series) -> Self {
        if weather::prepare(series).is_ok_and(|it| !it.inputs.variables.is_empty()) {
            Self::Weather
        } else if gait::prepare(series).is_ok() {
            Self::Gait
        } else {
            Self::General
        }
    }
}

fn general(series: &Series, settings: &Settings) -> Result<Prepared, Error> {
    let mut warnings = Vec::new();
    let varying = causeway_factors::varying(series, &mut warnings)?;
    let names = Vec::from_iter(varying.iter().map(|it| it.name.clone()));
    if let Some(name) = settings.targets.iter().find(|name| !names.contains(name)) {
        return Err(Error::UnknownTarget { name: name.clone(), columns: names.join(", ") });
    }
    let is_target =
        |column: &Variable| settings.targets.is_empty() || settings.targets.contains(&column.name);
    let targets = Vec::from_iter(varying.into_iter().filter(|it| is_target(it)).cloned());
    let mut inputs = series.clone();
    inputs
        .retain(|column| names.contains(&column.name) && !(settings.withhold && is_target(column)));
    let sizes = Sizes {
        reach: Reach::suiting(series, &targets),
        lags: 1,
        reconstruction: 200.0,
        hidden: 128,
        dropout: 0.1,
        measure: Measure::Standardised,
        unit: None,
    };
    Ok(Prepared { inputs, labelled: false, targets, sizes, warnings })
}

/// The letters and digits of a name, in lower case.
fn bare(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
