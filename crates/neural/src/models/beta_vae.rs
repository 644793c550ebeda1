//! β-VAE (Higgins and others, 2017): an autoencoder whose factors are pressed towards `N(0, I)`.

use burn::prelude::*;
use causeway_factors::learning::{BETA, BETA_VAE_VARIANCE};
use rand_chacha::ChaCha8Rng;

use super::gaussian::per_row;
use super::vae::Vae;
use super::{Sizes, Trainable};
use crate::mlp::Mlp;
use crate::windows::Windows;

#[derive(Module, Debug)]
pub struct BetaVae {
    vae: Vae,
}

impl BetaVae {
    pub fn new(sizes: Sizes, rng: &mut ChaCha8Rng, device: &Device) -> Self {
        Self { vae: Vae::new(sizes, BETA_VAE_VARIANCE, rng, device) }
    }
}

impl Trainable for BetaVae {
    /// `‖x − g(z)‖²/2σ² + β·KL(q(z | x) ‖ N(0, I))`
    fn loss(&self, windows: &Windows, rng: &mut ChaCha8Rng) -> Tensor<1> {
        let posterior = self.vae.posterior(windows);
        self.vae.error(posterior.sample(rng), windows)
            + per_row(posterior.divergence_from_standard()) * BETA
    }

    fn kept(&self) -> &Mlp {
        &self.vae.encoder
    }
}
