//! What is to be trained.

use super::{Baseline, Rows};
use crate::{Backend, Device};

/// Keeps the divisor of AdamW from zero.
pub const EPSILON: f32 = 1e-5;
/// The units in each of the two hidden layers of a baseline's networks, for each factor.
pub const UNITS_PER_FACTOR: usize = 8;

/// A network, and all that it is trained on. An example is a window of rows, known by its last.
pub struct TrainingSpec {
    /// The network and its objective.
    pub network: Network,
    /// The rows that it reads.
    pub inputs: Rows,
    /// How many earlier rows an example has.
    pub lags: usize,
    /// Each row's label, counting from 0. It is empty if the network reads none.
    pub labels: Vec<u32>,
    /// The examples that its weights are fitted to, at least one.
    pub training: Vec<usize>,
    /// The examples that its checkpoint is chosen by, at least one.
    pub validation: Vec<usize>,
    /// The most steps, at least one.
    pub steps: usize,
    /// The first learning rate.
    pub rate: f64,
    /// Fixes the start, the batches and the noise.
    pub seed: u32,
    /// Where to train.
    pub backend: Backend,
}

/// The networks that can be trained.
#[expect(missing_docs, reason = "each variant documents its fields")]
pub enum Network {
    /// Predicts each row's `targets`, through so many `hidden` units, of which the share `dropout` is silenced.
    Head { targets: Rows, hidden: usize, dropout: f32 },
    /// Turns a row into so many `factors`, by a `baseline`'s objective.
    Encoder { baseline: Baseline, factors: usize },
}

impl TrainingSpec {
    /// The CPU, and why. On networks this small, a GPU spends its time on dispatch.
    pub fn on_cpu(&self) -> Device {
        Device::cpu(match self.backend {
            Backend::Auto => "Networks this small train faster there.",
            Backend::Cpu => "The CPU was asked for.",
            Backend::Gpu => "This build trains such networks only on the CPU.",
        })
    }
}

impl Network {
    /// How many numbers the trained network gives for a row.
    pub fn outputs(&self) -> usize {
        match self {
            Self::Head { targets, .. } => targets.width(),
            Self::Encoder { factors, .. } => *factors,
        }
    }

    /// Whether only `causeway-neural` can train it.
    pub fn needs_burn(&self) -> bool {
        matches!(self, Self::Encoder { baseline, .. } if baseline.needs_burn())
    }
}
