//! The recording over again, with only some of its disturbances.
//!
//! A variable's disturbance in a row is what its law fails to expect there. With all of them, and
//! the clock, the laws give the recording back. With none, everything rests where it began.

use causeway_core::{Series, Variable};

use super::laws::Model;
use super::run::reach;
use super::runner::Runner;
use super::tracks::Tracks;
use crate::profile::Profile;
use crate::stats::mean;
use crate::system::{Chance, Draw};
use crate::table::{Transform, Unit, stretches};
use crate::term::{Moment, Reading, Term};

/// The share of the rows, at the start, whose means are the state of rest.
const START: f64 = 0.1;

/// A recording in the steps of a model, and a weight for each of those.
pub struct Replay {
    /// In steps of the model's clock.
    times: Vec<f64>,
    weights: Vec<f64>,
    /// Each variable, in its standard unit.
    courses: Vec<Vec<f64>>,
}

/// What acts in one run of a [`Replay`].
#[derive(Clone)]
pub struct Cast {
    /// Whether each variable's disturbances do. An input's are its own moves.
    pub variables: Vec<bool>,
    /// Whether the cycles and trends do.
    pub clock: bool,
}

impl Replay {
    /// Of `series`, which has the variables of `model`, with these `weights` on its rows.
    pub fn new(model: &Model, series: &Series, weights: &[f64]) -> Self {
        let (mut times, mut spread) = (vec![], vec![]);
        for rows in stretches(series) {
            let (first, start) = (times.len(), series.time[rows.start]);
            let place = |row: usize| ((series.time[row] - start) / model.step).round() as usize;
            times.extend((0..=place(rows.end - 1)).map(|k| start + k as f64 * model.step));
            spread.resize(times.len(), 0.0);
            rows.for_each(|row| spread[first + place(row)] += weights[row]);
        }
        let course = |(variable, unit): (&Variable, &Unit)| {
            let points = series.time.iter().copied().zip(unit.followed(&variable.values));
            let profile = Profile::new(points).unwrap_or(Profile::level(unit.origin));
            times.iter().map(|&time| unit.standard(profile.at(time))).collect()
        };
        let courses = series.variables.iter().zip(&model.units).map(course).collect();
        let times = times.iter().map(|time| (time - model.time.low) / model.step).collect();
        Self { times, weights: spread, courses }
    }

    /// The number of its steps.
    pub fn steps(&self) -> usize {
        self.times.len()
    }

    /// The weighted sum of `variable` under `model`, for each of `draws` and then each of `casts`.
    pub fn sums(
        &self,
        model: &Model,
        variable: usize,
        casts: &[Cast],
        draws: &[Draw],
    ) -> Vec<Vec<f64>> {
        // Each draw has a run that follows the recording, and then one for each cast.
        let width = casts.len() + 1;
        let (runs, cast) =
            (draws.len() * width, |run: usize| casts.get((run % width).wrapping_sub(1)));
        let mut chances = Vec::from_iter((0..runs).map(|run| Chance::new(draws[run / width])));
        let runners = model.laws.iter().map(|law| Runner::new(law, true, 0.0, &mut chances));
        let runners = Vec::from_iter(runners);
        let own = |it: &Runner| [it.own(1), Reading::plain(it.law.effect, 1)];
        let readings = runners.iter().flat_map(|it| it.law.readings().copied().chain(own(it)));
        let mut tracks = Tracks::new(self.courses.len(), runs, reach(model), readings);

        let early = (START * self.steps() as f64).ceil() as usize;
        let at_rest = |(j, course): (usize, &Vec<f64>)| {
            let scale = runners.iter().find(|it| it.law.effect == j).map(scale).unwrap_or_default();
            scale.inverse(mean(course[..early].iter().map(|&it| scale.of(it, 0.0))))
        };
        let rest = Vec::from_iter(self.courses.iter().enumerate().map(at_rest));
        let first = reach(model) + 3;
        for row in 1..=first {
            rest.iter().enumerate().for_each(|(j, &rest)| tracks.set(j, row, |_| rest));
        }
        // The errors that keep the laws at rest.
        let calm = |runner: &Runner| {
            let z = scale(runner).of(rest[runner.law.effect], 0.0);
            Vec::from_iter(expected(runner, &tracks, first, None).into_iter().map(|it| z - it))
        };
        let calm = Vec::from_iter(runners.iter().map(calm));

        let mut sums = vec![0.0; runs];
        for (step, row) in (0..self.steps()).zip(first + 1..) {
            let acts = |j: usize, run: usize| cast(run).is_none_or(|it| it.variables[j]);
            for j in (0..rest.len()).filter(|&j| model.law(j).is_none()) {
                tracks.set(
                    j,
                    row,
                    |run| if acts(j, run) { self.courses[j][step] } else { rest[j] },
                );
            }
            for (runner, calm) in runners.iter().zip(&calm) {
                let (j, scale) = (runner.law.effect, scale(runner));
                let timed = expected(runner, &tracks, row, Some(self.times[step]));
                let has_clock = runner.law.terms().any(Term::is_clock);
                let timeless = has_clock.then(|| expected(runner, &tracks, row, None));
                let measured = scale.of(self.courses[j][step], 0.0);
                tracks.set(j, row, |run| {
                    let is_timed = cast(run).is_none_or(|it| it.clock);
                    let z = timeless.as_ref().filter(|_| !is_timed).unwrap_or(&timed)[run];
                    let recorded = measured - timed[run - run % width];
                    scale.inverse(z + if acts(j, run) { recorded } else { calm[run] })
                });
            }
            let weighted = sums.iter_mut().zip(tracks.values(variable, row));
            weighted.for_each(|(sum, value)| *sum += self.weights[step] * value);
        }
        let unit = model.units[variable].scale;
        sums.chunks(width).map(|it| it[1..].iter().map(|sum| unit * sum).collect()).collect()
    }
}

/// That on which a law's errors add. For events it is their plain number.
fn scale(runner: &Runner) -> Transform {
    runner.law.events.map_or(runner.law.transform, |_| Transform::Plain)
}

fn expected(runner: &Runner, tracks: &Tracks, row: usize, time: Option<f64>) -> Vec<f64> {
    let moment = Moment { time, run: None };
    match runner.law.events {
        Some(events) => runner.counted(events, (tracks, row, moment), |_| None),
        None => runner.expected(tracks, row, moment),
    }
}
