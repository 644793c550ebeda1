//! A forecast's result: how wrong each forecaster was, and what it said.

use causeway_core::digits::number;
use causeway_core::{Clock, Labels, Run, Series, SeriesParts, Variable};
use causeway_factors::Scale;
use causeway_factors::learning::Rows;
use serde::{Deserialize, Serialize};

use crate::forecast::contest::mean;
use crate::forecast::{Contender, Contest, Outlook, Standing};

/// How the forecasters did on the test part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Forecast {
    /// What the encoder reads. The other forecasters read the targets too.
    pub inputs: Vec<String>,
    /// What was forecast.
    pub targets: Vec<String>,
    /// What the errors are.
    pub measure: Measure,
    /// What the times count.
    pub clock: Clock,
    /// The time from one row of the horizon to the next.
    pub step: f64,
    /// How many windows each part had.
    pub windows: WindowCounts,
    /// The head's, persistence's and the ridge regression's.
    pub scores: Vec<Score>,
    /// What was measured in the first stretch of the test part.
    pub truth: Course,
    /// The last of the contest's outlooks.
    pub outlook: Option<Course>,
    /// A checksum of all that was fitted or chosen.
    pub fingerprint: String,
    /// The winner among more forecasters, and its outlooks. A result of the first release has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<Contest>,
}

/// How an error is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    /// In units of each target's variance over the training part.
    #[strum(to_string = "mean squared error, standardised")]
    Standardised,
    /// Of each marker from its true place.
    #[strum(to_string = "mean distance, mm")]
    Millimetres,
}

/// How many windows each part had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowCounts {
    /// Those that the weights were fitted to.
    pub training: usize,
    /// Those that chose the checkpoint, the ridge's penalty, the winner and its band.
    pub validation: usize,
    /// Those that the errors are of.
    pub test: usize,
}

/// Who made a forecast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Forecaster {
    /// The head, from the encoder's factors.
    Factors,
    /// The targets' last values, kept.
    Persistence,
    /// A ridge regression on every column.
    Ridge,
}

/// One forecaster on the test part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// Who.
    pub forecaster: Forecaster,
    /// Its error one row ahead, two rows ahead, and so on.
    pub errors: Vec<f64>,
    /// For each target, what it said of the times of [`Forecast::truth`] a whole horizon before.
    pub excerpt: Vec<Vec<f64>>,
}

/// The targets over time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    /// The times.
    pub time: Vec<f64>,
    /// For each target, its value at each time.
    pub values: Vec<Vec<f64>>,
}

impl Forecast {
    /// How many rows ahead it reaches.
    pub fn horizon(&self) -> usize {
        self.scores.first().map_or(0, |score| score.errors.len())
    }

    /// Every forecaster's errors.
    pub fn standings(&self) -> Vec<Standing> {
        let standing = |Score { forecaster, errors, .. }: &Score| Standing {
            contender: (*forecaster).into(),
            validation: None,
            errors: errors.clone(),
        };
        let of_scores = || self.scores.iter().map(standing).collect();
        self.contest.as_ref().map_or_else(of_scores, |it| it.standings.clone())
    }

    /// Whose the outlook is.
    pub fn winner(&self) -> Contender {
        self.contest.as_ref().map_or(Contender::Factors, |it| it.winner)
    }

    /// The outlooks, as a recording with a run for each. The targets come first, and then each one's
    /// band as `NAME low` and `NAME high`. Where a recipe gives a unit, that is every row's label.
    pub fn outlook_series(&self) -> Option<Series> {
        let Some(contest) = &self.contest else {
            let Course { time, values } = self.outlook.clone()?;
            return self.series(SeriesParts::single_run(time, vec![]), values);
        };
        let (outlooks, horizon) = (&contest.outlooks, self.horizon());
        let joined =
            |part: &dyn Fn(&Outlook) -> Vec<f64>| Vec::from_iter(outlooks.iter().flat_map(part));
        let values = (0..self.targets.len()).map(|i| joined(&|it| it.course.values[i].clone()));
        let edges = (0..2 * self.targets.len())
            .map(|k| joined(&|it| contest.band(it, k / 2)[k % 2].clone()));
        let run = |(i, it): (usize, &Outlook)| Run {
            name: it.run.clone(),
            rows: i * horizon..(i + 1) * horizon,
        };
        let label = |unit| Labels { names: vec![unit], of_row: vec![0; outlooks.len() * horizon] };
        let parts = SeriesParts {
            runs: outlooks.iter().enumerate().map(run).collect(),
            labels: contest.unit.clone().map(label),
            ..SeriesParts::single_run(joined(&|it| it.course.time.clone()), vec![])
        };
        self.series(parts, values.chain(edges).collect())
    }

    /// `parts` with these `columns`: the targets, and perhaps their bands.
    fn series(&self, parts: SeriesParts, columns: Vec<Vec<f64>>) -> Option<Series> {
        let edges = |name: &String| {
            ["low", "high"].map(|edge| {
                let mut name = format!("{name} {edge}");
                while self.targets.contains(&name) {
                    name.push('′');
                }
                name
            })
        };
        let names = self.targets.iter().cloned().chain(self.targets.iter().flat_map(edges));
        let variables =
            names.zip(columns).map(|(name, values)| Variable { name, values }).collect();
        Series::new(SeriesParts { clock: self.clock, variables, ..parts }).ok()
    }

    /// How far ahead a row of the horizon lies, counting from 1, in words.
    pub fn lead(&self, rows: usize) -> String {
        if let Some(months) = crate::forecast::outlook::months(self.clock, self.step) {
            return format!("{} mo", rows * months);
        }
        let time = rows as f64 * self.step;
        let units = [(86_400.0, "d"), (3600.0, "h"), (60.0, "min"), (1.0, "s")];
        match (self.clock, self.measure) {
            (Clock::Calendar, _) => {
                let (unit, name) =
                    units.into_iter().find(|(unit, _)| self.step >= *unit).unwrap_or(units[3]);
                format!("{} {name}", number(time / unit))
            }
            (_, Measure::Millimetres) => format!("{} s", number(time)),
            _ => number(time),
        }
    }

    /// Whether all its lists have the lengths that they should, as those of a file may not.
    pub fn is_whole(&self) -> bool {
        let fits = |values: &[Vec<f64>], time: &[f64]| {
            values.len() == self.targets.len() && values.iter().all(|it| it.len() == time.len())
        };
        let score_fits = |score: &Score| {
            score.errors.len() == self.horizon() && fits(&score.excerpt, &self.truth.time)
        };
        let contest_fits = |it: &Contest| {
            let ahead = vec![0.0; self.horizon()];
            let is_as_long = |Outlook { course, .. }: &Outlook| {
                course.time.len() == ahead.len() && fits(&course.values, &ahead)
            };
            it.standings.iter().all(|standing| standing.errors.len() == ahead.len())
                && fits(&it.excerpt, &self.truth.time)
                && fits(&it.margins, &ahead)
                && it.outlooks.iter().all(is_as_long)
        };
        self.horizon() > 0
            && self.contest.iter().all(contest_fits)
            && !self.targets.is_empty()
            && self.scores.iter().all(score_fits)
            && self.outlook.iter().chain([&self.truth]).all(|it| fits(&it.values, &it.time))
    }
}

impl Score {
    /// The mean of its errors over the horizon.
    pub fn mean(&self) -> f64 {
        mean(&self.errors)
    }
}

impl Measure {
    /// The error at each row of the horizon. Each row of `truth` and `said` is one window's
    /// horizon, standardised by `scales`.
    pub(crate) fn errors(self, truth: &Rows, said: &Rows, scales: &[Scale]) -> Vec<f64> {
        let mut errors = vec![0.0; truth.width() / scales.len()];
        let rows = truth.cells().chunks(scales.len()).zip(said.cells().chunks(scales.len()));
        for (ahead, (truth, said)) in (0..errors.len()).cycle().zip(rows) {
            let miss = |i: usize| f64::from(said[i] - truth[i]);
            let distance = |marker: usize| {
                let axes =
                    (3 * marker..3 * marker + 3).map(|i| (miss(i) * scales[i].deviation).powi(2));
                axes.sum::<f64>().sqrt()
            };
            let mean = |count: usize, of: &dyn Fn(usize) -> f64| {
                (0..count).map(of).sum::<f64>() / count as f64
            };
            errors[ahead] += match self {
                Self::Standardised => mean(scales.len(), &|i| miss(i).powi(2)),
                Self::Millimetres => mean(scales.len() / 3, &distance),
            };
        }
        errors.iter().map(|sum| sum / truth.count() as f64).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_are_by_horizon_and_in_their_unit() {
        let scales = vec![Scale { name: String::new(), mean: 7.0, deviation: 10.0 }; 3];
        let (truth, said) =
            (Rows::new(6, vec![0.0; 6]), Rows::new(6, vec![0.0, 0.0, 0.0, 3.0, 0.0, -4.0]));
        assert_eq!(Measure::Millimetres.errors(&truth, &said, &scales), [0.0, 50.0]);
        assert_eq!(Measure::Standardised.errors(&truth, &said, &scales), [0.0, 25.0 / 3.0]);
    }
}
