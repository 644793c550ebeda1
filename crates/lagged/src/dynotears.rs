//! DYNOTEARS: with `z_t = (x_t, x_{t−1}, …)` and coefficients B, whose same-time block is W,
//!
//! `minimise ½·E|x_t − Bᵀz_t|² + λ·|B|₁ subject to h(W) = tr exp(W∘W) − d = 0`,
//!
//! by an augmented Lagrangian. The data enter only through their covariance, so a step costs the
//! same for any number of rows. Variables are standardised, so that units decide no direction.

use std::convert::Infallible;

use basin::{BoxBounds, Constrained, ConstraintSet, CostFunction, Executor, Gradient, Lbfgsb};
use causeway_core::description::{Declaration, Setting, Unit};
use causeway_core::{Answer, Description, Family, WarningKind, settings};
use itertools::Itertools;
use nalgebra::DMatrix;
use petgraph::algo::tarjan_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::estimator::{
    Estimator, LAGS, Missing, NO_HIDDEN_CAUSE, STATIONARY, Strength, THRESHOLD,
};
use crate::fdr;
use crate::link::{Estimate, Estimates, Link};
use crate::moments::{Moments, block};
use crate::prior::Prior;
use crate::table::{MAX_VARIABLES, Table};

/// A graph whose `h` is below this counts as acyclic.
const ACYCLIC: f64 = 1e-8;
/// The weight of `h²` grows tenfold until `h` falls to this share of what it was.
const PROGRESS: f64 = 0.25;
const MAX_WEIGHT: f64 = 1e20;
const MAX_ITERATIONS: u64 = 2000;

/// The smooth part of the objective: `½·E|…|² + (ρ/2)·h² + α·h`.
struct Objective<'a> {
    covariance: &'a DMatrix<f64>,
    /// ρ
    weight: f64,
    /// α
    multiplier: f64,
}

/// One descent, over some entries of B. Each keeps its sign, so its penalty is linear.
struct Descent<'a> {
    objective: &'a Objective<'a>,
    variables: usize,
    /// Each entry's place in B, its sign and its penalty.
    entries: Vec<((usize, usize), f64, f64)>,
}

settings! {
    /// The settings of DYNOTEARS.
    #[derive(Copy)]
    pub struct Dynotears {
        /// How many rows back a cause may lie.
        pub lags: Option<usize> = None => LAGS,
        /// The price of each unit of a standardised coefficient.
        pub penalty: f64 = 0.05 => Setting::real("Penalty λ", 0.001, 1.0),
        /// The least standardised coefficient of an edge.
        pub threshold: f64 = 0.05 => THRESHOLD,
        /// The share of the edges that chance may give. At 1 the method is as it was published.
        #[serde(default = "fdr::none")]
        pub fdr: f64 = fdr::USUAL => fdr::SETTING,
    }
}

impl Dynotears {
    /// What it is, and what it assumes.
    pub const DESCRIPTION: Description = Declaration {
        title: "DYNOTEARS",
        summary: "Lagged effects, by sparse least squares",
        worker: Family::Lagged,
        answer: Answer::Lagged,
        has_equations: false,
        unit: Unit::Coefficient,
        assumptions: &[NO_HIDDEN_CAUSE, STATIONARY, ("Effects are linear, and those within a row form no cycle.", "Every same-time link gets a direction, even where the data show none.")],
        citation: Some("R. Pamfil and others. DYNOTEARS: Structure Learning from Time-Series Data. AISTATS 2020."),
        max_variables: Some(MAX_VARIABLES),
        max_rows: None,
        settings: Self::SETTINGS,
    }
    .into_description();
}

impl Estimator for Dynotears {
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
        let place = |link: Link| (link.cause.column(d), link.effect);
        let penalty = |link| if prior.forces(link) { 0.0 } else { self.penalty };
        let penalties: Vec<_> = Link::all(d, lags)
            .filter(|&link| prior.allows(link))
            .map(|link| (place(link), penalty(link)))
            .collect();

        let (b, has_converged) =
            solve(&moments.covariance, d, &penalties, MAX_ITERATIONS, progress);
        let closing = closing_cycles(&b);
        let estimate = |link| {
            let threshold = if closing.contains(&place(link)) {
                f64::INFINITY
            } else {
                self.threshold + table.margin(link)
            };
            Estimate::of_coefficient(link, b[place(link)], threshold, prior.forces(link))
        };
        let mut estimates: Estimates = Link::all(d, lags).map(estimate).collect();
        fdr::test_chosen(&mut estimates.links, &moments);
        let message = "DYNOTEARS did not converge, so its coefficients and same-time directions are \
                       unsettled. Raise the penalty, or leave out columns that move alike.";
        estimates
            .warnings
            .extend((!has_converged).then(|| WarningKind::NotConverged.saying(message)));
        estimates
    }
}

/// B for `d` variables, and whether it is an acyclic minimum. Each descent has so many `iterations`.
fn solve(
    covariance: &DMatrix<f64>,
    d: usize,
    penalties: &[((usize, usize), f64)],
    iterations: u64,
    progress: &dyn Fn(f64),
) -> (DMatrix<f64>, bool) {
    let mut objective = Objective { covariance, weight: 1.0, multiplier: 0.0 };
    let (mut b, mut cycles) = (DMatrix::zeros(covariance.nrows(), d), f64::INFINITY);
    let mut is_minimum = false;
    while cycles > ACYCLIC && objective.weight < MAX_WEIGHT {
        let (trial, has_ended) = objective.minimise(b.clone(), penalties, iterations);
        match acyclicity(&trial).0 {
            h if h > PROGRESS * cycles => objective.weight *= 10.0,
            h => {
                (b, cycles, is_minimum) = (trial, h, has_ended);
                objective.multiplier += objective.weight * h;
                progress((h.ln() / ACYCLIC.ln()).clamp(0.0, 1.0));
            }
        }
    }
    (b, is_minimum && cycles <= ACYCLIC)
}

/// `h` never quite reaches zero. Takes the same-time coefficients from the largest down, and gives
/// the place of each that would close a cycle.
fn closing_cycles(b: &DMatrix<f64>) -> Vec<(usize, usize)> {
    let d = b.ncols();
    let mut links = Vec::from_iter((0..d).cartesian_product(0..d).filter(|&at| b[at] != 0.0));
    links.sort_by(|&x, &y| b[y].abs().total_cmp(&b[x].abs()));
    // Whether the variable of a row reaches that of a column.
    let mut reaches = DMatrix::from_fn(d, d, |i, j| i == j);
    let mut closing = vec![];
    for (cause, effect) in links {
        if reaches[(effect, cause)] {
            closing.push((cause, effect));
        } else {
            let before = Vec::from_iter((0..d).filter(|&i| reaches[(i, cause)]));
            let after = Vec::from_iter((0..d).filter(|&j| reaches[(effect, j)]));
            before.into_iter().cartesian_product(after).for_each(|at| reaches[at] = true);
        }
    }
    closing
}

/// `h`, and its gradient `2·exp(W∘W)ᵀ∘W`. Only cycles count, so each set of variables that all
/// reach each other is taken alone.
fn acyclicity(b: &DMatrix<f64>) -> (f64, DMatrix<f64>) {
    let d = b.ncols();
    let links = (0..d).cartesian_product(0..d).map(|(j, i)| (i, j)).filter(|&at| b[at] != 0.0);
    let (mut h, mut gradient) = (0.0, DMatrix::zeros(d, d));
    for set in tarjan_scc(&DiGraph::<(), (), usize>::from_edges(links)) {
        let set = Vec::from_iter(set.into_iter().map(NodeIndex::index));
        let w = block(b, &set, &set);
        // A line search may overshoot, and the exponential must stay finite.
        let exponential = w.map(|w| (w * w).min(10.0)).exp();
        h += exponential.trace() - set.len() as f64;
        for (i, j) in (0..set.len()).cartesian_product(0..set.len()) {
            gradient[(set[i], set[j])] = 2.0 * exponential[(j, i)] * w[(i, j)];
        }
    }
    (h, gradient)
}

/// `matrix · sparse`, skipping the zeros of the second.
fn product(matrix: &DMatrix<f64>, sparse: &DMatrix<f64>) -> DMatrix<f64> {
    let mut product = DMatrix::zeros(matrix.nrows(), sparse.ncols());
    for (mut sum, weights) in product.column_iter_mut().zip(sparse.column_iter()) {
        for (column, &weight) in matrix.column_iter().zip(&weights).filter(|it| *it.1 != 0.0) {
            sum.axpy(weight, &column, 1.0);
        }
    }
    product
}

impl Objective<'_> {
    fn value_and_gradient(&self, b: &DMatrix<f64>) -> (f64, DMatrix<f64>) {
        let miss = b - DMatrix::identity(b.nrows(), b.ncols());
        let (mut gradient, (h, slopes)) = (product(self.covariance, &miss), acyclicity(b));
        let value = miss.dot(&gradient) / 2.0 + (self.weight / 2.0 * h + self.multiplier) * h;
        gradient
            .rows_mut(0, b.ncols())
            .zip_apply(&slopes, |g, slope| *g += (self.weight * h + self.multiplier) * slope);
        (value, gradient)
    }

    /// Most entries stay at zero, so each descent moves only those that are not, or whose slope
    /// outweighs their penalty. It ends when no other entry wants to move. Tells whether the last
    /// descent ended within its `iterations`.
    fn minimise(
        &self,
        mut b: DMatrix<f64>,
        penalties: &[((usize, usize), f64)],
        iterations: u64,
    ) -> (DMatrix<f64>, bool) {
        let (mut entries, mut has_ended) = (vec![], true);
        loop {
            let (_, gradient) = self.value_and_gradient(&b);
            let known = entries.len();
            for &(at, penalty) in penalties {
                let sign = if b[at] == 0.0 { -gradient[at].signum() } else { b[at].signum() };
                if (b[at] != 0.0 || gradient[at].abs() > penalty)
                    && !entries.contains(&(at, sign, penalty))
                {
                    entries.push((at, sign, penalty));
                }
            }
            if entries.len() == known {
                return (b, has_ended);
            }
            let descent = Descent { objective: self, variables: b.ncols(), entries };
            ((b, has_ended), entries) = (descent.from(&b, iterations), descent.entries);
        }
    }
}

impl Descent<'_> {
    fn from(&self, b: &DMatrix<f64>, iterations: u64) -> (DMatrix<f64>, bool) {
        let start: Vec<f64> =
            self.entries.iter().map(|&(at, sign, _)| (sign * b[at]).max(0.0)).collect();
        let [lower, upper] = [0.0, f64::INFINITY].map(|bound| Some(vec![bound; start.len()]));
        let bounds = ConstraintSet::new().with_bounds(BoxBounds::new(lower, upper));
        let solver = Lbfgsb::new()
            .with_relative_cost_reduction_tolerance(2e-9)
            .with_absolute_projected_gradient_tolerance(1e-5);
        let result = Executor::from_start(Constrained::new(self, bounds), solver, start)
            .max_iter(iterations)
            .run()
            .expect("the bounds are in order");
        (self.matrix(result.param()), result.report.iteration < iterations)
    }

    fn matrix(&self, sizes: &[f64]) -> DMatrix<f64> {
        let mut b = DMatrix::zeros(self.objective.covariance.nrows(), self.variables);
        self.entries.iter().zip(sizes).for_each(|(&(at, sign, _), size)| b[at] += sign * size);
        b
    }
}

impl CostFunction for &Descent<'_> {
    type Param = Vec<f64>;
    type Output = f64;
    type Error = Infallible;

    fn cost(&self, sizes: &Vec<f64>) -> Result<f64, Infallible> {
        Ok(self.cost_and_gradient(sizes)?.0)
    }
}

impl Gradient for &Descent<'_> {
    type Gradient = Vec<f64>;

    fn gradient(&self, sizes: &Vec<f64>) -> Result<Vec<f64>, Infallible> {
        Ok(self.cost_and_gradient(sizes)?.1)
    }

    fn cost_and_gradient(&self, sizes: &Vec<f64>) -> Result<(f64, Vec<f64>), Infallible> {
        let (value, gradient) = self.objective.value_and_gradient(&self.matrix(sizes));
        let price: f64 =
            self.entries.iter().zip(sizes).map(|((.., penalty), size)| penalty * size).sum();
        Ok((
            value + price,
            self.entries.iter().map(|&(at, sign, penalty)| sign * gradient[at] + penalty).collect(),
        ))
    }
}

#[test]
fn the_gradient_agrees_with_finite_differences() {
    let root = DMatrix::from_fn(6, 6, |i, j| ((3 * i + j * j) as f64).sin());
    let objective = Objective { covariance: &root.tr_mul(&root), weight: 3.0, multiplier: 0.7 };
    let b = DMatrix::from_fn(6, 3, |i, j| ((i * i + 5 * j) as f64).cos() / 2.0);
    for (at, analytic) in objective.value_and_gradient(&b).1.iter().enumerate() {
        let moved = |by: f64| {
            let mut b = b.clone();
            b[at] += by;
            objective.value_and_gradient(&b).0
        };
        assert!((analytic - (moved(1e-6) - moved(-1e-6)) / 2e-6).abs() < 1e-6);
    }
}

#[test]
fn a_descent_that_is_cut_short_has_not_converged() {
    let root = DMatrix::from_fn(9, 6, |i, j| ((3 * i * j + j * j) as f64).sin());
    let penalties =
        Vec::from_iter(Link::all(3, 1).map(|it| ((it.cause.column(3), it.effect), 0.01)));
    let converges =
        |iterations| solve(&(root.tr_mul(&root) / 9.0), 3, &penalties, iterations, &|_| ()).1;
    assert_eq!([1, MAX_ITERATIONS].map(converges), [false, true]);
}
