//! Why a recording cannot be searched.

use causeway_core::Series;

use crate::Score;

/// The fewest steps of a variable from which a law is sought.
pub const MIN_STEPS: usize = 10;

/// Why a recording cannot be searched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum Error {
    #[error(
        "there are {found} variables and this method takes at most {limit}; choose fewer columns"
    )]
    TooManyVariables { found: usize, limit: usize },
    #[error(
        "there are {found} rows and cadyt-paper takes at most {limit}, as its time grows with \
         their cube; use the default method, cadyt, or a shorter stretch"
    )]
    TooManyRows { found: usize, limit: usize },
    #[error("there are only {found} rows and at least {} are needed; bring a longer recording", MIN_STEPS + 1)]
    TooFewRows { found: usize },
    #[error(
        "“{name}” has only {found} steps during which all the variables are recorded, and at least \
         {MIN_STEPS} are needed; leave out the columns with most empty cells, or bring longer runs"
    )]
    TooFewSteps { name: String, found: usize },
    #[error("“{0}” does not vary where all the variables are recorded; leave it out")]
    Constant(String),
    #[error("the values of “{0}” are too large or too small to compute with; change their unit")]
    Magnitude(String),
}

impl Score {
    pub(crate) fn check_size(self, series: &Series) -> Result<(), Error> {
        let (max_variables, max_rows) = match self {
            Self::Fast => (60, usize::MAX),
            Self::Paper => (15, 600),
        };
        let (variables, rows) = (series.variables.len(), series.rows());
        if variables > max_variables {
            Err(Error::TooManyVariables { found: variables, limit: max_variables })
        } else if rows > max_rows {
            Err(Error::TooManyRows { found: rows, limit: max_rows })
        } else if rows <= MIN_STEPS {
            Err(Error::TooFewRows { found: rows })
        } else {
            Ok(())
        }
    }
}
