//! Affine layers with a leaky ReLU between each and the next.

use burn::module::Param;
use burn::nn::Linear;
use burn::prelude::*;
use burn::tensor::activation::leaky_relu;
use causeway_factors::learning::{Activation, Layer, Perceptron, random_layers};
use causeway_factors::model::{Dense, LEAK};
use causeway_factors::step::DeviceLost;
use rand_chacha::ChaCha8Rng;

use crate::device::read;

#[derive(Module, Debug)]
pub struct Mlp {
    pub layers: Vec<Linear>,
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

    /// From `sizes[0]` inputs through each later size. burn's own generator is shared by all
    /// threads, so it would not repeat.
    pub fn random(sizes: &[usize], rng: &mut ChaCha8Rng, device: &Device) -> Self {
        let mut weights = vec![];
        Self::new(&random_layers(sizes, rng, &mut weights), &weights, device)
    }

    pub fn forward(&self, input: Tensor<2>) -> Tensor<2> {
        let next = |x, layer: &Linear| layer.forward(leaky_relu(x, LEAK.into()));
        self.layers[1..].iter().fold(self.layers[0].forward(input), next)
    }

    /// The same function, through which no gradient reaches these weights.
    pub fn frozen(&self) -> Self {
        let frozen = |Linear { weight, bias }: &Linear| Linear {
            weight: Param::from_tensor(weight.val().detach()),
            bias: bias.as_ref().map(|bias| Param::from_tensor(bias.val().detach())),
        };
        Self { layers: self.layers.iter().map(frozen).collect() }
    }

    /// Its weights in plain numbers, as far as they lead to its first few `outputs`.
    pub async fn export(
        &self,
        activation: Activation,
        outputs: usize,
    ) -> Result<Perceptron, DeviceLost> {
        let mut layers = vec![];
        for (number, Linear { weight, bias }) in (1..).zip(&self.layers) {
            let kept = if number == self.layers.len() { outputs } else { weight.dims()[1] };
            let biases = bias.as_ref().expect("every layer has biases").val();
            layers.push(Layer {
                weights: read(weight.val().narrow(1, 0, kept)).await?,
                biases: read(biases.narrow(0, 0, kept)).await?,
            });
        }
        Ok(Perceptron { activation, layers })
    }
}

pub fn tensor<const D: usize>(values: Vec<f32>, shape: [usize; D], device: &Device) -> Tensor<D> {
    Tensor::from_data(TensorData::new(values, shape), device)
}

#[cfg(test)]
mod tests {
    use causeway_factors::learning::Rows;
    use pollster::block_on;
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn an_exported_network_gives_the_same_first_outputs() {
        let (device, cells) = (Device::flex(), vec![0.3, -2.0, 1.5, -0.7, 0.0, 4.0]);
        let mlp = Mlp::random(&[3, 7, 7, 4], &mut ChaCha8Rng::seed_from_u64(1), &device);
        let wanted = mlp.forward(tensor(cells.clone(), [2, 3], &device)).narrow(1, 0, 2);
        let plain = block_on(mlp.export(Activation::LeakyRelu, 2)).unwrap();
        let (found, wanted) = (plain.apply(&Rows::new(3, cells)), block_on(read(wanted)).unwrap());
        assert!(plain.joins(3, 2) && !plain.joins(4, 2));
        assert!(found.cells().iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-5));
    }
}
