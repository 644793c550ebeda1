//! Why a recording cannot be searched.

use causeway_core::description::{OutOfRange, Settings as _};
use causeway_core::{Knowledge, KnowledgeError, Series};

use crate::description::{LEAST_STEPS, MAX_VARIABLES, SCALES, Settings};

/// Why a recording cannot be searched.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum Error {
    #[error(
        "there are {0} variables and a graph takes at most {MAX_VARIABLES}; choose fewer columns"
    )]
    TooManyVariables(usize),
    #[error(
        "no variable is measured in {LEAST_STEPS} steps from one row to the next; bring a longer recording, or longer runs"
    )]
    TooFewSteps,
    #[error("the values of “{0}” are too large or too small to compute with; change their unit")]
    Magnitude(String),
    #[error(transparent)]
    Setting(#[from] OutOfRange),
    #[error(transparent)]
    Knowledge(#[from] KnowledgeError),
}

pub fn check(series: &Series, settings: Settings, knowledge: &Knowledge) -> Result<(), Error> {
    settings.check_ranges()?;
    knowledge.check(&series.names())?;
    check_series(series)
}

/// Whether `series` is within the limits of the method.
pub fn check_series(series: &Series) -> Result<(), Error> {
    if series.variables.len() > MAX_VARIABLES {
        return Err(Error::TooManyVariables(series.variables.len()));
    }
    if series.steps().count() < LEAST_STEPS {
        return Err(Error::TooFewSteps);
    }
    let widths = series
        .variables
        .iter()
        .filter_map(|it| it.range().map(|(low, high)| (&*it.name, high - low)));
    let span =
        series.time.iter().fold(0.0, |span: f64, time| span.max((time - series.time[0]).abs()));
    match widths
        .chain([("time", series.usual_step()), ("time", span)])
        .find(|(_, size)| *size != 0.0 && !SCALES.contains(size))
    {
        Some((name, _)) => Err(Error::Magnitude(name.to_owned())),
        None => Ok(()),
    }
}
