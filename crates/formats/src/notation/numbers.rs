//! Decimal commas and thousands marks.

use crate::cell::{self, Cell};
use crate::table::Table;
use crate::{Column, Decimal, Question};

/// Marks that group thousands whatever the decimal mark is.
const GROUPING: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// A column follows the first of: its own cells, `given`, and the rest of its file.
pub(super) fn read(table: &mut Table, given: Option<Decimal>) {
    let proofs: Vec<Option<Decimal>> = table.columns.iter().map(proof).collect();
    let of_file = proofs
        .iter()
        .flatten()
        .next()
        .filter(|&first| proofs.iter().flatten().all(|other| other == first));
    for (column, own) in table.columns.iter_mut().zip(&proofs) {
        let decimal = own.or(given).or(of_file.copied()).unwrap_or_else(|| {
            column.open = column.open.take().or_else(|| question(column, table.has_semicolons));
            Decimal::Point
        });
        // A stray `0.5` among decimal commas can mean only one thing.
        let read = |text: &str| match decimal {
            Decimal::Point => cell::number(text).or_else(|| number(text, decimal)),
            Decimal::Comma => number(text, decimal).or_else(|| cell::number(text)),
        };
        if column.unread().any(|text| read(text).is_some()) {
            column.rewrite(|text| read(text).map(Cell::Number));
        }
        table.notes.extend(super::flags::read_bounds(column, read));
    }
}

/// Whether `text` is a number under either decimal mark.
pub(super) fn is_number(text: &str) -> bool {
    [Decimal::Point, Decimal::Comma].into_iter().any(|decimal| number(text, decimal).is_some())
}

/// The decimal mark, if a cell can be read with only one of the two.
fn proof(column: &Column) -> Option<Decimal> {
    let is_either = |text: &str| {
        let digits = text.trim_start_matches('-').as_bytes();
        matches!(digits, [b'1'..=b'9', more @ .., b'.' | b',', _, _, b'0'..=b'9'] if more.len() < 3)
            && digits.iter().filter(|byte| !byte.is_ascii_digit()).count() == 1
    };
    column.unread().filter(|text| text.contains(['.', ',']) && !is_either(text)).find_map(|text| {
        match [Decimal::Point, Decimal::Comma].map(|decimal| number(text, decimal)) {
            [Some(_), None] => Some(Decimal::Point),
            [None, Some(_)] => Some(Decimal::Comma),
            _ => None,
        }
    })
}

/// Every mark in `column` has three digits after it. A comma is then always in doubt. A point is
/// only where decimal commas are likely, or among whole numbers that are all below a thousand.
fn question(column: &Column, has_semicolons: bool) -> Option<Question> {
    let marked = column.unread().find(|text| text.contains(['.', ',']) && is_number(text))?;
    let whole = column.unread().filter_map(|text| text.parse::<i64>().ok()).filter(|&it| it != 0);
    let in_doubt = marked.contains(',')
        || whole.map(i64::unsigned_abs).max().map_or(has_semicolons, |it| it < 1000);
    in_doubt.then(|| Question::Decimal { column: column.name.clone(), cell: marked.to_owned() })
}

/// The number that `text` is under `decimal`.
fn number(text: &str, decimal: Decimal) -> Option<f64> {
    let (mark, thousands) = decimal.marks();
    let is_grouping = |c: char| c == thousands || GROUPING.contains(&c);
    let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
    if whole.contains(is_grouping) {
        let mut groups = whole.trim_start_matches(['-', '+', '−']).split(is_grouping);
        let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
        let leads = groups
            .next()
            .is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
        if !(leads && groups.all(|group| group.len() == 3 && is_digits(group))) {
            return None;
        }
    }
    let mut plain = whole.replace(is_grouping, "");
    if text.contains(mark) {
        plain.extend([".", fraction]);
    }
    cell::number(&plain)
}
