//! Levenberg and Marquardt's steps on a law's code.
//!
//! Under a sensor's noise or a disturbance, the whitener depends on the law's own weights. Fitting
//! the two in turn does not see that, so it stops short of the shortest code, and understates the
//! doubt about those weights. Here they move together. The residuals are the whitened errors times
//! the geometric mean of their scales, whose sum of squares falls as the code does.

use nalgebra::{DMatrix, DVector};

use super::design::Design;
use super::weights::{Fit, Linearised};
use crate::law::Law;
use crate::least_squares::LeastSquares;
use crate::noise::{Noise, Whitener};
use crate::term::Term;

/// The most times that the trust in the rows is renewed, and the most steps under each.
const ROUNDS: usize = 6;
const STEPS: usize = 15;
/// The gain in log-likelihood below which they stop.
const CONVERGED: f64 = 0.1;
/// The move by which a derivative is taken.
const PROBE: f64 = 1e-7;

/// A law under some weights.
struct Point {
    law: Law,
    /// Its errors, before any whitening.
    left: DVector<f64>,
    whitener: Whitener,
    /// The geometric mean of the scales.
    scale: f64,
    residuals: DVector<f64>,
}

/// The code of one law's steps, under a fixed trust in each.
struct Surface<'a> {
    design: &'a Design<'a>,
    changes: DVector<f64>,
    columns: DMatrix<f64>,
    trust: &'a [f64],
}

impl Design<'_> {
    /// `law` with its own weights and its noise as they are, and the other weights that suit those.
    pub fn projected(&self, law: Law, trust: &[f64]) -> Fit {
        let Point { law, left, .. } = Surface::new(self, &law, trust).projected(law);
        self.coded(law, left)
    }

    /// The shortest code near `law`. It starts from the `trust` of a like fit, which may be empty.
    pub fn refined(&self, law: Law, trust: &[f64]) -> Fit {
        if law.noise == Noise::Process {
            return self.fit(law, trust);
        }
        let surface = Surface::new(self, &law, trust);
        let Point { law, left, .. } = surface.descended(surface.projected(law));
        let (mut fit, mut is_settled) = (self.coded(law, left), trust.is_empty());
        is_settled &= fit.law.tails == Default::default();
        for _ in 0..ROUNDS {
            if is_settled {
                break;
            }
            let surface = Surface::new(self, &fit.law, &fit.trust);
            let Point { law, left, .. } = surface.descended(surface.at(fit.law.clone()));
            let next = self.coded(law, left);
            is_settled = fit.bits - next.bits < 1.0;
            fit = next;
        }
        fit
    }

    /// `fit`, which was of other values in the same steps, with the weights and the noise that suit
    /// these. Its tails and its trust in each step stay.
    pub fn reweighed(&self, fit: Fit) -> Fit {
        if fit.law.events.is_some() {
            return self.fit(fit.law, &[]);
        }
        let surface = Surface::new(self, &fit.law, &fit.trust);
        let law = surface.descended(surface.projected(fit.law.clone())).law;
        Fit { errors: self.errors(&law), law, ..fit }
    }

    /// The regression on `terms` to which `fit` is tangent. The weights of its leading columns are
    /// corrections to the law's own weights, and then to its noise.
    pub fn tangent<'t>(
        &self,
        fit: &Fit,
        terms: impl Iterator<Item = &'t Term> + Clone,
    ) -> Linearised {
        if fit.law.events.is_some() {
            return self.regression(fit, terms);
        }
        let surface = Surface::new(self, &fit.law, &fit.trust);
        let (point, own) = (surface.at(fit.law.clone()), fit.law.order as usize);
        let target = surface.undriven(&point) / point.scale;
        let leading = surface.nonlinear(&point) / point.scale;
        let columns = self.white(self.matrix(&fit.law, terms), &point.whitener, &fit.trust);
        let mut columns = columns.insert_columns(own, leading.ncols() - own, 0.0);
        columns.columns_mut(0, leading.ncols()).copy_from(&leading);
        Linearised { target, columns, leading: leading.ncols() }
    }
}

impl<'a> Surface<'a> {
    fn new(design: &'a Design<'a>, law: &Law, trust: &'a [f64]) -> Self {
        Self {
            design,
            changes: design.changes(law),
            columns: design.matrix(law, law.terms()),
            trust,
        }
    }

    fn at(&self, law: Law) -> Point {
        let left = &self.changes - &self.columns * DVector::from_column_slice(&law.weights);
        self.leaving(law, left)
    }

    fn leaving(&self, law: Law, left: DVector<f64>) -> Point {
        let (design, whitener) = (self.design, self.design.whitener(&law));
        let scale = (design.log_scale(&whitener) / design.rows() as f64).exp2();
        let white = design.whitened(left.as_slice().to_vec(), &whitener, self.trust);
        Point { law, left, whitener, scale, residuals: DVector::from(white) * scale }
    }

    /// The residuals that `point` would have with no weight on any term.
    fn undriven(&self, point: &Point) -> DVector<f64> {
        let own = &point.law.weights[..point.law.order as usize];
        let left =
            &self.changes - self.columns.columns(0, own.len()) * DVector::from_column_slice(own);
        DVector::from(self.design.whitened(left.data.into(), &point.whitener, self.trust))
            * point.scale
    }

    /// How the residuals fall with the weight of each term.
    fn linear(&self, point: &Point) -> DMatrix<f64> {
        let columns = self.columns.columns_range(point.law.order as usize..).into_owned();
        self.design.white(columns, &point.whitener, self.trust) * point.scale
    }

    /// How they fall with each own weight, and with each number of the noise.
    fn nonlinear(&self, point: &Point) -> DMatrix<f64> {
        let (own, noise) = (point.law.order as usize, point.law.noise.parameters());
        let slope = |k: usize| {
            let (mut law, mut left, mut noise) =
                (point.law.clone(), point.left.clone(), noise.clone());
            if k < own {
                law.weights[k] -= PROBE;
                left.axpy(PROBE, &self.columns.column(k), 1.0);
            } else {
                noise[k - own] -= PROBE;
                law.noise = law.noise.with(&noise);
            }
            (self.leaving(law, left).residuals - &point.residuals) / PROBE
        };
        DMatrix::from_columns(&Vec::from_iter((0..own + noise.len()).map(slope)))
    }

    fn projected(&self, mut law: Law) -> Point {
        let own = law.order as usize;
        law.weights.truncate(own);
        law.weights.resize(self.columns.ncols(), 0.0);
        let mut point = self.at(law);
        let weights = LeastSquares::new(&self.linear(&point)).weights(&point.residuals);
        point.law.weights[own..].copy_from_slice(weights.as_slice());
        self.at(point.law)
    }

    fn descended(&self, mut point: Point) -> Point {
        let (mut damping, width) = (1e-9, self.columns.ncols());
        for _ in 0..STEPS {
            let (own, mut jacobian) = (point.law.order as usize, self.nonlinear(&point));
            let leading = jacobian.ncols();
            jacobian.extend(self.linear(&point).column_iter());
            let gain = loop {
                let step = LeastSquares::damped(&jacobian, damping).weights(&point.residuals);
                let mut law = point.law.clone();
                (0..width).for_each(|k| {
                    law.weights[k] += step[if k < own { k } else { k + leading - own }]
                });
                let noise = law.noise.parameters().into_iter().zip(&step.as_slice()[own..]);
                law.noise = law.noise.with(&Vec::from_iter(noise.map(|(old, step)| old + step)));
                // Only its causes move a variable that no noise does, so it cannot be held from running away.
                if matches!(law.noise, Noise::Disturbance(_)) {
                    law.stabilise();
                }
                let next = self.at(law);
                let ratio = point.residuals.norm() / next.residuals.norm();
                if ratio > 1.0 {
                    (point, damping) = (next, damping / 10.0);
                    break ratio.ln() * self.design.rows() as f64;
                } else if damping > 10.0 {
                    break 0.0;
                }
                damping = (100.0 * damping).max(1e-6);
            };
            if gain < CONVERGED {
                break;
            }
        }
        point
    }
}
