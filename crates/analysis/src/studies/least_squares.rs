//! Least squares that outliers do not decide, and the shortest subset of their columns.

use crate::studies::regression::Regression;
use causeway_law::LeastSquares;

use nalgebra::{DMatrix, DVector};

/// Keeps columns that are copies within some part from spoiling the others' digits.
const DAMPING: f64 = 1e-10;
/// An error is an outlier from so many times the mean size of those around it: 3.6 σ of a Gaussian.
const OUTLYING: f64 = 4.5;
/// The rows on each side that are around it.
const AROUND: usize = 20;
/// The share of its target's squares under which a law is exact, and its errors only rounding.
const EXACT: f64 = 1e-16;

/// `target ≈ columns · weights`
pub struct Fit {
    /// `(XᵀX)⁻¹`
    pub inverse: DMatrix<f64>,
    pub weights: DVector<f64>,
    pub errors: DVector<f64>,
}

impl Fit {
    /// There is none without two rows for each column, or with no error left.
    pub fn new(columns: &DMatrix<f64>, target: &DVector<f64>) -> Option<Self> {
        (columns.nrows() > 2 * columns.ncols()).then_some(())?;
        let solver = LeastSquares::damped(columns, DAMPING);
        let (inverse, mut weights) = (solver.inverse(), solver.weights(target));
        weights += solver.weights(&(target - columns * &weights));
        let errors = target - columns * &weights;
        let is_inexact = errors.norm_squared() > EXACT * target.norm_squared();
        is_inexact.then_some(Self { inverse, weights, errors })
    }

    /// The errors' variance, without bias.
    pub fn variance(&self) -> f64 {
        self.errors.norm_squared() / (self.errors.len() - self.weights.len()) as f64
    }

    /// `n·ln RSS + price·columns`, once each of the `optional` columns that does not pay is dropped.
    pub fn shortest(&self, mut optional: Vec<usize>, price: f64) -> f64 {
        let (mut inverse, mut weights) = (self.inverse.clone(), self.weights.clone());
        let (rows, mut squares, mut kept) =
            (self.errors.len() as f64, self.errors.norm_squared(), weights.len());
        loop {
            let cost = |k: usize| weights[k].powi(2) / inverse[(k, k)].max(f64::MIN_POSITIVE);
            let costs = optional.iter().map(|&k| cost(k)).enumerate();
            match costs.min_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((i, cost)) if rows * (cost / squares).ln_1p() < price => {
                    let k = optional.swap_remove(i);
                    let pull = inverse.column(k) / inverse[(k, k)].max(f64::MIN_POSITIVE);
                    weights -= &pull * weights[k];
                    inverse -= &pull * inverse.row(k).into_owned();
                    (squares, kept) = (squares + cost, kept - 1);
                }
                _ => return rows * squares.ln() + price * kept as f64,
            }
        }
    }
}

/// `regression`, with each row whose error stands out among its neighbours' shrunk until it does
/// not. Errors that stay large for long are a change, and are left as they are.
pub fn robust(mut regression: Regression) -> Option<Regression> {
    for _ in 0..2 {
        let sizes = Fit::new(&regression.columns, &regression.target)?.errors.abs();
        let (rows, usual) = (sizes.len(), sizes.mean());
        for (row, &size) in sizes.iter().enumerate().filter(|it| *it.1 > OUTLYING * usual) {
            let around = sizes.rows_range(row.saturating_sub(AROUND)..(row + AROUND + 1).min(rows));
            let local = (around.sum() - size) / (around.len() - 1) as f64;
            let weight = (OUTLYING * local.max(usual) / size).min(1.0);
            regression.target[row] *= weight;
            regression.columns.row_mut(row).scale_mut(weight);
        }
    }
    Some(regression)
}

#[test]
fn dropping_columns_in_place_gives_the_length_of_a_fit_without_them() {
    let mut noise = crate::studies::fixtures::noise(1);
    let columns = DMatrix::from_fn(300, 5, |_, _| noise());
    let target = columns.column(1) + columns.column(3) + DVector::from_fn(300, |_, _| noise());
    let pruned = Fit::new(&columns, &target).unwrap().shortest((1..5).collect(), 12.0);
    let small = Fit::new(&columns.select_columns(&[0, 1, 3]), &target).unwrap();
    assert!((pruned - small.shortest(vec![], 12.0)).abs() < 1e-6);
}
