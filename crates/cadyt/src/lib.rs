//! CaDyT: the causal graph of a continuous-time system, from samples at any times.

mod law;
mod settings;

pub use law::{Curve, Influence, Law, Model, Summand};
pub use settings::{Kernel, Order, Score, Settings};
