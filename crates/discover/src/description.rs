//! What the method says of itself.

use std::ops::Range;

use causeway_core::description::{Declaration, Setting, Unit};
use causeway_core::{Answer, Description, Family, settings};

/// The most variables that it takes.
pub const MAX_VARIABLES: usize = 256;
/// The fewest steps from which a law is sought.
pub const LEAST_STEPS: usize = 10;
/// The sizes of a step or a range whose squares and ratios stay finite.
pub const SCALES: Range<f64> = 1e-70..1e70;

settings! {
    /// The settings of `auto`.
    #[derive(Copy)]
    #[non_exhaustive]
    pub struct Settings {
        /// How many rows back a cause may lie.
        pub lags: Option<usize> = None => Setting::count("Longest delay, in rows", 1, 100_000).or("a twelfth of a run").expert(),
    }
}

/// What it is, and what it assumes.
pub const DESCRIPTION: Description = Declaration {
    title: "Automatic",
    summary: "Several kinds of law compete for each variable, beside its own past and the clock",
    worker: Family::Dynamics,
    answer: Answer::Laws,
    has_equations: true,
    unit: Unit::Bits,
    assumptions: &[
        (
            "The laws do not change during the recording.",
            "An effect that comes and goes is weakened or missed.",
        ),
        (
            "A cause has some movement of its own.",
            "One that only follows the clock, or another variable, cannot be told from that.",
        ),
        (
            "Anything unrecorded that drives only two variables reaches one before the other.",
            "If it reaches both within a row, a link between them stands in for it.",
        ),
    ],
    citation: None,
    max_variables: Some(MAX_VARIABLES),
    max_rows: None,
    settings: Settings::SETTINGS,
}
.into_description();
