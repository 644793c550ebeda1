//! Text read as numbers, dates and times, in the spelling that each column has.

mod affixes;
mod dates;
mod flags;
mod nanoseconds;
mod numbers;
mod split;
mod yearless;

use causeway_core::Clock;
pub(crate) use dates::is_date;
pub(crate) use split::assemble;

use crate::calendar::Written;
use crate::cell::{self, Cell};
use crate::table::Table;
use crate::{Reading, calendar};

/// A cell that fits no spelling stays text, to be refused by name if its column is used.
pub(crate) fn read(table: &mut Table, reading: &Reading) {
    affixes::name_by_labels(&mut table.columns);
    let words = Vec::from_iter(reading.missing.iter().filter(|it| cell::number(it).is_none()));
    for column in &mut table.columns {
        if !words.is_empty() && column.cells.iter().any(|cell| cell.kind().is_value()) {
            column.rewrite(|text| {
                words.iter().any(|it| it.eq_ignore_ascii_case(text)).then_some(Cell::EMPTY)
            });
        }
        table.notes.extend(nanoseconds::read(column));
        dates::read_first_days(column);
        let is_yearless = yearless::lend_year(column);
        let format = dates::read(column, reading);
        table.date_format = table.date_format.take().or(format);
        table.warnings.extend(is_yearless.then(|| yearless::settle_years(column)).flatten());
        table.notes.extend(flags::strip(column));
        affixes::strip(column);
    }
    numbers::read(table, reading.decimal);
    table.columns.iter_mut().for_each(dates::read_compact);
}

/// Whether `text` is missing, or is a number or a time in some notation.
pub(crate) fn is_readable(text: &str) -> bool {
    cell::is_missing(text)
        || affixes::split(text).is_some_and(|(_, number, _)| numbers::is_number(number))
        || calendar::time_of_day(text).is_some()
        || is_date(text)
        || yearless::with_year(text).is_some_and(|it| is_date(&it))
}

/// Whether `text` is letters and several groups of digits, as a hash or a string of flags is.
pub(crate) fn is_code(text: &str) -> bool {
    let groups = text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).count();
    groups > 2
        && text.contains(char::is_alphabetic)
        && !text.contains(['.', ',', ':', ' '])
        && !is_date(text)
}

/// A time on `clock` that the user wrote as their file does, whose dates are in `format`. A month
/// or a day lasts, so it is given as its first moment and its last.
pub(crate) fn time(text: &str, clock: Clock, format: Option<&str>) -> Option<[Written; 2]> {
    if clock != Clock::Calendar {
        let time = calendar::time_of_day(text).or_else(|| cell::number(&text.replace(',', ".")))?;
        return Some([time.into(); 2]);
    }
    let compact = cell::number(text).and_then(calendar::compact_date);
    let written = calendar::written(text).or_else(|| dates::parse(text, format?));
    let written = written.or(compact.map(Written::from))?;
    let start = written.local;
    let months_on = |months: f64| {
        calendar::date(calendar::date_text(start + months * 31.0 * calendar::DAY).get(..7)?)
    };
    let parts = text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).count();
    let end = match text.len() {
        _ if text.contains(['Q', 'q']) => months_on(3.0)?,
        _ if text.contains(':') || compact.is_some() && text.len() > 8 => {
            return Some([written; 2]);
        }
        ..8 if parts < 3 => months_on(1.0)?,
        _ if parts == 2 => months_on(1.0)?,
        _ => start + calendar::DAY,
    };
    Some([written, Written { local: end.next_down(), ..written }])
}
