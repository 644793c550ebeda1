//! Choosing, among linear recombinations of the factors, the one with the sparsest graph.
//!
//! Replacing `z` by `A z`, and undoing that at every layer that reads `z`, changes no loss. Only
//! the penalties tell the factors from such mixtures, and gradient steps crawl along so flat a
//! valley. So `A` is sought directly, from the second moments of each noise network's slopes.

use nalgebra::DMatrix;

use crate::Problem;
use crate::inspect::{at_most, rows_of};
use crate::matching::assign;
use crate::model::{Dense, Model};

const WINDOWS: usize = 2048;

/// The factors' covariance, and the slopes' second moments for each network and lag, under `A`.
struct Search {
    mixing: DMatrix<f64>,
    covariance: DMatrix<f64>,
    moments: Vec<DMatrix<f64>>,
}

/// Recombines the factors. The model computes the same noise and history as before.
pub(crate) fn sparsify(problem: &Problem, weights: &mut [f32]) {
    let (model, samples) = (problem.model(), at_most(WINDOWS, &problem.training));
    let (d, inspector) = (model.shape.factors, problem.inspect(weights));
    let mut factors = inspector.factors(&rows_of(samples));
    factors.column_iter_mut().for_each(|mut column| column.add_scalar_mut(-column.mean()));
    let covariance = factors.tr_mul(&factors) / samples.len() as f64;
    let mut moments = inspector.slope_moments(samples);
    for network in moments.chunks_mut(model.shape.lags + 1) {
        let size = network[0].dot(&covariance) + 1e-12;
        network.iter_mut().for_each(|moment| *moment /= size);
    }
    let mut search = Search { mixing: DMatrix::identity(d, d), covariance, moments };
    for floor in [0.3, 0.1, 0.02] {
        for _ in 0..10 {
            let pairs = (0..d).flat_map(|a| (0..d).map(move |b| (a, b))).filter(|(a, b)| a != b);
            if pairs.map(|(a, b)| search.shear(a, b, floor)).sum::<f64>() < 1e-2 {
                break;
            }
        }
    }
    // Each network's ungated input should be the factor that it depends on most.
    let present = |i: usize, j: usize| search.strength(i * (model.shape.lags + 1), j);
    let own = assign(&DMatrix::from_fn(d, d, |i, j| (present(i, j) + 1e-12).ln()));
    let unit =
        |i: usize, j| search.mixing[(own[i], j)] / search.covariance[(own[i], own[i])].sqrt();
    let mixing = DMatrix::from_fn(d, d, unit);
    if let Some(inverse) = mixing.clone().try_inverse().filter(|m| m.iter().all(|x| x.is_finite()))
    {
        recombine(model, weights, &mixing.cast(), &inverse.cast());
    }
}

impl Search {
    /// The mean squared slope in factor `j`, per standard deviation of it.
    fn strength(&self, moment: usize, j: usize) -> f64 {
        self.moments[moment][(j, j)] * self.covariance[(j, j)]
    }

    /// Adds to factor `a` the multiple of `b` that most lowers `Σ log(strength + floor²)`, a smooth
    /// count of the edges. Gives the fall.
    fn shear(&mut self, a: usize, b: usize, floor: f64) -> f64 {
        let (c, floor) = (&self.covariance, floor * floor);
        let count = |t: f64| {
            let variance = c[(a, a)] + t * (2.0 * c[(a, b)] + t * c[(b, b)]);
            let both = |m: &DMatrix<f64>| {
                let slope = m[(b, b)] + t * (t * m[(a, a)] - 2.0 * m[(a, b)]);
                (m[(a, a)] * variance / floor + 1.0) * (slope * c[(b, b)] / floor + 1.0)
            };
            self.moments
                .chunks(8)
                .map(|some| libm::log(some.iter().map(both).product()))
                .sum::<f64>()
        };
        let unit = (c[(a, a)] / c[(b, b)]).sqrt();
        let sizes = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1.0];
        let tries =
            sizes.iter().flat_map(|size| [size * unit, -size * unit]).map(|t| (t, count(t)));
        let now = count(0.0);
        let (t, least) =
            tries.fold((0.0, now), |best, next| if next.1 < best.1 { next } else { best });
        if t != 0.0 {
            add_row(&mut self.mixing, a, t, b);
            add_row_and_column(&mut self.covariance, a, t, b);
            self.moments.iter_mut().for_each(|moment| add_row_and_column(moment, b, -t, a));
        }
        now - least
    }
}

fn add_row(matrix: &mut DMatrix<f64>, to: usize, multiple: f64, from: usize) {
    matrix.column_iter_mut().for_each(|mut column| column[to] += multiple * column[from]);
}

fn add_row_and_column(matrix: &mut DMatrix<f64>, to: usize, multiple: f64, from: usize) {
    add_row(matrix, to, multiple, from);
    matrix.row_iter_mut().for_each(|mut row| row[to] += multiple * row[from]);
}

fn recombine(model: &Model, weights: &mut [f32], mixing: &DMatrix<f32>, inverse: &DMatrix<f32>) {
    let (shape, d) = (model.shape, model.shape.factors);
    let last = model.encoder[model.encoder.len() - 1];
    let mixed = mixing * last.matrix(weights);
    last.matrix_mut(weights).copy_from(&mixed);
    let undone = |layer: &Dense, gate: &dyn Fn(usize) -> f32, weights: &[f32]| {
        let mut matrix = layer.matrix(weights).into_owned();
        (0..layer.inputs).for_each(|input| matrix.column_mut(input).scale_mut(gate(input)));
        for first in (0..layer.inputs).step_by(d) {
            let block = matrix.columns(first, d) * inverse;
            matrix.columns_mut(first, d).copy_from(&block);
        }
        matrix
    };
    for layers in [&model.history].into_iter().chain(&model.decoder) {
        let matrix = undone(&layers[0], &|_| 1.0, weights);
        layers[0].matrix_mut(weights).copy_from(&matrix);
    }
    for (factor, layers) in model.noise.iter().enumerate() {
        let matrix = undone(&layers[0], &|input| shape.gate(weights, factor, input), weights);
        write_gated(model, weights, factor, matrix);
    }
}

/// Stores the first layer of a noise network, given as if it had no gates. Each gate takes the
/// size of its input's weights, so that a weak cause is nearly shut out.
pub(crate) fn write_gated(
    model: &Model,
    weights: &mut [f32],
    factor: usize,
    mut layer: DMatrix<f32>,
) {
    let shape = model.shape;
    for input in (0..shape.window()).filter(|&input| shape.gate_is_free(factor, input)) {
        let gate = (0.3 * layer.column(input).norm()).max(1e-3);
        layer.column_mut(input).unscale_mut(gate);
        weights[factor * shape.window() + input] = gate;
    }
    model.noise[factor][0].matrix_mut(weights).copy_from(&layer);
}
