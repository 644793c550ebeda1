//! What crosses between the page and a worker.

use js_sys::{Array, ArrayBuffer};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{Serializer, preserve};
use wasm_bindgen::JsValue;

use crate::calls::{Call, Name};

/// A [`Call`] of any kind. Its body stays unread until it is answered, so a worker holds the code to
/// read and write only the calls that it answers.
#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    /// Its kind.
    pub name: Name,
    body: Opaque,
}

/// The answer to a call of any kind.
pub struct Answer {
    pub(crate) body: Opaque,
    /// The buffers that move to the page instead of being copied.
    pub(crate) moved: Array,
}

/// What a worker says.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Reply {
    /// Sent once, unasked: requests that come earlier would be lost.
    Ready,
    /// The share of the current request that is done.
    Progress(f64),
    Done(Opaque),
    Failed(Failure),
}

/// Why a request got no answer. Its text is the message for the user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum Failure {
    #[error("{0}")]
    Refused(String),
    #[error("a part of Causeway could not be loaded; check the connection and reload the page")]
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

impl Request {
    pub(crate) fn new<C: Call>(call: &C) -> Self {
        Self { name: C::NAME, body: Opaque::new(call) }
    }

    /// The call, which must be of this kind.
    pub fn open<C: Call>(self) -> Result<C, Failure> {
        if self.name == C::NAME { self.body.open() } else { Err(Failure::Mismatch) }
    }

    /// What `work` makes of the call.
    pub fn answer<C: Call>(
        self,
        work: impl FnOnce(C) -> Result<C::Answer, Failure>,
    ) -> Result<Answer, Failure> {
        work(self.open()?).map(|it| Answer::new(&it, C::buffers(&it)))
    }
}

impl Answer {
    pub(crate) fn new(body: &impl Serialize, moved: Option<[ArrayBuffer; 2]>) -> Self {
        Self { body: Opaque::new(body), moved: moved.into_iter().flatten().collect() }
    }
}

impl Failure {
    /// Input that cannot be used, for the reason that `error` gives.
    pub fn refused(error: impl ToString) -> Self {
        Self::Refused(error.to_string())
    }
}

impl Opaque {
    /// Wraps up any message. Its maps become `Map`s, whose keys need not be text.
    pub fn new(value: &impl Serialize) -> Self {
        let serializer = Serializer::json_compatible().serialize_maps_as_objects(false);
        Self(value.serialize(&serializer).expect("messages hold only what JavaScript can"))
    }

    /// `text` as a `Blob`, which crosses without being copied.
    pub fn blob(text: &str) -> Self {
        let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(text.as_bytes()));
        Self(web_sys::Blob::new_with_u8_array_sequence(&parts).expect("bytes make a blob").into())
    }

    /// Reads back what was wrapped.
    pub fn open<T: DeserializeOwned>(self) -> Result<T, Failure> {
        serde_wasm_bindgen::from_value(self.0).map_err(|error| Failure::Crashed(error.to_string()))
    }
}
