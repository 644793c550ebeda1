//! Which rows train, validate and test, and the forecasts whose horizons lie wholly within each part.

use std::ops::Range;

use causeway_core::{Run, Series};

use crate::calendar::Calendar;
use crate::forecast::choices::Holdout;
use crate::forecast::error::Error;
use crate::forecast::reach::Reach;
use crate::forecast::settings::Settings;
use crate::forecast::tables::filled;

/// Each part's name, the origins that it needs, and the most that it uses, evenly spread.
const PARTS: [(&str, usize, usize); 3] =
    [("training", 100, 20_000), ("validation", 10, 2000), ("test", 10, 4000)];

/// One of the three parts of a recording.
pub struct Partition {
    /// Its stretch of each run that it has rows of.
    pub stretches: Vec<Range<usize>>,
    /// The rows that have a whole history behind them, and a whole horizon in this part ahead.
    pub origins: Vec<usize>,
}

pub struct Split {
    /// Never `Auto`.
    pub holdout: Holdout,
    pub reach: Reach,
    pub training: Partition,
    pub validation: Partition,
    pub test: Partition,
}

/// How the runs are shared out.
#[derive(Clone, Copy)]
enum Scheme {
    /// Each run has all three parts.
    Later,
    /// The last quarter of the runs are the test, and the others each end in validation.
    TestRuns,
    /// Validation has runs of its own too, so that it rewards what the test will.
    WholeRuns,
}

impl Split {
    /// What the `settings` leave open of the `wanted` reach is shortened until every part has enough origins.
    pub fn new(columns: &Series, wanted: Reach, settings: &Settings) -> Result<Self, Error> {
        let schemes: &[Scheme] = match (settings.holdout, columns.runs.len()) {
            (Holdout::Runs, 1) => return Err(Error::OneRun),
            (Holdout::Later, _) | (Holdout::Auto, ..3) => &[Scheme::Later],
            _ => &[Scheme::WholeRuns, Scheme::TestRuns],
        };
        let mut streaks = Calendar::of(columns).streaks(&filled(columns));
        // A window may have empty cells, but it does not end in a row that is mostly empty.
        let is_empty = |row: usize| {
            2 * columns.variables.iter().filter(|it| it.values[row].is_nan()).count()
                > columns.variables.len()
        };
        (0..columns.rows()).filter(|&row| is_empty(row)).for_each(|row| streaks[row] = 0);
        let mut reach = wanted;
        loop {
            let tried = schemes.iter().map(|&it| Self::by(it, &columns.runs, &streaks, reach));
            let split = tried.reduce(Result::or).expect("there is a scheme");
            let shorten =
                |given: Option<usize>, rows: usize| given.unwrap_or((rows * 3 / 4).max(1));
            let shorter = Reach {
                history: shorten(settings.history, reach.history),
                horizon: shorten(settings.horizon, reach.horizon),
            };
            if split.is_ok() || shorter == reach {
                return split;
            }
            reach = shorter;
        }
    }

    fn by(scheme: Scheme, runs: &[Run], streaks: &[usize], reach: Reach) -> Result<Self, Error> {
        let rows = reach.history + reach.horizon;
        let part = |index: usize| {
            let stretch = |(run, Run { rows, .. }): (usize, &Run)| {
                let borders = scheme.borders(run, runs.len());
                let at = |border: usize| rows.start + rows.len() * borders[border] / 100;
                at(index)..at(index + 1)
            };
            let stretches = runs.iter().enumerate().map(stretch).filter(|rows| !rows.is_empty());
            let stretches = Vec::from_iter(stretches);
            let ends = stretches.iter().flat_map(|it| it.start + reach.horizon - 1..it.end);
            let origins = ends.filter(|&end| streaks[end] >= rows).map(|end| end - reach.horizon);
            let (origins, (part, least, most)) = (Vec::from_iter(origins), PARTS[index]);
            if origins.len() < least {
                return Err(Error::TooFewWindows { part, found: origins.len(), rows, least });
            }
            let origins = origins.iter().copied().step_by(origins.len().div_ceil(most)).collect();
            Ok(Partition { stretches, origins })
        };
        let holdout = if matches!(scheme, Scheme::Later) { Holdout::Later } else { Holdout::Runs };
        Ok(Self { holdout, reach, training: part(0)?, validation: part(1)?, test: part(2)? })
    }
}

impl Scheme {
    /// Where the parts begin and end in this `run` of so many, in hundredths of it.
    fn borders(self, run: usize, runs: usize) -> [usize; 4] {
        let untested = runs - runs.div_ceil(4);
        match self {
            Self::Later => [0, 60, 75, 100],
            _ if run >= untested => [0, 0, 0, 100],
            Self::TestRuns => [0, 80, 100, 100],
            Self::WholeRuns if run >= untested - untested.div_ceil(5) => [0, 0, 100, 100],
            Self::WholeRuns => [0, 100, 100, 100],
        }
    }
}

impl Partition {
    pub fn rows(&self) -> Vec<usize> {
        self.stretches.iter().cloned().flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use causeway_core::{SeriesParts, Variable};

    use super::*;

    fn split(runs: usize, length: usize, settings: &Settings) -> Result<Split, Error> {
        let time = Vec::from_iter((0..runs * length).map(|row| (row % length) as f64));
        let run = |i: usize| Run { name: i.to_string(), rows: i * length..(i + 1) * length };
        let column = Variable { name: "y".into(), values: time.clone() };
        let parts = SeriesParts::single_run(time, vec![column]);
        let series = Series::new(SeriesParts { runs: (0..runs).map(run).collect(), ..parts });
        Split::new(&series.unwrap(), Reach { history: 8, horizon: 8 }, settings)
    }

    #[test]
    fn no_horizon_leaves_its_part_and_three_runs_have_a_part_each() {
        for (runs, firsts) in [(1, [7, 239, 299]), (2, [7, 239, 299]), (3, [7, 407, 807])] {
            let Split { training, validation, test, .. } =
                split(runs, 400, &Settings::default()).unwrap();
            for (part, first) in [training, validation, test].iter().zip(firsts) {
                let rows = part.rows();
                let is_inside = |now: &usize| (1..=8).all(|ahead| rows.contains(&(now + ahead)));
                assert!(part.origins.iter().all(is_inside) && part.origins[0] == first);
            }
        }
    }

    #[test]
    fn short_runs_shorten_only_what_the_user_left_open() {
        let reach = |horizon| Ok(split(500, 6, &Settings { horizon, ..Default::default() })?.reach);
        assert_eq!(reach(None), Ok(Reach { history: 3, horizon: 3 }));
        assert!(matches!(reach(Some(8)), Err(Error::TooFewWindows { .. })));
    }
}
