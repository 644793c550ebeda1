//! Cubic B-splines on [−1, 1]. Every curve of one input is a combination of them, and only four are
//! non-zero at a point, so one cheap pass over the samples serves all of an input's curves.

use causeway_core::SortFew;
use nalgebra::{DMatrix, DVector};

const INTERVALS: usize = 45;
/// The number of B-splines.
pub const SIZE: usize = INTERVALS + 3;

/// Where B-spline `i` peaks.
pub fn knot(i: usize) -> f64 {
    2.0 * (i as f64 - 1.0) / INTERVALS as f64 - 1.0
}

/// The B-splines at one point.
#[derive(Clone, Copy)]
pub struct Point {
    /// The first that is not zero.
    pub first: usize,
    pub weights: [f64; 4],
}

impl Point {
    pub fn new(x: f64) -> Self {
        let position = (x + 1.0) / 2.0 * INTERVALS as f64;
        let first = (position as usize).min(INTERVALS - 1);
        let t = position - first as f64;
        let outer = |t: f64| t * t * t / 6.0;
        let inner = |t: f64| 2.0 / 3.0 - t * t * (1.0 - t / 2.0);
        Self { first, weights: [outer(1.0 - t), inner(t), inner(1.0 - t), outer(t)] }
    }

    /// The value of the curve with these `coefficients`.
    pub fn of(&self, coefficients: &[f64]) -> f64 {
        self.weights.iter().zip(&coefficients[self.first..][..4]).map(|(b, c)| b * c).sum()
    }
}

/// The B-splines at `points`, a row each.
pub fn matrix(points: &[Point]) -> DMatrix<f64> {
    let mut matrix = DMatrix::zeros(points.len(), SIZE);
    for (i, point) in points.iter().enumerate() {
        matrix.fixed_view_mut::<1, 4>(i, point.first).copy_from_slice(&point.weights);
    }
    matrix
}

/// `probes · matrix(points)`, skipping the zeros.
pub fn products(probes: &DMatrix<f64>, points: &[Point]) -> DMatrix<f64> {
    let m = probes.nrows();
    let mut products = DMatrix::zeros(m, SIZE);
    for (probe, point) in probes.as_slice().chunks_exact(m).zip(points) {
        let sums = products.as_mut_slice()[point.first * m..].chunks_exact_mut(m);
        for (sums, weight) in sums.zip(point.weights) {
            sums.iter_mut().zip(probe).for_each(|(sum, p)| *sum += weight * p);
        }
    }
    products
}

/// Nyström features Φ, as columns of coefficients: `Φ Φᵀ` is the RBF kernel on the knots, less
/// the directions whose variance is under `tolerance` of the greatest.
pub fn rbf_features(length_scale: f64, tolerance: f64) -> DMatrix<f64> {
    let kernel = |i, j| (-0.5 * ((knot(i) - knot(j)) / length_scale).powi(2)).exp();
    let eigen = DMatrix::from_fn(SIZE, SIZE, kernel).symmetric_eigen();
    let variances = &eigen.eigenvalues;
    let mut kept: Vec<usize> =
        (0..SIZE).filter(|&i| variances[i] > tolerance * variances.max()).collect();
    kept.sort_few_by(|&i, &j| variances[j].total_cmp(&variances[i]));
    let features: Vec<DVector<f64>> =
        kept.into_iter().map(|i| eigen.eigenvectors.column(i) * variances[i].sqrt()).collect();
    DMatrix::from_columns(&features)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_features_reproduce_the_rbf_kernel() {
        let features = rbf_features(0.5, 1e-8);
        for (x, y) in [(-1.0, -0.7), (0.13, 0.13), (0.2, 1.0)] {
            let product = |column: &[f64]| Point::new(x).of(column) * Point::new(y).of(column);
            let kernel: f64 = features.as_slice().chunks(SIZE).map(product).sum();
            assert!((kernel - f64::exp(-2.0 * (x - y) * (x - y))).abs() < 0.005);
        }
    }
}
