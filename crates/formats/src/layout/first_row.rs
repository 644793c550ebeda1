//! First rows that look like the others, but may be no measurements.

use super::blocks::Block;
use crate::cell::Cell;
use crate::cells::Cells;
use crate::table::Pace;
use crate::timeline::SECONDS_SINCE_1970;
use crate::{Column, values};

/// How many rows the first is compared with, at least and at most.
const ROWS: std::ops::RangeInclusive<usize> = 10..=400;

/// Takes off a row that has the start above each column and one that has the rate, as wearables
/// write them.
pub(super) fn take_pace(block: &mut Block) -> Option<Pace> {
    let shared = |row: usize| {
        let value = |cells: &Cells| (row < cells.len()).then(|| cells.get(row).rough_value())?;
        let first = value(&block.columns[0])?;
        block.columns.iter().all(|cells| value(cells) == Some(first)).then_some(first)
    };
    let start = shared(0).filter(|it| block.rows > 2 && SECONDS_SINCE_1970.contains(it))?;
    let rate = shared(1).filter(|it| (f64::MIN_POSITIVE..1e6).contains(it))?;
    block.drop_first_rows(2);
    Some(Pace { start: Some(start), step: 1.0 / rate })
}

/// Whether the first row lies far outside the rest in most columns, or is distinct whole numbers
/// above fractions. A header of numeric codes is one or the other.
pub(super) fn stands_out(columns: &[Column]) -> bool {
    let rows = columns[0].cells.len().min(*ROWS.end());
    let is_far = |column: &&Column| {
        let (low, high) =
            values::bounds((1..rows).filter_map(|row| column.cell(row).rough_value()));
        let reach = 2.0 * (high - low);
        let first = column.cell(0).rough_value();
        reach > 0.0 && first.is_some_and(|it| it < low - reach || it > high + reach)
    };
    let has_fraction = |cell: Cell| cell.to_string().contains(['.', ',']);
    let is_code = |(i, column): (usize, &Column)| {
        let first = column.cell(0);
        first.to_string().parse::<u64>().is_ok_and(|it| it > 0)
            && columns[..i].iter().all(|other| other.cell(0) != first)
            && 10 * (1..rows).filter(|&row| has_fraction(column.cell(row))).count() >= 8 * rows
    };
    rows >= *ROWS.start()
        && columns[0].cells.len() > columns.len()
        && (2 * columns.iter().filter(is_far).count() > columns.len()
            || columns.iter().enumerate().all(is_code))
}
