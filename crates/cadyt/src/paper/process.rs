//! The exact multistep Gaussian process: `y ~ N(0, K)`, with `K = s²·B k(X, X) Bᵀ + σ²·I`.

use std::convert::Infallible;

use basin::{BoxBounds, Constrained, ConstraintSet, CostFunction, Executor, Gradient, Lbfgsb};
use nalgebra::{DMatrix, DVector};

use crate::Kernel;
use crate::matrix::{invert_lower, map_columns};
use crate::steps::Integrator;

const MAX_ITERATIONS: u64 = 30;

/// The start and the bounds of a hyperparameter, for standardised data.
type Span = [f64; 3];
const LENGTH_SCALE: Span = [2.0, 0.2, 10.0];
/// Both variances are in units of the mean square step.
const SIGNAL: Span = [10.0, 1e-4, 1e3];
const NOISE: Span = [0.1, 1e-5, 10.0];

/// A regression of some steps on some inputs. Its hyperparameters θ are the logarithms of the
/// length scales, of s² and of σ².
pub struct Process<'a> {
    kernel: Kernel,
    integrator: &'a Integrator,
    changes: DVector<f64>,
    inputs: Vec<&'a [f64]>,
    contributions: Vec<DMatrix<f64>>,
    /// θ's start, lower bound and upper bound.
    spans: [Vec<f64>; 3],
}

/// The hyperparameters, out of their logarithms.
#[derive(Clone)]
pub struct Hyperparameters {
    pub length_scales: Vec<f64>,
    pub signal: f64,
    pub noise: f64,
}

impl From<&[f64]> for Hyperparameters {
    fn from(theta: &[f64]) -> Self {
        let [scales @ .., signal, noise] = theta else {
            unreachable!("θ ends with the variances")
        };
        Self {
            length_scales: scales.iter().map(|l| l.exp()).collect(),
            signal: signal.exp(),
            noise: noise.exp(),
        }
    }
}

/// The process at one θ.
pub struct Posterior {
    pub hyperparameters: Hyperparameters,
    /// `Σ contribution/ℓ²`, and k of it.
    sums: DMatrix<f64>,
    kernel: DMatrix<f64>,
    /// K
    pub covariance: DMatrix<f64>,
    /// L, in the lower triangle.
    factor: DMatrix<f64>,
    /// `α = K⁻¹y`
    pub alpha: DVector<f64>,
}

impl<'a> Process<'a> {
    pub fn new(
        kernel: Kernel,
        integrator: &'a Integrator,
        changes: &[f64],
        inputs: Vec<&'a [f64]>,
    ) -> Self {
        let changes = DVector::from_column_slice(changes);
        let size = (changes.norm_squared() / changes.len() as f64).max(f64::EPSILON);
        let spans = [0, 1, 2].map(|i| {
            let variances = [SIGNAL[i] * size, NOISE[i] * size];
            inputs.iter().map(|_| LENGTH_SCALE[i]).chain(variances).map(f64::ln).collect()
        });
        let contributions = inputs.iter().map(|x| kernel.contribution(x, x)).collect();
        Self { kernel, integrator, changes, inputs, contributions, spans }
    }

    /// The posterior at the θ of greatest marginal likelihood that L-BFGS-B finds.
    pub fn fit(&self) -> Posterior {
        let solver = Lbfgsb::new().with_relative_cost_reduction_tolerance(1e-5);
        let [start, lower, upper] = self.spans.clone();
        let bounds = ConstraintSet::new().with_bounds(BoxBounds::new(Some(lower), Some(upper)));
        let descent = Executor::from_start(Constrained::new(self, bounds), solver, start);
        let result =
            descent.max_iter(MAX_ITERATIONS).run().expect("the bounds are finite and in order");
        self.posterior(result.param())
    }

    fn posterior(&self, theta: &[f64]) -> Posterior {
        let hyperparameters = Hyperparameters::from(theta);
        let sums = weighted_sum(&self.contributions, &hyperparameters.length_scales);
        let kernel = sums.map(|sum| self.kernel.profile(sum));
        let n = self.changes.len();
        let integrate =
            |matrix: &DMatrix<f64>| map_columns(matrix, n, |f, y| self.integrator.apply(f, y));
        let mut covariance = integrate(&integrate(&kernel).transpose()) * hyperparameters.signal;
        // A polynomial kernel can be so large that σ² is lost in its rounding.
        let noise = hyperparameters.noise.max(n as f64 * f64::EPSILON * covariance.trace());
        covariance.set_diagonal(&covariance.diagonal().add_scalar(noise));
        let cholesky = covariance.clone().cholesky().expect("the noise outweighs the rounding");
        let alpha = cholesky.solve(&self.changes);
        Posterior {
            hyperparameters,
            sums,
            kernel,
            covariance,
            factor: cholesky.unpack_dirty(),
            alpha,
        }
    }

    /// `−log p(y) = ½·yᵀα + ½·log det K`, up to a constant.
    fn surprise(&self, posterior: &Posterior) -> f64 {
        self.changes.dot(&posterior.alpha) / 2.0 + posterior.factor.diagonal().map(f64::ln).sum()
    }

    /// Its derivative by each θ: `½·tr(M·∂K)`, with `M = K⁻¹ − ααᵀ`.
    fn surprise_gradient(&self, posterior: &Posterior) -> Vec<f64> {
        let Posterior {
            hyperparameters: Hyperparameters { length_scales, signal, noise },
            sums,
            kernel,
            alpha,
            ..
        } = posterior;
        let root = invert_lower(&posterior.factor);
        let mut m = root.transpose() * root;
        m.ger(-1.0, alpha, alpha, 1.0);
        let spread = |matrix: &DMatrix<f64>| {
            map_columns(matrix, sums.nrows(), |y, f| self.integrator.apply_transposed(y, f))
        };
        let at_samples = spread(&spread(&m).transpose());
        let slopes =
            at_samples.zip_zip_map(sums, kernel, |m, sum, k| m * self.kernel.slope(sum, k));
        let by_scale = self
            .contributions
            .iter()
            .zip(length_scales)
            .map(|(c, l)| -signal * slopes.dot(c) / (l * l));
        by_scale.chain([signal * at_samples.dot(kernel) / 2.0, noise * m.trace() / 2.0]).collect()
    }

    /// The posterior mean rate, `s²·k(points, X)·Bᵀα`. `points` has the values of each input.
    pub fn mean(&self, posterior: &Posterior, points: &[Vec<f64>]) -> DVector<f64> {
        let mut weights = DVector::zeros(posterior.sums.nrows());
        self.integrator.apply_transposed(posterior.alpha.as_slice(), weights.as_mut_slice());
        let contributions: Vec<_> =
            points.iter().zip(&self.inputs).map(|(p, x)| self.kernel.contribution(p, x)).collect();
        let sums = weighted_sum(&contributions, &posterior.hyperparameters.length_scales);
        sums.map(|sum| self.kernel.profile(sum)) * weights * posterior.hyperparameters.signal
    }
}

fn weighted_sum(contributions: &[DMatrix<f64>], length_scales: &[f64]) -> DMatrix<f64> {
    contributions.iter().zip(length_scales).map(|(contribution, l)| contribution / (l * l)).sum()
}

impl CostFunction for &Process<'_> {
    type Param = Vec<f64>;
    type Output = f64;
    type Error = Infallible;

    fn cost(&self, theta: &Vec<f64>) -> Result<f64, Infallible> {
        Ok(self.surprise(&self.posterior(theta)))
    }
}

impl Gradient for &Process<'_> {
    type Gradient = Vec<f64>;

    fn gradient(&self, theta: &Vec<f64>) -> Result<Vec<f64>, Infallible> {
        Ok(self.surprise_gradient(&self.posterior(theta)))
    }

    fn cost_and_gradient(&self, theta: &Vec<f64>) -> Result<(f64, Vec<f64>), Infallible> {
        let posterior = self.posterior(theta);
        Ok((self.surprise(&posterior), self.surprise_gradient(&posterior)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::Rule;
    use crate::steps::Steps;

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let time: Vec<f64> = (0..25).map(|i| f64::from(i) + 0.3 * f64::from(i).sin()).collect();
        let [x, v] =
            [f64::sin, f64::cos].map(|f| time.iter().map(|t| f(0.4 * t)).collect::<Vec<_>>());
        let steps = Steps::new(&time, &[0..12, 12..25], &[true; 25]);
        let integrator = steps.integrator(&time, Rule::Explicit(3));
        for kernel in [Kernel::Rbf, Kernel::Polynomial] {
            let process = Process::new(kernel, &integrator, &steps.changes(&x), vec![&x, &v]);
            let theta = [0.3, -0.2, -1.0, -3.0];
            for (i, analytic) in
                process.surprise_gradient(&process.posterior(&theta)).into_iter().enumerate()
            {
                let moved = |by: f64| {
                    let mut theta = theta;
                    theta[i] += by;
                    process.surprise(&process.posterior(&theta))
                };
                let numeric = (moved(1e-5) - moved(-1e-5)) / 2e-5;
                assert!((analytic - numeric).abs() < 1e-6, "{kernel} θ{i}: {analytic} ≠ {numeric}");
            }
        }
    }
}
