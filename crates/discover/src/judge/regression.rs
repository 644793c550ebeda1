//! One ridge regression of every variable on some columns of all, and what each variable adds to it.
//!
//! With `P = (XᵀX + λ)⁻¹`, a variable's weights β in a target whose errors have the variance σ²
//! have Wald's statistic `βᵀ (P_ββ)⁻¹ β / σ²`. By chance that is about the number of its columns.

use causeway_law::products;
use nalgebra::DMatrix;

/// The spans of rows that are compared, to see whether all tell the same.
const SPANS: usize = 8;

pub struct Regression<'a> {
    /// `width` columns for each variable, and a column for each target.
    predictors: &'a DMatrix<f64>,
    targets: &'a DMatrix<f64>,
    width: usize,
    /// `XᵀX + λ`, and its inverse.
    gram: DMatrix<f64>,
    inverse: DMatrix<f64>,
    /// `XᵀY`
    moments: DMatrix<f64>,
    pub weights: DMatrix<f64>,
    /// The sums of the products of the errors.
    pub left: DMatrix<f64>,
}

impl<'a> Regression<'a> {
    /// Both have centred columns of about unit variance.
    pub fn new(predictors: &'a DMatrix<f64>, targets: &'a DMatrix<f64>) -> Self {
        let mut gram = crossed(predictors, predictors);
        let ridge = gram.nrows() as f64 / 4.0;
        gram.set_diagonal(&gram.diagonal().add_scalar(ridge));
        let (inverse, moments) = (inverted(gram.clone()), crossed(predictors, targets));
        let weights = &inverse * &moments;
        let left = crossed(targets, targets) - crossed(&moments, &weights);
        let width = predictors.ncols() / targets.ncols();
        Self { predictors, targets, width, gram, inverse, moments, weights, left }
    }

    /// The statistic for each column, of each variable in each target.
    pub fn statistics(&self) -> DMatrix<f64> {
        self.sizes(&self.weights)
    }

    /// How much more than by chance the spans of rows disagree about those weights.
    pub fn unsteadiness(&self) -> DMatrix<f64> {
        let (errors, rows) = (self.targets - self.predictors * &self.weights, self.targets.nrows());
        let pull = |span: usize| {
            let (first, end) = (span * rows / SPANS, (span + 1) * rows / SPANS);
            let part = |all: &DMatrix<f64>| all.rows_range(first..end).into_owned();
            self.sizes(&(&self.inverse * crossed(&part(self.predictors), &part(&errors))))
        };
        (1..SPANS).map(pull).fold(pull(0), |sum, it| sum + it)
    }

    /// The statistic where a target has only its own variable's columns beside.
    pub fn alone(&self) -> DMatrix<f64> {
        let (count, rows) = (self.targets.ncols(), self.targets.nrows() as f64);
        let squares = self.targets.map(|it| it * it).row_sum();
        let left = |variables: &[usize], target: usize| {
            let columns = variables.iter().flat_map(|j| j * self.width..(j + 1) * self.width);
            let columns = Vec::from_iter(columns);
            let size = columns.len();
            let gram = DMatrix::from_fn(size, size, |a, b| self.gram[(columns[a], columns[b])]);
            let moments = self.moments.column(target).select_rows(&columns);
            squares[target] - moments.dot(&(inverted(gram) * &moments))
        };
        let own = Vec::from_iter((0..count).map(|j| left(&[j], j)));
        DMatrix::from_fn(count, count, |cause, effect| match cause == effect {
            true => 0.0,
            false => {
                rows * (own[effect] / left(&[cause, effect], effect) - 1.0) / self.width as f64
            }
        })
    }

    /// The statistic where each target also has the other variables in its own row. There is one
    /// column for each variable, and the targets are the changes from those.
    pub fn beside_own_row(&self) -> DMatrix<f64> {
        let count = self.targets.ncols();
        let (weights, precision) =
            (&self.weights + DMatrix::identity(count, count), inverted(self.left.clone()));
        let across = &weights * &precision;
        let own = self.inverse.diagonal() + across.component_mul(&weights).column_sum();
        across.map_with_location(|cause, effect, it| {
            self.targets.nrows() as f64 * it * it / (own[cause] * precision[(effect, effect)])
        })
    }

    fn sizes(&self, weights: &DMatrix<f64>) -> DMatrix<f64> {
        let (count, width) = (self.targets.ncols(), self.width);
        let mut sizes = DMatrix::zeros(count, count);
        for cause in 0..count {
            let block = self.inverse.view((cause * width, cause * width), (width, width));
            let weights = weights.rows(cause * width, width);
            let squares = (inverted(block.into_owned()) * weights).component_mul(&weights);
            sizes.set_row(cause, &squares.row_sum());
        }
        let scale = self.targets.nrows() as f64 / width as f64;
        sizes.map_with_location(|_, effect, it| scale * it / self.left[(effect, effect)].max(1e-9))
    }
}

/// `AᵀB`
pub fn crossed(a: &DMatrix<f64>, b: &DMatrix<f64>) -> DMatrix<f64> {
    products(a.as_slice(), b.as_slice(), a.nrows())
}

/// The inverse of some sums of products. Those of a constant column have none, and give zeros.
pub fn inverted(matrix: DMatrix<f64>) -> DMatrix<f64> {
    let size = matrix.nrows();
    matrix.cholesky().map_or_else(|| DMatrix::zeros(size, size), |it| it.inverse())
}
