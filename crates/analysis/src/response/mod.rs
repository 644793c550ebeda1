//! How a fitted system responds: how much, how late, and whether that can be believed.
//!
//! Anything that can be run forward is a [`System`]. [`predict`] runs it through a scenario,
//! [`step_responses`] through a step of each cause, and [`validate`] through a recording.
//! CaDyT's differential equations are one kind of system, and a [`Model`](causeway_law::Model) is the other.

mod band;
mod cautions;
mod check;
mod ending;
mod prediction;
mod scenario;
mod start;
mod steps;
mod whiteness;

pub use band::Band;
pub(crate) use band::ends;
pub use causeway_law::{
    Draw, Effect, Extent, Frame, Likelier, Profile, ScenarioError, Setup, System,
};
pub use check::{Check, CheckError, Rows, Trace, Verdict, validate};
pub use ending::Ending;
pub use prediction::{Course, Prediction, predict};
pub use scenario::Scenario;
pub use steps::{StepResponse, step_responses};
