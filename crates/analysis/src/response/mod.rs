//! How a fitted system responds: how much, how late, and whether that can be believed.
//!
//! Anything that can be run forward is a [`System`]. [`predict`] runs it through a scenario,
//! [`step_responses`] through a step of each cause, and [`validate`] through a recording.
//! CaDyT's differential equations are one kind of system. The other is here: the difference
//! equations of [`Transfer`], which are fitted to any graph with lags.

mod band;
mod cautions;
mod check;
mod prediction;
mod scenario;
mod steps;
mod whiteness;

pub use band::Band;
pub use causeway_law::{
    Chance, Draw, Effect, Extent, Frame, Profile, ScenarioError, Setup, System, Transfer,
};
pub use check::{Check, CheckError, Rows, Trace, Verdict, validate};
pub use prediction::{Course, Prediction, predict};
pub use scenario::Scenario;
pub use steps::{StepResponse, step_responses};
