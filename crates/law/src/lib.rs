//! The law of a variable, and the model that the laws make.
//!
//! A [`Law`] says that a variable's step is a weighted sum of [`term`]s, plus [`noise`]. A
//! [`Design`] lays those terms out over a [`Table`], fits their weights, and tells the bits in
//! which the law then describes the steps. A [`Model`] holds a law for each variable, and is a
//! [`System`]: something that can be run forward.

mod effect;
mod error;
mod fit;
mod law;
mod least_squares;
mod model;
pub mod noise;
mod products;
mod profile;
pub mod stats;
mod system;
mod table;
pub mod term;

pub use effect::{Doubted, Effect, Likelier};
pub use error::{MAX_STEPS, ScenarioError};
pub use fit::{Design, Fit, Gram, Linearised, Solution};
pub use law::{Law, Spread};
pub use least_squares::LeastSquares;
pub use model::{Cast, Model, Replay};
pub use products::products;
pub use profile::Profile;
pub use system::{Chance, Draw, Extent, Frame, Setup, States, System};
pub use table::{Channel, Lags, Order, Step, Steps, Table, Timeline, Transform, Unit, stretches};
