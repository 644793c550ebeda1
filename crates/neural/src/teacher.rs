//! The one training loop of every [`Pupil`].

use burn::optim::{AdamWConfig, GradientsParams};
use burn::prelude::*;
use causeway_icren::step::{BATCH, adam};
use causeway_learning::{Error, Examples, Learned, Learning, Lesson, Network, Rows};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::device::{open, read};
use crate::mlp::tensor;
use crate::pupils::{BetaVae, Head, Ivae, Pupil};
use crate::stepper::flatten;

/// How often a checkpoint is judged.
const CHECKS: usize = 30;
/// So many checks without a better one end a stage of the training.
const PATIENCE: usize = 5;
/// The most rows in one pass that needs no gradient.
const CHUNK: usize = 4096;

/// Trains the lesson's network with AdamW, keeps its best checkpoint on the validation examples,
/// and answers the questions. `progress` is told the share done.
pub fn teach<'a>(lesson: &'a Lesson, progress: &'a dyn Fn(f64)) -> Learning<'a> {
    Box::pin(async move {
        let device = open(lesson.backend).await?.autodiff();
        let mut rng = ChaCha8Rng::seed_from_u64(lesson.seed.into());
        let Examples { inputs, aims } = &lesson.training;
        let class = Class { lesson, device: &device, progress };
        match lesson.network {
            Network::Head { hidden, dropout } => {
                let sizes = [inputs.width(), hidden, aims.width()];
                class.teach(Head::new(sizes, dropout, &mut rng, &device), rng).await
            }
            Network::BetaVae { factors } => {
                class.teach(BetaVae::new(aims.width(), factors, &mut rng, &device), rng).await
            }
            Network::Ivae { factors, labels } => {
                class.teach(Ivae::new(aims.width(), factors, labels, &mut rng, &device), rng).await
            }
        }
    })
}

struct Class<'a> {
    lesson: &'a Lesson,
    device: &'a Device,
    progress: &'a dyn Fn(f64),
}

impl Class<'_> {
    /// The last fifth of the steps starts from the best so far, at a tenth of the rate.
    async fn teach<P: Pupil>(&self, pupil: P, mut rng: ChaCha8Rng) -> Result<Learned, Error> {
        let Lesson { training, steps, rate, .. } = self.lesson;
        let (mut best, mut least) = (pupil, f32::INFINITY);
        for (checks, rate) in [(0..CHECKS * 4 / 5, *rate), (CHECKS * 4 / 5..CHECKS, rate / 10.0)] {
            let mut optimiser = AdamWConfig::new().with_weight_decay(adam::WEIGHT_DECAY).init();
            let (mut pupil, mut improved) = (best.clone(), checks.start);
            for check in checks {
                for _ in 0..steps.div_ceil(CHECKS) {
                    let rows: Vec<_> =
                        (0..BATCH).map(|_| rng.random_range(0..training.inputs.count())).collect();
                    let [inputs, aims] = self.batch(training, &rows);
                    let gradients = pupil.loss(inputs, aims, &mut rng).backward();
                    let gradients = GradientsParams::from_grads(gradients, &pupil);
                    pupil = optimiser.step(rate, pupil, gradients);
                }
                (self.progress)((check + 1) as f64 / CHECKS as f64);
                let loss = self.judge(&pupil).await?;
                if loss < least {
                    (best, least, improved) = (pupil.clone(), loss, check);
                } else if check >= improved + PATIENCE {
                    break;
                }
            }
        }
        if !least.is_finite() {
            return Err(Error::Diverged);
        }
        let weights = read(flatten(&best, None)).await?;
        Ok(Learned { answers: self.answers(&best).await?, weights, loss: least })
    }

    /// The loss on the validation examples, with the same noise every time.
    async fn judge(&self, pupil: &impl Pupil) -> Result<f32, Error> {
        let count = self.lesson.validation.inputs.count();
        let rows: Vec<usize> = (0..count).step_by(count.div_ceil(CHUNK)).collect();
        let [inputs, aims] = self.batch(&self.lesson.validation, &rows);
        Ok(read(pupil.held_out_loss(inputs, aims, &mut ChaCha8Rng::seed_from_u64(0))).await?[0])
    }

    async fn answers(&self, pupil: &impl Pupil) -> Result<Rows, Error> {
        let questions = &self.lesson.questions;
        let mut cells = Vec::new();
        for rows in Vec::from_iter(0..questions.count()).chunks(CHUNK) {
            cells.extend(read(pupil.answer(self.tensor(questions, rows))).await?);
        }
        Ok(Rows::new(cells.len() / questions.count(), cells))
    }

    fn batch(&self, examples: &Examples, rows: &[usize]) -> [Tensor<2>; 2] {
        [&examples.inputs, &examples.aims].map(|table| self.tensor(table, rows))
    }

    fn tensor(&self, table: &Rows, rows: &[usize]) -> Tensor<2> {
        tensor(table.select(rows).into_cells(), [rows.len(), table.width()], self.device)
    }
}
