//! Dates that do not start with their year.

use chrono::{Datelike, NaiveDate};

use crate::{Column, DateOrder, Question, cell};

/// Spellings that can be read in only one way. A year may have two digits in any of them.
const PLAIN: [&str; 8] = [
    "%d.%m.%Y",
    "%d. %m. %Y",
    "%d %B %Y",
    "%d-%B-%Y",
    "%d/%B/%Y",
    "%B %d, %Y",
    "%B %d %Y",
    "%Y.%m.%d",
];
/// Spellings with the day first, each beside its twin with the month first.
const TWINS: [[&str; 2]; 2] = [["%d/%m/%Y", "%m/%d/%Y"], ["%d-%m-%Y", "%m-%d-%Y"]];

/// Rewrites `column` if its first cell is such a date. Its other cells show whether the day or the
/// month comes first; failing that `given` does, or it is asked.
pub(super) fn rewrite(column: &mut Column, given: Option<DateOrder>) {
    let Some(first) = column.present().next().map(str::to_owned) else { return };
    let fits = |format: &&str| iso(&first, format).is_some();
    if cell::date(&first).is_some() {
        return;
    }
    let format = if let Some(format) = PLAIN.into_iter().find(fits) {
        format
    } else if let Some([day, month]) = TWINS.into_iter().find(|twins| twins.iter().any(fits)) {
        let readings = || column.present().map(|text| (text, iso(text, day), iso(text, month)));
        let proof = readings()
            .find(|(_, day, month)| day.is_some() != month.is_some())
            .map(|(_, day, _)| day.is_some());
        let day_first = proof.or(given.map(|order| order == DateOrder::DayFirst));
        let differing =
            readings().filter(|_| day_first.is_none()).find(|(_, day, month)| day != month);
        column.open = differing.map(|(text, ..)| Question::DateOrder {
            column: column.name.clone(),
            cell: text.to_owned(),
        });
        if day_first == Some(false) { month } else { day }
    } else {
        return;
    };
    column.rewrite(|text| iso(text, format));
}

/// `text` with its date spelled as in ISO 8601, and its time of day left as it is.
fn iso(text: &str, format: &str) -> Option<String> {
    let (mut day, rest) = NaiveDate::parse_and_remainder(text, format).ok()?;
    // Two digits are a year from 1969 to 2068, as in POSIX.
    let year = match day.year() {
        short @ 0..69 => short + 2000,
        short @ 69..100 => short + 1900,
        year => year,
    };
    day = day.with_year(year)?;
    Some(format!("{day}{}", rest.strip_prefix(',').unwrap_or(rest)))
        .filter(|iso| cell::date(iso).is_some())
}
