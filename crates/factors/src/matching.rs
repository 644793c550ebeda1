//! Pairing two sets of factors, which are identified only up to their order.

use nalgebra::DMatrix;
use pathfinding::kuhn_munkres::kuhn_munkres;
use pathfinding::matrix::Matrix;
use serde::{Deserialize, Serialize};

/// The best pairing of learned factors with reference ones: the true factors, or another restart's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matching {
    /// Pearson's correlation of each reference factor (the row) with each learned one.
    pub correlations: Vec<Vec<f64>>,
    /// For each reference factor, its learned one. Some have none if too few were learned.
    pub learned: Vec<Option<usize>>,
    /// The mean absolute correlation of the pairs, in which a missing partner counts as 0.
    pub mcc: f64,
}

impl Matching {
    /// Each matrix has a row per sample and a column per factor.
    pub(crate) fn new(reference: &DMatrix<f64>, learned: &DMatrix<f64>) -> Self {
        let correlations = correlations(reference, learned);
        let size = reference.ncols().max(learned.ncols());
        let square = correlations.abs().resize(size, size, 0.0);
        let partners = &assign(&square)[..reference.ncols()];
        let sum: f64 = partners.iter().enumerate().map(|(i, &j)| square[(i, j)]).sum();
        Self {
            correlations: to_rows(&correlations),
            learned: partners.iter().map(|&j| (j < learned.ncols()).then_some(j)).collect(),
            mcc: sum / reference.ncols() as f64,
        }
    }

    /// The reference factor of a learned one.
    pub fn reference_of(&self, learned: usize) -> Option<usize> {
        self.learned.iter().position(|&partner| partner == Some(learned))
    }
}

/// The column for each row that gives the greatest sum, with no column used twice.
pub(crate) fn assign(gains: &DMatrix<f64>) -> Vec<usize> {
    let whole = |(i, j)| (gains[(i, j)].clamp(-1e6, 1e6) * 1e9) as i64;
    kuhn_munkres(&Matrix::from_fn(gains.nrows(), gains.ncols(), whole)).1
}

/// The correlation of each column of `a` with each of `b`; 0 where one is constant.
pub(crate) fn correlations(a: &DMatrix<f64>, b: &DMatrix<f64>) -> DMatrix<f64> {
    let unit_columns = |matrix: &DMatrix<f64>| {
        let mut matrix = matrix.clone();
        for mut column in matrix.column_iter_mut() {
            column.add_scalar_mut(-column.mean());
            column.try_normalize_mut(0.0);
        }
        matrix
    };
    unit_columns(a).tr_mul(&unit_columns(b))
}

pub(crate) fn to_rows(matrix: &DMatrix<f64>) -> Vec<Vec<f64>> {
    matrix.row_iter().map(|row| row.iter().copied().collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matching_ignores_order_sign_and_scale_and_counts_a_missing_factor() {
        let truth = DMatrix::from_fn(600, 3, |t, i| (t as f64 * (i + 1) as f64).sin());
        let learned = DMatrix::from_fn(600, 2, |t, j| 7.0 - 3.0 * truth[(t, 2 - 2 * j)]);
        let matching = Matching::new(&truth, &learned);
        assert_eq!(matching.learned, [Some(1), None, Some(0)]);
        assert!((matching.mcc - 2.0 / 3.0).abs() < 1e-12);
    }
}
