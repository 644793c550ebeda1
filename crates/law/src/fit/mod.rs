//! A law as a regression of its variable's steps.
//!
//! [`design`] gives the columns. [`weights`] fits them and the noise to each other in turn, which
//! is quick enough for a search, and [`gram`] lets a search try other terms. [`newton`] takes a fit
//! to the very least of the same code, and [`spread`] tells how far it may then be off. A law of
//! events is fitted by [`odds`].

mod design;
mod gram;
mod newton;
mod odds;
mod spread;
mod weights;

pub use design::Design;
pub use gram::{Gram, Solution};
pub use weights::{Fit, Linearised};
