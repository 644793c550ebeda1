//! A ridge regression on the history of every column.

use causeway_factors::learning::Rows;
use nalgebra::DMatrix;

use crate::forecast::tables::Examples;

/// A linear map with a constant, `W = (XᵀX/n + λI)⁻¹XᵀY/n`.
pub struct Ridge(DMatrix<f64>);

impl Ridge {
    /// Each output takes the λ that does best on `validation`: what lies far ahead needs more.
    pub fn fit(training: &Examples, validation: &Examples) -> Self {
        let x = design(&training.inputs);
        let xt = x.transpose() / x.nrows() as f64;
        let (gram, moments) = (&xt * &x, &xt * matrix(&training.targets));
        let (x, y) = (design(&validation.inputs), matrix(&validation.targets));
        let (mut best, mut least) = (moments.scale(0.0), vec![f64::INFINITY; y.ncols()]);
        for power in -6..=2 {
            let mut penalised = gram.clone();
            (1..gram.nrows()).for_each(|i| penalised[(i, i)] += 10f64.powi(power));
            let Some(weights) = penalised.cholesky().map(|it| it.solve(&moments)) else { continue };
            for (output, misses) in (&x * &weights - &y).column_iter().enumerate() {
                if misses.norm_squared() < least[output] {
                    least[output] = misses.norm_squared();
                    best.set_column(output, &weights.column(output));
                }
            }
        }
        Self(best)
    }

    pub fn predict(&self, inputs: &Rows) -> Rows {
        let outputs = (design(inputs) * &self.0).transpose();
        Rows::new(outputs.nrows(), outputs.iter().map(|&y| y as f32).collect())
    }
}

fn matrix(rows: &Rows) -> DMatrix<f64> {
    DMatrix::from_row_iterator(rows.count(), rows.width(), rows.cells().iter().map(|&x| x.into()))
}

fn design(inputs: &Rows) -> DMatrix<f64> {
    matrix(inputs).insert_column(0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ridge_recovers_a_linear_map() {
        let examples = |from: u16| {
            let inputs =
                || (from..from + 100).map(|i| [f32::from(i).sin(), (0.3 * f32::from(i)).cos()]);
            Examples {
                inputs: Rows::new(2, inputs().flatten().collect()),
                targets: Rows::new(2, inputs().flat_map(|[a, b]| [2.0 * a - b + 5.0, b]).collect()),
            }
        };
        let outputs =
            Ridge::fit(&examples(0), &examples(100)).predict(&Rows::new(2, vec![1.0, 3.0]));
        assert!((outputs.cells()[0] - 4.0).abs() < 1e-3 && (outputs.cells()[1] - 3.0).abs() < 1e-3);
    }
}
