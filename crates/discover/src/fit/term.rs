//! The parts that a law is made of.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A list of columns, of which a law takes a range or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Source {
    /// A constant, and what the kind of law always reads of the variable itself.
    Base,
    /// The variable's earlier values, one by one.
    Past,
    /// Their means over ever longer times.
    Averages,
    /// A curve of its last value.
    Bend,
    /// A level for each run.
    Levels,
    /// Powers of time.
    Trend,
    /// The harmonics of one of the recording's cycles.
    Cycle(usize),
    /// Signals that stand for unrecorded drivers.
    Shared,
    /// Another channel.
    Cause(usize, Shape),
}

/// How a cause acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Shape {
    /// By its value, at each delay.
    Linear,
    /// By its logarithm, at each delay.
    Logarithmic,
    /// By a broken line of its value, at each of the first delays.
    Curved,
    /// By the sine and cosine of its phase less the effect's, and of their sum.
    Angle,
    /// By each switch of a stepped cause, whichever way it goes.
    Switches,
    /// By its value in the effect's own row.
    SameTime,
}

/// Some columns of a source, with the bits that say which.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub source: Source,
    pub columns: Range<usize>,
    pub naming: f64,
}

/// The terms that begin with one column of a source.
pub struct Choice {
    pub first: usize,
    /// Their numbers of columns, rising.
    pub widths: &'static [usize],
    /// The bits that name the first column.
    pub naming: f64,
}

impl Source {
    pub fn cause(self) -> Option<usize> {
        if let Self::Cause(cause, _) = self { Some(cause) } else { None }
    }

    pub fn is_clock(self) -> bool {
        matches!(self, Self::Levels | Self::Trend | Self::Cycle(_))
    }
}

/// The distinct causes of `terms`, in order.
pub fn causes(terms: &[Term]) -> Vec<usize> {
    let mut causes: Vec<usize> = terms.iter().filter_map(|term| term.source.cause()).collect();
    causes.sort_unstable();
    causes.dedup();
    causes
}
