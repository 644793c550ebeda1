//! One variable's law, as a regression of its steps that is coded in bits.
//!
//! [`steps`] gives the rows and [`design`] the columns. [`model`] fits one set of terms, under the
//! sensor noise of [`whitener`] and the errors' [`code`]. [`search`] chooses the terms, on the
//! products in [`gram`]. Among many causes, [`screen`] tells which are worth that.

mod code;
mod design;
mod gram;
mod model;
mod naming;
mod screen;
mod search;
mod steps;
mod term;
mod whitener;

pub use design::{CURVE, Design, Form, knots};
pub use model::{Model, Sketch};
pub use naming::FEE;
pub use screen::Screen;
pub use search::{Brief, Found, search};
pub use steps::{Order, Steps};
pub use term::{Shape, Source, Term, causes};
