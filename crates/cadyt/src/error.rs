//! Why a recording cannot be searched.

use causeway_core::digits::count;
use causeway_core::{Knowledge, KnowledgeError, Series};

use crate::{FAST, PAPER, Score};

/// The fewest steps of a variable from which a law is sought.
pub const MIN_STEPS: usize = 10;

/// The most parents that can be required of one variable.
const MAX_REQUIRED: usize = 10;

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
    #[error("the recording has only {} and at least {} are needed; bring a longer one", count(*found, "row"), MIN_STEPS + 1)]
    TooFewRows { found: usize },
    #[error(
        "“{name}” has only {} during which all the variables are recorded, and at least \
         {MIN_STEPS} are needed; leave out the columns with most empty cells, or bring longer runs",
        count(*found, "step")
    )]
    TooFewSteps { name: String, found: usize },
    #[error("“{0}” does not vary where all the variables are recorded; leave it out")]
    Constant(String),
    #[error("the values of “{0}” are too large or too small to compute with; change their unit")]
    Magnitude(String),
    #[error(transparent)]
    Knowledge(#[from] KnowledgeError),
    #[error("more than {MAX_REQUIRED} causes of “{0}” are required; require fewer")]
    TooManyRequired(String),
    #[error("cadyt-paper always lets “{0}” act on itself; say nothing of that edge, or use cadyt")]
    KnownSelfEdge(String),
}

pub fn check_knowledge(series: &Series, score: Score, knowledge: &Knowledge) -> Result<(), Error> {
    let names = series.names();
    knowledge.check(&names)?;
    let required =
        |name: &String| knowledge.required.iter().filter(|edge| edge.effect == *name).count();
    if let Some(name) = names.into_iter().find(|name| required(name) > MAX_REQUIRED) {
        return Err(Error::TooManyRequired(name));
    }
    match knowledge.required.union(&knowledge.forbidden).find(|edge| edge.cause == edge.effect) {
        Some(edge) if score == Score::Paper => Err(Error::KnownSelfEdge(edge.cause.clone())),
        _ => Ok(()),
    }
}

impl Score {
    pub(crate) fn check_size(self, series: &Series) -> Result<(), Error> {
        let description = match self {
            Self::Fast => FAST,
            Self::Paper => PAPER,
        };
        let [max_variables, max_rows] =
            [description.max_variables, description.max_rows].map(|it| it.unwrap_or(usize::MAX));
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
