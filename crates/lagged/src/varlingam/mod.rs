//! VARLiNGAM: `x_t = Σ_τ B_τ·x_{t−τ} + e_t`, with B₀ acyclic and the `e` independent and not Gaussian.
//!
//! The residuals of an autoregression obey the same-time part alone, so [`ordering`] finds the
//! causal order in them. Each variable is then regressed on those before it and on the past, and
//! the [`lasso`] prunes that regression.

mod lasso;
mod ordering;

use causeway_core::description::{Declaration, Unit};
use causeway_core::{Answer, Description, Family, settings};
use nalgebra::DVector;

use crate::estimator::{
    Estimator, LAGS, Missing, NO_HIDDEN_CAUSE, STATIONARY, Strength, THRESHOLD,
};
use crate::fdr;
use crate::link::{Estimate, Estimates, Link};
use crate::moments::{Moments, block};
use crate::prior::Prior;
use crate::table::{MAX_VARIABLES, Table};

/// The ordering takes time in proportion to its rows and the cube of the variables, and this many
/// rows settle it.
const ORDERING_ROWS: usize = 20_000;
/// The lasso's path takes the fourth power of its predictors. Of more than the first of these
/// numbers, it is given the second.
const PREDICTORS: (usize, usize) = (360, 50);

settings! {
    /// The settings of VARLiNGAM.
    #[derive(Copy)]
    pub struct Varlingam {
        /// How many rows back a cause may lie.
        pub lags: Option<usize> = None => LAGS,
        /// The least standardised coefficient of an edge.
        pub threshold: f64 = 0.1 => THRESHOLD,
        /// The share of the edges that chance may give. At 1 the method is as it was published.
        #[serde(default = "fdr::none")]
        pub fdr: f64 = fdr::USUAL => fdr::SETTING,
    }
}

impl Varlingam {
    /// What it is, and what it assumes.
    pub const DESCRIPTION: Description = Declaration {
        title: "VARLiNGAM",
        summary: "Lagged effects, from non-Gaussian noise",
        worker: Family::Lagged,
        answer: Answer::Lagged,
        has_equations: false,
        unit: Unit::Coefficient,
        assumptions: &[
            NO_HIDDEN_CAUSE,
            STATIONARY,
            (
                "Effects are linear, and the noise is not Gaussian.",
                "With Gaussian noise, the direction of a same-time edge is a guess.",
            ),
        ],
        citation: Some(
            "A. Hyvärinen, K. Zhang, S. Shimizu and P. O. Hoyer. Estimation of a Structural Vector \
             Autoregression Model Using Non-Gaussianity. JMLR 11, 2010.",
        ),
        max_variables: Some(MAX_VARIABLES),
        max_rows: None,
        settings: Self::SETTINGS,
    }
    .into_description();
}

impl Estimator for Varlingam {
    fn lags(&self) -> Option<usize> {
        self.lags
    }

    fn fdr(&self) -> f64 {
        self.fdr
    }

    fn reach(&self, _: &Table, lags: usize) -> usize {
        lags
    }

    fn missing(&self) -> Missing {
        Missing::Estimated
    }

    fn strength(&self) -> Strength {
        Strength::Coefficient
    }

    fn estimate(
        &self,
        table: &Table,
        lags: usize,
        prior: &Prior,
        progress: &dyn Fn(f64),
    ) -> Estimates {
        let (d, moments) = (table.width(), Moments::new(table, lags, table.windows(lags)));
        let rows = moments.rows.iter().copied().step_by(moments.rows.len().div_ceil(ORDERING_ROWS));
        let order =
            ordering::causal_order(moments.residuals(&Vec::from_iter(rows)), prior, progress);
        let mut ranks = vec![0; d];
        order.iter().enumerate().for_each(|(rank, &variable)| ranks[variable] = rank);
        let links: Vec<Link> = Link::all(d, lags).collect();
        let estimates = |links: &[Link]| {
            let is_open = |link: &&Link| {
                prior.allows(**link)
                    && (link.cause.lag > 0 || ranks[link.cause.variable] < ranks[link.effect])
            };
            let mut open: Vec<Link> = links.iter().filter(is_open).copied().collect();
            let columns =
                |links: &[Link]| links.iter().map(|link| link.cause.column(d)).collect::<Vec<_>>();
            if open.len() > PREDICTORS.0 {
                let best = moments.foremost(&columns(&open), links[0].effect, PREDICTORS.1);
                open.retain(|&link| best.contains(&link.cause.column(d)) || prior.forces(link));
            }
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
                        self.threshold + table.margin(link),
                        prior.forces(link),
                    )
                })
                .collect::<Vec<_>>()
        };
        let mut all: Estimates =
            links.chunk_by(|a, b| a.effect == b.effect).flat_map(estimates).collect();
        fdr::test_chosen(&mut all.links, &moments);
        all
    }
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
