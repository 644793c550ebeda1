//! The parts of Causeway that need burn.
//!
//! [`Icren`] is the model as the paper writes it, in tensors. It is the definition to read, the
//! oracle against which `causeway-factors`'s fused steps are tested, and through [`BurnStepper`] a
//! way to train any shape on any of burn's devices. [`train`] fits the baselines. The forecast head and
//! β-VAE are here too, for the GPU and as the oracle of `causeway-factors`'s own.
//!
//! A new baseline needs a file in `models` with its arm in `training.rs`, a variant of the factors'
//! `Baseline` and of the forecasts' `Encoder`, a line in the engine's list of methods with its arm in
//! `solvers/baseline.rs`, and a system that meets its assumptions in `tests/assumptions`.

mod device;
mod icren;
mod mlp;
mod models;
mod stepper;
mod training;
mod windows;

pub use icren::{Batch, Icren};
pub use stepper::BurnStepper;
pub use training::train;
