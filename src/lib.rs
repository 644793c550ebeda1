//! What the page and its workers are built on: how they talk, and the geometry of a drawn graph.
//!
//! The binaries are `page`, the Leptos app; `dynamics`, the worker that reads files and fits
//! differential equations; and `training`, the worker that finds hidden factors.

pub mod drawing;
#[cfg(target_arch = "wasm32")]
pub mod workers;
