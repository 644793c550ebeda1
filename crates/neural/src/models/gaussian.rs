//! Normal distributions of independent factors.

use burn::prelude::*;
use causeway_factors::learning::LOG_DEVIATIONS;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use crate::mlp::tensor;

/// A distribution in each cell.
#[derive(Clone)]
pub struct Gaussian {
    pub mean: Tensor<2>,
    pub log_deviation: Tensor<2>,
}

impl Gaussian {
    /// From a network's outputs: the means, then the logarithms of the deviations.
    pub fn new(outputs: Tensor<2>) -> Self {
        let d = outputs.dims()[1] / 2;
        let log_deviation =
            outputs.clone().narrow(1, d, d).clamp(*LOG_DEVIATIONS.start(), *LOG_DEVIATIONS.end());
        Self { mean: outputs.narrow(1, 0, d), log_deviation }
    }

    /// `μ + σ·ε`
    pub fn sample(&self, rng: &mut ChaCha8Rng) -> Tensor<2> {
        let size = self.mean.dims();
        let noise = (0..size[0] * size[1]).map(|_| rng.sample(StandardNormal)).collect();
        let deviation = self.log_deviation.clone().exp();
        self.mean.clone() + deviation * tensor(noise, size, &self.mean.device())
    }

    /// `ε = (z − μ)/σ`
    pub fn noise(&self, values: Tensor<2>) -> Tensor<2> {
        (values - self.mean.clone()) * (-self.log_deviation.clone()).exp()
    }

    /// `−ln p(z) = ε²/2 + ln σ`, less a constant.
    pub fn surprise(&self, values: Tensor<2>) -> Tensor<2> {
        self.noise(values).square() / 2.0 + self.log_deviation.clone()
    }

    /// `KL(self ‖ prior) = (r² + (μ − μ₀)²/σ₀² − 1)/2 − ln r`, with `r = σ/σ₀`.
    pub fn divergence(&self, prior: &Self) -> Tensor<2> {
        let log_ratio = self.log_deviation.clone() - prior.log_deviation.clone();
        let distance = prior.noise(self.mean.clone()).square();
        ((log_ratio.clone() * 2.0).exp() + distance - 1.0) / 2.0 - log_ratio
    }

    /// `KL(self ‖ N(0, I))`
    pub fn divergence_from_standard(&self) -> Tensor<2> {
        let variance = (self.log_deviation.clone() * 2.0).exp();
        (variance + self.mean.clone().square() - 1.0) / 2.0 - self.log_deviation.clone()
    }
}

/// The mean over the rows of each one's sum.
pub fn per_row(cells: Tensor<2>) -> Tensor<1> {
    let rows = cells.dims()[0];
    cells.sum() / rows as f32
}
