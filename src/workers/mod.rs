//! The Web Workers that do all the parsing and computing, seen from both ends.
//!
//! A worker answers one [`Request`] at a time. The page holds a [`Worker`] for reading files and a
//! [`Pool`] for fits; a worker's binary hands its answers to [`serve`].

mod board;
mod fitter;
mod message;
mod packed;
mod pool;
mod question;
mod serve;
mod sketch;
mod steering;
mod worker;

pub use fitter::Fitter;
pub use message::{
    ColumnPreview, Encoded, Failure, Obstacle, Opaque, Overview, Preview, Reply, Request,
};
pub use packed::Packed;
pub use pool::{Binary, Cost, Event, Pool};
pub use question::{Question, Source, Work};
pub use serve::{Client, serve};
pub use sketch::{Sketch, Trace};
pub use steering::{Order, Steering};
pub use worker::Worker;

/// Seconds on a clock that the page and workers both have.
pub fn now() -> f64 {
    js_sys::Date::now() / 1000.0
}
