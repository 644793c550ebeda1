//! The six methods that the iCReN paper compares itself with, and what a user may choose of them.

use crate::settings::{BACKEND, Backend, LAGS, MAX_FACTORS, SEED};
use causeway_core::description::Setting;
use causeway_core::{choice, settings};

choice! {
    /// Another way than iCReN's to find hidden factors.
    pub enum Baseline {
        /// An autoencoder whose factors have sparse laws, within a row and across rows.
        #[default]
        Idol = "IDOL",
        /// Tells consecutive rows from shuffled ones.
        GCarl = "G-CaRL",
        /// An autoencoder whose factors switch between a few sparse laws.
        Ctrlns = "CtrlNS",
        /// An autoencoder whose factors have lagged laws, and noise that depends on the label.
        Leap = "LEAP",
        /// An autoencoder whose factors are independent under each label.
        Ivae = "iVAE",
        /// An autoencoder whose factors are independent.
        BetaVae = "β-VAE",
    }
}

impl Baseline {
    /// The least lag of its edges, if it finds a graph.
    pub fn least_lag(self) -> Option<usize> {
        match self {
            Self::Idol => Some(0),
            Self::GCarl | Self::Ctrlns | Self::Leap => Some(1),
            Self::Ivae | Self::BetaVae => None,
        }
    }

    /// Whether only `causeway-neural` can train it.
    pub fn needs_burn(self) -> bool {
        self != Self::BetaVae
    }

    /// Whether it trains on labels. No encoder reads them afterwards.
    pub fn reads_labels(self) -> bool {
        matches!(self, Self::Leap | Self::Ivae)
    }
}

settings! {
    /// The settings of IDOL, G-CaRL, CtrlNS and LEAP.
    #[derive(Copy, Eq)]
    #[non_exhaustive]
    pub struct Settings {
        /// The number of hidden factors.
        pub latent_dim: Option<usize> = None => Setting::count("Factors to find", 1, MAX_FACTORS)
            .or("5, or the number of columns if that is less"),
        /// How many rows back a cause may lie.
        pub lags: usize = 1 => LAGS,
        /// About how many steps it is trained for.
        pub steps: usize = 3000 => Setting::count("Training steps", 1, 1_000_000).expert(),
        /// Fixes the starts and the order of the samples.
        pub seed: u32 = 1 => SEED,
        /// Where to train.
        pub backend: Backend = Backend::Auto => BACKEND,
    }
}
