//! Methods for evenly sampled series, whose causes act at the same time or some rows later.
//!
//! Each is an [`Estimator`] in a module of its own, with its settings and its description. A
//! [`Discovery`] does the rest for all of them.

mod discovery;
mod dynotears;
mod error;
mod estimator;
mod fdr;
mod granger;
mod link;
mod longer;
mod moments;
mod order;
mod pcmci;
mod prior;
mod significance;
mod solution;
mod sparse;
mod table;
mod varlingam;

pub use discovery::Discovery;
pub use dynotears::Dynotears;
pub use error::Error;
pub use estimator::Estimator;
pub use granger::Granger;
pub use pcmci::{Pcmci, Test};
pub use solution::{Effect, Effects, Solution};
pub use varlingam::Varlingam;
