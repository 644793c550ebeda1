//! The transition prior of LEAP, IDOL and CtrlNS: a small network for each factor, which maps it and
//! its possible causes to its noise,
//!
//! ```text
//! ε_i = (z_i − μ_i(causes)) / σ_i(causes)
//! ```
//!
//! The papers let the network read `z_i` too, and differentiate it for the density. This form is
//! always invertible, and its slopes need no second derivative, which burn does not have.

use burn::module::Param;
use burn::prelude::*;
use burn::tensor::activation::leaky_relu;
use causeway_factors::model::LEAK;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Sizes;
use super::gaussian::Gaussian;
use crate::mlp::tensor;

/// Which factors a law may read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Causes {
    Past,
    /// Also those of the present row that come before its own.
    PastAndEarlier,
}

/// All the networks as one, whose masks keep them apart. Law `k` is of factor `k mod d`.
#[derive(Module, Debug)]
pub struct Laws {
    first: Masked,
    second: Masked,
    factors: usize,
}

#[derive(Module, Debug)]
struct Masked {
    weights: Param<Tensor<2>>,
    biases: Param<Tensor<2>>,
    mask: Tensor<2>,
}

impl Laws {
    /// So many `sets` of a law for each factor, each law with `hidden` units.
    pub fn new(
        sizes: Sizes,
        [sets, hidden]: [usize; 2],
        causes: Causes,
        rng: &mut ChaCha8Rng,
        device: &Device,
    ) -> Self {
        let (d, laws) = (sizes.factors, sets * sizes.factors);
        let reads = |input: usize, unit: usize| {
            input >= d || causes == Causes::PastAndEarlier && input < unit / hidden % d
        };
        let feeds = |unit: usize, output: usize| unit / hidden == output % laws;
        Self {
            first: Masked::new([sizes.window(), laws * hidden], sizes.window(), reads, rng, device),
            second: Masked::new([laws * hidden, 2 * laws], 4 * hidden, feeds, rng, device),
            factors: d,
        }
    }

    /// `p(z_i | causes)`, a column for each law.
    pub fn prior(&self, window: Tensor<2>) -> Gaussian {
        Gaussian::new(self.second.forward(leaky_relu(self.first.forward(window), LEAK.into())))
    }

    /// The present factors of `window`, once for each set.
    pub fn effects(&self, window: Tensor<2>) -> Tensor<2> {
        let sets = self.second.mask.dims()[1] / (2 * self.factors);
        Tensor::cat(vec![window.narrow(1, 0, self.factors); sets], 1)
    }

    /// `|∂z_i/∂z_j| = |∂μ_i/∂z_j + (z_i − μ_i)·∂ln σ_i/∂z_j|` at a fixed noise, in standard deviations
    /// of both: by law, window and cause. `prior` is that of `window`.
    pub fn slopes(&self, window: Tensor<2>, prior: &Gaussian) -> Tensor<3> {
        let ([rows, laws], causes) = (prior.mean.dims(), window.dims()[1]);
        let miss = self.effects(window.clone()) - prior.mean.clone();
        let outputs = Tensor::cat(vec![miss.ones_like(), miss], 1);
        let is_on = self.first.forward(window.clone()).greater_elem(0.0).float();
        let units =
            outputs.matmul(self.second.weights().transpose()) * (is_on * (1.0 - LEAK) + LEAK);
        let hidden = units.dims()[1] / laws;
        let weights = self.first.weights().transpose().reshape([laws, hidden, causes]);
        let slopes = units.reshape([rows, laws, hidden]).swap_dims(0, 1).matmul(weights);
        let deviations = (window.var_bias(0) + 1e-6).sqrt();
        let of_effects = self.effects(deviations.clone()).reshape([laws, 1, 1]);
        slopes.abs() * (deviations.reshape([1, 1, causes]) / of_effects)
    }

    /// The mean of [`Self::slopes`], for one set of laws.
    pub fn scores(&self, window: Tensor<2>) -> Tensor<2> {
        self.slopes(window.clone(), &self.prior(window)).mean_dim(1).squeeze_dim(1)
    }

    /// The L1 norm of the weights, which is least where each law reads few causes.
    pub fn size(&self) -> Tensor<1> {
        self.first.weights().abs().sum() + self.second.weights().abs().sum()
    }
}

impl Masked {
    fn new(
        shape: [usize; 2],
        fan_in: usize,
        joins: impl Fn(usize, usize) -> bool,
        rng: &mut ChaCha8Rng,
        device: &Device,
    ) -> Self {
        let ([inputs, outputs], bound) = (shape, (fan_in as f32).sqrt().recip());
        let mut random = |rows: usize| {
            let values = (0..rows * outputs).map(|_| rng.random_range(-bound..bound)).collect();
            Param::from_tensor(tensor(values, [rows, outputs], device))
        };
        let mask = (0..inputs * outputs).map(|at| f32::from(joins(at / outputs, at % outputs)));
        Self {
            weights: random(inputs),
            biases: random(1),
            mask: tensor(mask.collect(), shape, device),
        }
    }

    fn weights(&self) -> Tensor<2> {
        self.weights.val() * self.mask.clone()
    }

    fn forward(&self, inputs: Tensor<2>) -> Tensor<2> {
        inputs.matmul(self.weights()) + self.biases.val()
    }
}

#[cfg(test)]
mod tests {
    use pollster::block_on;
    use rand::SeedableRng;

    use super::*;
    use crate::device::read;

    #[test]
    fn the_slopes_are_those_of_finite_differences_and_no_law_reads_its_own_factor_or_a_later() {
        const NUDGE: f32 = 1e-2;
        let (device, rng) = (Device::flex(), &mut ChaCha8Rng::seed_from_u64(1));
        let sizes = Sizes { columns: 2, factors: 2, lags: 1, labels: 0 };
        let laws = Laws::new(sizes, [2, 5], Causes::PastAndEarlier, rng, &device);
        // Each column has a deviation of 1.
        let window = tensor(vec![1.5, -1.0, 0.2, 2.0, -0.5, 1.0, 2.2, 0.0], [2, 4], &device);
        let prior = laws.prior(window.clone());
        let noise = prior.noise(laws.effects(window.clone()));
        let slopes = block_on(read(laws.slopes(window.clone(), &prior))).unwrap();
        for cause in 0..4 {
            let nudge = (0..4).map(|j| if j == cause { NUDGE } else { 0.0 }).collect();
            let moved = laws.prior(window.clone() + tensor(nudge, [1, 4], &device));
            let effects = moved.mean + moved.log_deviation.exp() * noise.clone();
            let wanted = ((effects - laws.effects(window.clone())) / NUDGE).abs();
            for (at, wanted) in block_on(read(wanted)).unwrap().into_iter().enumerate() {
                let (row, law) = (at / 4, at % 4);
                let found = slopes[(law * 2 + row) * 4 + cause];
                assert!((found - wanted).abs() < 2e-3, "{found} for {wanted}");
                assert_eq!(found == 0.0, (law % 2..2).contains(&cause));
            }
        }
    }
}
