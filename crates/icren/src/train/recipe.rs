//! The sizes and the schedule of each preset.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::model::{Head, Model, Shape};
use crate::{Mask, Preset, Settings};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub preset: Preset,
    pub epochs: usize,
    pub batch: usize,
    pub steps_per_epoch: usize,
}

impl Recipe {
    pub fn new(settings: &Settings, factors: usize, windows: usize) -> Self {
        let batch = 256.min(windows);
        let steps_per_epoch = windows / batch;
        let epochs = settings.epochs.unwrap_or(match settings.preset {
            Preset::Paper => 150,
            Preset::Default => (1600 * factors.max(3)).div_ceil(steps_per_epoch).min(200),
        });
        Self { preset: settings.preset, epochs, batch, steps_per_epoch }
    }

    pub fn shape(&self, settings: &Settings, columns: usize, factors: usize, head: Head) -> Shape {
        Shape {
            columns,
            factors,
            lags: settings.lags,
            width: 4 * factors,
            noise_width: 4 * factors,
            noise_depth: 5,
            head,
            decoder: settings.decoder || columns > factors,
            triangular: settings.mask == Mask::Triangular,
        }
    }

    /// The learning rate when the given share of the steps is done.
    pub fn rate(&self, done: f32) -> f32 {
        if done < 0.8 { 1e-2 } else { 1e-3 }
    }

    /// How many epochs without a better validation loss end the training.
    pub fn patience(&self) -> usize {
        match self.preset {
            Preset::Paper => usize::MAX,
            Preset::Default => (self.epochs / 3).max(20),
        }
    }
}

/// Weights and biases uniform in `±1/√fan-in`; same-time gates at 0.1 and lagged ones at 1.
pub fn random_weights(model: &Model, rng: &mut ChaCha8Rng) -> Vec<f32> {
    let (shape, mut weights) = (model.shape, vec![0.0; model.size]);
    for at in model.gates.clone() {
        let (factor, input) = (at / shape.window(), at % shape.window());
        if shape.gate_is_free(factor, input) {
            weights[at] = if input < shape.factors { 0.1 } else { 1.0 };
        }
    }
    for layer in model.layers() {
        let bound = (layer.inputs as f32).sqrt().recip();
        weights[layer.range()].fill_with(|| rng.random_range(-bound..bound));
    }
    weights
}
