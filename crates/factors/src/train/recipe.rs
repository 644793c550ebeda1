//! The sizes and the schedule of each preset.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::model::{Costs, Head, Model, Shape};
use crate::step::BATCH;
use crate::warm::{NOISE_WIDTH, WIDTH_PER_FACTOR};
use crate::{Mask, Penalties, Preset, Settings};

const DEPTH: usize = 8;
const PACE: f32 = 0.005;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    preset: Preset,
    /// The steps of the warm start, which the paper does without.
    pub warm_steps: usize,
    pub epochs: usize,
    /// Those are fewer than the preset's own.
    pub is_brief: bool,
    pub batch: usize,
    pub steps_per_epoch: usize,
}

impl Recipe {
    pub fn new(settings: &Settings, factors: usize, windows: usize) -> Self {
        let batch = BATCH.min(windows);
        let steps_per_epoch = windows / batch;
        let (warm_steps, usual) = match settings.preset {
            Preset::Paper => (0, 150),
            Preset::Default => (
                // A short recording would be learned by heart.
                (3000 + 200 * factors).min(200 * steps_per_epoch),
                1000usize.div_ceil(steps_per_epoch).min(100),
            ),
        };
        let epochs = settings.epochs.unwrap_or(usual);
        let is_brief = epochs < usual;
        Self { preset: settings.preset, warm_steps, epochs, is_brief, batch, steps_per_epoch }
    }

    pub fn model(&self, settings: &Settings, columns: usize, factors: usize, head: Head) -> Model {
        let (width, depth, noise_width, noise_depth) = match self.preset {
            Preset::Paper => (4 * factors, 5, 4 * factors, 5),
            Preset::Default => {
                let width = (WIDTH_PER_FACTOR * factors).max(2 * columns.min(2 * factors)).max(8);
                (width, DEPTH, NOISE_WIDTH, 2)
            }
        };
        let shape = Shape {
            columns,
            factors,
            lags: settings.lags,
            width,
            depth,
            noise_width,
            noise_depth,
            head,
            decoder: settings.decoder || columns > factors,
            triangular: settings.mask == Mask::Triangular,
        };
        // An untrained history and head would pull a warm start apart to do their own work.
        let pace = if self.warm_steps > 0 { PACE } else { 1.0 };
        let full = Costs::default();
        let costs = match settings.penalties {
            Penalties::Both => full,
            Penalties::Sparsity => Costs { acyclicity: 0.0, ..full },
            Penalties::Acyclicity => Costs { sparsity: 0.0, ..full },
            Penalties::None => Costs { sparsity: 0.0, acyclicity: 0.0, ..full },
        };
        Model { pace, costs, ..Model::new(shape) }
    }

    /// The learning rate when the given share of the steps is done.
    pub fn rate(&self, done: f32) -> f32 {
        match self.preset {
            Preset::Paper if done < 0.8 => 1e-2,
            Preset::Paper => 1e-3,
            Preset::Default => 1e-2 * (0.01 + 20.0 * done).min(1.0) * (1.0 - done),
        }
    }

    /// How many epochs without a better validation loss end the training.
    pub fn patience(&self) -> usize {
        match self.preset {
            Preset::Paper => usize::MAX,
            Preset::Default => (self.epochs / 5).max(10),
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
