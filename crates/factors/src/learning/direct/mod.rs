//! Training the forecast head and β-VAE on the CPU, with their derivatives written out. The same
//! networks in burn are the oracle.

mod mlp;
mod objective;

use std::future::ready;
use std::sync::Arc;

use rand_chacha::ChaCha8Rng;

pub use self::mlp::random_layers;
use self::mlp::{Mlp, batch};
pub use self::objective::{BETA, BETA_VAE_VARIANCE, LOG_DEVIATIONS};
use super::{
    Activation, Checkpoint, EPSILON, Learner, Network, Pending, Training, TrainingSpec,
    UNITS_PER_FACTOR,
};
use crate::cpu::Adam;
use crate::model::Dense;
use crate::step::Reply;

/// Starts training a network on the CPU.
///
/// # Panics
///
/// If it [needs burn](Network::needs_burn).
pub fn train(spec: Arc<TrainingSpec>) -> Pending<Training> {
    assert!(!spec.network.needs_burn(), "only burn trains this network");
    let device = spec.on_cpu();
    Box::pin(Training::start(spec, device, |spec, rng| Box::new(Direct::new(spec, rng))))
}

struct Direct {
    spec: Arc<TrainingSpec>,
    /// The head, or the encoder and the decoder.
    networks: Vec<Mlp>,
    weights: Vec<f32>,
    adam: Adam,
    sum: f32,
}

impl Direct {
    fn new(spec: Arc<TrainingSpec>, rng: &mut ChaCha8Rng) -> Self {
        let (columns, mut weights) = (spec.inputs.width(), vec![]);
        let networks = match spec.network {
            Network::Head { ref targets, hidden, .. } => {
                let mut layers = random_layers(&[columns, hidden], rng, &mut weights);
                // It starts by foreseeing no change, as persistence does.
                let last = Dense { inputs: hidden, outputs: targets.width(), start: weights.len() };
                weights.resize(last.range().end, 0.0);
                layers.push(last);
                vec![Mlp { layers, activation: Activation::Gelu }]
            }
            Network::Encoder { factors, .. } => {
                let width = UNITS_PER_FACTOR * factors;
                let network = |(inputs, outputs)| Mlp {
                    layers: random_layers(&[inputs, width, width, outputs], rng, &mut weights),
                    activation: Activation::LeakyRelu,
                };
                [(columns, 2 * factors), (factors, columns)].map(network).into()
            }
        };
        Self { spec, networks, adam: Adam::new(weights.len(), (0, 1.0)), weights, sum: 0.0 }
    }

    fn loss(&self, examples: &[usize], rng: &mut ChaCha8Rng, gradient: Option<&mut [f32]>) -> f32 {
        let Self { spec, networks, weights, .. } = self;
        let inputs = batch(&spec.inputs, examples);
        match &spec.network {
            Network::Head { targets, dropout, .. } => {
                let examples = [inputs, batch(targets, examples)];
                objective::head((&networks[0], *dropout), weights, examples, rng, gradient)
            }
            Network::Encoder { .. } => {
                objective::beta_vae([&networks[0], &networks[1]], weights, inputs, rng, gradient)
            }
        }
    }
}

impl Learner for Direct {
    fn step(&mut self, examples: &[usize], rate: f64, rng: &mut ChaCha8Rng) {
        let mut gradient = vec![0.0; self.weights.len()];
        self.sum += self.loss(examples, rng, Some(&mut gradient));
        self.adam.step_by(&mut self.weights, &gradient, rate as f32, 1.0, EPSILON);
    }

    fn take_loss(&mut self) -> Reply<'_, f32> {
        Box::pin(ready(Ok(std::mem::take(&mut self.sum))))
    }

    fn held_out_loss(&self, examples: &[usize], rng: &mut ChaCha8Rng) -> Reply<'_, f32> {
        Box::pin(ready(Ok(self.loss(examples, rng, None))))
    }

    fn checkpoint(&self, _: &[usize], loss: f32) -> Reply<'_, Checkpoint> {
        let network = self.networks[0].export(&self.weights, self.spec.network.outputs());
        Box::pin(ready(Ok(Checkpoint { network, scores: None, loss })))
    }
}
