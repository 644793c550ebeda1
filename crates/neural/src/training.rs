//! The one training loop of every [`Trainable`].

use std::sync::Arc;

use burn::optim::{AdamWConfig, GradientsParams, ModuleOptimizer};
use burn::prelude::*;
use causeway_factors::learning::{
    Activation, Baseline, Checkpoint, Error, Network, Pending, Rows, Training, TrainingSpec,
};
use causeway_factors::step::{BATCH, adam};
use causeway_factors::{Device as Choice, Epoch, Progress, Stage};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::device::{open, read};
use crate::models::{BetaVae, Ctrlns, GCarl, Head, Idol, Ivae, Leap, Sizes, Trainable};
use crate::windows::Windows;

/// How many checkpoints are validated.
const CHECKS: usize = 30;
/// So many checks without a better one end the training.
const PATIENCE: usize = 10;
/// The most steps in a slice.
const SLICE: usize = 16;
/// The most examples that validate.
const HELD_OUT: usize = 2048;
/// How far a GPU's first loss may lie from the CPU's, as a share of that.
const TOLERANCE: f32 = 0.01;

/// Starts training a network with AdamW, whose rate falls evenly to zero. A GPU whose first loss is
/// not the CPU's is given up.
pub fn train(spec: Arc<TrainingSpec>) -> Pending<'static, Box<dyn Training>> {
    Box::pin(async move {
        let (device, choice) = open(spec.backend).await?;
        if !choice.gpu {
            return start(spec, device, choice).await;
        }
        let fallback = Choice::cpu("The GPU’s first result was not the CPU’s.");
        let on_cpu = start(spec.clone(), Device::flex(), fallback).await?;
        let wanted = on_cpu.best().loss;
        Ok(match start(spec, device, choice).await {
            Ok(on_gpu) if (on_gpu.best().loss - wanted).abs() <= TOLERANCE * wanted.abs() => on_gpu,
            _ => on_cpu,
        })
    })
}

fn start(
    spec: Arc<TrainingSpec>,
    device: Device,
    choice: Choice,
) -> Pending<'static, Box<dyn Training>> {
    let (device, columns) = (device.autodiff(), spec.inputs.width());
    let mut rng = ChaCha8Rng::seed_from_u64(spec.seed.into());
    let mut held_out = spec.validation.clone();
    held_out.shuffle(&mut rng);
    held_out.truncate(HELD_OUT);
    let setup = Setup { spec: spec.clone(), device: device.clone(), choice, held_out };
    match spec.network {
        Network::Head { ref targets, hidden, dropout } => {
            let head = Head::new([columns, hidden, targets.width()], dropout, &mut rng, &device);
            setup.session(head, rng)
        }
        Network::Encoder { baseline, factors } => {
            let labels = spec.labels.iter().max().map_or(0, |&last| last as usize + 1);
            let sizes = Sizes { columns, factors, lags: spec.lags, labels };
            match baseline {
                Baseline::Idol => setup.session(Idol::new(sizes, &mut rng, &device), rng),
                Baseline::GCarl => setup.session(GCarl::new(sizes, &mut rng, &device), rng),
                Baseline::Ctrlns => setup.session(Ctrlns::new(sizes, &mut rng, &device), rng),
                Baseline::Leap => setup.session(Leap::new(sizes, &mut rng, &device), rng),
                Baseline::Ivae => setup.session(Ivae::new(sizes, &mut rng, &device), rng),
                Baseline::BetaVae => setup.session(BetaVae::new(sizes, &mut rng, &device), rng),
                _ => unreachable!("{baseline} has no file in `models`"),
            }
        }
    }
}

/// What stays the same throughout a training.
struct Setup {
    spec: Arc<TrainingSpec>,
    device: Device,
    choice: Choice,
    held_out: Vec<usize>,
}

struct Session<M> {
    setup: Setup,
    rng: ChaCha8Rng,
    model: M,
    optimiser: ModuleOptimizer,
    best: Checkpoint,
    /// The next check, and the first of those that have not improved on the best.
    check: usize,
    stale: usize,
    /// The steps since the last check, and the sum of their losses.
    steps: usize,
    sum: Option<Tensor<1>>,
    curve: Vec<Epoch>,
    is_stopped: bool,
}

impl Setup {
    fn session<M: Trainable + 'static>(
        self,
        model: M,
        rng: ChaCha8Rng,
    ) -> Pending<'static, Box<dyn Training>> {
        Box::pin(async move {
            let untrained = self.checkpoint(&model, self.validation_loss(&model).await?).await?;
            Ok(Box::new(Session {
                setup: self,
                rng,
                best: untrained,
                model,
                optimiser: AdamWConfig::new().with_weight_decay(adam::WEIGHT_DECAY).init(),
                check: 0,
                stale: 0,
                steps: 0,
                sum: None,
                curve: vec![],
                is_stopped: false,
            }) as _)
        })
    }

    fn steps_to_a_check(&self) -> usize {
        self.spec.steps.div_ceil(CHECKS)
    }

    fn windows(&self, ends: Vec<usize>) -> Windows<'_> {
        Windows { spec: &self.spec, ends, device: &self.device }
    }

    /// It has the same noise every time.
    async fn validation_loss(&self, model: &impl Trainable) -> Result<f32, Error> {
        let windows = self.windows(self.held_out.clone());
        Ok(read(model.held_out_loss(&windows, &mut ChaCha8Rng::seed_from_u64(0))).await?[0])
    }

    async fn checkpoint(&self, model: &impl Trainable, loss: f32) -> Result<Checkpoint, Error> {
        let (activation, outputs) = match &self.spec.network {
            Network::Head { targets, .. } => (Activation::Gelu, targets.width()),
            Network::Encoder { factors, .. } => (Activation::LeakyRelu, *factors),
        };
        let scores = match model.scores(&self.windows(self.held_out.clone())) {
            Some(scores) => Some(Rows::new(scores.dims()[1], read(scores).await?)),
            None => None,
        };
        Ok(Checkpoint { network: model.kept().export(activation, outputs).await?, scores, loss })
    }
}

impl<M: Trainable> Session<M> {
    fn done(&self) -> f64 {
        (self.check as f64 + self.steps as f64 / self.setup.steps_to_a_check() as f64)
            / CHECKS as f64
    }

    fn step(&mut self) {
        let spec = &self.setup.spec;
        let draw = |_| *spec.training.choose(&mut self.rng).expect("there is an example");
        let windows = self.setup.windows((0..BATCH).map(draw).collect());
        let loss = self.model.loss(&windows, &mut self.rng);
        let gradients = GradientsParams::from_grads(loss.backward(), &self.model);
        let rate = spec.rate * (1.0 - self.done());
        self.model = self.optimiser.step(rate, self.model.clone(), gradients);
        self.sum = self.sum.take().into_iter().chain([loss.inner()]).reduce(|a, b| a + b);
        self.steps += 1;
    }

    async fn validate(&mut self) -> Result<(), Error> {
        let sum = read(self.sum.take().expect("a step comes before each check")).await?[0];
        let training = sum / std::mem::take(&mut self.steps) as f32;
        let validation = self.setup.validation_loss(&self.model).await?;
        self.check += 1;
        if (training + validation).is_finite() {
            self.curve.push(Epoch { training, validation });
            if validation < self.best.loss || !self.best.loss.is_finite() {
                self.best = self.setup.checkpoint(&self.model, validation).await?;
                self.stale = self.check;
            }
        }
        if self.is_stopped || self.check >= self.stale + PATIENCE {
            self.check = CHECKS;
        }
        Ok(())
    }
}

impl<M: Trainable> Training for Session<M> {
    fn advance(&mut self) -> Pending<'_, bool> {
        Box::pin(async {
            if self.check < CHECKS {
                let left = self.setup.steps_to_a_check() - self.steps;
                (0..left.min(SLICE)).for_each(|_| self.step());
                if left <= SLICE || self.is_stopped {
                    self.validate().await?;
                }
            }
            match self.check {
                CHECKS if self.curve.is_empty() => Err(Error::Diverged),
                check => Ok(check == CHECKS),
            }
        })
    }

    fn stop(&mut self) {
        self.is_stopped = true;
    }

    fn progress(&self) -> Progress {
        Progress {
            restart: 0,
            stage: Stage::Training,
            done: self.done(),
            curve: self.curve.clone(),
            epochs: CHECKS,
            device: self.setup.choice.clone(),
        }
    }

    fn best(&self) -> &Checkpoint {
        &self.best
    }
}
