//! Operations on matrices that nalgebra lacks.

use causeway_law::products;
use nalgebra::DMatrix;

/// Column `j`, as a slice.
#[inline]
pub fn column(matrix: &DMatrix<f64>, j: usize) -> &[f64] {
    &matrix.as_slice()[j * matrix.nrows()..][..matrix.nrows()]
}

/// `a · b`. nalgebra's blocked kernel wants more than five rows, and below that it takes a path
/// several times slower than padding to six. In WebAssembly it has no SIMD, as [`products`] has.
pub fn product(a: &DMatrix<f64>, b: &DMatrix<f64>) -> DMatrix<f64> {
    if cfg!(target_arch = "wasm32") {
        return products(a.transpose().as_slice(), b.as_slice(), b.nrows());
    }
    match a.nrows() {
        rows @ ..6 => (a.clone().resize_vertically(6, 0.0) * b).rows(0, rows).into(),
        _ => a * b,
    }
}

/// The matrix of `rows` rows that `map` fills from zero, a column from each column of `matrix`.
pub fn map_columns(
    matrix: &DMatrix<f64>,
    rows: usize,
    mut map: impl FnMut(&[f64], &mut [f64]),
) -> DMatrix<f64> {
    let mut mapped = DMatrix::zeros(rows, matrix.ncols());
    let columns = matrix.as_slice().chunks(matrix.nrows());
    columns.zip(mapped.as_mut_slice().chunks_mut(rows)).for_each(|(from, to)| map(from, to));
    mapped
}

/// The inverse of the lower triangle of `factor`, skipping the zeros that a general solve would visit.
pub fn invert_lower(factor: &DMatrix<f64>) -> DMatrix<f64> {
    let m = factor.nrows();
    let mut inverse = DMatrix::identity(m, m);
    for (j, x) in inverse.as_mut_slice().chunks_mut(m.max(1)).enumerate() {
        for k in j..m {
            let column = &factor.as_slice()[k * m..][..m];
            let solved = x[k] / column[k];
            x[k] = solved;
            x[k + 1..].iter_mut().zip(&column[k + 1..]).for_each(|(x, l)| *x -= solved * l);
        }
    }
    inverse
}
