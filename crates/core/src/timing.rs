//! What a recording's times count.

use serde::{Deserialize, Serialize};

/// What the time stamps of a recording count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Clock {
    /// The file's own unit.
    Number,
    /// Seconds since 1970-01-01T00:00.
    Calendar,
    /// Rows: the file has no time column.
    Rows,
}

/// The file's own unit of time, where it names one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named")]
pub enum Tick {
    Nanosecond,
    Microsecond,
    Millisecond,
    Second,
    Minute,
    Hour,
    Day,
    Year,
}

/// All that it takes to put a length of time into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// What the times count.
    pub clock: Clock,
    /// The unit of a [`Clock::Number`].
    pub unit: Option<Tick>,
}

impl From<Clock> for Timing {
    fn from(clock: Clock) -> Self {
        Self { clock, unit: None }
    }
}
