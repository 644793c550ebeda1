//! The columns' leading principal components, at unit variance.

use nalgebra::DMatrix;

use super::Problem;
use crate::inspect::at_most;

impl Problem {
    /// A layer from the columns to so many `components`: a row for each, and a last column of zero biases.
    pub(crate) fn whitening(&self, components: usize) -> DMatrix<f32> {
        let (columns, samples) = (self.model.shape.columns, at_most(8192, &self.training));
        let cell = |r: usize, c: usize| f64::from(self.cells[samples[r].row(0) * columns + c]);
        let data = DMatrix::from_fn(samples.len(), columns, cell);
        let eigen = (data.tr_mul(&data) / samples.len() as f64).symmetric_eigen();
        let mut order: Vec<usize> = (0..columns).collect();
        order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
        let weight = |k: usize, c: usize| {
            let axis = eigen.eigenvectors.column(order[k]);
            let deviation = eigen.eigenvalues[order[k]].max(1e-4).sqrt();
            (axis[c] * axis[axis.iamax()].signum() / deviation) as f32
        };
        DMatrix::from_fn(components, columns, weight).insert_column(columns, 0.0)
    }
}
