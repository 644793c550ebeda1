use std::collections::{BTreeMap, HashSet};
use std::ops::{Deref, Range};

use crate::digits::count;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Clock, Offset, Tick, Timing};

/// A recording whose parts are known to fit together. It reads as its [`SeriesParts`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "SeriesParts")]
pub struct Series(SeriesParts);

/// The contents of a [`Series`], open for building and for taking apart.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeriesParts {
    /// What `time` counts.
    pub clock: Clock,
    /// The unit of those times, where they are numbers whose heading names one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_unit: Option<Tick>,
    /// The time of each row, rising strictly within each run.
    pub time: Vec<f64>,
    /// The measured channels, each with a value per row.
    pub variables: Vec<Variable>,
    /// The separate recordings, which cover the rows in order. No method steps across two.
    pub runs: Vec<Run>,
    /// The condition under which each row was recorded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub labels: Option<Labels>,
    /// Each row's position among the input's rows, where the two orders differ.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input_rows: Option<Vec<u32>>,
    /// Where dates were written in a local time that is not `time`'s, in the order of their rows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub offsets: Vec<Offset>,
    /// For each variable that is a column of words, the word that each of its values stands for, from 0.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub words: BTreeMap<String, Vec<String>>,
}

/// One measured channel.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variable {
    /// Unique within its recording.
    pub name: String,
    /// A value per row. A missing cell is NaN, and `null` in JSON.
    #[serde(deserialize_with = "null_as_nan")]
    pub values: Vec<f64>,
}

/// An unbroken stretch of rows from one experiment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// The value in the run column, or the name of the file.
    pub name: String,
    /// Its rows.
    pub rows: Range<usize>,
}

/// A category for each row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Labels {
    /// The distinct categories.
    pub names: Vec<String>,
    /// Each row's index into `names`.
    pub of_row: Vec<u32>,
}

/// Why some parts do not make a [`Series`]. Rows count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum SeriesError {
    #[error("{part} does not have one entry for each of the {rows} time stamps")]
    Length { part: String, rows: usize },
    #[error("two variables are named “{0}”; rename one")]
    RepeatedName(String),
    #[error("“{name}” is infinite in row {row}; correct the cell or leave it empty")]
    Infinite { name: String, row: usize },
    #[error("the runs do not cover the rows in order")]
    Runs,
    #[error("the time in row {0} is not a finite number; correct it or remove the row")]
    TimeNotFinite(usize),
    #[error("time does not advance in row {0}; sort the rows by time, or mark separate runs")]
    TimeNotRising(usize),
    #[error("a row has a label that is not among the labels' names")]
    UnknownLabel,
}

/// Why a matrix does not make a [`Series`]. Rows count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum MatrixError {
    #[error("row {row} has {} for {}; give a cell for each name", count(*cells, "cell"), count(*names, "name"))]
    Width { row: usize, cells: usize, names: usize },
    #[error(transparent)]
    Series(#[from] SeriesError),
}

impl Series {
    /// The most values of a column of states.
    pub const STATES: usize = 12;

    /// Checks that `parts` fit together.
    pub fn new(parts: SeriesParts) -> Result<Self, SeriesError> {
        parts.check_lengths()?;
        parts.check_variables()?;
        parts.check_time()?;
        Ok(Self(parts))
    }

    /// One run from a matrix, which has a row for each of `time` and a column for each of `names`.
    /// A missing cell is NaN.
    pub fn from_rows(
        time: impl IntoIterator<Item = f64>,
        names: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = impl AsRef<[f64]>>,
    ) -> Result<Self, MatrixError> {
        let empty = |name| Variable { name: Into::into(name), values: vec![] };
        let mut variables: Vec<Variable> = names.into_iter().map(empty).collect();
        for (row, cells) in (1..).zip(rows) {
            let (cells, names) = (cells.as_ref(), variables.len());
            if cells.len() != names {
                return Err(MatrixError::Width { row, cells: cells.len(), names });
            }
            variables.iter_mut().zip(cells).for_each(|(variable, &x)| variable.values.push(x));
        }
        Ok(Self::new(SeriesParts::single_run(time.into_iter().collect(), variables))?)
    }

    /// Gives the contents back.
    pub fn into_parts(self) -> SeriesParts {
        self.0
    }

    /// The number of rows, over all runs.
    pub fn rows(&self) -> usize {
        self.time.len()
    }

    /// What its times count.
    pub fn timing(&self) -> Timing {
        Timing { clock: self.clock, unit: self.time_unit }
    }

    /// The variables' names, in order.
    pub fn names(&self) -> Vec<String> {
        self.variables.iter().map(|variable| variable.name.clone()).collect()
    }

    /// `variable`, less its mean in each run.
    pub fn about_run_means(&self, variable: &Variable) -> Variable {
        let centred = |run: &Run| {
            let part = Variable {
                name: String::new(),
                values: variable.values[run.rows.clone()].to_vec(),
            };
            let (mean, _) = part.moments();
            part.values.into_iter().map(move |value| value - mean)
        };
        Variable {
            name: variable.name.clone(),
            values: self.runs.iter().flat_map(centred).collect(),
        }
    }

    /// The rows that `keep` accepts, without their labels. There is no series of no rows.
    pub fn select(&self, keep: impl Fn(usize) -> bool) -> Option<Self> {
        let (mut kept, mut runs) = (vec![], vec![]);
        for Run { name, rows } in &self.runs {
            let start = kept.len();
            kept.extend(rows.clone().filter(|&row| keep(row)));
            runs.extend(
                (kept.len() > start).then(|| Run { name: name.clone(), rows: start..kept.len() }),
            );
        }
        let pick = |values: &[f64]| kept.iter().map(|&row| values[row]).collect();
        let variable = |it: &Variable| Variable { name: it.name.clone(), values: pick(&it.values) };
        let parts = SeriesParts::single_run(
            pick(&self.time),
            self.variables.iter().map(variable).collect(),
        );
        let offsets = Offset::changes(kept.iter().map(|&row| self.offset(row)));
        let parts = SeriesParts {
            clock: self.clock,
            time_unit: self.time_unit,
            runs,
            offsets,
            words: self.words.clone(),
            ..parts
        };
        (!kept.is_empty()).then_some(Self(parts))
    }

    /// Leaves out the variables that `keep` rejects.
    pub fn retain(&mut self, keep: impl FnMut(&Variable) -> bool) {
        self.0.variables.retain(keep);
    }
}

impl Deref for Series {
    type Target = SeriesParts;

    fn deref(&self) -> &SeriesParts {
        &self.0
    }
}

impl TryFrom<SeriesParts> for Series {
    type Error = SeriesError;

    fn try_from(parts: SeriesParts) -> Result<Self, SeriesError> {
        Self::new(parts)
    }
}

impl SeriesParts {
    /// One unlabelled run, timed in plain numbers.
    pub fn single_run(time: Vec<f64>, variables: Vec<Variable>) -> Self {
        let runs = vec![Run { name: "1".to_owned(), rows: 0..time.len() }];
        let (time_unit, labels, input_rows, offsets, words) = Default::default();
        Self {
            clock: Clock::Number,
            time_unit,
            time,
            variables,
            runs,
            labels,
            input_rows,
            offsets,
            words,
        }
    }

    fn check_lengths(&self) -> Result<(), SeriesError> {
        let rows = self.time.len();
        let mut lengths = (self.variables.iter())
            .map(|variable| (variable.name.as_str(), variable.values.len()))
            .chain(self.labels.iter().map(|labels| ("labels", labels.of_row.len())))
            .chain(self.input_rows.iter().map(|order| ("input_rows", order.len())));
        if let Some((part, _)) = lengths.find(|&(_, length)| length != rows) {
            return Err(SeriesError::Length { part: format!("“{part}”"), rows });
        }
        let follow =
            |end, run: &Run| (run.rows.start == end && run.rows.end > end).then_some(run.rows.end);
        if self.runs.iter().try_fold(0, follow) != Some(rows) {
            return Err(SeriesError::Runs);
        }
        match &self.labels {
            Some(Labels { names, of_row }) if of_row.iter().any(|&i| i as usize >= names.len()) => {
                Err(SeriesError::UnknownLabel)
            }
            _ => Ok(()),
        }
    }

    fn check_variables(&self) -> Result<(), SeriesError> {
        let mut names = HashSet::new();
        for Variable { name, values } in &self.variables {
            if !names.insert(name) {
                return Err(SeriesError::RepeatedName(name.clone()));
            }
            if let Some(row) = values.iter().position(|value| value.is_infinite()) {
                return Err(SeriesError::Infinite { name: name.clone(), row: row + 1 });
            }
        }
        Ok(())
    }

    fn check_time(&self) -> Result<(), SeriesError> {
        if let Some(row) = self.time.iter().position(|time| !time.is_finite()) {
            return Err(SeriesError::TimeNotFinite(row + 1));
        }
        let mut later_rows = self.runs.iter().flat_map(|run| run.rows.clone().skip(1));
        match later_rows.find(|&row| self.time[row] <= self.time[row - 1]) {
            Some(row) => Err(SeriesError::TimeNotRising(row + 1)),
            None => Ok(()),
        }
    }
}

impl Variable {
    /// The values that are not missing.
    pub fn present(&self) -> impl Iterator<Item = f64> + Clone {
        self.values.iter().copied().filter(|value| !value.is_nan())
    }

    /// Their mean and standard deviation.
    pub fn moments(&self) -> (f64, f64) {
        let count = self.present().count() as f64;
        let mean = self.present().sum::<f64>() / count;
        (mean, (self.present().map(|x| (x - mean).powi(2)).sum::<f64>() / count).sqrt())
    }

    /// The least and the greatest value, unless all are missing.
    pub fn range(&self) -> Option<(f64, f64)> {
        self.present().reduce(f64::min).zip(self.present().reduce(f64::max))
    }
}

fn null_as_nan<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<f64>, D::Error> {
    let cells = Vec::<Option<f64>>::deserialize(deserializer)?;
    Ok(cells.into_iter().map(|cell| cell.unwrap_or(f64::NAN)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(time: &[f64], values: &[f64]) -> SeriesParts {
        SeriesParts::single_run(
            time.to_vec(),
            vec![Variable { name: "x".into(), values: values.to_vec() }],
        )
    }

    #[test]
    fn time_may_restart_only_where_a_run_does() {
        let mut parts = parts(&[0.0, 1.0, 0.0, 2.0], &[1.0; 4]);
        assert_eq!(Series::new(parts.clone()).unwrap_err(), SeriesError::TimeNotRising(3));
        parts.runs = [0..2, 2..4].map(|rows| Run { name: String::new(), rows }).to_vec();
        assert_eq!(Series::new(parts).unwrap().steps().collect::<Vec<_>>(), [1.0, 2.0]);
    }

    #[test]
    fn a_matrix_has_a_column_for_each_name_and_a_row_for_each_time() {
        let of = |rows: &[&[f64]]| Series::from_rows([0.0, 0.5], ["a", "b"], rows);
        assert_eq!(of(&[&[1.0, 2.0], &[3.0, 4.0]]).unwrap().variables[1].values, [2.0, 4.0]);
        assert!(matches!(of(&[&[1.0, 2.0], &[3.0]]), Err(MatrixError::Width { row: 2, .. })));
        assert!(matches!(of(&[&[1.0, 2.0]]), Err(MatrixError::Series(SeriesError::Length { .. }))));
    }

    #[test]
    fn a_missing_cell_survives_json() {
        let series = Series::new(parts(&[0.0, 1.0], &[f64::NAN, 2.0])).unwrap();
        let copy: Series = serde_json::from_str(&serde_json::to_string(&series).unwrap()).unwrap();
        assert!(copy.variables[0].values[0].is_nan());
        assert_eq!(copy.variables[0].range(), Some((2.0, 2.0)));
    }

    #[test]
    fn json_cannot_smuggle_in_parts_that_do_not_fit() {
        let json = serde_json::to_string(&parts(&[0.0, 1.0], &[1.0])).unwrap();
        let error = serde_json::from_str::<Series>(&json).unwrap_err();
        assert!(error.to_string().contains("one entry for each"), "{error}");
    }
}
