//! What is on the screen. A view renders the signals that it is given, and calls back with the
//! user's actions. Only `page` and the layouts in `result` see a store, to wire it to their views.

mod benchmarks;
mod columns;
mod controls;
mod grid;
mod intake;
mod later;
mod network;
mod page;
mod preparation;
mod reading;
mod result;
mod settings;
mod sidebar;
mod widgets;

pub use page::Page;
