//! The conditional Granger test: in the autoregression `x_t = c + Σ_τ B_τ·x_{t−τ} + e_t` of all the
//! variables, an F-test that a cause's coefficients in an effect's equation are zero at every lag.
//!
//! The test is of a pair, so a pair has one link: at the lag whose own t-statistic is the largest.

use causeway_core::description::{Declaration, Unit};
use causeway_core::{Answer, Description, Family, settings};
use nalgebra::DMatrix;

use crate::estimator::{ALPHA, Estimator, LAGS, Missing, NO_HIDDEN_CAUSE, STATIONARY, Strength};
use crate::fdr;
use crate::link::{Estimate, Estimates, Link, Node};
use crate::moments::{Moments, block, inverse};
use crate::prior::Prior;
use crate::significance::{f_test, score};
use crate::table::{MAX_VARIABLES, Table};

settings! {
    /// The settings of the conditional Granger test.
    #[derive(Copy)]
    #[non_exhaustive]
    pub struct Granger {
        /// How many rows back a cause may lie.
        pub lags: Option<usize> = None => LAGS,
        /// The level of every test.
        pub alpha: f64 = 0.01 => ALPHA,
        /// The share of the edges that chance may give. At 1 the method is as it was published.
        #[serde(default = "fdr::none")]
        pub fdr: f64 = fdr::USUAL => fdr::SETTING,
    }
}

/// The inverse covariance of some columns. Unless edges are forbidden, every effect has the same.
#[derive(Default)]
struct Precision {
    columns: Vec<usize>,
    matrix: DMatrix<f64>,
}

impl Granger {
    /// What it is, and what it assumes.
    pub const DESCRIPTION: Description = Declaration {
        title: "Granger",
        summary: "Lagged effects, by whether a variable's past improves a linear forecast",
        worker: Family::Lagged,
        answer: Answer::Lagged,
        has_equations: false,
        unit: Unit::LogP,
        assumptions: &[
            NO_HIDDEN_CAUSE,
            STATIONARY,
            (
                "Effects are linear, and take at least one row.",
                "A faster effect is missed, and what drives its cause is drawn as driving it too.",
            ),
        ],
        citation: Some(
            "C. W. J. Granger. Investigating Causal Relations by Econometric Models and \
             Cross-spectral Methods. Econometrica 37, 1969.",
        ),
        max_variables: Some(MAX_VARIABLES),
        max_rows: None,
        settings: Self::SETTINGS,
    }
    .into_description();

    /// With P the inverse covariance of the predictors and b their coefficients, leaving out the
    /// set S of them adds `b_Sᵀ·(P_SS)⁻¹·b_S` to the residual variance.
    fn causes_of(
        &self,
        effect: usize,
        causes: &[Vec<Link>],
        moments: &Moments,
        prior: &Prior,
        last: &mut Precision,
    ) -> Vec<Estimate> {
        let links = causes.concat();
        let columns: Vec<usize> = links.iter().map(|link| moments.column(link.cause)).collect();
        if last.columns != columns {
            let matrix = inverse(block(&moments.covariance, &columns, &columns));
            *last = Precision { columns: columns.clone(), matrix };
        }
        let precision = &last.matrix;
        let products = block(&moments.covariance, &columns, &[effect]);
        let b = precision * &products;
        let residual = (moments.covariance[(effect, effect)] - b.dot(&products)).max(f64::EPSILON);
        let freedom = (moments.rows.len() - columns.len() - 1) as f64;

        let test = |(i, lags): (usize, &Vec<Link>)| {
            let set = Vec::from_iter(i * lags.len()..(i + 1) * lags.len());
            let tested = block(&b, &set, &[0]);
            let added = tested.dot(&(inverse(block(precision, &set, &set)) * &tested));
            let unexplained = residual / (residual + added.max(0.0));
            let p = f_test(unexplained, set.len(), freedom);
            let size = |&k: &usize| b[k].powi(2) / precision[(k, k)];
            let leading = set.into_iter().max_by(|j, k| size(j).total_cmp(&size(k)))?;
            Some(Estimate {
                link: links[leading],
                score: score(p, unexplained, freedom),
                p,
                strength: b[leading],
                chosen: p <= self.alpha || prior.forces(links[leading]),
                oriented: true,
            })
        };
        causes.iter().enumerate().filter_map(test).collect()
    }
}

impl Estimator for Granger {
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
        Missing::Dropped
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
        let (d, moments) = (table.width(), Moments::new(table, lags, table.whole_windows(lags)));
        let mut last = Precision::default();
        let of_effect = |effect| {
            progress(effect as f64 / d as f64);
            let past = |variable| {
                Vec::from_iter((1..=lags).map(|lag| Link { cause: Node { lag, variable }, effect }))
            };
            let causes: Vec<_> = (0..d).map(past).filter(|links| prior.allows(links[0])).collect();
            if causes.is_empty() {
                vec![]
            } else {
                self.causes_of(effect, &causes, &moments, prior, &mut last)
            }
        };
        (0..d).flat_map(of_effect).collect()
    }
}
