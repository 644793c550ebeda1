//! The code length of one law.
//!
//! With whitened features W and steps y, weights `w_t ~ N(0, g_t·σ²·I)` for each term t, and σ²
//! profiled out, the negative log marginal likelihood is, up to a constant,
//!
//! `(n/2)·log(yᵀy − cᵀA⁻¹c) + ½·log det(A·g) + ½·log det Σ`, with `A = WᵀW + g⁻¹` and `c = Wᵀy`.

use std::ops::Range;

use nalgebra::{DMatrix, DVector};

use super::design::Design;
use super::dictionary::Dictionary;
use super::frame::Frame;
use super::term::{Key, Parents, Term};
use crate::matrix::invert_lower;
use crate::samples::Samples;

/// One variable's steps, to be explained.
pub struct Problem<'a> {
    pub dictionary: &'a Dictionary,
    pub design: &'a Design,
    pub target: usize,
    pub changes: Vec<f64>,
    /// The mean square of the rate of change: a natural prior variance for a term.
    pub rate_variance: f64,
    /// The power to which the likelihood is raised.
    tempering: f64,
}

/// A law with its hyperparameters.
#[derive(Clone, Debug)]
pub struct Hypothesis {
    pub terms: Vec<Term>,
    /// g, for each term.
    pub priors: Vec<f64>,
    pub frame: Frame,
}

/// A hypothesis, with the best priors and weights.
#[derive(Clone)]
pub struct Fit {
    pub hypothesis: Hypothesis,
    /// W
    pub features: DMatrix<f64>,
    /// y
    pub changes: DVector<f64>,
    pub posterior: Posterior,
    /// The whole code: the law's name, and the data given the law.
    pub bits: f64,
}

/// A solved ridge regression.
#[derive(Clone)]
pub struct Posterior {
    /// `L⁻¹`, where `L Lᵀ = A`.
    pub root: DMatrix<f64>,
    pub weights: DVector<f64>,
    /// `yᵀy − cᵀA⁻¹c`
    pub misfit: f64,
    /// `log₂ det(A·g)`
    log_det: f64,
}

/// Rounding leaves a Gram matrix uncertain by about this share of its diagonal, so no ridge and no
/// misfit is taken to be smaller.
pub const PRECISION: f64 = 1e-11;

impl Hypothesis {
    pub fn parents(&self) -> Parents {
        Parents::of(self.terms.iter().copied())
    }

    pub fn with(&self, term: Term, prior: f64) -> Self {
        Self {
            terms: [&self.terms[..], &[term]].concat(),
            priors: [&self.priors[..], &[prior]].concat(),
            frame: self.frame,
        }
    }

    pub fn without(&self, dropped: impl Fn(Term) -> bool) -> Self {
        let (terms, priors) =
            self.terms.iter().zip(&self.priors).filter(|(term, _)| !dropped(**term)).unzip();
        Self { terms, priors, frame: self.frame }
    }

    /// Equal for two hypotheses that tuning would make the same.
    pub fn key(&self) -> Vec<Key> {
        let mut keys: Vec<Key> = self.terms.iter().map(|term| term.key()).collect();
        keys.sort_unstable();
        keys
    }
}

impl<'a> Problem<'a> {
    pub fn new(
        samples: &Samples,
        dictionary: &'a Dictionary,
        design: &'a Design,
        target: usize,
    ) -> Self {
        let values: Vec<f64> =
            design.rows.iter().map(|&row| samples.channels[target].values[row]).collect();
        let changes = design.steps.changes(&values);
        let squares = |values: &[f64]| values.iter().map(|x| x * x).sum::<f64>();
        let rate_variance = (squares(&changes) / squares(&design.steps.durations())).max(PRECISION);
        let alpha = 1500.0;
        let tempering = alpha / (alpha + changes.len() as f64);
        Self { dictionary, design, target, changes, rate_variance, tempering }
    }

    /// The number of steps that the data count for: one fewer for the constant, and tempered.
    pub fn weight(&self) -> f64 {
        self.tempering * (self.changes.len() - 1) as f64
    }

    /// The bits that name a law's parents.
    pub fn naming(&self, parents: Parents) -> f64 {
        parents.bits(self.target, self.dictionary.inputs.len())
    }

    /// The least g, given the noise variance: a term is there to matter.
    pub fn least_prior(&self, noise_variance: f64) -> f64 {
        0.01 * self.rate_variance / noise_variance
    }

    /// Each term's place among the features.
    pub fn columns(&self, terms: &[Term]) -> Vec<Range<usize>> {
        let ranks: Vec<_> = terms.iter().map(|&term| 0..self.dictionary.rank(term)).collect();
        crate::samples::packed(&ranks)
    }

    /// The features of `terms` at the samples.
    pub fn rates(&self, terms: &[Term]) -> DMatrix<f64> {
        self.dictionary.features(terms.iter().copied(), &self.design.points)
    }

    pub fn fit(&self, hypothesis: Hypothesis) -> Fit {
        self.fit_rates(&self.rates(&hypothesis.terms), hypothesis)
    }

    /// As `fit`, given the hypothesis's `rates`.
    pub fn fit_rates(&self, rates: &DMatrix<f64>, mut hypothesis: Hypothesis) -> Fit {
        let lens = self.design.lens(hypothesis.frame);
        let features = lens.apply(rates);
        let mut changes = DVector::from_column_slice(&self.changes);
        lens.whiten(changes.as_mut_slice());
        let regression = Regression::new(&features, &changes);
        let columns = self.columns(&hypothesis.terms);

        let mut posterior = regression.solve(&columns, &hypothesis.priors);
        for _ in 0..3 {
            for (prior, columns) in hypothesis.priors.iter_mut().zip(&columns) {
                *prior = self.next_prior(&posterior, columns.clone(), *prior);
            }
            posterior = regression.solve(&columns, &hypothesis.priors);
        }
        let data = self.weight() * posterior.misfit.log2()
            + self.tempering * lens.log_det()
            + posterior.log_det;
        let terms: f64 = hypothesis.terms.iter().map(|term| term.bits()).sum();
        let bits = self.naming(hypothesis.parents()) + terms + data / 2.0;
        Fit { hypothesis, features, changes, posterior, bits }
    }

    /// MacKay's fixed point: `g ← |w|²/(γ·σ²)`, where `γ = rank − tr(A⁻¹)/g` counts the weights
    /// that the data determine.
    fn next_prior(&self, posterior: &Posterior, columns: Range<usize>, prior: f64) -> f64 {
        let noise_variance = posterior.misfit / self.weight();
        let determined = columns.len() as f64
            - posterior.root.columns_range(columns.clone()).norm_squared() / prior;
        let size = posterior.weights.rows_range(columns).norm_squared();
        (size / (determined.max(0.01) * noise_variance)).max(self.least_prior(noise_variance))
    }
}

/// `WᵀW`, `Wᵀy` and `yᵀy`: all that the score needs of the data.
pub struct Regression {
    gram: DMatrix<f64>,
    products: DVector<f64>,
    total: f64,
}

impl Regression {
    pub fn new(features: &DMatrix<f64>, changes: &DVector<f64>) -> Self {
        let m = features.ncols();
        let lower = |i, j| if i < j { 0.0 } else { features.column(i).dot(&features.column(j)) };
        Self {
            gram: DMatrix::from_fn(m, m, lower),
            products: features.tr_mul(changes),
            total: changes.norm_squared(),
        }
    }

    /// The posterior when the weights in each range of `columns` have that entry of `priors`.
    pub fn solve(&self, columns: &[Range<usize>], priors: &[f64]) -> Posterior {
        let (mut a, mut log_det) = (self.gram.clone(), 0.0);
        for (columns, prior) in columns.iter().zip(priors) {
            let largest = columns.clone().map(|i| a[(i, i)]).fold(0.0, f64::max);
            let ridge = prior.recip().max(PRECISION * largest);
            columns.clone().for_each(|i| a[(i, i)] += ridge);
            log_det -= columns.len() as f64 * ridge.log2();
        }
        let factor = a.cholesky().expect("the ridge outweighs the rounding").unpack_dirty();
        log_det += 2.0 * factor.diagonal().iter().map(|pivot| pivot.log2()).sum::<f64>();
        let root = invert_lower(&factor);
        let explained = &root * &self.products;
        let misfit =
            (self.total - explained.norm_squared()).max(PRECISION * self.total.max(PRECISION));
        Posterior { weights: root.tr_mul(&explained), root, misfit, log_det }
    }
}
