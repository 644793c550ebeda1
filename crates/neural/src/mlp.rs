//! Affine layers with a leaky ReLU between each and the next.

use burn::module::Param;
use burn::nn::Linear;
use burn::prelude::*;
use burn::tensor::activation::leaky_relu;
use causeway_icren::model::{Dense, LEAK};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

#[derive(Module, Debug)]
pub struct Mlp {
    layers: Vec<Linear>,
}

impl Mlp {
    /// Takes each layer's weights from the flat vector.
    pub fn new(layers: &[Dense], weights: &[f32], device: &Device) -> Self {
        let linear = |layer: &Dense| {
            let (matrix, biases) = weights[layer.range()].split_at(layer.inputs * layer.outputs);
            Linear {
                weight: Param::from_tensor(tensor(
                    matrix.to_vec(),
                    [layer.inputs, layer.outputs],
                    device,
                )),
                bias: Some(Param::from_tensor(tensor(biases.to_vec(), [layer.outputs], device))),
            }
        };
        Self { layers: layers.iter().map(linear).collect() }
    }

    /// From `sizes[0]` inputs through each later size, uniform in `±1/√fan-in`. burn's own generator
    /// is shared by all threads, so it would not repeat.
    pub fn random(sizes: &[usize], rng: &mut ChaCha8Rng, device: &Device) -> Self {
        let (mut layers, mut weights) = (Vec::new(), Vec::new());
        for pair in sizes.windows(2) {
            let layer = Dense { inputs: pair[0], outputs: pair[1], start: weights.len() };
            let bound = (layer.inputs as f32).sqrt().recip();
            weights.extend(layer.range().map(|_| rng.random_range(-bound..bound)));
            layers.push(layer);
        }
        Self::new(&layers, &weights, device)
    }

    pub fn forward(&self, input: Tensor<2>) -> Tensor<2> {
        let next = |x, layer: &Linear| layer.forward(leaky_relu(x, LEAK.into()));
        self.layers[1..].iter().fold(self.layers[0].forward(input), next)
    }
}

pub fn tensor<const D: usize>(values: Vec<f32>, shape: [usize; D], device: &Device) -> Tensor<D> {
    Tensor::from_data(TensorData::new(values, shape), device)
}
