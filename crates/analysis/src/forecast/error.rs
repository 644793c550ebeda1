use causeway_core::description::OutOfRange;

use crate::forecast::choices::Recipe;

/// Why no forecast was made. The message says what to do about it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum Error {
    #[error(transparent)]
    Setting(#[from] OutOfRange),
    #[error("the {0} recipe has its own targets; name none, or use the general recipe")]
    FixedTargets(Recipe),
    #[error("no column that changes is named “{name}”; choose a target from {columns}")]
    UnknownTarget { name: String, columns: String },
    #[error("no column is left to forecast from; name fewer targets, or do not withhold them")]
    NoInputs,
    #[error("holding out runs takes at least two, and there is one; hold out the later period")]
    OneRun,
    #[error(
        "the {part} part needs {least} unbroken stretches of {rows} rows, and has {found}; bring more \
         rows, or shorten any history or horizon that you set"
    )]
    TooFewWindows { part: &'static str, found: usize, rows: usize, least: usize },
    #[error(
        "{rows} rows of {columns} columns make {what} of more than {most} numbers; take fewer rows \
         or columns"
    )]
    TooWide { what: &'static str, rows: usize, columns: usize, most: usize },
    #[error(
        "the weather recipe needs dates, at least every three hours; choose the date as the time \
         column, or use the general recipe"
    )]
    NoDates,
    #[error(
        "the weather recipe needs a column of humidity, or of temperature and dew point; name them \
         “humidity”, “temperature” and “dew point”, or use the general recipe"
    )]
    NoHumidity,
    #[error("“{0}” and “{1}” seem to measure the same thing; leave one out")]
    TwoOfAKind(String, String),
    #[error("“{0}” seems to be in Fahrenheit; convert it to Celsius, or add a column of humidity")]
    Fahrenheit(String),
    #[error(
        "the gait recipe needs the marker {0}, with X, Y and Z; rename it so, or use the general \
         recipe"
    )]
    NoMarker(String),
    #[error(
        "the gait recipe needs the right heel's strikes, as events or labels named “RHS”; mark \
         them, or use the general recipe"
    )]
    NoHeelStrikes,
    #[error(
        "the gait recipe needs time in seconds, at 12.5 rows a second or more; choose such a column"
    )]
    SlowFrames,
    #[error(transparent)]
    Series(#[from] causeway_core::SeriesError),
    #[error(transparent)]
    Icren(#[from] causeway_factors::Error),
}
