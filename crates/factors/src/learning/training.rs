//! The one training loop of the head and the baselines: AdamW at a rate that falls evenly to zero,
//! which keeps its best checkpoint.

use std::pin::Pin;
use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{Perceptron, Rows, TrainingSpec};
use crate::step::{BATCH, Reply};
use crate::{Device, Epoch, Error, Progress, Stage};

/// How many checkpoints are validated.
const CHECKS: usize = 30;
/// So many checks without a better one end the training.
const PATIENCE: usize = 10;
/// The most steps in a slice.
const SLICE: usize = 16;
/// The most examples that validate.
const HELD_OUT: usize = 2048;

/// Starts a training.
pub type TrainFn = fn(Arc<TrainingSpec>) -> Pending<Training>;

/// A browser's GPU answers only asynchronously.
pub type Pending<T> = Pin<Box<dyn Future<Output = Result<T, Error>>>>;

/// A network with its objective and its optimiser, on some device.
pub trait Learner {
    /// Takes a step on these `examples`.
    fn step(&mut self, examples: &[usize], rate: f64, rng: &mut ChaCha8Rng);

    /// The sum of the losses of the steps since it was last asked, of which there is at least one.
    fn take_loss(&mut self) -> Reply<'_, f32>;

    /// The mean loss by which a checkpoint is chosen.
    fn held_out_loss(&self, examples: &[usize], rng: &mut ChaCha8Rng) -> Reply<'_, f32>;

    /// The network as it stands, whose `loss` on these `examples` is known.
    fn checkpoint(&self, examples: &[usize], loss: f32) -> Reply<'_, Checkpoint>;
}

/// A network at one moment of its training.
pub struct Checkpoint {
    /// The head, or the encoder.
    pub network: Perceptron,
    /// If it has a graph, a row for each effect with a score for each cause: the factors of the same
    /// row, then those of the row before, and so on.
    pub scores: Option<Rows>,
    /// Its loss on the validation examples.
    pub loss: f32,
}

/// A training under way, which its caller drives slice by slice. To pause it, stop calling.
pub struct Training {
    spec: Arc<TrainingSpec>,
    device: Device,
    held_out: Vec<usize>,
    rng: ChaCha8Rng,
    learner: Box<dyn Learner>,
    best: Checkpoint,
    /// The next check, and the first of those that have not improved on the best.
    check: usize,
    stale: usize,
    /// The steps since the last check.
    steps: usize,
    curve: Vec<Epoch>,
    is_stopped: bool,
}

impl Training {
    /// `learner` draws its first weights from the generator that it is given.
    pub async fn start(
        spec: Arc<TrainingSpec>,
        device: Device,
        learner: impl FnOnce(Arc<TrainingSpec>, &mut ChaCha8Rng) -> Box<dyn Learner>,
    ) -> Result<Self, Error> {
        let mut rng = ChaCha8Rng::seed_from_u64(spec.seed.into());
        let mut held_out = spec.validation.clone();
        held_out.shuffle(&mut rng);
        held_out.truncate(HELD_OUT);
        let learner = learner(spec.clone(), &mut rng);
        let loss = validation_loss(&*learner, &held_out).await?;
        let best = learner.checkpoint(&held_out, loss).await?;
        let (check, stale, steps, curve, is_stopped) = (0, 0, 0, vec![], false);
        Ok(Self {
            spec,
            device,
            held_out,
            rng,
            learner,
            best,
            check,
            stale,
            steps,
            curve,
            is_stopped,
        })
    }

    /// Does a few steps, and says whether they were the last.
    pub async fn advance(&mut self) -> Result<bool, Error> {
        if self.check < CHECKS {
            let left = self.steps_to_a_check() - self.steps;
            (0..left.min(SLICE)).for_each(|_| self.step());
            if left <= SLICE || self.is_stopped {
                self.validate().await?;
            }
        }
        match self.check {
            CHECKS if self.curve.is_empty() => Err(Error::NeverFinite),
            check => Ok(check == CHECKS),
        }
    }

    /// Trains to the end, and tells `progress` the share done.
    pub async fn finish(mut self, progress: &dyn Fn(f64)) -> Result<Self, Error> {
        while !self.advance().await? {
            progress(self.done());
        }
        Ok(self)
    }

    /// Makes the next slice the last.
    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    /// How far it has come. Its curve has a point for each checkpoint.
    pub fn progress(&self) -> Progress {
        Progress {
            restart: 0,
            stage: Stage::Training,
            done: self.done(),
            curve: self.curve.clone(),
            epochs: CHECKS,
            device: self.device.clone(),
        }
    }

    /// The checkpoint with the least validation loss so far, which at first is the untrained one.
    pub fn best(&self) -> &Checkpoint {
        &self.best
    }

    fn steps_to_a_check(&self) -> usize {
        self.spec.steps.div_ceil(CHECKS)
    }

    fn done(&self) -> f64 {
        (self.check as f64 + self.steps as f64 / self.steps_to_a_check() as f64) / CHECKS as f64
    }

    fn step(&mut self) {
        let draw = |_| *self.spec.training.choose(&mut self.rng).expect("there is an example");
        let batch = Vec::from_iter((0..BATCH).map(draw));
        self.learner.step(&batch, self.spec.rate * (1.0 - self.done()), &mut self.rng);
        self.steps += 1;
    }

    async fn validate(&mut self) -> Result<(), Error> {
        let training = self.learner.take_loss().await? / std::mem::take(&mut self.steps) as f32;
        let validation = validation_loss(&*self.learner, &self.held_out).await?;
        self.check += 1;
        if (training + validation).is_finite() {
            self.curve.push(Epoch { training, validation });
            if validation < self.best.loss || !self.best.loss.is_finite() {
                self.best = self.learner.checkpoint(&self.held_out, validation).await?;
                self.stale = self.check;
            }
        }
        if self.is_stopped || self.check >= self.stale + PATIENCE {
            self.check = CHECKS;
        }
        Ok(())
    }
}

/// It has the same noise every time.
fn validation_loss<'a>(learner: &'a dyn Learner, held_out: &[usize]) -> Reply<'a, f32> {
    learner.held_out_loss(held_out, &mut ChaCha8Rng::seed_from_u64(0))
}
