//! A multilayer perceptron on a flat vector of weights, and its derivatives.

use nalgebra::{DMatrix, DMatrixView, DVectorView};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::learning::{Activation, Layer, Perceptron, Rows};
use crate::model::Dense;

/// A column for each example.
pub type Batch = DMatrix<f32>;

pub fn batch(table: &Rows, examples: &[usize]) -> Batch {
    Batch::from_vec(table.width(), examples.len(), table.select(examples).into_cells())
}

/// Layers from `sizes[0]` inputs through each later size. Their weights, uniform in `±1/√fan-in`,
/// are added to `weights`.
pub fn random_layers(sizes: &[usize], rng: &mut ChaCha8Rng, weights: &mut Vec<f32>) -> Vec<Dense> {
    let layer = |pair: &[usize]| {
        let layer = Dense { inputs: pair[0], outputs: pair[1], start: weights.len() };
        let bound = (layer.inputs as f32).sqrt().recip();
        weights.extend(layer.range().map(|_| rng.random_range(-bound..bound)));
        layer
    };
    sizes.windows(2).map(layer).collect()
}

pub struct Mlp {
    pub layers: Vec<Dense>,
    pub activation: Activation,
}

/// What a forward pass leaves for the backward one.
pub struct Tape {
    /// Of each layer.
    inputs: Vec<Batch>,
    /// Of each hidden layer's activation.
    slopes: Vec<Batch>,
}

impl Mlp {
    /// Each hidden unit of each example is multiplied by the next `gain`.
    pub fn forward(
        &self,
        weights: &[f32],
        input: Batch,
        mut gain: impl FnMut() -> f32,
    ) -> (Batch, Tape) {
        let mut sums = affine(&self.layers[0], weights, &input);
        let mut tape = Tape { inputs: vec![input], slopes: vec![] };
        for layer in &self.layers[1..] {
            let mut slopes = sums.clone();
            for (unit, slope) in sums.as_mut_slice().iter_mut().zip(slopes.as_mut_slice()) {
                let (gain, (value, derivative)) = (gain(), self.activation.with_slope(*unit));
                (*unit, *slope) = (gain * value, gain * derivative);
            }
            let next = affine(layer, weights, &sums);
            tape.inputs.push(std::mem::replace(&mut sums, next));
            tape.slopes.push(slopes);
        }
        (sums, tape)
    }

    /// From the loss's derivatives by the outputs, writes those by its weights into `gradient`, and
    /// gives those by the first layer's sums.
    pub fn backward(
        &self,
        weights: &[f32],
        tape: &Tape,
        mut deltas: Batch,
        gradient: &mut [f32],
    ) -> Batch {
        for (number, layer) in self.layers.iter().enumerate().rev() {
            let by_weights = &deltas * tape.inputs[number].transpose();
            let (matrix, biases) = gradient[layer.range()].split_at_mut(by_weights.len());
            matrix.copy_from_slice(by_weights.as_slice());
            biases.copy_from_slice(deltas.column_sum().as_slice());
            if number > 0 {
                deltas = by_inputs(layer, weights, &deltas).component_mul(&tape.slopes[number - 1]);
            }
        }
        deltas
    }

    /// Its weights, as far as they lead to its first few `outputs`.
    pub fn export(&self, weights: &[f32], outputs: usize) -> Perceptron {
        let export = |(number, layer): (usize, &Dense)| {
            let kept = if number == self.layers.len() { outputs } else { layer.outputs };
            let rows = weights[layer.range()].chunks(layer.outputs).flat_map(|row| &row[..kept]);
            let mut weights = Vec::from_iter(rows.copied());
            Layer { biases: weights.split_off(layer.inputs * kept), weights }
        };
        Perceptron {
            activation: self.activation,
            layers: (1..).zip(&self.layers).map(export).collect(),
        }
    }
}

/// The loss's derivatives by the inputs of `layer`, from the `deltas` by its sums.
pub fn by_inputs(layer: &Dense, weights: &[f32], deltas: &Batch) -> Batch {
    matrix(layer, weights).transpose() * deltas
}

fn matrix<'a>(layer: &Dense, weights: &'a [f32]) -> DMatrixView<'a, f32> {
    DMatrixView::from_slice(&weights[layer.range()], layer.outputs, layer.inputs)
}

fn affine(layer: &Dense, weights: &[f32], inputs: &Batch) -> Batch {
    let biases = &weights[layer.range()][layer.inputs * layer.outputs..];
    let mut sums = matrix(layer, weights) * inputs;
    sums.column_iter_mut().for_each(|mut it| it += DVectorView::from_slice(biases, layer.outputs));
    sums
}
