//! A forecast's result: how wrong each forecaster was, and what it said.

use causeway_core::digits::number;
use causeway_core::{Clock, Labels, Run, Series, SeriesParts, Variable};
use serde::{Deserialize, Serialize};

use crate::bounds::Bounds;
use crate::calendar::months;
use crate::forecast::measure::Measure;

/// How the forecasters did on the test part.
#[derive(Clone, Debug, PartialEq)]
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
    /// One for each forecaster that took part.
    pub scores: Vec<Score>,
    /// What was measured in the first stretch of the test part.
    pub truth: Course,
    /// A checksum of all that was fitted or chosen.
    pub fingerprint: String,
    /// Who erred least on the validation part. The test had no say.
    pub winner: Forecaster,
    /// The unit of the targets, where a recipe has converted them. Otherwise each has its column's.
    pub unit: Option<String>,
    /// The winner's forecast past the end of each run.
    pub outlooks: Vec<Outlook>,
    /// For each target and row ahead, how far the 90% band reaches to either side of an outlook.
    /// It is empty in a result that was stored without a band.
    pub margins: Vec<Vec<f64>>,
    /// What each target cannot pass, unless the result was stored without that.
    pub(crate) bounds: Vec<Bounds>,
    /// The share of the test part's values that the band held.
    pub coverage: Option<f64>,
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
    /// What followed the likest moments earlier in the same run.
    Analogues,
    /// The laws that `auto` finds, run forward.
    Laws,
}

/// One forecaster on the test part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// Who.
    pub forecaster: Forecaster,
    /// Its mean error on the validation part, unless the result was stored without that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub validation: Option<f64>,
    /// Its error one row ahead, two rows ahead, and so on.
    pub errors: Vec<f64>,
    /// For each target, what it said of the times of [`Forecast::truth`] a whole horizon before.
    /// A stored result may lack it for a forecaster that lost.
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

/// The targets past the end of one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outlook {
    /// The run's name.
    pub run: String,
    /// The forecast.
    #[serde(flatten)]
    pub course: Course,
}

impl Forecaster {
    /// Its name for people.
    pub fn title(self) -> &'static str {
        match self {
            Self::Factors => "Hidden factors",
            Self::Persistence => "Persistence",
            Self::Ridge => "Ridge regression",
            Self::Analogues => "Analogues",
            Self::Laws => "Causal laws",
        }
    }
}

impl Forecast {
    /// How many rows ahead it reaches.
    pub fn horizon(&self) -> usize {
        self.scores.first().map_or(0, |score| score.errors.len())
    }

    /// How `forecaster` did, if it took part.
    pub fn score(&self, forecaster: Forecaster) -> Option<&Score> {
        self.scores.iter().find(|it| it.forecaster == forecaster)
    }

    /// The lower and the upper edge of the band of one `target` in `outlook`.
    pub fn band(&self, outlook: &Outlook, target: usize) -> [Vec<f64>; 2] {
        let margins = self.margins.get(target).map_or(&[][..], Vec::as_slice);
        let pairs = || outlook.course.values[target].iter().zip(margins);
        let possible = |value: f64| self.bounds.get(target).map_or(value, |it| it.nearest(value));
        [-1.0, 1.0]
            .map(|side| pairs().map(|(value, margin)| possible(value + side * margin)).collect())
    }

    /// The outlooks, as a recording with a run for each. The targets come first, and then each one's
    /// band as `NAME low` and `NAME high`. Where a recipe gives a unit, that is every row's label.
    pub fn outlook_series(&self) -> Option<Series> {
        let (outlooks, horizon) = (&self.outlooks, self.horizon());
        let joined =
            |part: &dyn Fn(&Outlook) -> Vec<f64>| Vec::from_iter(outlooks.iter().flat_map(part));
        let values = (0..self.targets.len()).map(|i| joined(&|it| it.course.values[i].clone()));
        let edges =
            (0..2 * self.margins.len()).map(|k| joined(&|it| self.band(it, k / 2)[k % 2].clone()));
        let run = |(i, it): (usize, &Outlook)| Run {
            name: it.run.clone(),
            rows: i * horizon..(i + 1) * horizon,
        };
        let label = |unit| Labels { names: vec![unit], of_row: vec![0; outlooks.len() * horizon] };
        let parts = SeriesParts {
            runs: outlooks.iter().enumerate().map(run).collect(),
            labels: self.unit.clone().map(label),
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
        if let Some(months) = months(self.clock, self.step) {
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
        let fits = |values: &[Vec<f64>], length: usize| {
            values.len() == self.targets.len() && values.iter().all(|it| it.len() == length)
        };
        let (horizon, shown) = (self.horizon(), self.truth.time.len());
        let score_fits = |Score { errors, excerpt, .. }: &Score| {
            errors.len() == horizon && (excerpt.is_empty() || fits(excerpt, shown))
        };
        let outlook_fits = |Outlook { course, .. }: &Outlook| {
            course.time.len() == horizon && fits(&course.values, horizon)
        };
        horizon > 0
            && !self.targets.is_empty()
            && fits(&self.truth.values, shown)
            && (self.margins.is_empty() || fits(&self.margins, horizon))
            && self.scores.iter().all(score_fits)
            && self.outlooks.iter().all(outlook_fits)
    }
}

impl Score {
    /// The mean of its errors over the horizon.
    pub fn mean(&self) -> f64 {
        self.errors.iter().sum::<f64>() / self.errors.len() as f64
    }
}
