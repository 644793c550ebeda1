//! The whole model, forward and backward, on one tile of samples.

use super::head::{Contrast, Marks};
use super::net::Net;
use super::row::{Row, TILE};
use crate::model::{Model, Sample, Shape};

pub struct Tile {
    shape: Shape,
    /// What a unit of the decoder's squared error costs.
    reconstruction: f32,
    samples: [Sample; TILE],
    /// The encoder at each lag.
    encoders: Vec<Net>,
    /// `(z_t, z_{t−1}, …)`, and its gradient.
    window: Vec<Row>,
    window_delta: Vec<Row>,
    noise: Vec<Net>,
    history: Net,
    /// `(ε, h)`.
    summary: Vec<Row>,
    contrast: Contrast,
    decoder: Option<Net>,
}

impl Tile {
    pub fn new(model: &Model) -> Self {
        let shape = model.shape;
        Self {
            shape,
            reconstruction: model.costs.reconstruction,
            samples: [Sample::default(); TILE],
            encoders: (0..=shape.lags).map(|_| Net::new(&model.encoder)).collect(),
            window: vec![Row::ZERO; shape.window()],
            window_delta: vec![Row::ZERO; shape.window()],
            noise: model.noise.iter().map(|layers| Net::new(layers)).collect(),
            history: Net::new(&model.history),
            summary: vec![Row::ZERO; 2 * shape.factors],
            contrast: Contrast::new(model),
            decoder: model.decoder.as_deref().map(Net::new),
        }
    }

    /// Reads up to [`TILE`] samples from `cells`, a row after a row, and gives their windows of
    /// factors. Spare lanes repeat the last sample.
    pub fn encode(&mut self, weights: &[f32], cells: &[f32], samples: &[Sample]) -> &[Row] {
        self.samples.fill(samples[samples.len() - 1]);
        self.samples[..samples.len()].copy_from_slice(samples);
        let lags = self.encoders.iter_mut().zip(self.window.chunks_mut(self.shape.factors));
        for (lag, (encoder, factors)) in lags.enumerate() {
            gather(cells, self.samples.iter().map(|sample| sample.row(lag)), encoder.input());
            factors.copy_from_slice(encoder.forward(weights));
        }
        &self.window
    }

    /// Marks the encoded samples, the first `count` of which weigh `share` each in the loss, and
    /// gives the decoder's error on each.
    pub fn forward(
        &mut self,
        weights: &[f32],
        cells: &[f32],
        count: usize,
        share: f32,
    ) -> (Marks, Row) {
        let d = self.shape.factors;
        let share = Row::from_fn(|s| if s < count { share } else { 0.0 });
        for factor in 0..d {
            self.summary[factor] = *self.noise(weights, factor);
        }
        self.history.input().copy_from_slice(&self.window[d..]);
        self.summary[d..].copy_from_slice(self.history.forward(weights));
        let marks = self.contrast.forward(weights, &self.summary, &self.samples, &share);
        let error = self.decoder.as_mut().map_or(Row::ZERO, |decoder| {
            decoder.input().copy_from_slice(&self.window[..d]);
            squared_error(
                decoder.forward(weights),
                cells,
                &self.samples,
                &share,
                self.reconstruction,
            )
        });
        (marks, error)
    }

    /// Adds the gradient of the last forward pass's loss.
    pub fn backward(&mut self, weights: &[f32], gradient: &mut [f32]) {
        let (shape, d) = (self.shape, self.shape.factors);
        self.contrast.backward(weights, gradient, &mut self.summary, &self.samples);
        self.history.output().copy_from_slice(&self.summary[d..]);
        self.window_delta[d..].copy_from_slice(self.history.backward(weights, gradient));
        match &mut self.decoder {
            Some(decoder) => {
                self.window_delta[..d].copy_from_slice(decoder.backward(weights, gradient))
            }
            None => self.window_delta[..d].fill(Row::ZERO),
        }
        for (factor, net) in self.noise.iter_mut().enumerate().rev() {
            net.output()[0] = self.summary[factor];
            for (input, delta) in net.backward(weights, gradient).iter().enumerate() {
                self.window_delta[input].add(shape.gate(weights, factor, input), delta);
                if shape.gate_is_free(factor, input) {
                    gradient[factor * shape.window() + input] += delta.dot(&self.window[input]);
                }
            }
        }
        for (encoder, delta) in self.encoders.iter_mut().zip(self.window_delta.chunks(d)) {
            encoder.output().copy_from_slice(delta);
            encoder.learn(weights, gradient);
        }
    }

    /// `∂r_factor/∂window` at the encoded samples.
    pub fn noise_slopes(&mut self, weights: &[f32], factor: usize) -> &[Row] {
        self.noise(weights, factor);
        let slopes = self.noise[factor].slopes(weights, 0);
        for (input, slope) in slopes.iter_mut().enumerate() {
            let gate = self.shape.gate(weights, factor, input);
            slope.update(|_, slope| gate * slope);
        }
        slopes
    }

    /// `r_factor` at the encoded samples.
    pub fn noise(&mut self, weights: &[f32], factor: usize) -> &Row {
        let net = &mut self.noise[factor];
        for (input, (gated, z)) in net.input().iter_mut().zip(&self.window).enumerate() {
            let gate = self.shape.gate(weights, factor, input);
            gated.update(|s, _| gate * z[s]);
        }
        &net.forward(weights)[0]
    }
}

/// Copies rows of `cells` into the lanes of `columns`.
pub fn gather(cells: &[f32], rows: impl Iterator<Item = usize>, columns: &mut [Row]) {
    let width = columns.len();
    for (s, row) in (0..TILE).zip(rows) {
        for (column, &cell) in columns.iter_mut().zip(&cells[row * width..][..width]) {
            column[s] = cell;
        }
    }
}

/// Each sample's mean squared error, times `cost`. Replaces `rebuilt` by its gradient.
fn squared_error(
    rebuilt: &mut [Row],
    cells: &[f32],
    samples: &[Sample; TILE],
    share: &Row,
    cost: f32,
) -> Row {
    let (width, mut error) = (rebuilt.len(), Row::ZERO);
    for (k, column) in rebuilt.iter_mut().enumerate() {
        column.update(|s, x| x - cells[samples[s].row(0) * width + k]);
        error.update(|s, sum| sum + cost * column[s] * column[s] / width as f32);
        column.update(|s, miss| 2.0 * cost * miss * share[s] / width as f32);
    }
    error
}
