//! Excel workbooks. Each sheet is a grid, in which titles, headers and units are found just as in a text.

use std::collections::{BTreeMap, HashMap};
use std::io::Cursor;
use std::iter;
use std::sync::Arc;

use calamine::{Data, DataRef, Dimensions, Reader, Xls, XlsError, XlsOptions, Xlsx, XlsxError};

use super::{Sheet, guarded, largest_first};
use crate::calendar::{DAY, SPREADSHEET_EPOCH};
use crate::cell::Cell;
use crate::grid::{Grid, Spreadsheet};
use crate::table::MAX_CELLS;
use crate::{Fault, MAX_BYTES};

/// The days that a spreadsheet can show as a date. calamine panics on some that lie far beyond.
const DAYS: std::ops::Range<f64> = 0.0..2_958_466.0;
/// Those before 1900, which Excel cannot show but other programs write.
const EARLY_DAYS: std::ops::Range<f64> = -693_593.0..0.0;
/// Less is a time that has run past 24:00, unless its column has other dates.
const FIRST_DATE: f64 = 61.0;
/// How many of the first columns may be the levels of an index, whose merged cells hold for each of their rows.
const MAX_LEVELS: u32 = 8;

const LOCKED: Fault = Fault::Foreign {
    format: "a workbook with a password, or another document of Office",
    remedy: "save its table as xlsx with no password, or as CSV",
};

/// A cell with its row and its column.
type Placed<'a> = ((u32, u32), DataRef<'a>);

pub(super) fn xlsx(bytes: &[u8]) -> Result<Vec<Sheet>, Fault> {
    let damaged = |error: XlsxError| Fault::damaged("xlsx", error);
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    sheets(workbook.sheet_names(), |name| {
        let merged = workbook.merge_cells_by_sheet_name(name).unwrap_or_default();
        let mut reader = match workbook.worksheet_cells_reader(name) {
            Err(XlsxError::NotAWorksheet(_)) => return Ok(Spreadsheet::default()),
            reader => reader.map_err(damaged)?,
        };
        let cells = iter::from_fn(|| reader.next_cell().map_err(damaged).transpose());
        spreadsheet(
            cells.map(|it| it.map(|it| (it.get_position(), it.get_value().clone()))),
            &merged,
        )
    })
}

pub(super) fn xls(_: &str, bytes: &[u8]) -> Result<Vec<Sheet>, Fault> {
    let fault = |error: XlsError| match error {
        XlsError::Password => LOCKED,
        XlsError::CellLimitExceeded { .. } => Fault::TooManyBytes,
        error if error.to_string().contains("Cannot find") => LOCKED,
        error => Fault::damaged("xls", error),
    };
    guarded("xls", || {
        // calamine holds every cell of each sheet, empty or not.
        let mut options = XlsOptions::default();
        options.max_cells = MAX_BYTES / size_of::<Data>();
        let mut workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(fault)?;
        sheets(workbook.sheet_names(), |name| {
            let merged = workbook.merge_cells_by_sheet_name(name).unwrap_or_default();
            let range = workbook.worksheet_range(name).map_err(fault)?;
            let (top, left) = range.start().unwrap_or_default();
            let placed = |(row, column, data)| {
                Ok(((top + row as u32, left + column as u32), borrowed(data)))
            };
            spreadsheet(range.used_cells().map(placed), &merged)
        })
    })
}

fn borrowed(data: &Data) -> DataRef<'_> {
    match data {
        Data::Int(it) => DataRef::Int(*it),
        Data::Float(it) => DataRef::Float(*it),
        Data::Bool(it) => DataRef::Bool(*it),
        Data::String(it) | Data::DateTimeIso(it) | Data::DurationIso(it) => {
            DataRef::SharedString(it)
        }
        Data::DateTime(it) => DataRef::DateTime(*it),
        Data::Error(it) => DataRef::Error(it.clone()),
        Data::Empty => DataRef::Empty,
    }
}

/// Those of these `names` that are not empty.
fn sheets(
    names: Vec<String>,
    mut read: impl FnMut(&str) -> Result<Spreadsheet, Fault>,
) -> Result<Vec<Sheet>, Fault> {
    let (mut sheets, mut size) = (vec![], 0);
    for name in names {
        let sheet = read(&name)?;
        size += sheet.size();
        if size > 4 * MAX_CELLS {
            return Err(Fault::TooManyCells);
        }
        sheets.extend(
            (sheet.lines() > 0).then(|| Sheet::of_grid(name, Grid::Spreadsheet(Arc::new(sheet)))),
        );
    }
    largest_first(sheets).map_err(|_| Fault::Empty)
}

fn spreadsheet<'a>(
    cells: impl Iterator<Item = Result<Placed<'a>, Fault>>,
    merged: &[Dimensions],
) -> Result<Spreadsheet, Fault> {
    let mut sheet = Spreadsheet::default();
    // The last row of each stack of merged cells, by its first cell.
    let stacks = merged.iter().filter(|it| it.start.1 == it.end.1 && it.start.1 < MAX_LEVELS);
    let stacks = HashMap::<_, _>::from_iter(stacks.map(|it| (it.start, it.end.0)));
    let (mut levels, mut last_row) = (BTreeMap::<u32, (u32, Cell)>::new(), None);
    for placed in cells {
        let ((row, column), data) = placed?;
        let cell = cell(&data);
        if cell.is_empty() {
            continue;
        }
        if last_row.replace(row) != Some(row) {
            let is_covered = |(_, (end, _)): &(_, &(u32, _))| row <= *end && cell.kind().is_value();
            for (&level, (_, cell)) in levels.range(..column).filter(is_covered) {
                sheet.push(row as usize, level as usize, cell)?;
            }
        }
        sheet.push(row as usize, column as usize, &cell)?;
        if let Some(&end) = stacks.get(&(row, column)) {
            let owned = match cell {
                Cell::Text(text) => text.into_owned().into(),
                Cell::Number(it) => Cell::Number(it),
                Cell::Clock(it) => Cell::Clock(it),
                Cell::Date(it) | Cell::Zoned(it, _) => Cell::Date(it),
            };
            levels.insert(column, (end, owned));
        }
    }
    Ok(sheet.finish())
}

fn cell<'a>(value: &'a DataRef) -> Cell<'a> {
    let text = |text: &'a str| match text.contains(char::is_control) {
        true => text.trim().replace(char::is_control, " ").into(),
        false => text.trim().into(),
    };
    match value {
        DataRef::Float(number) => Cell::from(*number),
        DataRef::Int(number) => i128::from(*number).into(),
        DataRef::Bool(truth) => f64::from(*truth).into(),
        DataRef::String(it) | DataRef::DateTimeIso(it) | DataRef::DurationIso(it) => text(it),
        DataRef::SharedString(it) => text(it),
        DataRef::DateTime(moment)
            if !moment.is_duration() && EARLY_DAYS.contains(&moment.as_f64()) =>
        {
            Cell::Date(((moment.as_f64() - SPREADSHEET_EPOCH) * DAY).round())
        }
        DataRef::DateTime(moment) if !DAYS.contains(&moment.as_f64()) => moment.as_f64().into(),
        DataRef::DateTime(span) if span.is_duration() || span.as_f64() < FIRST_DATE => {
            Cell::Clock((span.as_f64() * DAY * 1e3).round() / 1e3)
        }
        DataRef::DateTime(moment) => match moment.as_datetime() {
            Some(at) => Cell::Date(at.and_utc().timestamp_millis() as f64 / 1e3),
            None => moment.as_f64().into(),
        },
        DataRef::Error(error) => error.to_string().into(),
        DataRef::Empty => Cell::EMPTY,
    }
}
