//! Time that is split over several columns, or that has no date.

use causeway_core::WarningKind;
use chrono::{NaiveDate, Weekday};

use crate::calendar::{self, DAY, HOUR};
use crate::cell::{Cell, Kind};
use crate::table::Table;
use crate::{Column, words};

const YEARS: &[&str] = &["year", "yr", "yyyy", "yy", "jahr"];
const QUARTERS: &[&str] = &["quarter", "qtr", "quartal"];
const MONTHS: &[&str] = &["month", "mo", "mon", "mm", "monat"];
const WEEKS: &[&str] = &["week", "wk", "kw"];
const DAYS: &[&str] = &["day", "dy", "dd", "tag"];
const DAYS_OF_YEAR: &[&str] = &["doy", "dayofyear", "yday", "jday", "julianday", "day"];
/// The headings of the time of day beside a date.
const CLOCKS: &[&str] = &[
    "time", "hour", "hr", "hh", "hhmm", "clock", "zeit", "uhrzeit", "stunde", "heure", "hora",
    "tijd",
];
/// The headings of what is finer than an hour, each with its seconds and those of the unit above.
const FINER: [(&[&str], f64, f64); 3] = [
    (&["minute", "min", "mn", "mm", "mi"], 60.0, HOUR),
    (&["second", "sec", "ss"], 1.0, 60.0),
    (&["millisecond", "milliseconds", "ms", "msec", "millis", "millitm"], 1e-3, 1.0),
];

/// A time that is being put together, and the columns that have gone into it. It takes no more of
/// them than tell the rows apart: `min` and `mm` are also the names of measurements.
struct Moments<'a> {
    table: &'a Table,
    /// NaN where a part is faulty.
    seconds: Vec<f64>,
    parts: Vec<usize>,
}

/// Adds a column that holds the whole time, where no single column does.
pub(crate) fn assemble(table: &mut Table) {
    head_bare_parts(&mut table.columns);
    let starts_with = |kind| {
        let first = |column: &Column| {
            column.cells.iter().map(|it| it.kind()).find(|&it| it != Kind::Missing)
        };
        table.columns.iter().position(|column| first(column) == Some(kind))
    };
    let clock = starts_with(Kind::Clock);
    let dated = match starts_with(Kind::Date) {
        Some(date) => Some(Moments::of(table, date)),
        None => Moments::of_parts(table),
    };
    if let Some(mut moments) = dated {
        moments.add_time_of_day(clock);
        if moments.parts.len() > 1 {
            let Moments { parts, .. } = &moments;
            let names = Vec::from_iter(parts.iter().map(|&part| table.columns[part].name()));
            let name = if table.columns[parts[0]].kind() == Kind::Date {
                names.join(" ")
            } else {
                "date".to_owned()
            };
            let (cells, parts) = (moments.cells(Cell::Date).collect(), parts.clone());
            table.add_time(name, cells, parts);
        }
    } else if let Some(clock) = clock {
        add_clock(table, clock);
    }
}

/// Gives their headings to a year that starts a table with no header, and to as many smaller parts
/// after it as tell the rows apart.
fn head_bare_parts(columns: &mut [Column]) {
    let is_within = |column: &Column, low: f64, high: f64| {
        column.heading.is_empty()
            && column.numbers().all(|it| it.fract() == 0.0 && (low..=high).contains(&it))
    };
    let repeats = |parts: &[Column]| {
        (1..parts[0].cells.len()).any(|row| parts.iter().all(|it| it.cell(row) == it.cell(row - 1)))
    };
    let [year, next, ..] = &*columns else { return };
    // A typical year takes each month from another.
    let falls = || {
        (1..year.cells.len())
            .filter(|&row| year.cells.value(row) < year.cells.value(row - 1))
            .count()
    };
    if !is_within(year, 1700.0, 2100.0) || falls() > (year.cells.len() / 20).min(11) {
        return;
    }
    let days: &[_] = if is_within(next, 1.0, 12.0) {
        &[("month", 1.0, 12.0), ("day", 1.0, 31.0)]
    } else {
        &[("doy", 1.0, 366.0)]
    };
    let parts =
        days.iter().chain(&[("hour", 0.0, 24.0), ("minute", 0.0, 59.0), ("second", 0.0, 60.0)]);
    for (i, &(heading, low, high)) in (1..columns.len()).zip(parts) {
        let is_full_hour =
            || heading == "minute" && [0.0, 60.0].iter().any(|&it| is_within(&columns[i], it, it));
        if !(repeats(&columns[..i]) && is_within(&columns[i], low, high) || is_full_hour()) {
            break;
        }
        (columns[0].heading, columns[i].heading) = ("year".to_owned(), heading.to_owned());
    }
}

/// Adds the seconds since the first midnight. A fall of more than half a day is the next day.
fn add_clock(table: &mut Table, clock: usize) {
    let (column, mut moments) = (&table.columns[clock], Moments::of(table, clock));
    let (mut midnight, mut last, mut falls) = (0.0, 0.0, 0);
    for time in moments.seconds.iter_mut().filter(|time| !time.is_nan()) {
        midnight += if *time < last - DAY / 2.0 { DAY } else { 0.0 };
        falls += usize::from(*time < last);
        (last, *time) = (*time, midnight + *time);
    }
    // Durations rise and fall, as a clock does not.
    if (table.rows() / 4 + 1..3 * table.rows() / 4).contains(&falls)
        && !column.is_called(words::TIME)
    {
        return;
    }
    moments.add_finer();
    let (cells, name) = (moments.cells(Cell::Number).collect(), column.name.clone());
    let (parts, is_in_doubt) = (moments.parts, column.is_hours_and_minutes);
    table.add_time(format!("{name} (s)"), cells, parts);
    if is_in_doubt {
        let message = format!(
            "“{name}” is read as hours and minutes. If it is minutes and seconds, the graph is the same, but rates are 60 times too small."
        );
        table.warnings.push(WarningKind::ClockUnit.saying(message));
    }
}

impl<'a> Moments<'a> {
    fn of(table: &'a Table, column: usize) -> Self {
        Self { table, seconds: table.columns[column].values().collect(), parts: vec![column] }
    }

    /// A year with a month and perhaps a day, or with a quarter, a day of the year or a week.
    fn of_parts(table: &'a Table) -> Option<Self> {
        let mut moments = Self { table, seconds: vec![], parts: vec![] };
        let year = moments.headed(YEARS)?;
        moments = Self::of(table, year);
        let month = moments.headed(MONTHS);
        let others = || {
            [QUARTERS, DAYS_OF_YEAR, WEEKS]
                .into_iter()
                .find_map(|it| Some((moments.headed(it)?, it)))
        };
        let (second, unit) =
            month.map(|it| (it, MONTHS)).or_else(others).filter(|_| moments.repeats())?;
        let start = |year: f64, cell: Cell| {
            let word =
                |text: &str| calendar::month(text).or_else(|| text.strip_prefix('Q')?.parse().ok());
            let number = cell.value().or_else(|| word(cell.text()?).map(f64::from))?;
            let year = calendar::full_year(Some(year).filter(|it| !it.is_nan())? as i32);
            match (unit, number as u32) {
                (MONTHS, month) => calendar::day(year, month, 1),
                (QUARTERS, quarter @ 1..=4) => calendar::day(year, 3 * quarter - 2, 1),
                (WEEKS, week) => {
                    NaiveDate::from_isoywd_opt(year, week, Weekday::Mon).map(calendar::midnight)
                }
                (DAYS_OF_YEAR, 1..=366) => Some(calendar::day(year, 1, 1)? + (number - 1.0) * DAY),
                _ => None,
            }
        };
        for (moment, cell) in moments.seconds.iter_mut().zip(table.columns[second].cells.iter()) {
            *moment = start(*moment, cell).unwrap_or(f64::NAN);
        }
        moments.parts.push(second);
        if let Some(day) = moments.headed(DAYS).filter(|_| month.is_some() && moments.repeats()) {
            moments.add(
                day,
                |day| if (1.0..32.0).contains(&day) { (day - 1.0) * DAY } else { f64::NAN },
            );
        }
        Some(moments).filter(|it| !it.seconds[0].is_nan())
    }

    /// The first column that is not yet a part, and has one of these `headings`.
    fn headed(&self, headings: &[&str]) -> Option<usize> {
        let is_headed =
            |&i: &usize| headings.contains(&self.table.columns[i].words().concat().as_str());
        (0..self.table.columns.len()).filter(|i| !self.parts.contains(i)).find(is_headed)
    }

    fn repeats(&self) -> bool {
        self.seconds.windows(2).any(|pair| pair[0] == pair[1])
    }

    fn add(&mut self, part: usize, seconds: impl Fn(f64) -> f64) {
        let values = self.table.columns[part].values();
        self.seconds.iter_mut().zip(values).for_each(|(moment, value)| *moment += seconds(value));
        self.parts.push(part);
    }

    /// A `clock` under another heading than "time", such as "sunrise", counts only if the dates need one.
    fn add_time_of_day(&mut self, clock: Option<usize>) {
        let are_days = self.seconds.iter().all(|moment| moment % DAY == 0.0 || moment.is_nan());
        let is_needed = self.repeats();
        // Blanks cut a stamp in two, and then its date has no name.
        let is_cut = self.table.columns[self.parts[0]].heading.is_empty()
            && clock == Some(self.parts[0] + 1);
        let headed = self.headed(CLOCKS).filter(|_| is_needed || self.parts.len() == 1);
        let clock = headed
            .filter(|&it| self.table.columns[it].kind().is_value())
            .or(clock.filter(|_| is_needed || is_cut));
        if let Some(clock) = clock.filter(|_| are_days) {
            let column = &self.table.columns[clock];
            let is_whole_below =
                |bound: f64, x: f64| x.is_nan() || x.fract() == 0.0 && (0.0..=bound).contains(&x);
            match column.kind() {
                Kind::Clock | Kind::Unclear => self.add(clock, |seconds| seconds),
                _ if column.values().all(|x| is_whole_below(24.0, x)) => {
                    self.add(clock, |hours| hours * HOUR)
                }
                _ if column
                    .values()
                    .all(|x| is_whole_below(2400.0, x) && is_whole_below(59.0, x % 100.0)) =>
                {
                    self.add(clock, |digits| {
                        (digits / 100.0).floor() * HOUR + digits % 100.0 * 60.0
                    });
                }
                _ if column.words() == ["hour"] && column.values().all(|x| x <= 24.0) => {
                    self.add(clock, |hours| hours * HOUR)
                }
                _ => {}
            }
        }
        self.add_finer();
    }

    fn add_finer(&mut self) {
        for (headings, seconds, above) in FINER {
            let is_part = |&part: &usize| {
                self.seconds.iter().all(|moment| moment % above == 0.0 || moment.is_nan())
                    && self.table.columns[part]
                        .numbers()
                        .all(|x| (0.0..=above).contains(&(x * seconds)))
            };
            if let Some(part) = self.headed(headings).filter(|_| self.repeats()).filter(is_part) {
                self.add(part, |value| value * seconds);
            }
        }
    }

    /// A faulty one is given as it is written, to be refused so.
    fn cells(&self, cell: fn(f64) -> Cell<'static>) -> impl Iterator<Item = Cell<'static>> {
        let written = |row| {
            Vec::from_iter(
                self.parts.iter().map(|&it| self.table.columns[it].cell(row).to_string()),
            )
        };
        let cell = move |(row, &moment): (usize, &f64)| {
            if moment.is_finite() {
                cell(moment)
            } else {
                written(row).join(" ").trim().to_owned().into()
            }
        };
        self.seconds.iter().enumerate().map(cell)
    }
}
