//! A question's moment and its plan, in the files' own words.

use causeway_engine::prepare::{self, Step};
use causeway_engine::{Clock, Series};
use causeway_formats::{Error, Files, Reading, Role};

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

/// The rows of a plan for a recording that was read by `chosen`, and has these `variables`. Its
/// columns get the same names, logarithms and means. Those that the recording left out are left out.
/// Its column of `time` is guessed unless it is given.
pub fn plan(
    files: &Files,
    time: Option<String>,
    chosen: &Reading,
    variables: &[String],
) -> Result<Series, PlanError> {
    let steps = || chosen.preparation.iter();
    if steps().any(|it| matches!(it, Step::Anomalies { .. } | Step::Differences { .. })) {
        return Err(PlanError::Transformed);
    }
    let Reading { decimal, dates, missing, keep, .. } = chosen.clone();
    let mut reading = Reading { time, decimal, dates, missing, keep, ..Reading::default() };
    for column in files.read(&reading)?.inspect().columns {
        let is_it = |name: &String| name.eq_ignore_ascii_case(&column.name);
        let renamed = chosen.rename.get(&column.name).unwrap_or(&column.name);
        let (is_logged, known) = (
            chosen.log.iter().any(is_it),
            variables.iter().find(|it| it.eq_ignore_ascii_case(renamed)),
        );
        let is_left_out = !chosen.columns.is_empty() || chosen.ignore.iter().any(is_it);
        if reading.time.as_ref().is_some_and(is_it) {
            continue;
        } else if is_logged || known.is_some() {
            reading.rename.insert(column.name.clone(), known.unwrap_or(renamed).clone());
            reading.log.extend(is_logged.then(|| column.name.clone()));
            reading.columns.push(column.name);
        } else if column.role == Role::Variable && !is_left_out {
            reading.columns.push(column.name);
        }
    }
    let averages = Vec::from_iter(steps().filter(|it| matches!(it, Step::Average { .. })).cloned());
    let series = files.read(&reading)?.series()?;
    Ok(if series.clock == Clock::Calendar { prepare::apply(&averages, series)? } else { series })
}
