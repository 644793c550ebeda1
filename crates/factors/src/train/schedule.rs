//! Epochs of contrastive steps, with the checkpoint that did best on the validation blocks.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::Epoch;
use crate::Problem;
use crate::inspect::at_most;
use crate::model::Sample;
use crate::step::{DeviceLost, Stepper};

const VALIDATION_WINDOWS: usize = 8192;

#[derive(Clone)]
pub(super) struct Checkpoint {
    pub weights: Vec<f32>,
    pub loss: f32,
    /// How many epochs led to it.
    pub epochs: usize,
}

pub(super) struct Schedule {
    training: Vec<Sample>,
    validation: Vec<Sample>,
    steps_per_epoch: usize,
    epochs: usize,
    /// The steps taken in this epoch, and the sum of their losses.
    steps: usize,
    loss: f32,
    pub curve: Vec<Epoch>,
    /// Kept off the device, so that it outlives one that is lost.
    pub best: Checkpoint,
}

impl Schedule {
    /// Training of the whole model.
    pub fn full(problem: &Problem, weights: Vec<f32>) -> Self {
        let recipe = problem.recipe;
        Self::new(problem, weights, |sample| sample, recipe.steps_per_epoch, recipe.epochs)
    }

    /// Training with the present hidden, for about the given number of steps.
    pub fn history_only(problem: &Problem, weights: Vec<f32>, steps: usize) -> Self {
        let steps_per_epoch = problem.recipe.steps_per_epoch.min(steps.div_ceil(4));
        Self::new(
            problem,
            weights,
            Sample::history_only,
            steps_per_epoch,
            steps.div_ceil(steps_per_epoch),
        )
    }

    fn new(
        problem: &Problem,
        weights: Vec<f32>,
        see: fn(Sample) -> Sample,
        steps_per_epoch: usize,
        epochs: usize,
    ) -> Self {
        let seen = |samples: &[Sample]| samples.iter().copied().map(see).collect::<Vec<_>>();
        let validation = seen(at_most(VALIDATION_WINDOWS, &problem.validation));
        Self {
            training: seen(&problem.training),
            best: Checkpoint {
                loss: mean_loss(problem, &weights, &validation),
                weights,
                epochs: 0,
            },
            validation,
            steps_per_epoch,
            epochs,
            steps: 0,
            loss: 0.0,
            curve: Vec::new(),
        }
    }

    /// The share of the steps that is done.
    pub fn done(&self) -> f32 {
        self.done_after(0)
    }

    fn done_after(&self, steps: usize) -> f32 {
        (self.curve.len() as f32 + (self.steps + steps) as f32 / self.steps_per_epoch as f32)
            / self.epochs as f32
    }

    pub fn is_over(&self, patience: usize) -> bool {
        self.curve.len() >= self.epochs || self.curve.len() - self.best.epochs >= patience
    }

    /// Takes at most `most` steps, and stops at the end of an epoch. Gives the weights that they
    /// lead to, unless the loss is no longer finite.
    pub async fn advance(
        &mut self,
        problem: &Problem,
        stepper: &mut dyn Stepper,
        most: usize,
        rng: &mut ChaCha8Rng,
    ) -> Result<Option<Vec<f32>>, DeviceLost> {
        let recipe = problem.recipe;
        if self.steps == 0 {
            self.training.shuffle(rng);
            self.training.chunks_mut(recipe.batch).for_each(Sample::pass_foils);
        }
        let count = most.min(self.steps_per_epoch - self.steps);
        let rates: Vec<f32> = (0..count).map(|step| recipe.rate(self.done_after(step))).collect();
        let samples = &self.training[self.steps * recipe.batch..][..count * recipe.batch];
        let loss = stepper.train(samples, &rates).await?;
        let weights = stepper.weights().await?;
        if !(loss.is_finite() && weights.iter().all(|weight| weight.is_finite())) {
            return Ok(None);
        }
        self.steps += count;
        self.loss += loss * count as f32;
        if self.steps == self.steps_per_epoch {
            self.end_epoch(problem, &weights);
        }
        Ok(Some(weights))
    }

    /// Validates `weights`, if any step has been taken since the last time.
    pub fn end_epoch(&mut self, problem: &Problem, weights: &[f32]) {
        if self.steps == 0 {
            return;
        }
        let validation = mean_loss(problem, weights, &self.validation);
        self.curve.push(Epoch { training: self.loss / self.steps as f32, validation });
        (self.steps, self.loss) = (0, 0.0);
        if validation < self.best.loss {
            self.best = Checkpoint {
                weights: weights.to_vec(),
                loss: validation,
                epochs: self.curve.len(),
            };
        }
    }
}

/// The largest finite number stands for one that overflows, so that it can be compared and stored.
fn mean_loss(problem: &Problem, weights: &[f32], samples: &[Sample]) -> f32 {
    let marks = problem.inspect(weights).marks(samples);
    let sum: f64 = marks.iter().map(|mark| f64::from(mark.contrastive + mark.reconstruction)).sum();
    ((sum / marks.len() as f64) as f32).min(f32::MAX)
}
