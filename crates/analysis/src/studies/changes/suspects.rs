//! The terms that a law lacks, ranked by a quick look at its errors. Each is a variable and a lag.

use crate::studies::regression::Regression;

use causeway_core::SortFew;
use nalgebra::DVector;

use crate::studies::Equations;
use crate::studies::least_squares::Fit;

/// The longest lag that is tried.
const REACH: usize = 4;
/// The share of a column's squares that must lie outside the law's span for it to add anything.
const NEW: f64 = 1e-6;

/// By the squares that each would save.
pub fn by_gain(equations: &Equations, regression: &Regression) -> Vec<(usize, usize)> {
    ranked(equations, regression, 0, |Fit { inverse, errors, .. }, column| {
        let (shared, squares) = (regression.columns.tr_mul(column), column.norm_squared());
        errors.dot(column).powi(2) / (squares - shared.dot(&(inverse * &shared))).max(NEW * squares)
    })
}

/// By the greatest squared and standardised sum of its scores up to any row, which stands in for
/// the likelihood ratio of a step of its weight.
pub fn by_step(equations: &Equations, regression: &Regression) -> Vec<(usize, usize)> {
    ranked(equations, regression, 1, |fit, column| {
        let scores = fit.errors.component_mul(column);
        let (count, mean, mut sum) = (scores.len() as f64, scores.mean(), 0.0);
        let squares = (1..).zip(&scores).map(|(before, score): (u32, _)| {
            sum += score - mean;
            let share = (f64::from(before) / count).clamp(0.05, 0.95);
            sum * sum / (share * (1.0 - share))
        });
        squares.fold(0.0, f64::max) / (count * scores.variance())
    })
}

/// Every variable at every lag from `least`, the greatest `promise` first.
fn ranked(
    equations: &Equations,
    regression: &Regression,
    least: usize,
    promise: impl Fn(&Fit, &DVector<f64>) -> f64,
) -> Vec<(usize, usize)> {
    let Some(fit) = Fit::new(&regression.columns, &regression.target) else { return vec![] };
    let rated = |(variable, lag)| {
        let column = regression.lagged(&equations.table, variable, lag);
        (promise(&fit, &column).max(0.0), (variable, lag))
    };
    let variables = 0..equations.series.variables.len();
    let terms = variables.flat_map(|variable| (least..=REACH).map(move |lag| (variable, lag)));
    let mut all = Vec::from_iter(terms.map(rated));
    all.sort_few_by(|a, b| b.0.total_cmp(&a.0));
    all.into_iter().map(|it| it.1).collect()
}
