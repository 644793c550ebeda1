//! The covariance of a law's first few weights, as independent errors.
//!
//! The weights err by `Pᵀe`, where e are the errors and `P = J·(JᵀJ)⁻¹` has each row's pull on
//! each weight.

use nalgebra::{DMatrix, DVector};

use super::law::recall;
use super::least_squares::{finite, inverse};

/// Newey and West's, which stays right where the `errors` come in bursts or are not quite white.
/// A row that alone decides a weight has a small error, so each is first divided by `1 − leverage`.
pub fn robust(errors: &DVector<f64>, jacobian: &DMatrix<f64>, count: usize) -> Vec<Vec<f64>> {
    let Some(pulls) = pulls(jacobian) else { return vec![] };
    let (rows, leverages) = (errors.len(), pulls.component_mul(jacobian).column_sum());
    let errors = errors.zip_map(&leverages, |error, leverage| error / (1.0 - leverage).max(0.1));
    // Summing over a moving window gives Bartlett's weights to the lags.
    let window = (rows as f64).cbrt().ceil() as usize;
    let sum = |end: usize, k: usize| {
        let near = (end + 1).saturating_sub(window)..rows.min(end + 1);
        near.map(|row| pulls[(row, k)] * errors[row]).sum::<f64>() / (window as f64).sqrt()
    };
    independent(DMatrix::from_fn(rows + window - 1, count, sum))
}

/// Where the errors are an autoregression with this `memory` and this `noise`.
pub fn under(memory: &[f64], noise: f64, jacobian: &DMatrix<f64>, count: usize) -> Vec<Vec<f64>> {
    let Some(pulls) = pulls(jacobian) else { return vec![] };
    // A row's noise pulls through its own error and all the later ones.
    let backward = |k: usize| {
        let mut sums = vec![0.0];
        pulls
            .column(k)
            .iter()
            .rev()
            .for_each(|pull| sums.push(noise * pull + recall(memory, &sums)));
        sums
    };
    independent(DMatrix::from_iterator(pulls.nrows() + 1, count, (0..count).flat_map(backward)))
}

/// Yule and Walker's autoregression of `errors`, which is always stable, and its noise as a share
/// of their deviation.
pub fn autoregression(errors: &DVector<f64>, order: usize) -> (Vec<f64>, f64) {
    let product =
        |lag: usize| errors.iter().zip(errors.iter().skip(lag)).map(|(a, b)| a * b).sum::<f64>();
    let rho: Vec<f64> = (0..=order).map(|lag| finite(product(lag) / product(0))).collect();
    let later = DVector::from_column_slice(&rho[1..]);
    let factor = DMatrix::from_fn(order, order, |i, j| rho[i.abs_diff(j)]).cholesky();
    let memory = factor.map_or_else(|| DVector::zeros(order), |it| it.solve(&later));
    let share = (1.0 - memory.dot(&later)).max(0.0).sqrt();
    (memory.data.into(), share)
}

fn pulls(jacobian: &DMatrix<f64>) -> Option<DMatrix<f64>> {
    Some(jacobian * inverse(jacobian, 0.0)?)
}

/// The fewest errors that have the covariance of these, a row each.
fn independent(errors: DMatrix<f64>) -> Vec<Vec<f64>> {
    errors.qr().r().row_iter().map(|row| row.iter().copied().map(finite).collect()).collect()
}
