//! Decimal commas and thousands marks.

use crate::table::Table;
use crate::{Column, Decimal, Question, cell};

/// Marks that group thousands whatever the decimal mark is.
const GROUPING: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// A column follows the first of: its own cells, `given`, and the rest of its file.
pub(super) fn rewrite(table: &mut Table, given: Option<Decimal>) {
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
        let text = &column.cells.text;
        if text.contains(',')
            || text.contains(GROUPING)
            || decimal == Decimal::Comma && text.contains('.')
        {
            // A stray `0.5` among decimal commas can mean only one thing, and stays.
            column.rewrite(|text| plain(text, decimal));
        }
    }
}

/// Whether `text` is a number under either decimal mark.
pub(crate) fn is_number(text: &str) -> bool {
    [Decimal::Point, Decimal::Comma].into_iter().any(|decimal| plain(text, decimal).is_some())
}

/// The decimal mark, if a cell can be read with only one of the two.
fn proof(column: &Column) -> Option<Decimal> {
    column.cells().filter(|text| text.contains(['.', ','])).find_map(|text| {
        match [Decimal::Point, Decimal::Comma].map(|decimal| plain(text, decimal)) {
            [Some(_), None] => Some(Decimal::Point),
            [None, Some(_)] => Some(Decimal::Comma),
            _ => None,
        }
    })
}

/// Every mark in `column` has three digits after it. A comma is then always in doubt. A point is
/// only where decimal commas are likely, or among whole numbers that are all below a thousand.
fn question(column: &Column, has_semicolons: bool) -> Option<Question> {
    let marked = column.cells().find(|text| text.contains(['.', ',']) && is_number(text))?;
    let digits =
        |text: &str| text.parse::<i64>().ok().map(|whole| whole.unsigned_abs().to_string().len());
    let longest_whole = column.cells().filter(|&text| text != "0").filter_map(digits).max();
    let in_doubt =
        marked.contains(',') || longest_whole.map_or(has_semicolons, |digits| digits <= 3);
    in_doubt.then(|| Question::Decimal { column: column.name.clone(), cell: marked.to_owned() })
}

/// `text` with a decimal point and no thousands marks, if it is a number under `decimal`.
fn plain(text: &str, decimal: Decimal) -> Option<String> {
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
        plain = format!("{plain}.{fraction}");
    }
    cell::number(&plain).map(|_| plain)
}
