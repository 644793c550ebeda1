//! The invertible encoder: whitening, then square layers with a rising spline between each and the next.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use nalgebra::{DMatrix, DMatrixView, DMatrixViewMut};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Places;
use super::spline::{ramps, sum};
use crate::Problem;
use crate::cpu::{Row, TILE, dense};
use crate::model::Dense;

/// The slopes of each spline. Three can straighten a sensor that saturates at both ends.
pub const RAMPS: usize = 3;

pub struct Flow {
    /// A fixed layer from the columns to their leading principal components, at unit variance.
    pub whitening: DMatrix<f32>,
    pub layers: Vec<Dense>,
    /// Where the weights of the splines that follow each layer but the last start.
    pub splines: Vec<usize>,
}

/// Room for one tile at one lag.
pub struct FlowPass {
    columns: Vec<Row>,
    /// The input and the output of each layer.
    inputs: Vec<Vec<Row>>,
    outputs: Vec<Vec<Row>>,
}

impl Flow {
    pub fn new(problem: &Problem, places: &mut Places) -> Self {
        let (d, depth) = (problem.model().shape.factors, problem.model().encoder.len());
        Self {
            whitening: problem.whitening(d),
            layers: (0..depth).map(|_| places.dense(d, d)).collect(),
            splines: (1..depth).map(|_| places.take(RAMPS * d)).collect(),
        }
    }

    /// Random rotations and straight splines: the flow starts linear.
    pub fn initialise(&self, weights: &mut [f32], rng: &mut ChaCha8Rng) {
        for layer in &self.layers {
            let d = layer.inputs;
            let rotation = DMatrix::from_fn(d, d, |_, _| rng.random_range(-1.0..1.0)).qr().q();
            weights[layer.start..][..d * d].copy_from_slice(rotation.as_slice());
        }
    }

    /// `−Σ log |det W|`, with its gradient `−W⁻ᵀ` added.
    pub fn volume(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let of_layer = |layer: &Dense| {
            let d = layer.inputs;
            let factored = DMatrixView::from_slice(&weights[layer.start..], d, d).lu();
            if let Some(inverse) = factored.try_inverse() {
                let mut gradient = DMatrixViewMut::from_slice(&mut gradient[layer.start..], d, d);
                gradient -= inverse.transpose();
            }
            -libm::logf(factored.determinant().abs())
        };
        self.layers.iter().map(of_layer).sum()
    }
}

/// A spline's slopes, `w + √(1 + w²)`, which are positive whatever its weights.
#[inline(always)]
pub fn slopes(weights: &[f32]) -> [f32; RAMPS] {
    std::array::from_fn(|m| weights[m] + (1.0 + weights[m] * weights[m]).sqrt())
}

impl FlowPass {
    pub fn new(flow: &Flow) -> Self {
        let rows = vec![vec![Row::ZERO; flow.whitening.nrows()]; flow.layers.len()];
        Self {
            columns: vec![Row::ZERO; flow.whitening.ncols() - 1],
            inputs: rows.clone(),
            outputs: rows,
        }
    }

    pub fn input(&mut self) -> &mut [Row] {
        &mut self.columns
    }

    #[simd]
    pub fn forward<S: Simd>(
        &mut self,
        simd: S,
        flow: &Flow,
        weights: &[f32],
        rounding: f32,
    ) -> &[Row] {
        dense::forward(simd, flow.whitening.as_slice(), &self.columns, &mut self.inputs[0], 1.0);
        for (k, layer) in flow.layers.iter().enumerate() {
            dense::forward(
                simd,
                &weights[layer.range()],
                &self.inputs[k],
                &mut self.outputs[k],
                1.0,
            );
            let Some(&start) = flow.splines.get(k) else { break };
            let units = self.inputs[k + 1].iter_mut().zip(&self.outputs[k]);
            for ((next, a), weights) in units.zip(weights[start..].chunks(RAMPS)) {
                let slopes = slopes(weights);
                for s in 0..TILE {
                    next[s] = sum(&slopes, &ramps(a[s], rounding)).value;
                }
            }
        }
        self.factors()
    }

    /// What the forward pass gave, until the backward one.
    pub fn factors(&self) -> &[Row] {
        &self.outputs[self.outputs.len() - 1]
    }

    /// Adds the gradient that comes through the factors, and that of `−share · Σ log slope` over
    /// the splines. Gives the product of those slopes.
    #[simd]
    #[expect(clippy::too_many_arguments)]
    pub fn backward<S: Simd>(
        &mut self,
        simd: S,
        flow: &Flow,
        weights: &[f32],
        gradient: &mut [f32],
        deltas: &[Row],
        rounding: f32,
        share: f32,
    ) -> Row {
        let mut volume = Row::ONE;
        self.outputs[flow.splines.len()].copy_from_slice(deltas);
        for (k, layer) in flow.layers.iter().enumerate().rev() {
            dense::accumulate(
                simd,
                &mut gradient[layer.range()],
                &self.inputs[k],
                &self.outputs[k],
            );
            let Some(before) = k.checked_sub(1) else { break };
            dense::backward(
                simd,
                &weights[layer.range()],
                &mut self.inputs[k],
                &self.outputs[k],
                1.0,
            );
            let units = self.outputs[before].iter_mut().zip(&self.inputs[k]);
            for ((a, delta), at) in units.zip((flow.splines[before]..).step_by(RAMPS)) {
                let (slopes, mut to_slopes) = (slopes(&weights[at..]), [Row::ZERO; RAMPS]);
                for s in 0..TILE {
                    let ramps = ramps(a[s], rounding);
                    let spline = sum(&slopes, &ramps);
                    let to_slope = -share / spline.slope;
                    a[s] = delta[s] * spline.slope + to_slope * spline.curvature;
                    for (total, ramp) in to_slopes.iter_mut().zip(ramps) {
                        total[s] = delta[s] * ramp.value + to_slope * ramp.slope;
                    }
                    volume[s] *= spline.slope;
                }
                for ((at, slope), total) in (at..).zip(slopes).zip(&to_slopes) {
                    gradient[at] += total.dot(&Row::ONE) * slope / (slope - weights[at]);
                }
            }
        }
        volume
    }
}
