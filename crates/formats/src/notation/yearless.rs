//! Stamps that have a day and a time, but no year.

use causeway_core::{Warning, WarningKind};

use crate::cell::Cell;
use crate::{Column, calendar};

/// Gives them a leap year for now, in which any day can be read. Says whether there were any.
pub(super) fn lend_year(column: &mut Column) -> bool {
    let is_yearless = column.unread().next().and_then(with_year).is_some();
    if is_yearless {
        column.rewrite(|text| with_year(text).map(Cell::from));
    }
    is_yearless
}

/// Puts the dates that were read so in the twelve months from the first.
pub(super) fn settle_years(column: &mut Column) -> Option<Warning> {
    let (year, dates) = calendar::in_one_year(column.values().filter(|it| !it.is_nan()))?;
    let mut dates = dates.into_iter();
    let mut moved = |cell: &Cell| cell.value().and_then(|_| dates.next());
    *column = column.with(column.cells.iter().map(|cell| moved(&cell).map_or(cell, Cell::Date)));
    let message = format!(
        "“{}” names no year, so it starts in {year}, and its days of the week are that year's.",
        column.name
    );
    Some(WarningKind::DoubtfulTime.saying(message))
}

/// `07/14 00:15`, `14.07. 00:15` or `Jul 14 00:15:00`, with a year before the time.
pub(super) fn with_year(text: &str) -> Option<String> {
    let (day, time) = text.split_at(text[..text.find(':')?].rfind(' ')?);
    let day = day.trim_end().trim_end_matches('.');
    let (first, second) = day.split_once(['/', '-', '.', ' '])?;
    let is_number = |part: &str| part.len() <= 2 && part.parse::<u8>().is_ok();
    let is_month = |part: &str| calendar::month(part).is_some();
    let (mark, second) = (&day[first.len()..][..1], second.trim_start());
    let is_day = is_number(first) && is_number(second) && mark != " "
        || is_month(first) && is_number(second)
        || is_number(first) && is_month(second);
    is_day.then(|| format!("{first}{mark}{second}{mark}{}{time}", calendar::LEAP_YEAR))
}
