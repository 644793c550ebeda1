//! How a recording ended, which is where a plan for the time after it starts.

use std::collections::BTreeMap;

use causeway_core::Series;
use causeway_core::statistics::unwrapped;
use causeway_law::{Profile, System, stretches};
use serde::{Deserialize, Serialize};

/// The steps that are kept beyond the longest lag, and about the most values in all.
const SPARE: usize = 60;
const VALUES: usize = 3000;

/// The last few rows of a recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// The time of the last.
    pub time: f64,
    /// What each variable did up to then, in times that count from there.
    pub courses: BTreeMap<String, Profile>,
}

impl Ending {
    /// As much of the latest stretch of `series` as the laws of `system` read.
    pub fn new(system: &dyn System, series: &Series) -> Option<Self> {
        let (frame, time) = (system.frame(), &series.time);
        let rows = stretches(series)
            .into_iter()
            .max_by(|a, b| time[a.end - 1].total_cmp(&time[b.end - 1]))?;
        let (end, most) = (time[rows.end - 1], (VALUES / frame.variables.len()).max(SPARE / 2));
        let steps = if frame.is_discrete() { (frame.reach + SPARE).min(most) } else { 0 };
        let first = rows.start
            + time[rows.clone()].partition_point(|&it| it < end - steps as f64 * frame.step);
        let stride = (rows.end - first).div_ceil(steps + 1);
        let course = |(j, (name, _)): (usize, &(String, _))| {
            let values = &series.variables.iter().find(|it| it.name == *name)?.values;
            let values =
                system.turn(j).map_or_else(|| values.clone(), |turn| unwrapped(values, turn));
            let last = rows.clone().rfind(|&row| !values[row].is_nan())?;
            let kept = (first.min(last)..=last).rev().step_by(stride);
            Some((name.clone(), Profile::new(kept.map(|row| (time[row] - end, values[row])))?))
        };
        Some(Self {
            time: end,
            courses: frame.variables.iter().enumerate().filter_map(course).collect(),
        })
    }
}
