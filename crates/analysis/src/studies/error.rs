//! Why a study cannot be made.

use crate::studies::Split;
use crate::studies::changes::LEAST_NORMAL;
use crate::studies::groups::MAX_GROUPS;
use causeway_core::digits::count;

/// Why a study cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum Error {
    #[error("the rows have no labels to split by; mark a column as the label")]
    NoLabels,
    #[error("the time stamps are not dates, so they have no seasons; split by a column or by run")]
    NoDates,
    #[error("all rows are of one {0}, so there is nothing to compare; split them in another way")]
    OneGroup(Split),
    #[error(
        "there are {0} groups, and at most {MAX_GROUPS} can be compared; split by a column with fewer values"
    )]
    TooManyGroups(usize),
    #[error("fewer than two groups can be fitted, so make them larger. In “{group}”: {reason}")]
    SmallGroups { group: String, reason: String },
    #[error(
        "the normal period has {}, and the laws need {LEAST_NORMAL}; let it end later, or give none",
        count(*.0, "row")
    )]
    ShortNormal(usize),
    #[error("the normal period is followed by {}; let it end earlier, or give none", count(*.0, "row"))]
    NothingAfter(usize),
    #[error("the recording has {}, and a change cannot be told in under {least}; bring a longer one", count(*.0, "row"), least = LEAST_NORMAL + 1)]
    ShortRecording(usize),
    #[error(
        "groups and changes need one graph of the columns, which {0} does not give; use the method auto"
    )]
    Method(&'static str),
}
