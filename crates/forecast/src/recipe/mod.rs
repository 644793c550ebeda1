//! From a recording to what the encoder reads and what the head predicts.

mod gait;
mod weather;

use causeway_core::{Series, Variable};

use crate::{Error, Measure, Recipe, Settings};

/// A recording as a recipe leaves it.
pub struct Prepared {
    /// What the encoder reads. Where `labelled`, it trains on the rows whose label has a name.
    pub inputs: Series,
    pub labelled: bool,
    /// What is forecast, in the same rows.
    pub targets: Vec<Variable>,
    pub sizes: Sizes,
}

/// The numbers in which the recipes differ.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub history: usize,
    pub horizon: usize,
    /// Of the encoder's own model.
    pub lags: usize,
    /// What a unit of the decoder's squared error costs.
    pub reconstruction: f32,
    /// Of the head.
    pub hidden: usize,
    pub dropout: f32,
    pub measure: Measure,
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
    let sizes = &mut prepared.sizes;
    sizes.history = settings.history.unwrap_or(sizes.history);
    sizes.horizon = settings.horizon.unwrap_or(sizes.horizon);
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
    let names = series.names();
    if let Some(name) = settings.targets.iter().find(|name| !names.contains(name)) {
        return Err(Error::UnknownTarget { name: name.clone(), columns: names.join(", ") });
    }
    let is_target =
        |column: &Variable| settings.targets.is_empty() || settings.targets.contains(&column.name);
    let targets = series.variables.iter().filter(|column| is_target(column)).cloned().collect();
    let mut inputs = series.clone();
    inputs.retain(|column| !(settings.withhold && is_target(column)));
    let sizes = Sizes {
        history: 8,
        horizon: 8,
        lags: 1,
        reconstruction: 200.0,
        hidden: 128,
        dropout: 0.1,
        measure: Measure::Standardised,
    };
    Ok(Prepared { inputs, labelled: false, targets, sizes })
}

/// The letters and digits of a name, in lower case.
fn bare(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
