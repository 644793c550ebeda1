//! Files to a [`Series`](causeway_core::Series), and results to files.
//!
//! Each format in `sources` gives named columns, or a `grid` in which `layout` finds them. `notation`
//! reads their text as numbers and dates, `shape` gives them a row for each time, `combine` makes one
//! table of several files, and `guess` gives each column the [`Role`] that the user's [`Reading`] left
//! open. What the files cannot settle is a [`Question`].
//!
//! ```
//! use causeway_formats::{Files, Reading};
//!
//! let mut files = Files::default();
//! files.add("pelts.csv", b"Year;Lynx;Hare\n1900;4;30\n1901;6,1;47,2\n")?;
//! assert_eq!(files.read(&Reading::default())?.series()?.names(), ["Lynx", "Hare"]);
//! # Ok::<(), causeway_formats::Error>(())
//! ```

// The decoders share their helpers with the rest.
#![cfg_attr(not(feature = "decoders"), allow(dead_code, unused_imports))]

mod axis;
mod calendar;
mod cell;
mod cells;
mod column;
mod combine;
mod error;
pub mod export;
mod files;
mod grid;
mod guess;
mod import;
mod inspect;
mod layout;
mod merge;
mod notation;
mod question;
mod reading;
mod roles;
mod shape;
mod sources;
mod table;
mod timeline;
mod values;
mod words;

pub use axis::Axis;
pub use column::Column;
pub use error::{Error, Fault};
pub use files::{Files, MAX_BYTES};
pub use import::{Import, first_from};
pub use inspect::{ColumnSummary, Inspection, Span, Stamp};
pub use layout::{Excerpt, Line, Place};
pub use question::Question;
pub use reading::{Backsteps, DateOrder, Decimal, Header, Reading, Role, Shape};
pub use sources::{Values, is_text};
pub use table::{MAX_COLUMNS, MAX_ROWS};
