//! The invertible encoder: whitening, then square layers with a bend between each and the next.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use nalgebra::{DMatrix, DMatrixView, DMatrixViewMut};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Places;
use super::bend::{bend, tilt};
use crate::Problem;
use crate::cpu::{Row, TILE, dense};
use crate::inspect::at_most;
use crate::model::Dense;

pub struct Flow {
    /// A fixed layer from the columns to their leading principal components, at unit variance.
    pub whitening: DMatrix<f32>,
    pub layers: Vec<Dense>,
    /// Where the tilts that follow each layer but the last start.
    pub tilts: Vec<usize>,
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
            whitening: whitening(problem),
            layers: (0..depth).map(|_| places.dense(d, d)).collect(),
            tilts: (1..depth).map(|_| places.take(d)).collect(),
        }
    }

    /// Random rotations and no tilt: the flow starts linear.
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

/// A row per component, and a last column of zero biases.
fn whitening(problem: &Problem) -> DMatrix<f32> {
    let (shape, samples) = (problem.model().shape, at_most(8192, &problem.training));
    let cell =
        |r: usize, c: usize| f64::from(problem.cells()[samples[r].row(0) * shape.columns + c]);
    let data = DMatrix::from_fn(samples.len(), shape.columns, cell);
    let eigen = (data.tr_mul(&data) / samples.len() as f64).symmetric_eigen();
    let mut order: Vec<usize> = (0..shape.columns).collect();
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    let weight = |k: usize, c: usize| {
        let axis = eigen.eigenvectors.column(order[k]);
        (axis[c] * axis[axis.iamax()].signum() / eigen.eigenvalues[order[k]].max(1e-4).sqrt())
            as f32
    };
    DMatrix::from_fn(shape.factors, shape.columns, weight).insert_column(shape.columns, 0.0)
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
            let Some(&tilts) = flow.tilts.get(k) else { break };
            for ((next, a), &weight) in
                self.inputs[k + 1].iter_mut().zip(&self.outputs[k]).zip(&weights[tilts..])
            {
                let (tilt, _) = tilt(weight);
                next.update(|s, _| bend(a[s], tilt, rounding).value);
            }
        }
        &self.outputs[flow.tilts.len()]
    }

    /// Adds the gradient that comes through the factors, and that of `−share · Σ log slope` over
    /// the bends. Gives the product of those slopes.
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
        self.outputs[flow.tilts.len()].copy_from_slice(deltas);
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
            for ((a, delta), at) in
                self.outputs[before].iter_mut().zip(&self.inputs[k]).zip(flow.tilts[before]..)
            {
                let ((tilt, by_weight), mut to_tilt) = (tilt(weights[at]), Row::ZERO);
                for s in 0..TILE {
                    let bend = bend(a[s], tilt, rounding);
                    let to_slope = -share / bend.slope;
                    a[s] = delta[s] * bend.slope + to_slope * bend.curvature;
                    to_tilt[s] = delta[s] * bend.by_tilt[0] + to_slope * bend.by_tilt[1];
                    volume[s] *= bend.slope;
                }
                gradient[at] += by_weight * to_tilt.dot(&Row::ONE);
            }
        }
        volume
    }
}
