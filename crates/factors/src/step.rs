//! The one interface behind which a training step runs: fused on the CPU, fused in WGSL, or in burn.

use std::pin::Pin;

use serde::{Deserialize, Serialize};

use crate::model::Sample;

/// The samples in a batch, unless there are fewer in all.
pub const BATCH: usize = 256;

/// Why no step runs on a GPU, when there is none.
pub const NO_ADAPTER: &str = "WebGPU offers no adapter here";

/// The constants of the optimiser, AdamW on a gradient whose norm is clipped.
pub mod adam {
    /// The decay of the mean gradient.
    pub const BETA_1: f32 = 0.9;
    /// The decay of the mean squared gradient.
    pub const BETA_2: f32 = 0.999;
    /// Keeps the divisor from zero.
    pub const EPSILON: f32 = 1e-8;
    /// The share of each weight lost in a step, per unit of learning rate.
    pub const WEIGHT_DECAY: f32 = 1e-5;
    /// The longest gradient.
    pub const CLIP: f32 = 5.0;

    /// What the two running means are divided by in step number `step`, counted from 1.
    pub fn corrections(step: i32) -> [f32; 2] {
        [BETA_1, BETA_2].map(|beta| 1.0 - libm::powf(beta, step as f32))
    }
}

/// The answer of a device, which a browser gives only asynchronously.
pub type Reply<'a, T> = Pin<Box<dyn Future<Output = Result<T, DeviceLost>> + 'a>>;

/// A model, its data and its optimiser on some device.
pub trait Stepper {
    /// Replaces the weights, and starts the optimiser afresh.
    fn load(&mut self, weights: &[f32]);

    /// Takes a step at each learning rate, on an equal share of `samples` each, of at most
    /// [`BATCH`]. Gives the mean of the losses, penalties included.
    fn train<'a>(&'a mut self, samples: &'a [Sample], rates: &'a [f32]) -> Reply<'a, f32>;

    /// The present weights.
    fn weights(&mut self) -> Reply<'_, Vec<f32>>;

    /// The gradient of the last step, before clipping.
    fn gradient(&mut self) -> Reply<'_, Vec<f32>>;
}

/// The device stopped answering, or answered wrongly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the GPU failed ({0})")]
pub struct DeviceLost(pub String);

/// What trained a model, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Device {
    /// Whether it is a WebGPU adapter.
    pub gpu: bool,
    /// `CPU`, or the adapter's name.
    pub name: String,
    /// Why this device, as a sentence.
    pub reason: String,
}

impl Device {
    /// The CPU, for the given reason.
    pub fn cpu(reason: impl Into<String>) -> Self {
        Self { gpu: false, name: "CPU".to_owned(), reason: reason.into() }
    }
}
