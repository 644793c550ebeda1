//! Time that is split over several columns, or that has no date.

use chrono::NaiveDate;

use crate::Column;
use crate::cell::{self, Kind};
use crate::table::{Cells, MadeTime, Table};

/// The headings of the year, the month and so on down to the second.
const PARTS: [&[&str]; 6] = [
    &["year", "yr", "yyyy", "jahr"],
    &["month", "mo", "mon", "mm", "monat"],
    &["day", "dy", "dd", "tag"],
    &["hour", "hr", "hh", "stunde"],
    &["minute", "min", "mn"],
    &["second", "sec", "ss"],
];
const DAY: f64 = 86_400.0;

/// Adds a column that holds the whole time, where no single column does.
pub(super) fn assemble(table: &mut Table) {
    let find = |wanted: fn(&str) -> bool| {
        table.columns.iter().position(|column| column.present().next().is_some_and(wanted))
    };
    let date = find(|text| Kind::of(text) == Kind::Date);
    let clock = find(|text| cell::time_of_day(text).is_some());
    let made = match (date, clock) {
        (Some(date), Some(clock)) if !table.columns[date].cells.text.contains(':') => {
            Some(date_and_clock(table, date, clock))
        }
        (Some(_), _) => None,
        (None, _) => numbered_parts(table).or_else(|| Some(clock_alone(table, clock?))),
    };
    if let Some((heading, cells, parts)) = made {
        let open = parts.iter().find_map(|&part| table.columns[part].open.clone());
        table.made_time = Some(MadeTime { column: table.columns.len(), parts });
        table.extend([Column { open, ..Column::new(heading, cells) }]);
    }
}

/// A heading, its cells, and the columns that they come from.
type Made = (String, Cells, Vec<usize>);

fn date_and_clock(table: &Table, date: usize, clock: usize) -> Made {
    let [days, times] = [date, clock].map(|part| &table.columns[part]);
    let cells = days.cells().zip(times.cells()).map(|(day, time)| format!("{day} {time}"));
    (format!("{} {}", days.name(), times.name()), cells.collect(), vec![date, clock])
}

/// A year and a month at least, and as many of the smaller parts as follow without a break.
fn numbered_parts(table: &Table) -> Option<Made> {
    let headed = |names: &[&str]| {
        table.columns.iter().position(
            |column| matches!(&column.words()[..], [word] if names.contains(&word.as_str())),
        )
    };
    let parts: Vec<usize> = PARTS.into_iter().map_while(headed).collect();
    let moment = |row: usize| {
        let mut values = [0.0, 1.0, 1.0, 0.0, 0.0, 0.0];
        for (value, &part) in values.iter_mut().zip(&parts) {
            *value = cell::number(table.columns[part].cell(row))?;
        }
        let [year, month, day, hour, minute, second] = values;
        let midnight = NaiveDate::from_ymd_opt(year as i32, month as u32, day as u32)?
            .and_hms_opt(0, 0, 0)?
            .and_utc();
        let clock = (hour * 60.0 + minute) * 60.0 + second;
        (0.0..=DAY).contains(&clock).then(|| cell::date_text(midnight.timestamp() as f64 + clock))
    };
    let as_written =
        |row| parts.iter().map(|&part| table.columns[part].cell(row)).collect::<Vec<_>>().join(" ");
    let cells =
        || (0..table.rows()).map(|row| moment(row).unwrap_or_else(|| as_written(row))).collect();
    (parts.len() > 1 && moment(0).is_some()).then(|| ("date".to_owned(), cells(), parts.clone()))
}

/// Seconds since the first midnight. A fall of more than half a day is the next day.
fn clock_alone(table: &Table, clock: usize) -> Made {
    let column = &table.columns[clock];
    let mut last: Option<f64> = None;
    let seconds = column.cells().map(|text| {
        let Some(time) = cell::time_of_day(text) else { return text.to_owned() };
        let days = last.map_or(0.0, |last| ((last - time) / DAY).round());
        last.insert(time + days * DAY).to_string()
    });
    (format!("{} (s)", column.name()), seconds.collect(), vec![clock])
}
