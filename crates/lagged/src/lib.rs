//! Methods for evenly sampled series, whose causes act at the same time or some rows later.
//!
//! Each is an [`Estimator`] in a module of its own, with its settings and its description. A
//! [`Discovery`] does the rest for all of them.
//!
//! # Adding a method
//!
//! 1. Write a file like `granger.rs`: its `settings!`, with `lags` and `fdr` among them, its
//!    `DESCRIPTION`, and its [`Estimator`].
//! 2. Export it here and in the engine's module `lagged`, and name it in the list of the engine's
//!    `schema/method.rs`. The flags, the form, the links and the worker follow from that.
//! 3. List it in the manual's methods and in `tests/methods/untidy.rs`, and check it against a
//!    peer in `tests/methods/peers.rs`.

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
