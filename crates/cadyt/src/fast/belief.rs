//! A Gaussian posterior over a law's weights, from which weights can be struck out.

use nalgebra::{DMatrix, DVector};

use super::ridge::Posterior;

#[derive(Clone)]
pub struct Belief {
    pub mean: DVector<f64>,
    /// A column for each independent error: the covariance is `R Rᵀ`.
    pub root: DMatrix<f64>,
}

impl Belief {
    pub fn new(posterior: Posterior, noise_variance: f64) -> Self {
        Self { mean: posterior.weights, root: posterior.root.transpose() * noise_variance.sqrt() }
    }

    /// Adds an error as large as the way to these `other` weights.
    pub fn allow_for(&mut self, other: DVector<f64>) {
        self.root.extend([other - &self.mean]);
    }

    /// The square of how many standard deviations weight `i` lies from zero.
    pub fn significance(&self, i: usize) -> f64 {
        self.mean[i].powi(2) / self.root.row(i).norm_squared()
    }

    /// Conditions on weight `i` being zero. A reflection first gathers all its error in the last
    /// column, which then goes.
    pub fn strike(&mut self, i: usize) {
        let last = self.root.ncols() - 1;
        let mut axis = self.root.row(i).transpose();
        axis[last] += axis.norm().copysign(axis[last]);
        axis.normalize_mut();
        self.root -= &self.root * &axis * axis.transpose() * 2.0;
        self.mean -= self.root.column(last) * (self.mean[i] / self.root[(i, last)]);
        self.root = self.root.columns(0, last).into();
    }
}

#[test]
fn striking_a_weight_equals_refitting_without_its_feature() {
    use super::ridge::Regression;

    let features = DMatrix::from_fn(30, 3, |r, c| ((r * (c + 2)) as f64).sin() + 0.5);
    let y = DVector::from_fn(30, |r, _| (r as f64).cos());
    let fit = |features: &DMatrix<f64>| {
        Belief::new(
            Regression::new(features, &y, 0.0)
                .solve(std::slice::from_ref(&(0..features.ncols())), &[3.0]),
            2.0,
        )
    };
    let (mut struck, refitted) = (fit(&features), fit(&features.clone().remove_column(1)));
    struck.strike(1);
    let root = struck.root.remove_row(1);
    assert!((struck.mean.remove_row(1) - refitted.mean).norm() < 1e-12);
    assert!((&root * root.transpose() - &refitted.root * refitted.root.transpose()).norm() < 1e-12);
}
