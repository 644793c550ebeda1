//! Columns of dates, in any order of their parts, and of times of day.

use chrono::Weekday;
use chrono::format::{Parsed, StrftimeItems};

use crate::calendar::{DAY, SPREADSHEET_EPOCH, Written};
use crate::cell::{Cell, Kind};
use crate::words::{LABELS, RUNS};
use crate::{Column, DateOrder, Question, Reading, calendar};

/// Spellings that can be read in only one way. A year may have two digits in any that has a day.
const PLAIN: [&str; 14] = [
    "%d %B %Y",
    "%d-%B-%Y",
    "%d/%B/%Y",
    "%d%B%Y",
    "%B %d, %Y",
    "%B %d %Y",
    "%B-%d-%Y",
    "%B %Y",
    "%B-%Y",
    "%B/%Y",
    "%Y %B",
    "%Y-%B",
    "%m/%Y",
    "%m-%Y",
];
/// A month with a year of two digits, which could also be a day.
const SHORT_MONTHS: [&str; 2] = ["%B-%y", "%B %y"];
/// What may stand between the numbers of a date whose order is open.
const MARKS: [char; 3] = ['/', '-', '.'];
/// How many cells may be faulty before the first date.
const FIRST: usize = 3;

/// Reads `column` if it starts with dates or times of day, and gives their format if it is not ISO's.
pub(super) fn read(column: &mut Column, reading: &Reading) -> Option<String> {
    if column.unread().next().and_then(start_of_period).is_some() {
        column.rewrite(|text| start_of_period(text).map(Cell::from));
    }
    let first = Vec::from_iter(column.unread().take(FIRST).map(str::to_owned));
    let starts_with =
        |read: &dyn Fn(&str) -> Option<f64>| first.iter().any(|it| read(it).is_some());
    column.has_offset |= first.first().is_some_and(|it| has_offset(it));
    if starts_with(&calendar::date) {
        column.rewrite(|text| Some(calendar::written(text)?.cell()));
        return None;
    } else if starts_with(&calendar::duration)
        && column.unread().all(|it| calendar::duration(it).is_some())
    {
        column.rewrite(|text| calendar::duration(text).map(Cell::Clock));
        return None;
    } else if starts_with(&calendar::time_of_day) {
        let is_short = column.unread().all(|text| text.len() <= "00:00".len());
        column.is_hours_and_minutes = is_short;
        column.rewrite(|text| calendar::time_of_day(text).map(Cell::Clock));
        return None;
    }
    let fits = |format: &&str| starts_with(&|text| parse(text, format).map(Written::seconds));
    let plain = PLAIN.into_iter().find(fits);
    let short = || SHORT_MONTHS.into_iter().find(fits).filter(|_| counts_months(column, reading));
    let format =
        plain.or_else(short).map(str::to_owned).or_else(|| settle_order(column, reading.dates))?;
    column.rewrite(|text| Some(parse(text, &format).or_else(|| calendar::written(text))?.cell()));
    Some(format)
}

/// Whether cells such as `Dec14` are months and years, and not days or the names of groups.
fn counts_months(column: &Column, reading: &Reading) -> bool {
    let changes = |is_cut: fn(char) -> bool| {
        let parts = column.unread().map(|text| text.trim_matches(is_cut));
        parts.clone().zip(parts.skip(1)).filter(|(a, b)| a != b).count()
    };
    let mut named = [&reading.run, &reading.label].into_iter().flatten();
    let names_groups = named.any(|it| it.eq_ignore_ascii_case(column.name()))
        || column.is_called(RUNS)
        || column.is_called(LABELS);
    !names_groups && changes(|it| !it.is_alphabetic()) > changes(|it| !it.is_numeric())
}

/// Reads numbers such as 20240131 as dates, if their heading says that they are.
pub(super) fn read_compact(column: &mut Column) {
    let date =
        |cell: Cell| if let Cell::Number(it) = cell { calendar::compact_date(it) } else { None };
    if column.mentions(&["date", "datum", "yyyymmdd"])
        && column.cells.iter().all(|it| date(it).is_some())
    {
        *column = column.with(column.cells.iter().filter_map(date).map(Cell::Date));
    }
}

/// A spreadsheet gives the first two months of 1900 as times that have run past midnight. Among other
/// dates they are days, which it counts as if that year had a 29 February.
pub(super) fn read_first_days(column: &mut Column) {
    let is_early = |cell: &Cell| matches!(cell, Cell::Clock(it) if (DAY..60.0 * DAY).contains(it));
    if column.cells.iter().any(|it| is_early(&it)) && column.kind() == Kind::Date {
        let date = |seconds: f64| Cell::Date(seconds + (1.0 - SPREADSHEET_EPOCH) * DAY);
        let cells =
            column.cells.iter().map(|it| it.value().filter(|_| is_early(&it)).map_or(it, date));
        *column = column.with(cells);
    }
}

/// The start of a period such as `31.01.2024 22:00 - 23:00` or `2024-01-01/2024-01-07`, which is where
/// its row is placed.
fn start_of_period(text: &str) -> Option<&str> {
    let of_clocks =
        text.split_once(" - ").filter(|(start, end)| start.contains(':') && end.contains(':'));
    let of_iso = || {
        let has_end = |end: &str| end.starts_with('P') || calendar::date(end).is_some();
        text.split_once('/').filter(|(start, end)| calendar::date(start).is_some() && has_end(end))
    };
    of_clocks.or_else(of_iso).map(|it| it.0)
}

pub(crate) fn is_date(text: &str) -> bool {
    let text = start_of_period(text).unwrap_or(text);
    let ordered = MARKS
        .into_iter()
        .flat_map(|mark| [DateOrder::DayFirst, DateOrder::MonthFirst].map(|it| format(it, mark)));
    calendar::date(text).is_some()
        || PLAIN.map(str::to_owned).into_iter().chain(ordered).any(|it| parse(text, &it).is_some())
}

fn has_offset(text: &str) -> bool {
    text.split_once(':').is_some_and(|(_, rest)| rest.contains(['+', '-', 'Z']))
}

fn format(order: DateOrder, mark: char) -> String {
    match order {
        DateOrder::DayFirst => format!("%d{mark}%m{mark}%Y"),
        DateOrder::MonthFirst => format!("%m{mark}%d{mark}%Y"),
        DateOrder::YearFirst => format!("%Y{mark}%m{mark}%d"),
    }
}

/// How often a part of the dates changes from row to row.
fn changes(column: &Column, part: usize) -> usize {
    let parts = column.unread().map(|text| text.split(['/', '-', '.', ' ', 'T']).nth(part));
    parts.clone().zip(parts.skip(1)).filter(|(a, b)| a != b).count()
}

/// The format of dates such as `01/02/24`. The cells rule out what orders they can; among the rest
/// `given` decides, or else it is asked.
fn settle_order(column: &mut Column, given: Option<DateOrder>) -> Option<String> {
    let first = column.unread().take(FIRST).find(|text| Kind::of(text).is_value())?;
    let mark = MARKS.into_iter().find(|&mark| first.matches(mark).count() >= 2)?;
    let fits = |order: &DateOrder| {
        let format = format(*order, mark);
        column.unread().take(FIRST).any(|text| parse(text, &format).is_some())
    };
    let mut orders = vec![DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst];
    orders.retain(fits);
    // Nothing in a date changes less often than its year.
    if orders.len() > 1
        && given != Some(DateOrder::YearFirst)
        && changes(column, 0) >= changes(column, 2)
    {
        orders.retain(|&order| order != DateOrder::YearFirst);
    }
    let read = |&order: &DateOrder| {
        let format = format(order, mark);
        column.unread().filter(|text| parse(text, &format).is_some()).count()
    };
    if orders.len() > 1 {
        let counts = Vec::from_iter(orders.iter().map(read));
        let mut is_best = counts.iter().map(|count| Some(count) == counts.iter().max());
        orders.retain(|_| is_best.next() == Some(true));
    }
    if let Some(order) = given.filter(|order| orders.contains(order)) {
        return Some(format(order, mark));
    }
    // Where points part a date, the month comes first only if the day cannot.
    if mark == '.' && orders.contains(&DateOrder::DayFirst) {
        orders.retain(|&order| order != DateOrder::MonthFirst);
    }
    let formats = Vec::from_iter(orders.iter().map(|&order| format(order, mark)));
    let (chosen, others) = formats.split_first()?;
    let differs =
        |text: &&str| others.iter().any(|other| parse(text, other) != parse(text, chosen));
    let cell = column.unread().find(differs).map(str::to_owned);
    column.open =
        cell.map(|cell| Question::DateOrder { column: column.name.clone(), cell, orders });
    Some(chosen.clone())
}

/// A date in `format`, which a weekday may precede and a time of day follow.
pub(super) fn parse(text: &str, format: &str) -> Option<Written> {
    let weekday = text.split_once([',', ' ']).filter(|(word, _)| word.parse::<Weekday>().is_ok());
    let text = weekday.map_or(text, |(_, rest)| rest.trim_start());
    // C's `ctime` writes the year last: `Mar 14 10:00:00 2024`.
    if let Some((start, year)) =
        text.rsplit_once(' ').filter(|it| it.1.len() == 4 && it.1.parse::<u16>().is_ok())
        && let Some((day, time)) =
            start.rsplit_once(' ').filter(|it| it.1.contains(':') && it.0.len() <= "Sep 14".len())
    {
        return parse(&format!("{day} {year} {time}"), format);
    }
    let mut parsed = Parsed::new();
    let rest =
        chrono::format::parse_and_remainder(&mut parsed, text, StrftimeItems::new(format)).ok()?;
    // chrono would cut one number in two, and find a day and a year in `Jan 1949`.
    let numbers = text[..text.len() - rest.len()]
        .split(|c: char| !c.is_ascii_digit())
        .filter(|it| !it.is_empty());
    let year = parsed.year().or(parsed.year_mod_100())?;
    let is_short = year < 100 && (parsed.day().is_some() || parsed.year().is_none());
    if numbers.count() != format.matches(['d', 'm', 'Y', 'y']).count() || !is_short && year < 1000 {
        return None;
    }
    let day = calendar::day(calendar::full_year(year), parsed.month()?, parsed.day().unwrap_or(1))?;
    calendar::on_day(day, rest).filter(|_| rest.is_empty() || parsed.day().is_some())
}
