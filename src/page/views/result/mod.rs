//! A fit and all that it found. `screen`, `layouts` and `further` wire an analysis to the other views.

mod assumptions;
mod baseline;
mod changes;
mod check;
mod comparison;
mod edges;
mod equations;
mod evidence;
mod factors;
mod forecast;
mod further;
mod graphs;
mod groups;
mod layouts;
mod menus;
mod profile;
mod questions;
mod recording;
mod responses;
mod screen;
mod status;
mod summary;
mod threshold;
mod tracks;
mod what_if;

pub use further::{comparison, factors, forecast, tab};
pub use screen::ResultScreen;
