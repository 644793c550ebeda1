//! The forecast head of the iCReN paper's Appendix D: two layers with a GELU between them.

use burn::prelude::*;
use burn::tensor::activation::gelu;
use causeway_factors::model::Dense;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Trainable;
use crate::mlp::{Mlp, tensor};
use crate::windows::Windows;

#[derive(Module, Debug)]
pub struct Head {
    mlp: Mlp,
    dropout: f32,
}

impl Head {
    /// `sizes` are those of the input, the hidden layer and the output. It starts by foreseeing no
    /// change, as persistence does.
    pub fn new(sizes: [usize; 3], dropout: f32, rng: &mut ChaCha8Rng, device: &Device) -> Self {
        let mut mlp = Mlp::random(&sizes[..2], rng, device);
        let last = Dense { inputs: sizes[1], outputs: sizes[2], start: 0 };
        mlp.layers.extend(Mlp::new(&[last], &vec![0.0; last.range().len()], device).layers);
        Self { mlp, dropout }
    }

    fn hidden(&self, windows: &Windows) -> Tensor<2> {
        gelu(self.mlp.layers[0].forward(windows.present()))
    }

    fn error(&self, hidden: Tensor<2>, windows: &Windows) -> Tensor<1> {
        (self.mlp.layers[1].forward(hidden) - windows.targets()).square().mean()
    }
}

impl Trainable for Head {
    fn loss(&self, windows: &Windows, rng: &mut ChaCha8Rng) -> Tensor<1> {
        let hidden = self.hidden(windows);
        let (size, kept) = (hidden.dims(), 1.0 - self.dropout);
        let mask = (0..size[0] * size[1]).map(|_| f32::from(rng.random::<f32>() < kept) / kept);
        self.error(hidden * tensor(mask.collect(), size, windows.device), windows)
    }

    fn held_out_loss(&self, windows: &Windows, _: &mut ChaCha8Rng) -> Tensor<1> {
        self.error(self.hidden(windows), windows)
    }

    fn kept(&self) -> &Mlp {
        &self.mlp
    }
}
