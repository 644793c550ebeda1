//! What a user may choose.

use causeway_core::choice;
use causeway_icren::Backend;
use serde::{Deserialize, Serialize};

use crate::Error;

/// The choices of a forecast. What is left open follows from the recipe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// How the recording is prepared, and what is forecast.
    pub recipe: Recipe,
    /// What finds the factors.
    pub encoder: Encoder,
    /// The columns that the general recipe forecasts. None means all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<String>,
    /// Whether those columns are kept from the encoder.
    pub withhold: bool,
    /// The number of factors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latent_dim: Option<usize>,
    /// How many rows a forecast reads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<usize>,
    /// How many rows it gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub horizon: Option<usize>,
    /// What is kept for the test.
    pub holdout: Holdout,
    /// About how many steps the encoder is trained for, and then the head.
    pub steps: usize,
    /// Fixes the starts and the order of the samples.
    pub seed: u32,
    /// Where to train.
    pub backend: Backend,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            recipe: Recipe::General,
            encoder: Encoder::Icren,
            targets: vec![],
            withhold: false,
            latent_dim: None,
            history: None,
            horizon: None,
            holdout: Holdout::Auto,
            steps: 2000,
            seed: 1,
            backend: Backend::Auto,
        }
    }
}

impl Settings {
    /// Checks every number against its limits, and that the choices agree.
    pub fn check(&self) -> Result<(), Error> {
        let count = |what, value: Option<usize>, most| match value {
            Some(value) if !(1..=most).contains(&value) => Err(Error::Count { what, value, most }),
            _ => Ok(()),
        };
        count("factors", self.latent_dim, 32)?;
        count("rows of history", self.history, 256)?;
        count("rows ahead", self.horizon, 256)?;
        count("training steps", Some(self.steps), 1_000_000)?;
        match self.recipe {
            Recipe::General => Ok(()),
            _ if self.targets.is_empty() && !self.withhold => Ok(()),
            recipe => Err(Error::FixedTargets(recipe)),
        }
    }
}

choice! {
    /// How a recording is prepared, and what is forecast.
    pub enum Recipe {
        /// The columns as they are.
        #[default]
        General,
        /// Relative humidity three hours ahead, from temperature, pressure, wind and rain.
        Weather,
        /// The markers of the legs, about the pelvis, up to two seconds ahead.
        Gait,
    }
}

choice! {
    /// What finds the factors.
    pub enum Encoder {
        /// iCReN-T with a decoder.
        #[default]
        Icren,
        /// The paper's baseline.
        BetaVae,
    }
}

choice! {
    /// What is kept for the test.
    pub enum Holdout {
        /// Runs if there are three or more, else the later period.
        #[default]
        Auto,
        /// The last quarter of each run.
        Later,
        /// The last quarter of the runs.
        Runs,
    }
}
