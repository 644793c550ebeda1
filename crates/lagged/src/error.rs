use causeway_core::KnowledgeError;
use causeway_core::description::OutOfRange;
use causeway_core::digits::count;

/// Why a lagged method cannot be used on a recording.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum Error {
    #[error(transparent)]
    Setting(#[from] OutOfRange),
    #[error("“{name}” has only {}; leave it out", count(*values, "value"))]
    TooFewValues { name: String, values: usize },
    #[error(
        "there are {found} variables and this method takes at most {limit}; choose fewer columns"
    )]
    TooManyVariables { found: usize, limit: usize },
    #[error(
        "{variables} variables at {} are more than the {limit} causes that this method weighs; choose fewer of either",
        count(*lags, "lag")
    )]
    TooManyCauses { variables: usize, lags: usize, limit: usize },
    #[error(
        "only {found} windows of evenly spaced, mostly filled rows span a lag of {lags}, and there must be \
         {least}; record for longer, choose fewer lags or columns, or use cadyt"
    )]
    TooFewRows { found: usize, lags: usize, least: usize },
    #[error("the values of “{0}” are too large or too small to compute with; change their unit")]
    Magnitude(String),
    #[error(transparent)]
    Knowledge(#[from] KnowledgeError),
}
