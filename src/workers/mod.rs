//! The Web Workers that do all the parsing and computing, seen from both ends.
//!
//! A worker answers one [`Request`] at a time. The page holds a [`Worker`] for reading files and a
//! [`Pool`] for fits; a worker's binary hands its answers to [`serve`].

mod message;
mod packed;
mod pool;
mod serve;
mod sketch;
mod worker;

pub use message::{ColumnPreview, Failure, Opaque, Overview, Preview, Reply, Request};
pub use packed::{Packed, Question, Source};
pub use pool::{Cost, Event, Family, Pool};
pub use serve::serve;
pub use sketch::{Sketch, Trace};
pub use worker::Worker;

/// Seconds on a clock that the page and workers both have.
pub fn now() -> f64 {
    js_sys::Date::now() / 1000.0
}
