//! The version that heads every stored thing, and what can go wrong in reading one.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The newest format, and the one that this release writes.
const VERSION: u32 = 1;

/// A format version that this release can read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

impl TryFrom<u32> for Version {
    type Error = ReadError;

    fn try_from(version: u32) -> Result<Self, ReadError> {
        if version == VERSION { Ok(Self) } else { Err(ReadError::Version(version)) }
    }
}

/// Why a stored job, outcome or link cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum ReadError {
    #[error(
        "it has format version {0}, and this Causeway reads version {VERSION}; use a newer Causeway"
    )]
    Version(u32),
    #[error("it is damaged or incomplete ({0}); correct it, or save or copy it again")]
    Damaged(String),
}

impl From<serde_json::Error> for ReadError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// Reads the version before the rest, so that a newer format is not mistaken for damage.
pub(crate) fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, ReadError> {
    #[derive(Deserialize)]
    struct Head {
        version: u32,
    }
    Version::try_from(serde_json::from_str::<Head>(json)?.version)?;
    Ok(serde_json::from_str(json)?)
}
