//! The list of methods. A line in it is all that makes a method known to jobs, links and every front.

use std::str::FromStr;

use causeway_analysis::forecast::{self, Encoder};
use causeway_cadyt as cadyt;
use causeway_core::description::{SettingError, Settings, Value};
use causeway_core::{Description, Family, SortFew};
use causeway_discover as auto;
use causeway_factors as icren;
use causeway_factors::learning;
use causeway_lagged::{self as lagged, Estimator};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use strum::IntoEnumIterator;

use crate::schema::baselines::{self, Autoencoder};
use crate::schema::comparison::{self, Panel};

/// A second name of `forecast`, under which its encoder is IDOL unless another is given.
const BY_BASELINE: &str = "forecast-baseline";

/// A lagged method is named after its settings, which describe it and are its estimator. Any other
/// is `Variant(Settings) = description`.
macro_rules! methods {
    (
        lagged { $($(#[$lagged_meta:meta])* $lagged:ident,)* }
        others { $($(#[$meta:meta])* $other:ident($settings:ty) = $description:path,)* }
    ) => {
        /// A method, with its settings. A name parses to its method with the default ones.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[derive(strum::EnumIter, strum::IntoStaticStr)]
        #[serde(tag = "name", rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Method {
            $($(#[$meta])* $other($settings),)*
            $($(#[$lagged_meta])* $lagged(lagged::$lagged),)*
        }

        impl Method {
            /// What it is, what it gives and assumes, and what can be set.
            pub fn description(&self) -> &'static Description {
                match self {
                    $(Self::$other(_) => &$description,)*
                    $(Self::$lagged(_) => &lagged::$lagged::DESCRIPTION,)*
                }
            }

            /// Its code, if it is a lagged method. Only a caller of this links those.
            #[doc(hidden)]
            pub fn estimator(&self) -> Option<Box<dyn Estimator>> {
                match self {
                    $(Self::$other(_) => None,)*
                    $(Self::$lagged(it) => Some(Box::new(*it)),)*
                }
            }

            fn settings(&self) -> &dyn Settings {
                match self {
                    $(Self::$other(it) => it,)*
                    $(Self::$lagged(it) => it,)*
                }
            }

            fn settings_mut(&mut self) -> &mut dyn Settings {
                match self {
                    $(Self::$other(it) => it,)*
                    $(Self::$lagged(it) => it,)*
                }
            }
        }
    };
}

methods! {
    lagged {
        /// Lagged and same-time edges, by tests of independence.
        #[serde(rename = "pcmci+")]
        #[strum(to_string = "pcmci+")]
        Pcmci,
        /// Lagged and same-time edges, from non-Gaussian noise.
        Varlingam,
        /// Lagged and same-time edges, by sparse least squares.
        Dynotears,
        /// Lagged edges, by the conditional Granger test.
        Granger,
    }
    others {
        /// Several kinds of law compete for each variable.
        Auto(auto::Settings) = auto::DESCRIPTION,
        /// CaDyT with the fast, noise-robust score.
        Cadyt(cadyt::Settings) = cadyt::FAST,
        /// CaDyT with the published score.
        CadytPaper(cadyt::Settings) = cadyt::PAPER,
        /// Hidden factors, by telling each window's label.
        IcrenT(icren::Settings) = icren::description::T,
        /// Hidden factors, by telling each window's label or time from another's.
        IcrenG(icren::Settings) = icren::description::G,
        /// Hidden factors, by telling apart the regimes that are found in their noise.
        IcrenRegimes(icren::RegimeSettings) = icren::description::REGIMES,
        /// iCReN's baseline with sparse same-time and lagged laws.
        Idol(learning::Settings) = baselines::IDOL,
        /// iCReN's baseline that tells consecutive rows from shuffled ones.
        GCarl(learning::Settings) = baselines::G_CARL,
        /// iCReN's baseline whose lagged laws switch between regimes.
        Ctrlns(learning::Settings) = baselines::CTRLNS,
        /// iCReN's baseline with lagged laws, whose noise depends on the label.
        Leap(learning::Settings) = baselines::LEAP,
        /// iCReN's baseline that reads neither labels nor the past. It finds no graph.
        BetaVae(Autoencoder) = baselines::BETA_VAE,
        /// iCReN's baseline whose prior depends on the label. It finds no graph either.
        Ivae(Autoencoder) = baselines::IVAE,
        /// The best of several forecasts.
        #[serde(alias = "forecast-baseline")]
        Forecast(forecast::Settings) = forecast::DESCRIPTION,
        /// Several methods on the same data, and where they agree.
        Compare(Panel) = comparison::DESCRIPTION,
    }
}

impl Method {
    /// Every method, with its default settings, by the kind of its answer.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut all: Vec<Self> = Self::iter().collect();
        all.sort_few_by_key(|method| method.description().answer);
        all.into_iter()
    }

    /// The method for any recording, with its default settings.
    pub fn auto() -> Self {
        Self::Auto(auto::Settings::default())
    }

    /// The methods that a comparison runs unless it is told others.
    pub fn panel() -> impl Iterator<Item = Self> {
        Panel::default().methods.into_iter()
    }

    /// The name in `--method` and in JSON.
    pub fn name(&self) -> &'static str {
        self.into()
    }

    /// The worker that holds its code.
    pub fn family(&self) -> Family {
        match self {
            Self::Forecast(it) if it.encoder != Encoder::None => Family::Networks,
            _ => self.description().worker,
        }
    }

    /// Whether it can be put to groups of rows, and search for changes: it finds one graph of the columns.
    pub fn takes_studies(&self) -> bool {
        self.description().answer.is_of_columns() && self.family() != Family::Several
    }

    /// The value of the setting `key`, if it has one of that name. Those of [`Self::all`] are the defaults.
    pub fn get(&self, key: &str) -> Option<Value> {
        self.settings().get(key)
    }

    /// Whether it has the setting `key`, and that has any effect given the others.
    pub fn applies(&self, key: &str) -> bool {
        self.get(key).is_some() && !matches!(self, Self::Forecast(it) if !it.applies(key))
    }

    /// The baseline of iCReN that it trains, if any.
    #[doc(hidden)]
    pub fn baseline(&self) -> Option<learning::Baseline> {
        match self {
            Self::Forecast(it) => it.encoder.baseline(),
            _ => self.name().parse().ok(),
        }
    }

    /// Changes the setting `key`, if it has one that can take `value`.
    pub fn set(&mut self, key: &str, value: Value) -> Result<(), SettingError> {
        self.settings_mut().set(key, value)
    }
}

impl FromStr for Method {
    type Err = strum::ParseError;

    /// A name that ends in a plus may be written without it.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        if name == BY_BASELINE {
            return Ok(Self::Forecast(forecast::Settings {
                encoder: Encoder::Idol,
                ..Default::default()
            }));
        }
        let is_named = |it: &Self| it.name() == name || it.name().strip_suffix('+') == Some(name);
        Self::iter().find(is_named).ok_or(strum::ParseError::VariantNotFound)
    }
}

/// Reads the method of a job, whose settings may be left out.
pub(super) fn read<'de, D: Deserializer<'de>>(stored: D) -> Result<Method, D::Error> {
    let mut fields = serde_json::Map::deserialize(stored)?;
    if fields.get("name").is_some_and(|name| name == BY_BASELINE) {
        fields.entry("encoder").or_insert(Encoder::Idol.to_string().into());
    }
    Method::deserialize(fields).map_err(D::Error::custom)
}

/// CaDyT, which a stored job that names no method means. For a new job, see [`Method::auto`].
impl Default for Method {
    fn default() -> Self {
        Self::Cadyt(cadyt::Settings::default())
    }
}
