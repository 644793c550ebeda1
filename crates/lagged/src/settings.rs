//! What a user may choose.

use causeway_core::choice;
use serde::{Deserialize, Serialize};

use crate::Error;

const MAX_LAGS: usize = 24;

/// One of the three methods, with its settings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant's settings describe it")]
pub enum Method {
    Pcmci(Pcmci),
    Varlingam(Varlingam),
    Dynotears(Dynotears),
}

/// The settings of PCMCI+ (Runge, 2020).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pcmci {
    /// How many rows back a cause may lie, where that is not to be chosen from the data.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lags: Option<usize>,
    /// The level of every test.
    pub alpha: f64,
    /// The test of conditional independence.
    pub test: Test,
}

choice! {
    /// A test of conditional independence.
    pub enum Test {
        /// Partial correlation, for linear effects.
        #[default]
        Parcorr,
        /// The same between random Fourier features, for effects of any smooth shape.
        Rcot,
    }
}

/// The settings of VARLiNGAM (Hyvärinen, Zhang, Shimizu and Hoyer, 2010).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Varlingam {
    /// How many rows back a cause may lie, where that is not to be chosen from the data.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lags: Option<usize>,
    /// The least standardised coefficient of an edge.
    pub threshold: f64,
}

/// The settings of DYNOTEARS (Pamfil and others, 2020).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dynotears {
    /// How many rows back a cause may lie, where that is not to be chosen from the data.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lags: Option<usize>,
    /// λ: the price of each unit of a standardised coefficient.
    pub penalty: f64,
    /// The least standardised coefficient of an edge.
    pub threshold: f64,
}

impl Default for Pcmci {
    fn default() -> Self {
        Self { lags: None, alpha: 0.01, test: Test::Parcorr }
    }
}

impl Default for Varlingam {
    fn default() -> Self {
        Self { lags: None, threshold: 0.1 }
    }
}

impl Default for Dynotears {
    fn default() -> Self {
        Self { lags: None, penalty: 0.05, threshold: 0.05 }
    }
}

impl Method {
    pub(crate) fn lags(mut self) -> Option<usize> {
        *self.lags_mut()
    }

    pub(crate) fn lags_mut(&mut self) -> &mut Option<usize> {
        let (Self::Pcmci(Pcmci { lags, .. })
        | Self::Varlingam(Varlingam { lags, .. })
        | Self::Dynotears(Dynotears { lags, .. })) = self;
        lags
    }

    /// How many rows back a window reaches. PCMCI+ also conditions on the causes of a cause.
    pub(crate) fn reach(self, lags: usize) -> usize {
        if let Self::Pcmci(_) = self { 2 * lags } else { lags }
    }

    pub(crate) fn check(self) -> Result<(), Error> {
        let within = |what, value: f64, least, most| {
            (least..=most).contains(&value).then_some(()).ok_or(Error::Setting {
                what,
                value,
                least,
                most,
            })
        };
        within("the number of lags", self.lags().unwrap_or(1) as f64, 1.0, MAX_LAGS as f64)?;
        match self {
            Self::Pcmci(it) => within("alpha", it.alpha, 1e-9, 0.5),
            Self::Varlingam(it) => within("the threshold", it.threshold, 0.0, 1.0),
            Self::Dynotears(it) => within("the threshold", it.threshold, 0.0, 1.0).and(within(
                "the penalty",
                it.penalty,
                0.001,
                1.0,
            )),
        }
    }
}
