//! The papers' tables, as jobs to run and the figures that the papers print beside them. The page
//! and `causeway bench` both draw on this, so they cannot differ.

mod dynamics;
mod factors;
mod link;
mod row;
mod sweep;
mod table;

pub use link::{Benchmark, Link, UnknownTable};
pub use row::Row;
pub use sweep::{FIRST_SEED, MOST_SEEDS, Sweep, Trial};
pub use table::{Figures, Table};
