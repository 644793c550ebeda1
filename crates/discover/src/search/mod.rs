//! The search for one variable's shortest law.
//!
//! A [`brief`] says what the law may read, and [`naming`] what each choice costs. [`descent`] chooses
//! the terms, and [`stepwise`] those of a law of events. Among many causes, [`screen`] tells which are worth that, and [`shortlist`] keeps them.

mod brief;
mod descent;
mod found;
mod naming;
mod rounds;
mod screen;
pub mod shortlist;
mod stepwise;

use causeway_law::{Design, Law};

pub use brief::{Brief, Form, within_row};
pub use descent::{NEGLIGIBLE, Search, Support};
pub use found::Found;
pub use naming::{FEE, Prices, tempered};
pub use screen::Screen;

use crate::recording::Recording;

/// The shortest law of the form of `start` that a search from there reaches.
pub fn search(recording: &Recording, design: &Design, brief: &Brief, start: Law) -> Found {
    match start.events {
        Some(_) => stepwise::search(recording, design, brief, start),
        None => rounds::search(recording, design, brief, start),
    }
}
