//! The products of columns, on which a search spends most of its time.

use nalgebra::{DMatrix, DMatrixView};
use wide::f64x2;

/// So many rows of a block's columns stay in the nearest cache.
const ROWS: usize = 512;

/// `AᵀB`, of two matrices that are stored by columns of so many `rows`.
pub fn products(a: &[f64], b: &[f64], rows: usize) -> DMatrix<f64> {
    // nalgebra has no SIMD kernel for WebAssembly.
    if cfg!(target_arch = "wasm32") { by_blocks(a, b, rows) } else { by_nalgebra(a, b, rows) }
}

fn by_nalgebra(a: &[f64], b: &[f64], rows: usize) -> DMatrix<f64> {
    let [m, n] = [a, b].map(|it| it.len() / rows.max(1));
    let b = DMatrixView::from_slice(b, rows, n);
    // Its own takes a dot product for each entry, which is far slower for many.
    // Its product of small matrices writes out of bounds if one of them has strides.
    if m.min(n).min(rows) <= 5 {
        return DMatrixView::from_slice(a, rows, m).tr_mul(&b);
    }
    DMatrixView::from_slice_with_strides(a, m, rows, rows, 1) * b
}

/// Four columns of A against two of B at a time. Of `AᵀA`, only the lower half is summed.
fn by_blocks(a: &[f64], b: &[f64], rows: usize) -> DMatrix<f64> {
    let [m, n] = [a, b].map(|it| it.len() / rows.max(1));
    if m < n {
        return by_blocks(b, a, rows).transpose();
    }
    let (mut sums, is_square) = (DMatrix::zeros(m, n), std::ptr::eq(a, b));
    for start in (0..rows).step_by(ROWS) {
        let part = |k: usize| k * rows + start..k * rows + rows.min(start + ROWS);
        for j in (0..n).step_by(2) {
            for i in (if is_square { j } else { 0 }..m).step_by(4) {
                let left = [0, 1, 2, 3].map(|k| &a[part((i + k).min(m - 1))]);
                let found = match j + 1 < n {
                    true => block(left, [&b[part(j)], &b[part(j + 1)]]),
                    false => block(left, [&b[part(j)]]),
                };
                for (l, found) in found.iter().enumerate().take(n - j) {
                    (0..4.min(m - i)).for_each(|k| sums[(i + k, j + l)] += found[k]);
                }
            }
        }
    }
    if is_square {
        sums.fill_upper_triangle_with_lower_triangle();
    }
    sums
}

/// The loops are spelled out, because a build for size unrolls none.
#[inline(never)]
fn block<const N: usize>(left: [&[f64]; 4], right: [&[f64]; N]) -> [[f64; 4]; 2] {
    let (rows, pairs) = (left[0].len(), left[0].len() / 2);
    let [a0, a1, a2, a3] = left;
    let [a0, a1, a2, a3, b0, b1] = [
        &a0.as_chunks().0[..pairs],
        &a1.as_chunks().0[..pairs],
        &a2.as_chunks().0[..pairs],
        &a3.as_chunks().0[..pairs],
        &right[0].as_chunks().0[..pairs],
        &right[N - 1].as_chunks().0[..pairs],
    ];
    let [mut first, mut second] = [[f64x2::ZERO; 4]; 2];
    for p in 0..pairs {
        let a = [
            f64x2::from_array(a0[p]),
            f64x2::from_array(a1[p]),
            f64x2::from_array(a2[p]),
            f64x2::from_array(a3[p]),
        ];
        first = added(first, a, f64x2::from_array(b0[p]));
        if N == 2 {
            second = added(second, a, f64x2::from_array(b1[p]));
        }
    }
    let odd = |k: usize, l: usize| match rows % 2 {
        1 => left[k][rows - 1] * right[l.min(N - 1)][rows - 1],
        _ => 0.0,
    };
    let sums = [first, second];
    [0, 1].map(|l| [0, 1, 2, 3].map(|k| sums[l][k].reduce_add() + odd(k, l)))
}

#[inline(always)]
fn added(sums: [f64x2; 4], a: [f64x2; 4], b: f64x2) -> [f64x2; 4] {
    [sums[0] + a[0] * b, sums[1] + a[1] * b, sums[2] + a[2] * b, sums[3] + a[3] * b]
}

#[test]
fn both_ways_give_the_plain_products_of_any_shape() {
    for (rows, m, n) in [(3, 9, 8), (5, 6, 6), (1, 1, 1), (40, 2, 9), (40, 9, 0), (1101, 11, 7)] {
        let [a, b] =
            [m, n].map(|it| DMatrix::from_fn(rows, it, |i, j| ((i * it + j) as f64).sin()));
        for way in [by_nalgebra, by_blocks] {
            for b in [&a, &b] {
                assert!((way(a.as_slice(), b.as_slice(), rows) - a.transpose() * b).norm() < 1e-10);
            }
        }
    }
}
