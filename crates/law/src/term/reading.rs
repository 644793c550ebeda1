//! What a term reads of one variable.

use serde::{Deserialize, Serialize};

use crate::table::{Lags, Transform};

/// The mean of a variable's `transform` over some `lags`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// The variable's place.
    pub variable: usize,
    /// How long before the effect.
    pub lags: Lags,
    /// What is taken of each value.
    #[serde(default, skip_serializing_if = "Transform::is_plain")]
    pub transform: Transform,
}

impl Reading {
    /// `variable` itself, so many steps before the effect.
    pub fn plain(variable: usize, lag: usize) -> Self {
        Self { variable, lags: Lags::at(lag), transform: Transform::Plain }
    }
}
