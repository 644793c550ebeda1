//! A stack of layers with room for one tile.

use fearless_simd::{Level, dispatch};

use super::dense;
use super::row::Row;
use crate::model::{Dense, LEAK};

/// The backward pass overwrites each value with its gradient, so a tile is stored only once:
/// write the input, go forward, replace the output by its gradient, go backward, read the input's.
pub struct Net {
    level: Level,
    layers: Vec<Dense>,
    /// The input of each layer, and then the output.
    values: Vec<Vec<Row>>,
}

impl Net {
    pub fn new(layers: &[Dense]) -> Self {
        let sizes = [layers[0].inputs].into_iter().chain(layers.iter().map(|layer| layer.outputs));
        let values = sizes.map(|size| vec![Row::ZERO; size]).collect();
        Self { level: Level::new(), layers: layers.to_vec(), values }
    }

    pub fn input(&mut self) -> &mut [Row] {
        &mut self.values[0]
    }

    pub fn output(&mut self) -> &mut [Row] {
        &mut self.values[self.layers.len()]
    }

    pub fn forward(&mut self, weights: &[f32]) -> &mut [Row] {
        for (k, layer) in self.layers.iter().enumerate() {
            let slope = if k + 1 == self.layers.len() { 1.0 } else { LEAK };
            let (weights, (inputs, outputs)) =
                (&weights[layer.range()], around(&mut self.values, k));
            dispatch!(self.level, simd => dense::forward(simd, weights, inputs, outputs, slope));
        }
        self.output()
    }

    /// Adds to the weights' gradient, and gives the input's.
    pub fn backward(&mut self, weights: &[f32], gradient: &mut [f32]) -> &mut [Row] {
        self.learn(weights, gradient);
        self.propagate(0, weights);
        self.input()
    }

    /// Adds to the weights' gradient, where the input is data and needs none.
    pub fn learn(&mut self, weights: &[f32], gradient: &mut [f32]) {
        for k in (0..self.layers.len()).rev() {
            let gradient = &mut gradient[self.layers[k].range()];
            let (inputs, deltas) = around(&mut self.values, k);
            dispatch!(self.level, simd => dense::accumulate(simd, gradient, inputs, deltas));
            if k > 0 {
                self.propagate(k, weights);
            }
        }
    }

    /// The gradient of one output with respect to the input, after a forward pass.
    pub fn slopes(&mut self, weights: &[f32], output: usize) -> &mut [Row] {
        self.output().fill(Row::ZERO);
        self.output()[output] = Row::ONE;
        (0..self.layers.len()).rev().for_each(|k| self.propagate(k, weights));
        self.input()
    }

    fn propagate(&mut self, k: usize, weights: &[f32]) {
        let slope = if k == 0 { 1.0 } else { LEAK };
        let weights = &weights[self.layers[k].range()];
        let (inputs, deltas) = around(&mut self.values, k);
        dispatch!(self.level, simd => dense::backward(simd, weights, inputs, deltas, slope));
    }
}

fn around(values: &mut [Vec<Row>], layer: usize) -> (&mut [Row], &mut [Row]) {
    let (before, after) = values.split_at_mut(layer + 1);
    (&mut before[layer], &mut after[0])
}
