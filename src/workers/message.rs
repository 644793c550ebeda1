//! What crosses between the page and a worker.

use causeway_core::{Truth, Warning};
use causeway_formats::{Inspection, Reading};
use causeway_schema::Outcome;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{Serializer, preserve};
use wasm_bindgen::JsValue;

use super::{Packed, Question, Sketch, Source, Trace};

/// Work for a worker. Each gets one [`Reply`], after any number of [`Reply::Progress`].
#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Read these `File`s and keep their table. Gives a `Preview`, or the `Job` in a job file.
    Open(Vec<Opaque>),
    /// Give the kept table's columns other roles. Gives a `Preview`.
    Read(Reading),
    /// Write a job file. Gives its `Text`.
    Store(Question),
    /// Prepare a job and keep it. Gives `Planned`.
    Plan(Question),
    /// Do one task of the kept job. Gives a `Piece`.
    Run(usize),
    /// Put some or all of the kept job's pieces together. Gives an `Outcome`.
    Assemble(Vec<Opaque>),
}

/// What a worker says.
#[derive(Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each request names its reply")]
pub enum Reply {
    /// Sent once, unasked: requests that come earlier would be lost.
    Ready,
    /// The share of the current request that is done.
    Progress(f64),
    Preview(Box<Preview>),
    Job(Question),
    Text(String),
    Planned(Box<Overview>),
    Piece {
        piece: Opaque,
        /// The size of the worker's memory, which never shrinks.
        memory_bytes: usize,
    },
    Outcome(Box<Outcome>),
    Failed(Failure),
}

/// Why a request got no answer. Its text is the message for the user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum Failure {
    #[error("{0}")]
    Refused(String),
    #[error(
        "the part of Causeway that computes could not be loaded; check the connection and try again"
    )]
    NotLoaded,
    #[error(
        "the computation broke off ({0}); try again, with fewer rows or columns if the data is large"
    )]
    Crashed(String),
    #[error("the page and its workers are of different versions; reload the page")]
    Mismatch,
}

/// A value that the page only passes on: a file, or a method's piece of a result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Opaque(#[serde(with = "preserve")] pub JsValue);

/// A table as it was read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Preview {
    /// The columns' roles.
    pub inspection: Inspection,
    /// A glimpse of each of the inspection's columns.
    pub columns: Vec<ColumnPreview>,
    /// The recording under these roles, or why there is none.
    pub recording: Result<Packed, String>,
}

/// A glimpse of a column.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ColumnPreview {
    /// The first cells.
    pub head: Vec<String>,
    /// Its numbers against the row.
    pub trace: Trace,
}

/// What is known of a job before it is fitted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// How many independent tasks it has.
    pub tasks: usize,
    /// The series that is fitted.
    pub sketch: Sketch,
    /// The true graph of a simulation.
    pub truth: Option<Truth>,
    /// What the user should know already.
    pub warnings: Vec<Warning>,
}

impl Reply {
    /// The buffers that move to the page instead of being copied.
    pub(super) fn transfers(&self) -> js_sys::Array {
        let packed = match self {
            Self::Preview(preview) => preview.recording.as_ref().ok(),
            Self::Job(Question { source: Source::Recording(packed), .. }) => Some(packed),
            _ => None,
        };
        packed.into_iter().flat_map(Packed::buffers).collect()
    }
}

impl Failure {
    /// Input that cannot be used, for the reason that `error` gives.
    pub fn refused(error: impl ToString) -> Self {
        Self::Refused(error.to_string())
    }
}

impl Opaque {
    /// Wraps up any message.
    pub fn new(value: &impl Serialize) -> Self {
        Self(
            value
                .serialize(&Serializer::json_compatible())
                .expect("messages have only string keys"),
        )
    }

    /// Reads back what was wrapped.
    pub fn open<T: DeserializeOwned>(self) -> Result<T, Failure> {
        serde_wasm_bindgen::from_value(self.0).map_err(|error| Failure::Crashed(error.to_string()))
    }
}
