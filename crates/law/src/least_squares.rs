//! Linear least squares, on the products of columns of any size.

use nalgebra::{DMatrix, DVector};

use crate::products;

/// Added to the square of each column of unit length. A column that others span then explains nothing.
pub const RIDGE: f64 = 1e-11;

/// The normal equations of some columns, factorised.
pub struct LeastSquares<'a> {
    columns: &'a DMatrix<f64>,
    /// The reciprocal of each column's length, or 0.
    scales: DVector<f64>,
    /// L, where `L Lᵀ` has the products of the scaled columns.
    factor: DMatrix<f64>,
}

impl<'a> LeastSquares<'a> {
    /// For `columns`, where each one's square grows by a share `damping`.
    pub fn damped(columns: &'a DMatrix<f64>, damping: f64) -> Self {
        let mut factor = products(columns.as_slice(), columns.as_slice(), columns.nrows());
        let scales = factor.diagonal().map(|it| if it > 1e-200 { it.sqrt().recip() } else { 0.0 });
        factor.component_mul_assign(&(&scales * scales.transpose()));
        factor.fill_diagonal(1.0 + damping);
        eliminate(factor.as_mut_slice(), &mut vec![0.0; scales.len()]);
        Self { columns, scales, factor }
    }

    /// For `columns` as they are.
    pub fn new(columns: &'a DMatrix<f64>) -> Self {
        Self::damped(columns, 0.0)
    }

    /// The weights of the columns that come closest to `target`.
    pub fn weights(&self, target: &DVector<f64>) -> DVector<f64> {
        let mut weights = self.columns.tr_mul(target).component_mul(&self.scales);
        self.factor.solve_lower_triangular_unchecked_mut(&mut weights);
        self.factor.tr_solve_lower_triangular_unchecked_mut(&mut weights);
        weights.component_mul(&self.scales)
    }

    /// `(XᵀX)⁻¹`
    pub fn inverse(&self) -> DMatrix<f64> {
        let mut root = DMatrix::from_diagonal(&self.scales);
        self.factor.solve_lower_triangular_unchecked_mut(&mut root);
        root.tr_mul(&root)
    }
}

/// Turns the lower triangle of a square `matrix`, stored by columns, into its Cholesky factor L, and
/// `vector` into `L⁻¹ vector`. A pivot that rounding has made negative counts as 0.
pub fn eliminate(matrix: &mut [f64], vector: &mut [f64]) {
    let size = vector.len();
    for i in 0..size {
        let (earlier, rest) = matrix.split_at_mut(i * size);
        let column = &mut rest[i..size];
        for (j, earlier) in earlier.chunks_exact(size).enumerate() {
            let weight = earlier[i];
            column.iter_mut().zip(&earlier[i..]).for_each(|(cell, other)| *cell -= weight * other);
            vector[i] -= weight * vector[j];
        }
        let pivot = (column[0].max(0.0) + RIDGE).sqrt();
        column.iter_mut().for_each(|cell| *cell /= pivot);
        (column[0], vector[i]) = (pivot, vector[i] / pivot);
    }
}

#[test]
fn it_agrees_with_the_singular_values_on_columns_of_any_size_and_shares_a_copy() {
    let wave =
        |row: usize, k: usize| ((row * row * (k + 1)) as f64).sin() * 1e3_f64.powi(k as i32 % 2);
    let columns = DMatrix::from_fn(60, 8, wave);
    let target = DVector::from_fn(60, |row, _| wave(row, 10));
    let slow = columns.clone().svd(true, true).solve(&target, 0.0).unwrap();
    let solver = LeastSquares::new(&columns);
    assert!((solver.weights(&target) - &slow).norm() < 1e-9);
    assert!((solver.inverse() * columns.tr_mul(&target) - &slow).norm() < 1e-9);

    let mut doubled = columns.clone();
    doubled.extend([columns.column(0).into_owned()]);
    let weights = LeastSquares::new(&doubled).weights(&target);
    assert!((weights[0] + weights[8] - slow[0]).abs() < 1e-6);
}
