//! What each term of the dictionary would save if it joined a law, all from one factorisation.
//!
//! Given a law's features W, factor L and residual r, a term with features T needs only
//! `S = TᵀT − VᵀV`, with `V = (W L⁻ᵀ)ᵀT`, and `c = Tᵀr`. The products with T are taken at the
//! samples, after the transposed lens, so no term's whitened features are ever formed.

use nalgebra::DMatrix;

use super::fit::{Fit, PRECISION, Problem};
use super::spline;
use super::term::Term;

/// A term that might join a law.
#[derive(Clone, Copy, Debug)]
pub struct Proposal {
    pub term: Term,
    pub prior: f64,
    /// The law's code with it, before any tuning.
    pub bits: f64,
}

impl Problem<'_> {
    /// A proposal for every term of the dictionary, best first.
    pub fn sweep(&self, fit: &Fit) -> Vec<Proposal> {
        let (dictionary, design, frame) = (self.dictionary, self.design, fit.hypothesis.frame);
        let m = fit.features.ncols();
        let mut probes = (&fit.features * fit.posterior.root.transpose()).insert_column(m, 0.0);
        probes.set_column(m, &(&fit.changes - &fit.features * &fit.posterior.weights));
        let probes = design.lens(frame).apply_transposed(&probes, design.points.len()).transpose();

        let parents = fit.hypothesis.parents();
        let unnamed = fit.bits - self.naming(parents);
        let mut blocks = design.blocks(dictionary, frame);
        let mut trial = Trial::default();
        let mut proposals = vec![];
        let mut propose = |term: Term, products: &[f64]| {
            let rank = products.len() / (m + 1);
            trial.load(
                blocks.split_off(..rank * rank).expect("a block for each term"),
                products,
                rank,
            );
            let (change, prior) = self.best_change(&mut trial, fit.posterior.misfit);
            let bits = unnamed + self.naming(parents.with(term)) + term.bits() + change;
            proposals.push(Proposal { term, prior, bits });
        };

        let products = &probes * design.monomials(dictionary);
        for (&term, products) in dictionary.monomials.iter().zip(products.as_slice().chunks(m + 1))
        {
            propose(term, products);
        }
        for (j, points) in design.points.splines.iter().enumerate() {
            let products = spline_products(&probes, points) * &dictionary.curves;
            for (term, columns) in dictionary.curves_of(j) {
                propose(term, &products.as_slice()[columns.start * (m + 1)..columns.end * (m + 1)]);
            }
        }
        proposals.sort_by(|a, b| a.bits.total_cmp(&b.bits));
        proposals
    }

    /// The change in the data's code, and the prior that gives it. The first guess is a term as
    /// large as the rate of change; one of MacKay's steps follows if that shows any promise.
    fn best_change(&self, trial: &mut Trial, misfit: f64) -> (f64, f64) {
        let weight = self.weight();
        let mut attempt = |prior: f64| {
            let solution = trial.solve(prior);
            let left = (misfit - solution.explained).max(1e-6 * misfit);
            let saved = weight / 2.0 * (misfit / left).log2();
            let next = solution.size / (solution.determined.max(0.01) * left / weight);
            (solution.log_det / 2.0 - saved, saved, next.max(self.least_prior(left / weight)))
        };
        let guess = self.rate_variance * weight / misfit;
        let (change, saved, next) = attempt(guess);
        if saved < 8.0 {
            return (change, guess);
        }
        let (second, ..) = attempt(next);
        if second < change { (second, next) } else { (change, guess) }
    }
}

/// `probes · (the B-splines at points)`
fn spline_products(probes: &DMatrix<f64>, points: &[spline::Point]) -> DMatrix<f64> {
    let m = probes.nrows();
    let mut products = DMatrix::zeros(m, spline::SIZE);
    for (probe, point) in probes.as_slice().chunks_exact(m).zip(points) {
        let sums = products.as_mut_slice()[point.first * m..].chunks_exact_mut(m);
        for (sums, weight) in sums.zip(point.weights) {
            sums.iter_mut().zip(probe).for_each(|(sum, p)| *sum += weight * p);
        }
    }
    products
}

/// The small system `(S + I/g)·w = c` of one term. A sweep solves thousands, most of them 1 × 1
/// or 2 × 2, so the buffers are reused.
#[derive(Default)]
struct Trial {
    /// The lower triangle of S, row by row.
    schur: Vec<f64>,
    c: Vec<f64>,
    least_ridge: f64,
    factor: Vec<f64>,
    x: Vec<f64>,
}

struct Solution {
    /// `cᵀw`
    explained: f64,
    /// `|w|²`
    size: f64,
    /// About how many of the weights the data determine.
    determined: f64,
    /// `log₂ det(I + g·S)`
    log_det: f64,
}

impl Trial {
    /// `products` has a column for each feature: its entries of V, and then of c.
    fn load(&mut self, block: &[f64], products: &[f64], rank: usize) {
        let columns = products.chunks_exact(products.len() / rank);
        let m = products.len() / rank - 1;
        self.schur.clear();
        self.c.clear();
        self.least_ridge = 0.0;
        for (i, left) in columns.clone().enumerate() {
            let overlaps = columns.clone().take(i + 1).map(|right| dot(&left[..m], &right[..m]));
            self.schur
                .extend(block[i * rank..].iter().zip(overlaps).map(|(own, overlap)| own - overlap));
            self.c.push(left[m]);
            self.least_ridge = self.least_ridge.max(100.0 * PRECISION * block[i * rank + i]);
        }
    }

    fn solve(&mut self, prior: f64) -> Solution {
        let ridge = prior.recip().max(self.least_ridge);
        self.factor.clone_from(&self.schur);
        self.x.clone_from(&self.c);
        let start = |i: usize| i * (i + 1) / 2;
        let (mut determinant, mut determined) = (1.0, 0.0);
        for i in 0..self.x.len() {
            let (above, row) = self.factor.split_at_mut(start(i));
            for j in 0..i {
                let other = &above[start(j)..=start(j) + j];
                row[j] = (row[j] - dot(&row[..j], other)) * other[j];
            }
            let pivot = (row[i] - dot(&row[..i], row)).max(0.0) + ridge;
            // The diagonal holds reciprocals.
            row[i] = pivot.sqrt().recip();
            self.x[i] = (self.x[i] - dot(&row[..i], &self.x)) * row[i];
            determinant *= pivot / ridge;
            determined += 1.0 - ridge / pivot;
        }
        let explained = dot(&self.x, &self.x);
        for i in (0..self.x.len()).rev() {
            let row = &self.factor[start(i)..=start(i) + i];
            let w = self.x[i] * row[i];
            self.x[i] = w;
            self.x[..i].iter_mut().zip(row).for_each(|(x, l)| *x -= w * l);
        }
        Solution { explained, size: dot(&self.x, &self.x), determined, log_det: determinant.log2() }
    }
}

/// Over the length of the shorter.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
