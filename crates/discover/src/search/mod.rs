//! The search for one variable's shortest law.
//!
//! A [`brief`] says what the law may read, and [`naming`] what each choice costs. [`descent`] chooses
//! the terms, and [`stepwise`] those of a law of events. Among many causes, [`screen`] tells which are worth that, and [`shortlist`] keeps them.

mod brief;
mod descent;
mod naming;
mod rounds;
mod screen;
pub mod shortlist;
mod stepwise;

pub use brief::{Brief, Form};
pub use descent::{NEGLIGIBLE, Search, Support};
pub use naming::{FEE, Prices, tempered};
pub use rounds::{Found, search};
pub use screen::Screen;
