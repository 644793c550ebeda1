//! Small networks beside iCReN's own: the forecast head and the baselines. The head and β-VAE, which
//! every forecast may need, are trained here. `causeway-neural` trains the others with burn, and
//! gives them back in plain numbers.

mod baseline;
mod direct;
mod encoding;
mod labels;
mod perceptron;
mod problem;
mod rows;
mod spec;
mod training;

pub use baseline::{Baseline, Settings};
pub use direct::{BETA, BETA_VAE_VARIANCE, LOG_DEVIATIONS, random_layers, train};
pub use encoding::{Encoding, Trained};
pub use perceptron::{Activation, Layer, Perceptron};
pub use problem::{Problem, USUAL_FACTORS};
pub use rows::Rows;
pub use spec::{EPSILON, Network, TrainingSpec, UNITS_PER_FACTOR};
pub use training::{Checkpoint, Learner, Pending, TrainFn, Training};
