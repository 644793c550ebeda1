//! How much data a result rests on.

use causeway_core::{Clock, Series, Tick, Timing};
use serde::{Deserialize, Serialize};

/// The size and pace of a recording.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    /// The rows of all runs.
    pub rows: usize,
    /// The separate recordings.
    pub runs: usize,
    /// The usual time from one row to the next.
    pub step: f64,
    /// The time that the runs last together.
    pub span: f64,
    /// What those times count.
    pub clock: Clock,
    /// The unit of those times, where they are numbers whose heading names one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_unit: Option<Tick>,
}

impl Sample {
    /// That of `series`.
    pub fn of(series: &Series) -> Self {
        Self {
            rows: series.rows(),
            runs: series.runs.len(),
            step: series.even_step(),
            span: series.steps().sum(),
            clock: series.clock,
            time_unit: series.time_unit,
        }
    }

    /// What its times count.
    pub fn timing(self) -> Timing {
        Timing { clock: self.clock, unit: self.time_unit }
    }
}
