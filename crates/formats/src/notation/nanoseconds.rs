//! Stamps in nanoseconds, which have more digits than a float.

use std::ops::Range;

use crate::cell::Cell;
use crate::{Column, calendar};

const SECOND: i64 = 1_000_000_000;
/// Those of this century.
const CENTURY: Range<i64> = 950_000_000 * SECOND..4_100_000_000 * SECOND;
/// Seconds since 1970 resolve a quarter of a microsecond, which must be small beside a step.
const MIN_STEP: u64 = 25_000;
/// Written dates keep their calendar for as long as they stay apart.
const MIN_WRITTEN_STEP: u64 = 1_000;

/// Reads a count since 1970 as dates. Where dates would be too coarse, reads it, or written ones, as
/// the seconds since the first. Gives a note.
pub(super) fn read(column: &mut Column) -> Option<String> {
    let is_count = counted(column.unread().next()?).is_some();
    let (count, least): (fn(&str) -> Option<i64>, _) =
        if is_count { (counted, MIN_STEP) } else { (written, MIN_WRITTEN_STEP) };
    let is_fine = |text| count(text).is_some_and(|it| is_count || it % 1_000 != 0);
    column.unread().take(10).find(|text| is_fine(text))?;
    let counts = column.unread().map(count).collect::<Option<Vec<_>>>()?;
    let date = |count: i64| Cell::Date((count / SECOND) as f64 + (count % SECOND) as f64 / 1e9);
    if counts.windows(2).any(|pair| (1..least).contains(&pair[0].abs_diff(pair[1]))) {
        column.rewrite(|text| Some(Cell::Number((count(text)? - counts[0]) as f64 / 1e9)));
        return Some(format!(
            "“{}” is read as the seconds since {}.",
            column.name,
            date(counts[0])
        ));
    }
    is_count.then(|| {
        column.rewrite(|text| count(text).map(date));
        format!("“{}” is read as nanoseconds since 1970.", column.name)
    })
}

fn counted(text: &str) -> Option<i64> {
    text.parse().ok().filter(|it| CENTURY.contains(it))
}

fn written(text: &str) -> Option<i64> {
    let (whole, rest) = text.split_once('.').unwrap_or((text, ""));
    let zone = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let fraction: i64 = format!("{:0<9.9}", &rest[..rest.len() - zone.len()]).parse().ok()?;
    let seconds = calendar::date(&format!("{whole}{zone}"))? as i64;
    Some(seconds.checked_mul(SECOND).filter(|it| CENTURY.contains(it))? + fraction)
}
