//! The Web Workers that do all the parsing and computing, seen from both ends.
//!
//! A worker answers one of the [`calls`] at a time. The page makes them through a [`Pool`], and a
//! worker's program hands its answers to [`serve`].
#![cfg(target_arch = "wasm32")]

mod asking;
pub mod blob;
pub mod calls;
pub mod causes;
mod comparing;
mod control;
mod fitter;
mod fitting;
mod message;
mod packed;
mod pool;
mod preview;
mod serve;
mod tables;
mod tasks;
mod worker;

pub use asking::{Opened, Reader};
pub use control::{Command, Control};
pub use fitter::{Encoded, Fitter, Overview};
pub use fitting::{Cost, Event, Observer};
pub use message::{Answer, Failure, Opaque, Request};
pub use packed::{PackedData, PackedJob, PackedProject, PackedSeries};
pub use pool::{Binary, Pool};
pub use preview::{ColumnPreview, Obstacle, Prepared, Preview};
pub use serve::{Client, serve};
pub use tables::Tables;
pub use worker::Worker;

/// Seconds on a clock that the page and workers both have.
pub fn now() -> f64 {
    js_sys::Date::now() / 1000.0
}
