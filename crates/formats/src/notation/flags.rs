//! Marks that some of a column's numbers have: a flag after one, as in `7.7 b`, or a bound, as in `<1`.

use super::numbers;
use crate::cell::Cell;
use crate::{Column, words};

/// The letters of statistical offices, for a break, an estimate, a provisional value and so on.
/// Those that usually scale a number, such as `k` and `m`, are not among them.
const LETTERS: [char; 12] = ['b', 'c', 'd', 'e', 'f', 'n', 'p', 'r', 's', 'u', 'z', 'E'];
const FOOTNOTES: [char; 3] = ['*', '†', '‡'];

/// What stands before the flag, if `text` has one.
fn unflagged(text: &str) -> Option<&str> {
    text.ends_with(|c: char| !c.is_ascii_digit()).then_some(())?;
    let is_unit = text.rsplit_once(' ').is_some_and(|(_, flag)| words::is_unit(flag));
    let value = text.trim_end_matches(LETTERS).strip_suffix(' ').filter(|_| !is_unit);
    let value =
        value.or_else(|| Some(text.strip_suffix(FOOTNOTES)?.trim_end_matches(FOOTNOTES)))?;
    Some(value.trim_end()).filter(|&it| it == ":" || numbers::is_number(it))
}

/// Takes the flags off, with a note. Where no number but 0 is bare, the letters are its unit instead.
pub(super) fn strip(column: &mut Column) -> Option<String> {
    column.unread().take(100).find(|&text| text != "0" && numbers::is_number(text))?;
    let first = column.unread().find(|text| unflagged(text).is_some())?.to_owned();
    column.rewrite(|text| unflagged(text).map(Cell::from));
    Some(format!(
        "In “{}”, values with a flag, such as “{first}”, are read without it.",
        column.name
    ))
}

/// Reads what lies below a limit as half of that, which is the usual stand-in for a trace, and what
/// lies above one as the limit. Gives a note.
pub(super) fn read_bounds(
    column: &mut Column,
    read: impl Fn(&str) -> Option<f64>,
) -> Option<String> {
    let value = |text: &str| {
        let limit =
            |marks: [char; 2]| read(text.strip_prefix(marks)?.trim_start_matches(['=', ' ']));
        limit(['<', '≤']).filter(|&it| it > 0.0).map(|it| it / 2.0).or_else(|| limit(['>', '≥']))
    };
    let (text, first) = column.unread().find_map(|text| Some((text, value(text)?)))?;
    let note = format!("In “{}”, a bound such as “{text}” is read as {first}.", column.name);
    column.rewrite(|text| value(text).map(Cell::Number));
    Some(note)
}
