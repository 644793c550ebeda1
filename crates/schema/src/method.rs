//! The methods, each with its settings.

use causeway_cadyt as cadyt;
use causeway_forecast as forecast;
use causeway_icren::{self as icren, Backend};
use causeway_lagged as lagged;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

/// A method, with its settings. A name parses to its method with the default ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[derive(strum::EnumIter, strum::EnumString, strum::IntoStaticStr)]
#[serde(tag = "name", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// CaDyT with the fast, noise-robust score.
    Cadyt(cadyt::Settings),
    /// CaDyT with the published score.
    CadytPaper(cadyt::Settings),
    /// Lagged and same-time edges, by tests of independence.
    #[serde(rename = "pcmci+")]
    #[strum(to_string = "pcmci+", serialize = "pcmci")]
    Pcmci(lagged::Pcmci),
    /// Lagged and same-time edges, from non-Gaussian noise.
    Varlingam(lagged::Varlingam),
    /// Lagged and same-time edges, by sparse least squares.
    Dynotears(lagged::Dynotears),
    /// Hidden factors, by telling each window's label.
    IcrenT(icren::Settings),
    /// Hidden factors, by telling each window's label or time from another's.
    IcrenG(icren::Settings),
    /// iCReN's baseline that reads no labels. It finds no graph, and takes only simulations.
    BetaVae(Autoencoder),
    /// iCReN's baseline whose prior depends on the label. The same holds for it.
    Ivae(Autoencoder),
    /// A forecast from hidden factors.
    Forecast(forecast::Settings),
}

/// Methods that share their code, so that a program may hold some and not the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// CaDyT.
    Dynamics,
    /// PCMCI+, VARLiNGAM and DYNOTEARS.
    Lagged,
    /// iCReN.
    Factors,
    /// The autoencoders and forecasts, which train with burn.
    Networks,
}

/// The settings of β-VAE and iVAE.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Autoencoder {
    /// The passes over the training rows.
    pub epochs: usize,
    /// Fixes the start, the batches and the noise.
    pub seed: u32,
    /// Where to train.
    pub backend: Backend,
}

impl Method {
    /// Every method, with its default settings.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    /// The methods whose graphs of the measured variables are worth comparing.
    pub fn panel() -> impl Iterator<Item = Self> {
        Self::all().filter(|it| *it == Self::default() || it.family() == Family::Lagged)
    }

    /// The name in `--method` and in JSON.
    pub fn name(&self) -> &'static str {
        self.into()
    }

    /// The family that it belongs to.
    pub fn family(&self) -> Family {
        match self {
            Self::Cadyt(_) | Self::CadytPaper(_) => Family::Dynamics,
            Self::Pcmci(_) | Self::Varlingam(_) | Self::Dynotears(_) => Family::Lagged,
            Self::IcrenT(_) | Self::IcrenG(_) => Family::Factors,
            Self::BetaVae(_) | Self::Ivae(_) | Self::Forecast(_) => Family::Networks,
        }
    }
}

impl Default for Method {
    fn default() -> Self {
        Self::Cadyt(cadyt::Settings::default())
    }
}

impl Default for Autoencoder {
    fn default() -> Self {
        Self { epochs: 30, seed: 1, backend: Backend::Auto }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_method_has_one_name_in_json_and_in_the_command() {
        for method in Method::all() {
            assert_eq!(serde_json::to_value(&method).unwrap()["name"], method.name());
            assert_eq!(method.name().parse(), Ok(method));
        }
    }
}
