//! What the page and its workers are built on: how they talk, and the geometry of a drawn graph.
//!
//! The binaries are `page`, the Leptos app; `files`, the worker that reads and writes files; and a
//! worker for each family of methods: `dynamics`, `lagged`, `training` and `neural`.

pub mod drawing;
#[cfg(target_arch = "wasm32")]
pub mod workers;
