//! VARLiNGAM: `x_t = Σ_τ B_τ·x_{t−τ} + e_t`, with B₀ acyclic and the `e` independent and not Gaussian.
//!
//! The residuals of an autoregression obey the same-time part alone, so [`ordering`] finds the
//! causal order in them. Each variable is then regressed on those before it and on the past, and
//! the [`lasso`] prunes that regression.

mod lasso;
mod ordering;

use nalgebra::{DMatrix, DVector};

use crate::link::{Estimate, Link};
use crate::moments::{Moments, block};
use crate::{Prior, Table, Varlingam};

/// The ordering takes time in proportion to its rows and the cube of the variables, and this many
/// rows settle it.
const ORDERING_ROWS: usize = 20_000;

pub fn run(
    table: &Table,
    lags: usize,
    settings: Varlingam,
    prior: &Prior,
    progress: &dyn Fn(f64),
) -> Vec<Estimate> {
    let (d, moments) = (table.width(), Moments::new(table, lags, table.windows(lags)));
    let order = ordering::causal_order(residuals(&moments, d), prior, progress);
    let rank = |variable| order.iter().position(|&it| it == variable);
    let links: Vec<Link> = Link::all(d, lags).collect();
    let estimates = |links: &[Link]| {
        let is_open = |link: &&Link| {
            prior.allows(**link)
                && (link.cause.lag > 0 || rank(link.cause.variable) < rank(link.effect))
        };
        let open: Vec<Link> = links.iter().filter(is_open).copied().collect();
        let columns =
            |links: &[Link]| links.iter().map(|link| link.cause.column(d)).collect::<Vec<_>>();
        let selected = adaptive_lasso(&moments, &columns(&open), links[0].effect);
        let kept: Vec<Link> = open
            .iter()
            .enumerate()
            .filter(|(i, link)| selected.contains(i) || prior.forces(**link))
            .map(|(_, &link)| link)
            .collect();
        let coefficients = moments.regress(&columns(&kept), &[links[0].effect]);
        let coefficient =
            |link| kept.iter().position(|&it| it == link).map_or(0.0, |i| coefficients[i]);
        links
            .iter()
            .map(|&link| {
                Estimate::of_coefficient(
                    link,
                    coefficient(link),
                    settings.threshold,
                    prior.forces(link),
                )
            })
            .collect::<Vec<_>>()
    };
    links.chunk_by(|a, b| a.effect == b.effect).flat_map(estimates).collect()
}

/// What the past leaves unexplained, a column for each variable.
fn residuals(moments: &Moments, d: usize) -> DMatrix<f64> {
    let rows: Vec<usize> =
        moments.rows.iter().copied().step_by(moments.rows.len().div_ceil(ORDERING_ROWS)).collect();
    let windows = moments.windows(&rows);
    let [present, past] = [0..d, d..windows.nrows()].map(Vec::from_iter);
    (windows.rows(0, d) - moments.regress(&past, &present).transpose() * windows.rows_range(d..))
        .transpose()
}

/// The positions of the `predictors` that stay. Each is first scaled by its least-squares
/// coefficient, so that the strong ones pay less (Zou, 2006).
fn adaptive_lasso(moments: &Moments, predictors: &[usize], effect: usize) -> Vec<usize> {
    let (covariance, target) = (&moments.covariance, effect);
    let full: DVector<f64> = moments.regress(predictors, &[target]).column(0).into();
    let products: DVector<f64> = block(covariance, predictors, &[target]).column(0).into();
    let (n, variance) = (moments.rows.len() as f64, covariance[(target, target)]);
    let noise = ((variance - full.dot(&products)) * n / (n - predictors.len() as f64 - 1.0))
        .max(f64::EPSILON);
    let weights = full.abs();
    let gram =
        block(covariance, predictors, predictors).component_mul(&(&weights * weights.transpose()));
    let products = products.component_mul(&weights);
    let support =
        |beta: &DVector<f64>| (0..beta.len()).filter(|&i| beta[i] != 0.0).collect::<Vec<_>>();
    let criterion = |beta: &DVector<f64>| {
        n * (beta.dot(&(&gram * beta)) - 2.0 * beta.dot(&products)) / noise
            + n.ln() * support(beta).len() as f64
    };
    let scored = lasso::path(&gram, &products).into_iter().map(|beta| (criterion(&beta), beta));
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(vec![], |(_, beta)| support(&beta))
}
