//! Conditions that nobody recorded.
//!
//! Regimes last, so a short stretch of rows is mostly of one. Each restart first takes the stretches
//! for labels, fits a hidden Markov model to the noise that this gives, and then trains on its states.

mod chain;
mod moments;

use causeway_core::description::Setting;
use causeway_core::{Labels, settings};
use serde::{Deserialize, Serialize};

use crate::settings::{BACKEND, FACTORS, LAGS, RESTARTS, SEED};
use crate::{Auxiliary, Backend};
pub(crate) use chain::{Chain, Path};

settings! {
    /// The choices when the conditions are inferred.
    #[derive(Copy, Eq)]
    #[non_exhaustive]
    pub struct RegimeSettings {
        /// The number of hidden factors.
        pub latent_dim: Option<usize> = None => FACTORS,
        /// The most regimes to tell apart. Those that are alike are merged.
        pub regimes: usize = 24 => Setting::count("Most regimes", 2, 64),
        /// How many rows back a cause may lie.
        pub lags: usize = 1 => LAGS,
        /// How many models to train from different starts. The one most like the others is kept.
        pub restarts: usize = 3 => RESTARTS,
        /// Fixes the starts and the order of the samples.
        pub seed: u32 = 1 => SEED,
        /// Where to train.
        pub backend: Backend = Backend::Auto => BACKEND,
    }
}

impl From<RegimeSettings> for crate::Settings {
    fn from(settings: RegimeSettings) -> Self {
        let RegimeSettings { latent_dim, lags, restarts, seed, backend, .. } = settings;
        let auxiliary = Auxiliary::Label;
        Self { latent_dim, lags, restarts, seed, backend, auxiliary, ..Self::default() }
    }
}

/// The regime of each row of a recording. They count from 1, in the order of their first rows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Regimes {
    /// How many there are.
    pub count: usize,
    /// The recording from its first row to its last.
    pub spells: Vec<Spell>,
}

/// Consecutive rows of one regime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spell {
    /// The regime.
    pub regime: u32,
    /// How many rows it lasts.
    pub rows: u32,
}

impl Regimes {
    /// `of_row` counts from 0.
    pub(crate) fn new(of_row: &[u32]) -> Self {
        let spell = |rows: &[u32]| Spell { regime: rows[0] + 1, rows: rows.len() as u32 };
        let count = of_row.iter().max().map_or(0, |&last| last as usize + 1);
        Self { count, spells: of_row.chunk_by(|a, b| a == b).map(spell).collect() }
    }

    /// As the labels of a recording, if they are of one with so many `rows`.
    pub fn labels(&self, rows: usize) -> Option<Labels> {
        let total: u64 = self.spells.iter().map(|spell| u64::from(spell.rows)).sum();
        let of_spell =
            |it: &Spell| std::iter::repeat_n(it.regime.wrapping_sub(1), it.rows as usize);
        (total == rows as u64 && self.count <= rows).then(|| Labels {
            names: (1..=self.count).map(|regime| format!("regime {regime}")).collect(),
            of_row: self.spells.iter().flat_map(of_spell).collect(),
        })
    }
}
