//! A question's moment and its plan, in the files' own words.

use causeway_engine::prepare::{self, Step};
use causeway_engine::{Clock, Series, SeriesParts};
use causeway_formats::{Column, Error, Files, Reading, Role, Shape};
use serde::{Deserialize, Serialize};

/// Why some files are no plan.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum PlanError {
    #[error(transparent)]
    Files(#[from] Error),
    #[error(transparent)]
    Preparation(#[from] prepare::Error),
    #[error(
        "the recording is taken as anomalies or differences, which a plan's values are not; leave that step out"
    )]
    Transformed,
}

/// The time of the first row from `at` on. The reader knows every way to write a time, so it is asked.
pub fn first_from(files: &Files, reading: &Reading, at: String) -> Result<f64, Error> {
    let later = files.read(&Reading { from: Some(at), ..reading.clone() })?.series()?;
    Ok(later.time.iter().copied().fold(f64::MAX, f64::min))
}

/// What the reading of a plan must know of its recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// The variables' names.
    pub variables: Vec<String>,
    /// The seconds by which local time is ahead in its last row.
    pub offset: i32,
}

impl Outline {
    /// That of `series`.
    pub fn of(series: &Series) -> Self {
        Self { variables: series.names(), offset: series.offset(series.rows() - 1) }
    }
}

/// The rows of a plan for a recording that was read by `chosen`. Its columns get the same names,
/// logarithms and means, and those that the recording left out are left out. Its column of `time`
/// is guessed unless it is given, and dates that name no offset are local.
pub fn plan(
    files: &Files,
    time: Option<String>,
    chosen: &Reading,
    Outline { variables, offset }: &Outline,
) -> Result<Series, PlanError> {
    let steps = || chosen.preparation.iter();
    if steps().any(|it| matches!(it, Step::Anomalies { .. } | Step::Differences { .. })) {
        return Err(PlanError::Transformed);
    }
    let Reading { decimal, dates, missing, keep, .. } = chosen.clone();
    let mut reading = Reading {
        time,
        decimal,
        dates,
        missing,
        keep,
        shape: Some(Shape::Wide),
        ..Reading::default()
    };
    let import = files.read(&reading)?;
    for column in import.inspect().columns {
        // A sign such as $ in the cells becomes a unit in the name.
        let is_it = |name: &String| {
            [&*column.name, column.name.split(" (").next().unwrap_or_default()]
                .iter()
                .any(|it| name.eq_ignore_ascii_case(it))
        };
        let exact = variables
            .iter()
            .find(|it| *it == chosen.rename.get(&column.name).unwrap_or(&column.name));
        let (is_logged, known) =
            (chosen.log.iter().any(is_it), exact.or(variables.iter().find(|it| is_it(it))));
        let is_left_out = !chosen.columns.is_empty() || chosen.ignore.iter().any(is_it);
        let is_wanted =
            is_logged || known.is_some() || column.role == Role::Variable && !is_left_out;
        if is_wanted && !reading.time.as_ref().is_some_and(is_it) {
            let name = known.or(chosen.rename.get(&column.name));
            reading.rename.extend(name.map(|it| (column.name.clone(), it.clone())));
            reading.log.extend(is_logged.then(|| column.name.clone()));
            reading.columns.push(column.name);
        }
    }
    let series = files.read(&reading)?.series()?;
    if series.clock != Clock::Calendar {
        return Ok(series);
    }
    let averages = Vec::from_iter(steps().filter(|it| matches!(it, Step::Average { .. })).cloned());
    let mut parts: SeriesParts = prepare::apply(&averages, series)?.into_parts();
    if !import.columns().iter().any(Column::has_offset) {
        parts.time.iter_mut().for_each(|time| *time -= f64::from(*offset));
    }
    Ok(Series::new(parts).expect("every time has moved alike"))
}
