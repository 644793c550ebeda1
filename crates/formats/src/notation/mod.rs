//! Numbers and dates in any spelling, rewritten in the one that [`crate::cell`] reads.

mod dates;
mod numbers;
mod split;

pub(crate) use numbers::is_number;

use crate::Reading;
use crate::table::Table;

/// A cell that fits no spelling stays as it is, to be refused by name if its column is used.
pub(crate) fn rewrite(mut table: Table, reading: &Reading) -> Table {
    for column in &mut table.columns {
        dates::rewrite(column, reading.dates);
    }
    numbers::rewrite(&mut table, reading.decimal);
    split::assemble(&mut table);
    table
}
