//! A trained network, which runs without burn.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use crate::model::LEAK;
use serde::{Deserialize, Serialize};

use crate::learning::Rows;

/// Affine layers, with an activation between each and the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Perceptron {
    /// What lies between them.
    pub activation: Activation,
    /// At least one.
    pub layers: Vec<Layer>,
}

/// `y = x W + b`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// For each input, its weight in each output.
    pub weights: Vec<f32>,
    /// One for each output.
    pub biases: Vec<f32>,
}

/// What bends a layer's outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activation {
    /// `max(x, x/5)`
    LeakyRelu,
    /// `x Φ(x)`
    Gelu,
}

impl Activation {
    /// Its value at `x`, and its derivative there.
    #[inline]
    pub(super) fn with_slope(self, x: f32) -> (f32, f32) {
        match self {
            Self::LeakyRelu if x > 0.0 => (x, 1.0),
            Self::LeakyRelu => (LEAK * x, LEAK),
            Self::Gelu => {
                let below = (1.0 + libm::erff(x * FRAC_1_SQRT_2)) / 2.0;
                (x * below, below + x * libm::expf(-x * x / 2.0) / TAU.sqrt())
            }
        }
    }
}

impl Perceptron {
    /// A row for each row of `inputs`. One NaN makes its whole row NaN.
    pub fn apply(&self, inputs: &Rows) -> Rows {
        let bend = |x: f32| self.activation.with_slope(x).0;
        let of_row = |row: &[f32]| {
            let next = |units: Vec<f32>, layer: &Layer| layer.apply(units.into_iter().map(bend));
            self.layers[1..].iter().fold(self.layers[0].apply(row.iter().copied()), next)
        };
        let outputs = self.layers[self.layers.len() - 1].biases.len();
        Rows::new(outputs, inputs.cells().chunks(inputs.width()).flat_map(of_row).collect())
    }

    /// Whether its layers lead from so many `inputs` to so many `outputs`, as those of a file may not.
    pub fn joins(&self, inputs: usize, outputs: usize) -> bool {
        let next = |width: usize, Layer { weights, biases }: &Layer| {
            (!weights.is_empty() && width.checked_mul(biases.len()) == Some(weights.len()))
                .then_some(biases.len())
        };
        !self.layers.is_empty() && self.layers.iter().try_fold(inputs, next) == Some(outputs)
    }

    /// Every weight and bias.
    pub fn parameters(&self) -> impl Iterator<Item = f32> {
        self.layers.iter().flat_map(|layer| layer.weights.iter().chain(&layer.biases)).copied()
    }
}

impl Layer {
    fn apply(&self, inputs: impl Iterator<Item = f32>) -> Vec<f32> {
        let mut sums = self.biases.clone();
        for (input, weights) in inputs.zip(self.weights.chunks(self.biases.len())) {
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += input * weight);
        }
        sums
    }
}
