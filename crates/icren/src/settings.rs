//! What a user may choose.

use causeway_core::choice;
use serde::{Deserialize, Serialize};

use crate::Error;

/// The most factors that can be asked for.
pub(crate) const MAX_FACTORS: usize = 32;
/// The most labels that can be told apart.
pub(crate) const MAX_LABELS: usize = 2048;

/// The choices that both variants offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The number of factors, where it is not to be suggested from the data.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latent_dim: Option<usize>,
    /// How many rows back a cause may lie.
    pub lags: usize,
    /// What marks the conditions under which the factors' noise differs.
    pub auxiliary: Auxiliary,
    /// The number of equal bins of time, where it is not to follow from the number of rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bins: Option<usize>,
    /// The recipe for training.
    pub preset: Preset,
    /// The most passes over the training rows, where it is not the preset's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub epochs: Option<usize>,
    /// How many models to train from different starts. The best is kept.
    pub restarts: usize,
    /// Fixes the starts and the order of the samples.
    pub seed: u32,
    /// Where to train.
    pub backend: Backend,
    /// How the same-time graph is kept acyclic.
    pub mask: Mask,
    /// Whether to add a decoder even though there are no more columns than factors.
    pub decoder: bool,
    /// Which penalties the gates bear.
    pub penalties: Penalties,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            latent_dim: None,
            lags: 1,
            auxiliary: Auxiliary::Auto,
            bins: None,
            preset: Preset::Default,
            epochs: None,
            restarts: 1,
            seed: 1,
            backend: Backend::Auto,
            mask: Mask::Learned,
            decoder: false,
            penalties: Penalties::Both,
        }
    }
}

impl Settings {
    /// Checks every number against its limits.
    pub fn check(&self) -> Result<(), Error> {
        let count = |what, value: Option<usize>, least, most| match value {
            Some(value) if !(least..=most).contains(&value) => {
                Err(Error::Count { what, value, least, most })
            }
            _ => Ok(()),
        };
        count("factors", self.latent_dim, 1, MAX_FACTORS)?;
        count("lags", Some(self.lags), 1, 24)?;
        count("bins of time", self.bins, 2, MAX_LABELS)?;
        count("epochs", self.epochs, 1, 10_000)?;
        count("restarts", Some(self.restarts), 1, 32)
    }
}

choice! {
    /// The contrastive task.
    pub enum Variant {
        /// Tell each window's label.
        #[default]
        T,
        /// Tell each window's label, or its time, from another window's.
        G,
    }
}

choice! {
    /// What marks the conditions under which the factors' noise differs.
    pub enum Auxiliary {
        /// The labels if there are any, else the runs if there are many, else the hour if the
        /// rows are dated and a day holds several, else time.
        #[default]
        Auto,
        /// The label column.
        Label,
        /// The run.
        Run,
        /// Equal bins of time.
        TimeBins,
        /// Time itself. iCReN-T needs labels, so it takes bins.
        Time,
        /// The month of the year.
        Month,
        /// The hour of the day.
        Hour,
        /// Each hour of each month.
        MonthHour,
    }
}

choice! {
    /// The recipe for training.
    pub enum Preset {
        /// Causeway's own, which needs far fewer steps.
        #[default]
        Default,
        /// The paper's, for exactly the number of epochs.
        Paper,
    }
}

choice! {
    /// Where to train.
    pub enum Backend {
        /// On a real GPU if WebGPU offers one, else on the CPU.
        #[default]
        Auto,
        /// On the CPU.
        Cpu,
        /// On WebGPU, even if its adapter is only software.
        Gpu,
    }
}

choice! {
    /// How the same-time graph is kept acyclic.
    pub enum Mask {
        /// The causal order is learned, under a penalty on cycles.
        #[default]
        Learned,
        /// A factor may depend only on those before it.
        Triangular,
    }
}

choice! {
    /// Which penalties the gates bear. All but the default are the paper's ablations.
    pub enum Penalties {
        /// On their size, and on cycles.
        #[default]
        Both,
        /// On their size.
        Sparsity,
        /// On cycles.
        Acyclicity,
        /// Neither.
        None,
    }
}
