//! Linear least squares, on the products of columns of any size.

use nalgebra::{DMatrix, DVector};

/// Added to the square of each column of unit length, so that copies share a weight.
const RIDGE: f64 = 1e-12;

/// `value`, or 0 if it is missing or has overflowed.
pub fn finite(value: f64) -> f64 {
    if value.is_finite() { value } else { 0.0 }
}

/// `(XᵀX + damping·diag XᵀX)⁻¹`
pub fn inverse(columns: &DMatrix<f64>, damping: f64) -> Option<DMatrix<f64>> {
    let gram = columns.transpose() * columns;
    let scales =
        gram.diagonal().map(|square| if square > 0.0 { square.sqrt().recip() } else { 0.0 });
    let scales = &scales * scales.transpose();
    let mut scaled = gram.component_mul(&scales);
    scaled.fill_diagonal(1.0 + RIDGE + damping);
    Some(scaled.cholesky()?.inverse().component_mul(&scales))
}

/// The weights of `columns` that come closest to `target`.
pub fn least_squares(
    columns: &DMatrix<f64>,
    target: &DVector<f64>,
    damping: f64,
) -> Option<DVector<f64>> {
    let inverse = inverse(columns, damping)?;
    let mut weights = &inverse * columns.tr_mul(target);
    // One refinement wins back the digits that the explicit inverse loses on smooth columns.
    if damping == 0.0 {
        weights += &inverse * columns.tr_mul(&(target - columns * &weights));
    }
    weights.iter().all(|it| it.is_finite()).then_some(weights)
}
