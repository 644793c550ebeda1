//! Files to a [`Series`](causeway_core::Series), and results to files.
//!
//! Reading has two steps. Bytes become a [`Table`] of named columns of text, which is all that a
//! file format has to provide. A [`Reading`] then gives each column a [`Role`], guessing what it
//! does not say, and the table becomes an [`Inspection`] or a series.
//!
//! ```
//! use causeway_formats::{Reading, Table};
//!
//! let table = Table::parse("pelts.csv", b"Year,Lynx,Hare\n1900,4,30\n1901,6.1,47.2\n")?;
//! assert_eq!(table.series(&Reading::default())?.names(), ["Lynx", "Hare"]);
//! # Ok::<(), causeway_formats::Error>(())
//! ```

mod cell;
mod delimited;
mod error;
pub mod export;
mod guess;
mod inspect;
mod reading;
mod series;
mod table;

pub use error::{Error, Problem};
pub use inspect::{ColumnSummary, Inspection};
pub use reading::{Reading, Role};
pub use table::{Column, MAX_BYTES, MAX_COLUMNS, MAX_ROWS, Table};
