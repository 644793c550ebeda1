//! What a user may choose.

use causeway_core::description::{self, Domain, OutOfRange, Setting, Settings as _};
use causeway_core::{choice, settings};
use causeway_factors::learning::Baseline;
use causeway_factors::settings::{BACKEND, Backend, MAX_FACTORS, SEED};

use crate::forecast::Error;

const MAX_ROWS: u32 = 256;

/// The two kinds of forecast differ only in their choice of encoders. [`Encoder`] was released
/// closed, so it cannot gain the others.
macro_rules! forecast_settings {
    ($(#[$meta:meta])* $name:ident, $encoder:ty => $setting:expr) => {
        settings! {
            $(#[$meta])*
            #[derive(Eq)]
            pub struct $name {
                /// How the recording is prepared, and what is forecast.
                pub recipe: Recipe = Recipe::General => Setting::choice("Recipe", Recipe::CHOICES),
                /// What finds the factors.
                pub encoder: $encoder = <$encoder>::default() => $setting,
                /// The columns that the general recipe forecasts.
                pub targets: Vec<String> = vec![]
                    => Setting::new("Target", Domain::Columns).or("every column"),
                /// Whether the targets are kept from the encoder.
                pub withhold: bool = false => Setting::new("Keep it from the encoder", Domain::Switch),
                /// The number of hidden factors.
                pub latent_dim: Option<usize> = None => Setting::count("Factors", 1, MAX_FACTORS)
                    .or("5, or the number of columns if that is less")
                    .expert(),
                /// How many rows a forecast reads.
                pub history: Option<usize> = None
                    => Setting::count("Rows of history", 1, MAX_ROWS).or("from the recipe and the data").expert(),
                /// How many rows a forecast gives.
                pub horizon: Option<usize> = None
                    => Setting::count("Rows ahead", 1, MAX_ROWS).or("from the recipe and the data"),
                /// What is kept for the test.
                pub holdout: Holdout = Holdout::Auto
                    => Setting::choice("Tested on", Holdout::CHOICES).expert(),
                /// About how many steps the encoder is trained for, and then the head.
                pub steps: usize = 2000 => Setting::count("Training steps", 1, 1_000_000).expert(),
                /// Fixes the starts and the order of the samples.
                pub seed: u32 = 1 => SEED,
                /// Where to train.
                pub backend: Backend = Backend::Auto => BACKEND,
            }
        }
    };
}

forecast_settings! {
    /// The choices of a forecast.
    Settings, Encoder => Setting::choice("Encoder", Encoder::CHOICES).expert()
}

forecast_settings! {
    /// The choices of a forecast whose encoder is one of iCReN's baselines.
    #[non_exhaustive]
    BaselineSettings, Baseline => Setting::choice("Encoder", Baseline::CHOICES)
}

impl BaselineSettings {
    /// `settings`, with `encoder` in place of their own.
    pub fn new(settings: &Settings, encoder: Baseline) -> Self {
        with_shared(Self { encoder, ..Self::default() }, settings)
    }

    /// All but the encoder.
    pub fn shared(&self) -> Settings {
        with_shared(Settings::default(), self)
    }
}

fn with_shared<T: description::Settings>(mut to: T, from: &impl description::Settings) -> T {
    for Setting { key, .. } in from.table().iter().filter(|it| it.key != "encoder") {
        from.get(key).and_then(|value| to.put(key, value));
    }
    to
}

impl Settings {
    /// Whether the setting `key` has any effect, given the others.
    pub fn applies(&self, key: &str) -> bool {
        match key {
            "targets" => self.recipe == Recipe::General,
            "withhold" => self.recipe == Recipe::General && !self.targets.is_empty(),
            _ => true,
        }
    }

    /// Checks every number against its limits, and that the choices agree.
    pub fn check(&self) -> Result<(), Error> {
        self.check_ranges().map_err(|OutOfRange { key, value, most, .. }| Error::Count {
            what: key,
            value: value as usize,
            most: most as usize,
        })?;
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
        General = "The columns as they are",
        /// Relative humidity three hours ahead, from temperature, pressure, wind and rain.
        Weather = "Weather: humidity",
        /// The markers of the legs, about the pelvis, up to two seconds ahead.
        Gait = "Gait: markers",
    }
}

choice! {
    /// What finds the factors.
    pub enum Encoder {
        /// iCReN-T with a decoder.
        #[default]
        Icren = "iCReN-T",
        /// The paper's baseline.
        BetaVae = "β-VAE",
    }
}

choice! {
    /// What is kept for the test.
    pub enum Holdout {
        /// Runs if there are three or more, else the later period.
        #[default]
        Auto = "Automatic",
        /// The last quarter of each run.
        Later = "The later period",
        /// The last quarter of the runs.
        Runs = "The last runs",
    }
}
