//! The covariance of the rate of change at two points, with a length scale for each input.

use nalgebra::DMatrix;

use crate::Kernel;

const DEGREE: i32 = 3;

impl Kernel {
    /// What one input adds to the sum that [`Self::profile`] takes, at a length scale of 1.
    pub(super) fn contribution(self, x: &[f64], y: &[f64]) -> DMatrix<f64> {
        DMatrix::from_fn(x.len(), y.len(), |i, j| match self {
            Self::Rbf => -0.5 * (x[i] - y[j]).powi(2),
            Self::Polynomial => x[i] * y[j],
        })
    }

    /// The kernel as a function of `s = Σ contribution/ℓ²`: `exp s`, or `(1 + s)³`.
    pub(super) fn profile(self, sum: f64) -> f64 {
        match self {
            // The floor keeps subnormal numbers, which are slow, out of the factorisation.
            Self::Rbf => sum.max(-80.0).exp(),
            Self::Polynomial => (1.0 + sum).powi(DEGREE),
        }
    }

    /// The derivative of [`Self::profile`], given its `value` too.
    pub(super) fn slope(self, sum: f64, value: f64) -> f64 {
        match self {
            Self::Rbf => value,
            Self::Polynomial => f64::from(DEGREE) * (1.0 + sum).powi(DEGREE - 1),
        }
    }
}
