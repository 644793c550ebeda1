//! What a user may choose.

use causeway_core::choice;
use serde::{Deserialize, Serialize};

/// How the description length of a law is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// A Gaussian process with a finite kernel and correlated noise, coded by its marginal likelihood.
    Fast,
    /// The exact Gaussian process and the two-part code of the paper.
    Paper,
}

/// The choices that both scores offer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The functions that a law may use.
    pub kernel: Kernel,
    /// The integration rule.
    pub order: Order,
}

choice! {
    /// The functions that a law may use.
    pub enum Kernel {
        /// Any smooth function.
        #[default]
        Rbf,
        /// Polynomials.
        Polynomial,
    }
}

/// The number of samples that the Adams–Bashforth rule reads for each step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// The fast score picks a rule for each variable; the paper's score takes two samples.
    #[default]
    #[strum(serialize = "auto")]
    Auto,
    /// Euler's rule.
    #[serde(rename = "ab1")]
    #[strum(serialize = "1")]
    One,
    /// Two samples.
    #[serde(rename = "ab2")]
    #[strum(serialize = "2")]
    Two,
    /// Three samples.
    #[serde(rename = "ab3")]
    #[strum(serialize = "3")]
    Three,
}
