//! The forecasters that need no network. Each gives a row for every origin: the targets' changes
//! from there, standardised, a row of the horizon after another. Persistence gives zeros.

pub mod analogues;
pub mod laws;
pub mod ridge;
