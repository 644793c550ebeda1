//! The networks that [`train`](crate::train) fits, one to a file, and the parts that they share.

mod beta_vae;
mod ctrlns;
mod g_carl;
mod gaussian;
mod head;
mod idol;
mod ivae;
mod laws;
mod leap;
mod vae;

use burn::prelude::*;
use causeway_factors::learning::UNITS_PER_FACTOR;
use rand_chacha::ChaCha8Rng;

pub use self::beta_vae::BetaVae;
pub use self::ctrlns::Ctrlns;
pub use self::g_carl::GCarl;
pub use self::head::Head;
pub use self::idol::Idol;
pub use self::ivae::Ivae;
pub use self::leap::Leap;
use crate::mlp::Mlp;
use crate::windows::Windows;

/// A network with its objective.
pub trait Trainable: Module {
    /// The mean loss in training, with whatever noise that needs.
    fn loss(&self, windows: &Windows, rng: &mut ChaCha8Rng) -> Tensor<1>;

    /// The mean loss by which a checkpoint is chosen.
    fn held_out_loss(&self, windows: &Windows, rng: &mut ChaCha8Rng) -> Tensor<1> {
        self.loss(windows, rng)
    }

    /// The part that outlasts the training. Its first outputs are the forecast, or the factors.
    fn kept(&self) -> &Mlp;

    /// The [scores](causeway_factors::learning::Checkpoint::scores) of its edges, if it has a graph.
    fn scores(&self, _: &Windows) -> Option<Tensor<2>> {
        None
    }
}

/// What a baseline is built for.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub columns: usize,
    pub factors: usize,
    pub lags: usize,
    pub labels: usize,
}

impl Sizes {
    /// The factors of a whole window.
    fn window(self) -> usize {
        self.factors * (self.lags + 1)
    }

    /// A network with two hidden layers.
    fn mlp(self, inputs: usize, outputs: usize, rng: &mut ChaCha8Rng, device: &Device) -> Mlp {
        let width = UNITS_PER_FACTOR * self.factors;
        Mlp::random(&[inputs, width, width, outputs], rng, device)
    }
}
