//! One variable in a grid: a row for each year and a column for each month, or the same of days and hours.

use crate::calendar::{self, DAY, HOUR};
use crate::cell::{self, Cell, Kind};
use crate::cells::Cells;
use crate::table::{Table, check_size};
use crate::{Column, Error, Reading};
use causeway_core::SortFew;

/// The variable is named after its file. Any other column, such as the year's mean, is left out.
pub(super) fn unfold(table: &Table, _: &Reading, is_given: bool) -> Result<Option<Table>, Error> {
    let is_key =
        |column: &Column| column.kind().is_value() && (table.rows() == 1 || !column.is_constant());
    let named = table.columns.iter().position(|column| column.is_called(&["year", "jahr"]));
    let Some(key) = named.or_else(|| table.columns.iter().position(is_key)) else {
        return Ok(None);
    };
    let (key, rest) = (&table.columns[key], &table.columns[key + 1..]);
    let is_distinct =
        || key.values().is_sorted_by(|a, b| a < b) || key.values().is_sorted_by(|a, b| a > b);
    let are_years =
        || key.numbers().all(|year| year.fract() == 0.0 && (1000.0..2200.0).contains(&year));
    let are_days =
        || key.cells.iter().all(|cell| matches!(cell, Cell::Date(it) if it % DAY == 0.0));
    let (parts, what, moment): (_, _, fn(f64, f64) -> f64) = match () {
        () if !is_distinct() => return Ok(None),
        () if are_years() => (
            named_months(&table.columns).or_else(|| months(rest, is_given)),
            "years by months",
            |year, month| {
                calendar::day(year as i32, month as u32, 1)
                    .expect("the year and the month are checked")
            },
        ),
        () if are_days() => (hours(rest, is_given), "days by hours", |day, seconds| day + seconds),
        () => return Ok(None),
    };
    let Some(parts) = parts else { return Ok(None) };
    check_size(table.rows() * parts.len(), 2).map_err(|fault| table.error(fault))?;

    let mut rows = Vec::from_iter(0..table.rows());
    rows.sort_few_by(|&a, &b| key.cells.value(a).total_cmp(&key.cells.value(b)));
    let cells = || {
        rows.iter().flat_map(|&row| parts.iter().map(move |&(column, part)| (row, column, part)))
    };
    let time = cells().map(|(row, _, part)| Cell::Date(moment(key.cells.value(row), part)));
    let values = Cells::from_iter(cells().map(|(row, column, _)| column.cell(row)));
    let open = [key].into_iter().chain(rest).find_map(|column| column.open.clone());
    let columns =
        [Column::new("date", time.collect()), Column { open, ..Column::new(table.stem(), values) }];
    Ok(Some(table.reshaped(
        columns,
        format!("{} is a grid of {what}, and is read as one variable.", table.file()),
    )))
}

/// The columns that are headed by months, each with its number, if there are those of half a year.
fn named_months(columns: &[Column]) -> Option<Vec<(&Column, f64)>> {
    let headed = |month: u32| {
        Some((columns.iter().find(|it| calendar::month(&it.heading) == Some(month))?, month.into()))
    };
    let count = columns.iter().filter(|it| calendar::month(&it.heading).is_some()).count();
    (6..=12).contains(&count).then(|| (1..=12).filter_map(headed).collect())
}

/// The same for the first twelve, if they are numbered, or are all that there is and have no names.
fn months(columns: &[Column], is_given: bool) -> Option<Vec<(&Column, f64)>> {
    let year = columns.get(..12)?;
    let number = |column: &Column| column.heading.trim_start_matches(['M', 'm']).parse().ok();
    let is_numbered = columns.len() <= 13 && year.iter().map(number).eq((1..=12).map(Some::<u32>));
    let is_bare = columns.len() == 12
        && year.iter().all(|it| it.heading.is_empty() && it.kind() != Kind::Text);
    (is_given || is_numbered || is_bare).then(|| year.iter().zip((1..=12).map(f64::from)).collect())
}

/// The columns that are headed by times of day, each with its seconds. Numbers are hours only if
/// there are 24 of them, and then the first is the one that starts at midnight.
fn hours(columns: &[Column], is_given: bool) -> Option<Vec<(&Column, f64)>> {
    let timed = Vec::from_iter(
        columns.iter().filter_map(|it| Some((it, calendar::time_of_day(&it.heading)?))),
    );
    let number = |column: &Column| {
        cell::number(
            column.heading.to_lowercase().trim_start_matches(['h', 'o', 'u', 'r', 'e', '_', ' ']),
        )
    };
    let is_counted = |day: &&[Column]| {
        [0, 1]
            .iter()
            .any(|&from| day.iter().map(number).eq((from..from + 24).map(|it| Some(f64::from(it)))))
    };
    let says_hours = |day: &&[Column]| day[0].heading.starts_with(['h', 'H']);
    let day = columns
        .windows(24)
        .filter(is_counted)
        .find(says_hours)
        .or(columns.get(..24).filter(|_| is_given));
    let counted =
        day.map(|day| day.iter().zip((0..24).map(|hour| f64::from(hour) * HOUR)).collect());
    Some(timed).filter(|it| it.len() >= 4 && it.is_sorted_by(|a, b| a.1 < b.1)).or(counted)
}
