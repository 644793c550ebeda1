//! How far back a forecast reads and how far ahead it looks.

use causeway_core::statistics::correlation;
use causeway_core::{Clock, Series, Variable};

/// In rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    pub history: usize,
    pub horizon: usize,
}

const USUAL: usize = 8;
const LONGEST: usize = 48;
/// The most numbers in a history or a horizon that is longer than usual, unless the user asks.
const AFFORDABLE: usize = 256;
const DAY: f64 = 86_400.0;

impl Reach {
    /// A day, a week or a year each way, where dated rows divide one. Otherwise the horizon lasts
    /// until the `targets` have half forgotten their values.
    pub fn suiting(series: &Series, targets: &[Variable]) -> Self {
        let affordable =
            |rows: usize, columns: usize| rows.min((AFFORDABLE / columns.max(1)).max(USUAL));
        let cycle = cycle(series);
        Self {
            history: affordable(cycle.unwrap_or(0).max(USUAL), series.variables.len()),
            horizon: affordable(cycle.unwrap_or_else(|| memory(series, targets)), targets.len()),
        }
    }
}

/// The rows in the shortest cycle of the calendar that has from 4 to [`LONGEST`] of them.
fn cycle(series: &Series) -> Option<usize> {
    let step = (series.clock == Clock::Calendar).then(|| series.usual_step())?;
    let rows = [3600.0, DAY, 7.0 * DAY, 365.25 * DAY].map(|cycle| (cycle / step).round() as usize);
    rows.into_iter().find(|rows| (4..=LONGEST).contains(rows))
}

/// The first lag at which most targets' autocorrelation is under a half. It reads the first half of
/// the first run, which is never tested on.
fn memory(series: &Series, targets: &[Variable]) -> usize {
    let rows = series.runs.first().map_or(0, |run| run.rows.len() / 2);
    let remembers = |values: &[f64], lag: usize| {
        let pairs = || values.iter().copied().zip(values.iter().copied().skip(lag));
        correlation(|| pairs().filter(|(a, b)| !(a + b).is_nan())) >= 0.5
    };
    let is_forgotten = |&lag: &usize| {
        2 * targets.iter().filter(|it| remembers(&it.values[..rows], lag)).count() <= targets.len()
    };
    (1..LONGEST).find(is_forgotten).unwrap_or(LONGEST).max(USUAL)
}

#[cfg(test)]
mod tests {
    use causeway_core::SeriesParts;

    use super::*;

    fn horizon(clock: Clock, step: f64, period: f64) -> usize {
        let rows = || (0..4000).map(f64::from);
        let values = rows().map(|row| (std::f64::consts::TAU * row / period).sin()).collect();
        let columns = vec![Variable { name: "y".into(), values }];
        let parts = SeriesParts::single_run(rows().map(|row| row * step).collect(), columns);
        let series = Series::new(SeriesParts { clock, ..parts }).unwrap();
        Reach::suiting(&series, &series.variables).horizon
    }

    #[test]
    fn the_horizon_follows_the_calendar_or_else_the_memory() {
        let dated = [3600.0, DAY, 31.0 * DAY].map(|step| horizon(Clock::Calendar, step, 10.0));
        assert_eq!(dated, [24, 7, 12]);
        // A sine's autocorrelation is a half at a sixth of its period.
        assert_eq!([10.0, 123.0].map(|period| horizon(Clock::Number, 1.0, period)), [USUAL, 21]);
    }
}
