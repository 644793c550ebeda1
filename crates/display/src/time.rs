//! The unit in which a recording's durations and rates are shown.

use causeway_core::digits::time_unit;
use causeway_core::{Clock, Timing};
use causeway_engine::Outcome;

/// A length of time with a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeUnit {
    /// One of it. The plural takes an s.
    pub name: &'static str,
    /// In the time column's own unit.
    pub length: f64,
}

impl TimeUnit {
    /// The one that suits the steps of the recording behind `outcome`.
    pub fn of(outcome: &Outcome) -> Self {
        outcome.sample.as_ref().map_or_else(Self::default, |it| Self::suiting(it.step, it.timing()))
    }

    /// The one in which a few of this `step` on `clock` are told.
    pub fn suiting(step: f64, clock: impl Into<Timing>) -> Self {
        let (name, length) = time_unit(6.0 * step, clock);
        Self { name, length }
    }

    /// Several of it.
    pub fn plural(self) -> String {
        format!("{}s", self.name)
    }

    /// So many of it for each of `times`.
    pub fn count(self, times: &[f64]) -> Vec<f64> {
        times.iter().map(|time| time / self.length).collect()
    }
}

impl Default for TimeUnit {
    fn default() -> Self {
        Self::suiting(1.0, Clock::Number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_counted_in_the_unit_of_their_steps() {
        let names = [0.01, 600.0, 3605.0, 2_678_400.0]
            .map(|it| TimeUnit::suiting(it, Clock::Calendar).name);
        assert_eq!(names, ["second", "hour", "hour", "month"]);
    }
}
