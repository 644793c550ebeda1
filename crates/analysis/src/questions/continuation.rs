//! How a variable goes on from some row, where other variables are known.
//!
//! Its law is sought among those, the calendar and its own past, on the rows before. The same
//! continuation from earlier rows, with weights that have not seen what follows, is its check.

use std::ops::Range;

use causeway_core::{Series, SeriesParts, Variable};
use causeway_discover::Conditional;
use causeway_law::stats::correlation;
use causeway_law::{Draw, Model, Profile, Setup, States, System};

use super::Error;
use crate::bounds::Bounds;
use crate::calendar::usual_weeks;

/// The most known variables that a law is sought among.
const KNOWN: usize = 12;
/// The most rows at which a run is reported.
const REPORTED: usize = 2000;
/// The steps beyond its longest lag that a law is given as its past.
const PAST: f64 = 64.0;
/// The draws of a run, at least and at most, and about the most steps of them all.
const DRAWS: (usize, usize) = (40, 200);
const STEPS: usize = 4_000_000;
/// The earlier rows from which it is tried.
const TRIALS: usize = 10;

pub struct Continuation {
    /// The variable, and then what is known.
    series: Series,
    /// The first row that the law has not seen.
    row: usize,
    law: Conditional,
    pub model: Model,
    bounds: Bounds,
}

/// The variable in some rows.
pub struct Runs {
    pub rows: Vec<usize>,
    /// Under the best weights, with no noise.
    pub best: Vec<f64>,
    /// Under others that the data allow, with noise.
    pub draws: Vec<Vec<f64>>,
}

impl Continuation {
    /// Of the `variable` of `series` from `row` on, beside the `known` ones.
    pub fn new(
        series: &Series,
        variable: usize,
        known: &[usize],
        row: usize,
    ) -> Result<Self, Error> {
        let own = &series.variables[variable];
        let known = known.iter().map(|&j| &series.variables[j]);
        let variables = [own].into_iter().chain(likest(own, known, row)).cloned().collect();
        let parts = SeriesParts { variables, ..series.clone().into_parts() };
        let mut parts = Series::new(parts).expect("they are some of its variables");
        let weeks =
            usual_weeks(&parts, row).into_iter().filter(|it| !series.names().contains(&it.name));
        let weeks = Vec::from_iter(weeks.filter(|it| changes(it, row)));
        let mut open = parts.into_parts();
        open.variables.extend(weeks);
        parts = Series::new(open).expect("the calendar's columns have new names");

        let no_law = || Error::NoLaw(own.name.clone());
        let before =
            parts.select(|it| it < row).filter(|_| changes(own, row)).ok_or_else(no_law)?;
        causeway_discover::check_series(&before).or(Err(no_law()))?;
        let end = series.time.iter().copied().fold(f64::MIN, f64::max);
        let law = Conditional::new(&before, end).ok_or_else(no_law)?;
        let model = law.model();
        Ok(Self { bounds: Bounds::of(&before.variables[0]), series: parts, row, law, model })
    }

    /// The known variables that its law reads.
    pub fn read(&self) -> Vec<String> {
        let causes = self.model.causes(0).unwrap_or_default();
        causes.into_iter().map(|j| self.series.variables[j].name.clone()).collect()
    }

    /// Whether its errors are in proportion to its size.
    pub fn is_relative(&self) -> bool {
        self.model.laws().iter().any(|it| it.events.is_none() && !it.transform.is_plain())
    }

    pub fn measured(&self, row: usize) -> f64 {
        self.series.variables[0].values[row]
    }

    /// Through `rows`, which it has not seen.
    pub fn onward(&self, rows: Vec<usize>) -> Result<Runs, Error> {
        let runs = self.runs(&self.model, self.row, rows, DRAWS.1);
        runs.ok_or_else(|| Error::Runaway(self.series.variables[0].name.clone()))
    }

    /// From some rows of the later half of those that it has seen, for this `length` or as long as those allow.
    pub fn trials(&self, length: usize) -> Vec<Runs> {
        // Where runs start their clocks again, the last is tried.
        let first = (1..self.row)
            .rfind(|&row| self.series.time[row] <= self.series.time[row - 1])
            .unwrap_or(0);
        let (length, middle) =
            (length.min((self.row - first) / 4).max(1), first.midpoint(self.row));
        let mut starts = Vec::from_iter(
            (0..TRIALS).map(|k| middle + k * (self.row - length - middle) / (TRIALS - 1)),
        );
        starts.dedup();
        let trial = |start: usize| {
            let model = self.law.before(self.series.time[start])?;
            self.runs(&model, start, self.spread(start..start + length), DRAWS.0)
        };
        starts.into_iter().filter_map(trial).collect()
    }

    /// Those of `rows` in which the variable was measured, or as many as are reported, evenly spread.
    pub fn spread(&self, rows: Range<usize>) -> Vec<usize> {
        let rows = Vec::from_iter(rows.filter(|&row| !self.measured(row).is_nan()));
        rows.iter().copied().step_by(rows.len().div_ceil(REPORTED).max(1)).collect()
    }

    /// From the last measurement before the row `start`. There are none if the best runs away.
    fn runs(&self, model: &Model, start: usize, rows: Vec<usize>, draws: usize) -> Option<Runs> {
        let (time, frame) = (&self.series.time, model.frame());
        let (last, end) = ((0..start).rfind(|&row| !self.measured(row).is_nan())?, *rows.last()?);
        let earliest = time[last] - (frame.reach as f64 + PAST) * frame.step;
        let is_past = |&row: &usize| time[row] >= earliest && time[row] < time[row + 1];
        let first = last - (0..last).rev().take_while(is_past).count();
        let course = |(j, Variable { values, .. }): (usize, &Variable)| {
            let seen = first..=if j == 0 { last } else { end };
            Profile::new(seen.map(|row| (time[row] - time[last], values[row])))
                .unwrap_or(Profile::level(frame.variables[j].1.mean))
        };
        let courses = self.series.variables.iter().enumerate().map(course).collect();
        let times =
            [0.0].into_iter().chain(rows.iter().map(|&row| time[row] - time[last])).collect();
        let setup =
            Setup { at: Some(time[last]), is_measured: true, ..Setup::new(model, courses, times) };

        let steps = ((time[end] - time[last]) / frame.step) as usize + 1;
        let draws = (0..(STEPS / steps).clamp(DRAWS.0, draws) as u64).map(Draw::Noisy);
        let values = |run: States| {
            (run.len() > rows.len())
                .then(|| run[1..].iter().map(|it| self.bounds.nearest(it[0])).collect())
        };
        let draws = Vec::from_iter(
            model.runs(&setup, &Vec::from_iter(draws)).into_iter().filter_map(values),
        );
        let best = values(model.run(&setup)).filter(|_| 2 * draws.len() >= DRAWS.0)?;
        Some(Runs { rows, best, draws })
    }
}

/// Whether `variable` takes two values before `row`.
pub fn changes(variable: &Variable, row: usize) -> bool {
    let mut values = variable.values[..row].iter().filter(|it| !it.is_nan());
    values.next().is_some_and(|first| values.any(|it| it != first))
}

/// Those of the `known` whose levels or moves before `row` are most like those of `own`.
fn likest<'a>(
    own: &Variable,
    known: impl Iterator<Item = &'a Variable>,
    row: usize,
) -> Vec<&'a Variable> {
    let likeness = |other: &Variable| {
        let (a, b) = (&own.values[..row], &other.values[..row]);
        let levels = correlation(a.iter().copied().zip(b.iter().copied()));
        let moves =
            correlation(a.windows(2).zip(b.windows(2)).map(|(a, b)| (a[1] - a[0], b[1] - b[0])));
        levels.abs() + moves.abs()
    };
    let mut all = Vec::from_iter(known.filter(|it| changes(it, row)).map(|it| (likeness(it), it)));
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    all.into_iter().take(KNOWN).map(|it| it.1).collect()
}
