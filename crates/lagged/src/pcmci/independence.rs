//! Tests of whether two nodes are independent, given some others.

use std::f64::consts::LN_10;

use nalgebra::DMatrix;
use statrs::function::beta::beta_reg;

use super::rcot;
use crate::link::Node;
use crate::moments::{Moments, block, factor};
use crate::{Table, Test};

#[derive(Clone, Copy)]
pub struct Verdict {
    /// Partial. The nonlinear test gives a size of its own, with the partial correlation's sign.
    pub correlation: f64,
    pub p: f64,
    /// The rows less the fitted coefficients.
    pub freedom: f64,
}

pub struct Tester<'a> {
    table: &'a Table,
    test: Test,
    rows: Vec<usize>,
    /// Of a window's cells, if none is missing. No partial correlation then reads a row.
    covariance: Option<DMatrix<f64>>,
}

impl<'a> Tester<'a> {
    pub fn new(table: &'a Table, reach: usize, test: Test) -> Self {
        let rows = table.windows(reach);
        let covariance =
            table.is_complete.then(|| Moments::new(table, reach, rows.clone()).covariance);
        Self { table, test, rows, covariance }
    }

    pub fn test(&self, x: Node, y: Node, given: &[Node]) -> Verdict {
        let mut nodes = given.to_vec();
        nodes.sort_unstable();
        nodes.dedup();
        nodes.extend([x.min(y), x.max(y)]);
        if let (Some(covariance), Test::Parcorr) = (&self.covariance, self.test) {
            let columns: Vec<usize> =
                nodes.iter().map(|node| node.column(self.table.width())).collect();
            return partial_correlation(block(covariance, &columns, &columns), self.rows.len());
        }
        let samples = self.samples(&nodes);
        let linear = partial_correlation(samples.tr_mul(&samples), samples.nrows());
        if self.test == Test::Rcot && linear.freedom > 0.0 { rcot::test(&samples) } else { linear }
    }

    /// The centred values of `nodes`, a column each, in the windows that have them all.
    fn samples(&self, nodes: &[Node]) -> DMatrix<f64> {
        let mut rows: Vec<usize> = self
            .rows
            .iter()
            .copied()
            .filter(|&row| nodes.iter().all(|&node| !self.table.at(row, node).is_nan()))
            .collect();
        if self.test == Test::Rcot {
            rows =
                rows.iter().copied().step_by(rows.len().div_ceil(rcot::MAX_ROWS).max(1)).collect();
        }
        centred(DMatrix::from_fn(rows.len(), nodes.len(), |r, i| self.table.at(rows[r], nodes[i])))
    }
}

pub fn centred(mut columns: DMatrix<f64>) -> DMatrix<f64> {
    columns.column_iter_mut().for_each(|mut column| column.add_scalar_mut(-column.mean()));
    columns
}

/// Of the last two variables of `covariance`, given the rest. The last corner of its Cholesky
/// factor is that of their residuals' covariance. `r²` follows a beta distribution, as in a t-test.
fn partial_correlation(covariance: DMatrix<f64>, rows: usize) -> Verdict {
    let (k, freedom) = (covariance.nrows(), rows as f64 - covariance.nrows() as f64);
    if freedom < 1.0 {
        return Verdict { correlation: 0.0, p: 1.0, freedom: 0.0 };
    }
    let lower = factor(covariance).unpack_dirty();
    let correlation = lower[(k - 1, k - 2)] / lower[(k - 1, k - 2)].hypot(lower[(k - 1, k - 1)]);
    Verdict {
        correlation,
        p: beta_reg(freedom / 2.0, 0.5, 1.0 - correlation * correlation),
        freedom,
    }
}

impl Verdict {
    /// `−log₁₀ p`. Where p is too small for a float, its leading term stands in.
    pub fn support(self) -> f64 {
        let unexplained = (1.0 - self.correlation.powi(2)).max(f64::EPSILON);
        if self.p > 1e-300 {
            self.p.recip().log10()
        } else {
            (-self.freedom / 2.0 * unexplained.ln() / LN_10).max(300.0)
        }
    }
}
