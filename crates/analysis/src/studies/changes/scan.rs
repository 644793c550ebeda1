//! The row at which some of a regression's weights step.
//!
//! Let Q be an orthonormal basis of the columns, e the errors and Z the columns that step. New
//! weights for Z from row τ on shorten the squares by `sᵀ·M⁻¹·s`, where all sums are over `t ≥ τ`:
//!
//! ```text
//! s = Σ zₜ·eₜ        M = Σ zₜ·zₜᵀ − B·Bᵀ        B = Σ zₜ·qₜᵀ
//! ```
//!
//! So one pass from the last row back gives the likelihood ratio of every τ.

use std::f64::consts::LN_2;
use std::ops::Range;

use nalgebra::{DMatrix, DVector};
use statrs::function::gamma::ln_gamma;

/// The share of a stepping column's squares that must lie outside the others' span to count.
const RIDGE: f64 = 1e-7;

/// A regression, ready to be scanned.
pub struct Scanner {
    /// Qᵀ
    basis: DMatrix<f64>,
    errors: DVector<f64>,
}

/// Twice the log-likelihood ratio of a step, for each row from `first` on.
pub struct Profile {
    first: usize,
    ratios: Vec<f64>,
}

impl Scanner {
    pub fn new(columns: &DMatrix<f64>, target: &DVector<f64>) -> Self {
        let basis = columns.clone().qr().q();
        Self { errors: target - &basis * basis.tr_mul(target), basis: basis.transpose() }
    }

    /// For a step of the weights of the columns `stepping`, in each of `rows`.
    pub fn profile(&self, stepping: &DMatrix<f64>, rows: Range<usize>) -> Profile {
        let (count, width, total) =
            (self.errors.len(), stepping.ncols(), self.errors.norm_squared());
        let mut stepping = stepping.transpose();
        stepping.row_iter_mut().for_each(|mut it| _ = it.try_normalize_mut(0.0));
        let (mut s, mut squares) = (DVector::zeros(width), DMatrix::identity(width, width) * RIDGE);
        let mut b = DMatrix::zeros(width, self.basis.nrows());
        let mut ratios = vec![0.0; rows.len()];
        for row in (rows.start..count).rev() {
            let z = stepping.column(row);
            s.axpy(self.errors[row], &z, 1.0);
            squares.ger(1.0, &z, &z, 1.0);
            b.ger(1.0, &z, &self.basis.column(row), 1.0);
            if rows.contains(&row) {
                let root = (&squares - &b * b.transpose()).cholesky();
                let saved = root.map_or(0.0, |root| s.dot(&root.solve(&s))) / total;
                ratios[row - rows.start] =
                    -(count as f64) * (-saved.clamp(0.0, 1.0 - 1e-12)).ln_1p();
            }
        }
        Profile { first: rows.start, ratios }
    }
}

impl Profile {
    /// The best row, and its ratio.
    pub fn peak(&self) -> Option<(usize, f64)> {
        (self.first..).zip(self.ratios.iter().copied()).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The first and the last row whose ratio is at least `least`.
    pub fn reaching(&self, least: f64) -> Option<[usize; 2]> {
        let mut rows = (self.first..self.first + self.ratios.len())
            .filter(|row| self.ratios[row - self.first] >= least);
        let first = rows.next()?;
        Some([first, rows.next_back().unwrap_or(first)])
    }
}

/// `columns`, and those of `stepping` again, with zeros before `row`.
pub fn with_step(columns: &DMatrix<f64>, stepping: &DMatrix<f64>, row: usize) -> DMatrix<f64> {
    let mut all = columns.clone();
    all.extend(stepping.column_iter());
    all.view_mut((0, columns.ncols()), (row, stepping.ncols())).fill(0.0);
    all
}

/// `−log₂` of the chance that, with no step, the peak over `rows` of `count` reaches `ratio` for
/// `width` columns. It is DeLong's tail of the greatest squared Bessel bridge:
///
/// ```text
/// p = (c/2)^(k/2) · e^(−c/2) / Γ(k/2) · ((1 − k/c)·ln λ + 4/c)
/// ```
///
/// where λ is the odds of the last row's place over the odds of the first's.
pub fn surprise(ratio: f64, width: usize, rows: &Range<usize>, count: usize) -> f64 {
    let (c, k) = (ratio, width as f64);
    if c <= k + 2.0 {
        return 0.0;
    }
    let odds = |row: usize| row as f64 / (count - row) as f64;
    let crossings = (1.0 - k / c) * (odds(rows.end) / odds(rows.start)).ln() + 4.0 / c;
    let nats = c / 2.0 - k / 2.0 * (c / 2.0).ln() + ln_gamma(k / 2.0) - crossings.ln();
    nats.max(0.0) / LN_2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::studies::fixtures::noise;
    use crate::studies::least_squares::Fit;

    fn regression(seed: u64) -> (DMatrix<f64>, DVector<f64>) {
        let mut noise = noise(seed);
        let columns = DMatrix::from_fn(200, 3, |_, k| if k == 0 { 1.0 } else { noise() });
        (columns, DVector::from_fn(200, |_, _| noise()))
    }

    #[test]
    fn one_pass_gives_the_ratio_of_two_whole_fits_in_every_row() {
        let (columns, target) = regression(1);
        let stepping = columns.columns(0, 2).into_owned();
        let profile = Scanner::new(&columns, &target).profile(&stepping, 10..190);
        let length = |columns| Fit::new(&columns, &target).unwrap().shortest(vec![], 0.0);
        for (row, ratio) in (10..).zip(profile.ratios) {
            let slow = length(columns.clone()) - length(with_step(&columns, &stepping, row));
            assert!((ratio - slow).abs() < 1e-3, "{row}: {ratio} and {slow}");
        }
    }

    #[test]
    fn chance_gives_three_bits_at_most_one_time_in_eight() {
        let is_surprising = |&seed: &u64| {
            let (columns, target) = regression(seed);
            let level = columns.columns(0, 1).into_owned();
            let (_, ratio) =
                Scanner::new(&columns, &target).profile(&level, 10..190).peak().unwrap();
            surprise(ratio, 1, &(10..190), 200) > 3.0
        };
        assert!((25..=60).contains(&(0..400).filter(is_surprising).count()));
    }
}
