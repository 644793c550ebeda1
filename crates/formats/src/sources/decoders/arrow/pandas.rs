//! What pandas says of a frame in its file: which columns are the index, and what their whole
//! numbers stand for.

use arrow_schema::Schema;
use serde::Deserialize;

use crate::calendar::{self, DAY, HOUR};
use crate::cell::Cell;
use crate::sources::decoders::levels;
use crate::{Column, Fault, words};

#[derive(Default, Deserialize)]
pub(super) struct Metadata {
    index_columns: Vec<Level>,
    columns: Vec<Field>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Level {
    Stored(String),
    Range { name: Option<String>, start: i64, stop: i64, step: i64 },
}

#[derive(Deserialize)]
struct Field {
    field_name: String,
    numpy_type: String,
}

impl Metadata {
    /// One that says nothing, if pandas did not write the file.
    pub fn of(schema: &Schema) -> Self {
        schema
            .metadata()
            .get("pandas")
            .and_then(|it| serde_json::from_str(it).ok())
            .unwrap_or_default()
    }

    /// Gives the `columns` their meaning, and takes the index out of them.
    pub fn restore(&self, columns: &mut Vec<Column>, rows: usize) -> Result<Vec<Column>, Fault> {
        for column in columns.iter_mut() {
            let field = self.columns.iter().find(|it| it.field_name == column.name);
            if let Some(read) = field.map(|it| meaning(&it.numpy_type)).transpose()?.flatten() {
                let ticks = |cell: Cell| cell.text().map_or(cell.value(), |it| it.parse().ok());
                *column = column.with(
                    column.cells.iter().map(|it| ticks(it).and_then(&read).unwrap_or(Cell::EMPTY)),
                );
            }
        }
        let mut level = |level: &Level| match level {
            Level::Stored(name) => {
                let column = columns.remove(columns.iter().position(|it| it.name == *name)?);
                let name = if name.starts_with("__index_level_") { "" } else { name };
                Some(Column { name: name.to_owned(), heading: name.to_owned(), ..column })
            }
            Level::Range { name: None, step: 1, .. } => None,
            // It is that of one part of a folder.
            Level::Range { start, stop, step, .. }
                if stop.abs_diff(*start).div_ceil(step.unsigned_abs().max(1)) != rows as u64 =>
            {
                None
            }
            Level::Range { name, start, step, .. } => {
                let cells =
                    (0..rows as i128).map(|row| i128::from(*start) + row * i128::from(*step));
                Some(Column::new(name.clone().unwrap_or_default(), cells.collect()))
            }
        };
        let levels = Vec::from_iter(self.index_columns.iter().filter_map(&mut level));
        Ok(levels::columns(levels, rows))
    }
}

type Read = Box<dyn Fn(f64) -> Option<Cell<'static>>>;

/// How to read the ticks of a type such as `period[Q-DEC]`. A period is numbered
/// from the one that ends in 1970, and is read as its start.
fn meaning(numpy_type: &str) -> Result<Option<Read>, Fault> {
    const UNKNOWN: Fault = Fault::Foreign {
        format: "a frame with periods of a rare length",
        remedy: "turn them into dates with to_timestamp(), and write it again",
    };
    const WEEKDAYS: [&str; 7] = ["MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN"];
    let Some(("period", unit)) = numpy_type.trim_end_matches(']').split_once('[') else {
        return Ok(None);
    };
    let (unit, end) = unit.split_once('-').unwrap_or((unit, ""));
    let unit = unit.trim_start_matches(|c: char| c.is_ascii_digit());
    let months = |length: f64| -> Read {
        let early = f64::from(12 - calendar::month(end).unwrap_or(12));
        Box::new(move |ticks| {
            let month = ticks * length - early;
            let year = (1970.0 + month.div_euclid(12.0)) as i32;
            calendar::day(year, month.rem_euclid(12.0) as u32 + 1, 1).map(Cell::Date)
        })
    };
    let seconds = match unit {
        "Y" | "A" => return Ok(Some(months(12.0))),
        "Q" => return Ok(Some(months(3.0))),
        "M" => return Ok(Some(months(1.0))),
        "W" => {
            // Week 1 of those that end on a Sunday starts on 1969-12-29.
            let last = WEEKDAYS.iter().position(|day| *day == end).ok_or(UNKNOWN)?;
            let start = ((last + 1) % 7) as f64 - 10.0;
            return Ok(Some(Box::new(move |ticks| Some(Cell::Date((7.0 * ticks + start) * DAY)))));
        }
        "B" => {
            // Working day 0 is a Thursday.
            let day = |ticks: f64| ticks + 2.0 * (ticks + 3.0).div_euclid(5.0);
            return Ok(Some(Box::new(move |ticks| Some(Cell::Date(day(ticks) * DAY)))));
        }
        "D" => DAY,
        "H" => HOUR,
        "T" => 60.0,
        unit => words::seconds_in(unit).ok_or(UNKNOWN)?,
    };
    // Dividing by a whole number keeps round times round.
    let per_second = (1.0 / seconds).round().max(1.0);
    Ok(Some(Box::new(move |ticks| Some(Cell::Date(ticks * seconds.max(1.0) / per_second)))))
}
