//! Numbers that are dates.

use causeway_core::{Warning, WarningKind};

use crate::calendar::{self, DAY, SPREADSHEET_EPOCH};
use crate::{Column, values};

/// MATLAB's number for 1970-01-01.
const MATLAB_EPOCH: f64 = 719_529.0;

/// Those of this century.
pub(crate) const SECONDS_SINCE_1970: std::ops::Range<f64> = 0.95e9..4.1e9;

/// Turns the `numbers` of `column` into seconds since 1970, if they are dates: written as 20240131,
/// or counted since 1970 and in this century, or counted in days under a heading that says "date"
/// or in steps of whole minutes.
pub(super) fn read(column: &Column, numbers: &mut [f64], warnings: &mut Vec<Warning>) -> bool {
    if numbers.iter().all(|&number| calendar::compact_date(number).is_some()) {
        numbers.iter_mut().for_each(|it| *it = calendar::compact_date(*it).unwrap_or(*it));
        return true;
    }
    let (first, last) = values::bounds(numbers.iter().copied());
    let within = |low: f64, high: f64| low <= first && last <= high;
    let says_date = column.mentions(&["date", "datetime", "datenum", "datum", "timestamp"]);
    // Ten minutes are 0.00694… days, which no clock that counts seconds would take as its step.
    let minutes = numbers.get(1).map_or(0.0, |second| (second - numbers[0]).abs() * 1440.0);
    let is_whole = |number: f64| number >= 0.99 && (number - number.round()).abs() < 0.01;
    let steps_as_days =
        is_whole(minutes) && minutes.round() % 9.0 != 0.0 && !is_whole(minutes / 1.44);
    let says_date = (says_date || steps_as_days) && !column.has_unit_of_time();
    let is_counted_in =
        |ticks: &f64| [first, last].iter().all(|it| SECONDS_SINCE_1970.contains(&(it / ticks)));
    let (what, epoch, per_second) = match [1.0, 1e3, 1e6, 1e9].iter().position(is_counted_in) {
        Some(0) => ("seconds since 1970", 0.0, 1.0),
        Some(1) => ("milliseconds since 1970", 0.0, 1e3),
        Some(2) => ("microseconds since 1970", 0.0, 1e6),
        Some(_) => ("nanoseconds since 1970", 0.0, 1e9),
        None if says_date && within(20_000.0, 73_000.0) => {
            ("a spreadsheet's dates", SPREADSHEET_EPOCH, 1.0 / DAY)
        }
        None if says_date && within(693_962.0, 767_011.0) => {
            ("MATLAB's dates", MATLAB_EPOCH, 1.0 / DAY)
        }
        None => return false,
    };
    // A count of days has no exact fraction for an hour.
    let rounded = |seconds: f64| if epoch > 0.0 { (seconds * 1e3).round() / 1e3 } else { seconds };
    numbers.iter_mut().for_each(|number| *number = rounded((*number - epoch) / per_second));
    warnings
        .push(WarningKind::CountedDates.saying(format!("“{}” is read as {what}.", column.name())));
    true
}
