//! What is asked of `causeway-neural`, and what it answers.

use std::pin::Pin;
use std::sync::Arc;

use crate::step::DeviceLost;
use crate::{Backend, Progress};

use crate::learning::{Baseline, Perceptron, Rows};

/// Starts a training.
pub type TrainFn = fn(Arc<TrainingSpec>) -> Pending<'static, Box<dyn Training>>;

/// A browser's GPU answers only asynchronously.
pub type Pending<'a, T> = Pin<Box<dyn Future<Output = Result<T, Error>> + 'a>>;

/// A network, and all that it is trained on. An example is a window of rows, known by its last.
pub struct TrainingSpec {
    /// The network and its objective.
    pub network: Network,
    /// The rows that it reads.
    pub inputs: Rows,
    /// How many earlier rows an example has.
    pub lags: usize,
    /// Each row's label, counting from 0. It is empty if the network reads none.
    pub labels: Vec<u32>,
    /// The examples that its weights are fitted to, at least one.
    pub training: Vec<usize>,
    /// The examples that its checkpoint is chosen by, at least one.
    pub validation: Vec<usize>,
    /// The most steps, at least one.
    pub steps: usize,
    /// The first learning rate.
    pub rate: f64,
    /// Fixes the start, the batches and the noise.
    pub seed: u32,
    /// Where to train.
    pub backend: Backend,
}

/// The networks that can be trained.
#[expect(missing_docs, reason = "each variant documents its fields")]
pub enum Network {
    /// Predicts each row's `targets`, through so many `hidden` units, of which the share `dropout` is silenced.
    Head { targets: Rows, hidden: usize, dropout: f32 },
    /// Turns a row into so many `factors`, by a `baseline`'s objective.
    Encoder { baseline: Baseline, factors: usize },
}

/// A training under way, which its caller drives slice by slice. To pause it, stop calling.
pub trait Training {
    /// Does a few steps, and says whether they were the last.
    fn advance(&mut self) -> Pending<'_, bool>;

    /// Makes the next slice the last.
    fn stop(&mut self);

    /// How far it has come. Its curve has a point for each checkpoint.
    fn progress(&self) -> Progress;

    /// The checkpoint with the least validation loss so far, which at first is the untrained one.
    fn best(&self) -> &Checkpoint;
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

/// Trains to the end, and tells `progress` the share done.
pub async fn finish(
    train: TrainFn,
    spec: Arc<TrainingSpec>,
    progress: &dyn Fn(f64),
) -> Result<Box<dyn Training>, Error> {
    let mut training = train(spec).await?;
    while !training.advance().await? {
        progress(training.progress().done);
    }
    Ok(training)
}

/// Why a network was not trained.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum Error {
    #[error(transparent)]
    Device(#[from] crate::Error),
    #[error("{0}; train on the CPU")]
    Lost(#[from] DeviceLost),
    #[error(
        "the network's loss is not finite; empty the cells with wild values, or try another seed"
    )]
    Diverged,
}
