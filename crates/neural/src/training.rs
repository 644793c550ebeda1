//! Any [`Trainable`] as a [`Learner`], and the choice of its device.

use std::sync::Arc;

use burn::optim::{AdamWConfig, GradientsParams, ModuleOptimizer};
use burn::prelude::*;
use causeway_factors::Device as Choice;
use causeway_factors::learning::{
    self, Activation, Baseline, Checkpoint, EPSILON, Learner, Network, Pending, Rows, Training,
    TrainingSpec,
};
use causeway_factors::step::{Reply, adam};
use rand_chacha::ChaCha8Rng;

use crate::device::read;
use crate::models::{BetaVae, Ctrlns, GCarl, Head, Idol, Ivae, Leap, Sizes, Trainable};
use crate::windows::Windows;

/// Starts training any network, on burn-wgpu only if that is asked for.
pub fn train(spec: Arc<TrainingSpec>) -> Pending<Training> {
    #[cfg(feature = "webgpu")]
    if spec.backend == causeway_factors::Backend::Gpu {
        return Box::pin(on_gpu(spec));
    }
    match spec.network.needs_burn() {
        true => start(spec.clone(), Device::flex(), spec.on_cpu()),
        false => learning::train(spec),
    }
}

/// A GPU whose first loss is not the CPU's is given up.
#[cfg(feature = "webgpu")]
async fn on_gpu(spec: Arc<TrainingSpec>) -> Result<Training, causeway_factors::Error> {
    /// How far the two may lie apart, as a share of the CPU's.
    const TOLERANCE: f32 = 0.01;
    let device = crate::device::webgpu().await?;
    let fallback = Choice::cpu("The GPU’s first result was not the CPU’s.");
    let on_cpu = start(spec.clone(), Device::flex(), fallback).await?;
    let (name, reason) = ("WebGPU".to_owned(), "The GPU was asked for.".to_owned());
    let wanted = on_cpu.best().loss;
    Ok(match start(spec, device, Choice { gpu: true, name, reason }).await {
        Ok(on_gpu) if (on_gpu.best().loss - wanted).abs() <= TOLERANCE * wanted.abs() => on_gpu,
        _ => on_cpu,
    })
}

fn start(spec: Arc<TrainingSpec>, device: Device, choice: Choice) -> Pending<Training> {
    Box::pin(Training::start(spec, choice, move |spec, rng| {
        learner(&spec, &device.autodiff(), rng)
    }))
}

fn learner(spec: &Arc<TrainingSpec>, device: &Device, rng: &mut ChaCha8Rng) -> Box<dyn Learner> {
    let columns = spec.inputs.width();
    match spec.network {
        Network::Head { ref targets, hidden, dropout } => {
            let sizes = [columns, hidden, targets.width()];
            Session::boxed(Head::new(sizes, dropout, rng, device), spec, device)
        }
        Network::Encoder { baseline, factors } => {
            let labels = spec.labels.iter().max().map_or(0, |&last| last as usize + 1);
            let sizes = Sizes { columns, factors, lags: spec.lags, labels };
            match baseline {
                Baseline::Idol => Session::boxed(Idol::new(sizes, rng, device), spec, device),
                Baseline::GCarl => Session::boxed(GCarl::new(sizes, rng, device), spec, device),
                Baseline::Ctrlns => Session::boxed(Ctrlns::new(sizes, rng, device), spec, device),
                Baseline::Leap => Session::boxed(Leap::new(sizes, rng, device), spec, device),
                Baseline::Ivae => Session::boxed(Ivae::new(sizes, rng, device), spec, device),
                Baseline::BetaVae => Session::boxed(BetaVae::new(sizes, rng, device), spec, device),
            }
        }
    }
}

struct Session<M> {
    spec: Arc<TrainingSpec>,
    device: Device,
    model: M,
    optimiser: ModuleOptimizer,
    sum: Option<Tensor<1>>,
}

impl<M: Trainable + 'static> Session<M> {
    fn boxed(model: M, spec: &Arc<TrainingSpec>, device: &Device) -> Box<dyn Learner> {
        let optimiser =
            AdamWConfig::new().with_epsilon(EPSILON).with_weight_decay(adam::WEIGHT_DECAY).init();
        Box::new(Self { spec: spec.clone(), device: device.clone(), model, optimiser, sum: None })
    }

    fn windows(&self, ends: &[usize]) -> Windows<'_> {
        Windows { spec: &self.spec, ends: ends.to_vec(), device: &self.device }
    }
}

impl<M: Trainable + 'static> Learner for Session<M> {
    fn step(&mut self, examples: &[usize], rate: f64, rng: &mut ChaCha8Rng) {
        let loss = self.model.loss(&self.windows(examples), rng);
        let gradients = GradientsParams::from_grads(loss.backward(), &self.model);
        self.model = self.optimiser.step(rate, self.model.clone(), gradients);
        self.sum = self.sum.take().into_iter().chain([loss.inner()]).reduce(|a, b| a + b);
    }

    fn take_loss(&mut self) -> Reply<'_, f32> {
        number(self.sum.take().expect("a step comes before each check"))
    }

    fn held_out_loss(&self, examples: &[usize], rng: &mut ChaCha8Rng) -> Reply<'_, f32> {
        number(self.model.held_out_loss(&self.windows(examples), rng))
    }

    fn checkpoint(&self, examples: &[usize], loss: f32) -> Reply<'_, Checkpoint> {
        let (network, scores) = (&self.spec.network, self.model.scores(&self.windows(examples)));
        let activation = match network {
            Network::Head { .. } => Activation::Gelu,
            Network::Encoder { .. } => Activation::LeakyRelu,
        };
        Box::pin(async move {
            let scores = match scores {
                Some(scores) => Some(Rows::new(scores.dims()[1], read(scores).await?)),
                None => None,
            };
            let network = self.model.kept().export(activation, network.outputs()).await?;
            Ok(Checkpoint { network, scores, loss })
        })
    }
}

fn number(tensor: Tensor<1>) -> Reply<'static, f32> {
    Box::pin(async { Ok(read(tensor).await?[0]) })
}

#[cfg(test)]
mod tests {
    use causeway_factors::Backend;
    use pollster::block_on;

    use super::*;

    #[test]
    fn the_head_and_beta_vae_train_without_burn_as_they_do_with_it() {
        let waves = |width: u16, rate: f32| {
            let cell = |i: u16| (rate * f32::from(i / width) * f32::from(1 + i % width)).sin();
            Rows::new(width.into(), (0..400 * width).map(cell).collect())
        };
        let head = Network::Head { targets: waves(7, 0.2), hidden: 16, dropout: 0.1 };
        for network in [head, Network::Encoder { baseline: Baseline::BetaVae, factors: 3 }] {
            let spec = Arc::new(TrainingSpec {
                network,
                inputs: waves(6, 0.1),
                lags: 0,
                labels: vec![],
                training: (0..300).collect(),
                validation: (300..400).collect(),
                steps: 60,
                rate: 0.01,
                seed: 1,
                backend: Backend::Cpu,
            });
            let starts =
                [learning::train(spec.clone()), start(spec.clone(), Device::flex(), spec.on_cpu())];
            let [direct, oracle] =
                starts.map(|it| block_on(async { it.await?.finish(&|_| ()).await }).unwrap());
            let [found, wanted] = [&direct, &oracle].map(|it| {
                let curve = it.progress().curve;
                assert!(curve.last().unwrap().training < 0.9 * curve[0].training);
                let losses = curve.iter().flat_map(|it| [it.training, it.validation]);
                Vec::from_iter(losses.chain(it.best().network.apply(&spec.inputs).into_cells()))
            });
            assert_eq!(found.len(), wanted.len());
            for (found, wanted) in found.into_iter().zip(wanted) {
                assert!((found - wanted).abs() < 1e-2 * (1.0 + wanted.abs()), "{found}, {wanted}");
            }
        }
    }
}
