//! Each family of methods as a [`Solver`](crate::solver::Solver).

pub mod auto;
pub mod baseline;
pub mod changes;
pub mod comparison;
pub mod dynamics;
pub mod factors;
pub mod forecast;
pub mod groups;
pub mod lags;

/// What every result of CaDyT and of the lagged methods notes.
const NO_CLOCK: &str = "This method does not allow for a shared cycle, a shared trend or a variable's \
                        long own past, each of which can pass for an edge. The method auto does.";
