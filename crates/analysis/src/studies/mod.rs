//! The questions that follow a graph: is it the same in every group, and when did it change?
//!
//! Both take the terms of the laws that some method found, as [`Equations`], and ask whether one
//! set of weights serves all rows. [`groups`] compares the weights of given parts, [`changes`]
//! seeks the row at which they break, and [`windows`] follows them through the recording.

pub mod changes;
mod equations;
mod error;
#[cfg(test)]
mod fixtures;
pub mod groups;
mod inflation;
mod least_squares;
mod part;
mod regression;
mod study;
pub mod windows;
mod wording;

pub use equations::Equations;
pub use error::Error;
pub use study::{Grouping, Split, Study, Watch};
pub use wording::moment;
pub(crate) use wording::some;
