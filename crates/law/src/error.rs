//! Why a model cannot be run.

use causeway_core::digits::number;

/// The longest run, in the recording's steps.
pub const MAX_STEPS: f64 = 20_000.0;

/// Why a scenario cannot be run.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum ScenarioError {
    #[error("“{name}” is not among the variables ({variables}); correct the name")]
    Unknown { name: String, variables: String },
    #[error("the value for “{0}” is not a finite number; correct it")]
    NotFinite(String),
    #[error("“{0}” is both held and nudged; choose one")]
    HeldAndNudged(String),
    #[error("“{0}” follows a profile, and is also held or nudged; choose one")]
    Overruled(String),
    #[error("the duration must be above 0 and at most {}, about {MAX_STEPS} of the recording's steps", number(*.0))]
    Duration(f64),
    #[error(
        "this result has no equations to run; find the causes again with the method auto, and not by groups"
    )]
    NoEquations,
    #[error(
        "“{0}” only ever moved in answer to its own effect, so the data cannot tell what setting it does; record while it, or its set point, is stepped"
    )]
    Unidentified(String),
    #[error("the equation of “{0}” is damaged; find the causes again")]
    Damaged(String),
    #[error("no column is named as one of the variables ({0}); rename the columns to be followed")]
    NothingToFollow(String),
    #[error(
        "the model and this file count time differently (dates, numbers or rows); give the file a time column like the recording's"
    )]
    OtherClock,
}
