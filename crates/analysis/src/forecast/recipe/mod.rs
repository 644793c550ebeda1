//! From a recording to what the encoder reads and what the head predicts.

mod gait;
mod prepared;
mod weather;

use causeway_core::{Series, Variable};

pub use self::prepared::Prepared;
use self::prepared::Sizes;
use crate::forecast::choices::Recipe;
use crate::forecast::error::Error;
use crate::forecast::measure::Measure;
use crate::forecast::reach::Reach;
use crate::forecast::settings::Settings;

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
        if weather::suits(series).unwrap_or(false) {
            Self::Weather
        } else if gait::read(series).is_ok() {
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
    let wanted = causeway_core::rejoined(&settings.targets, &names);
    if let Some(name) = wanted.iter().find(|name| !names.contains(name)) {
        return Err(Error::UnknownTarget { name: name.clone(), columns: names.join(", ") });
    }
    let is_target = |column: &Variable| wanted.is_empty() || wanted.contains(&column.name);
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
