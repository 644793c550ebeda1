use crate::SeriesError;

use crate::prepare::Period;

/// Why a step cannot be taken. The message says what to do about it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum Error {
    #[error("there is no variable “{wanted}” to prepare; choose among: {known}")]
    UnknownVariable { wanted: String, known: String },
    #[error("a sum, a ratio or an angle with its speed needs two different variables; name them")]
    TooFewVariables,
    #[error("the time is no date, so it has no {0}s; give a length in the time's own unit")]
    NoCalendar(Period),
    #[error("the time is no date, so it has no months; choose rows by a label or a range of time")]
    NoMonths,
    #[error("“{0}” is no period; give hour, day, week, month, year, or a length above 0")]
    NotAPeriod(String),
    #[error("the rows are too far apart for a period of one {0}; choose a longer one")]
    TooCoarse(String),
    #[error(
        "the run “{run}” is too short to show a cycle of one {cycle}; choose a shorter cycle, or none"
    )]
    TooShort { run: String, cycle: String },
    #[error(
        "the recording has no label; name the column that gives each row's condition (--label)"
    )]
    NoLabels,
    #[error("no row has the label “{wanted}”; choose among: {known}")]
    UnknownLabel { wanted: String, known: String },
    #[error("there is no month {0}; give months from 1 to 12")]
    NotAMonth(u32),
    #[error("the preparation leaves no row; choose more of them")]
    NoRows,
    #[error(transparent)]
    Series(#[from] SeriesError),
}
