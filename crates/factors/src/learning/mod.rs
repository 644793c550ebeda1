//! How a small network is to be trained, and what comes of it, in plain numbers. `causeway-neural`
//! does the training, so the crates that ask for one, and the page that shows their results, need
//! not hold burn.

mod baseline;
mod encoding;
mod labels;
mod perceptron;
mod problem;
mod rows;
mod training;

pub use baseline::{Baseline, Settings};
pub use encoding::Encoding;
pub use perceptron::{Activation, Layer, Perceptron};
pub use problem::{Problem, USUAL_FACTORS};
pub use rows::Rows;
pub use training::{Checkpoint, Error, Network, Pending, TrainFn, Training, TrainingSpec, finish};
