//! Tables of other shapes, turned into one with a row for each time and a column for each variable.

mod across;
mod bins;
mod clocks;
mod events;
mod grid;
mod long;

use causeway_core::WarningKind;

use crate::cell::Cell;
use crate::guess::Guess;
use crate::table::{Pace, Table, check_size};
use crate::{Error, Fault, Reading, Shape, notation, roles};

/// The table in its new shape, or `None` if it is not of the kind. It is told whether the user says
/// that it is, and then asks for less evidence.
type Reshape = fn(&Table, &Reading, bool) -> Result<Option<Table>, Error>;

/// `table` with its cells read, a row for each time, and its time in one column. Also the shape that
/// it had.
pub(crate) fn widen(table: Table, reading: &Reading) -> Result<(Table, Shape), Error> {
    let (mut table, mut had) = (table, Shape::Wide);
    let mut attempt = |table: &mut Table, shape: Shape, reshape: Reshape| {
        // Months by years are turned, and are then years by months.
        let is_given = reading.shape == Some(shape);
        let may_be = is_given
            || reading.shape.is_none() && had == Shape::Wide
            || (had, shape) == (Shape::Across, Shape::Grid);
        let reshaped = if may_be { reshape(table, reading, is_given)? } else { None };
        match reshaped.filter(|new| is_given || !loses_a_name(table, new, reading)) {
            Some(new) => (*table, had) = (new, if had == Shape::Wide { shape } else { had }),
            None if is_given => return Err(table.error(Fault::NotThatShape(shape))),
            None => {}
        }
        Ok(())
    };
    attempt(&mut table, Shape::Across, across::turn)?;
    check_size(table.rows(), table.columns.len())
        .or_else(allow_cells)
        .map_err(|fault| table.error(fault))?;
    notation::read(&mut table, reading);
    attempt(&mut table, Shape::Grid, grid::unfold)?;
    drop_short_row(&mut table);
    attempt(&mut table, Shape::Clocks, clocks::merge)?;
    notation::assemble(&mut table);
    attempt(&mut table, Shape::Events, events::counted)?;
    attempt(&mut table, Shape::Long, long::pivot)?;
    add_stated_time(&mut table, reading);
    Ok((table, had))
}

/// Cells that are in the file are bounded by its size.
fn allow_cells(fault: Fault) -> Result<(), Fault> {
    if fault == Fault::TooManyCells { Ok(()) } else { Err(fault) }
}

/// Whether `reading` names a column that only the `old` table has, and so means that as it stands.
fn loses_a_name(old: &Table, new: &Table, reading: &Reading) -> bool {
    reading.named().any(|name| roles::find(old, name).is_ok() && roles::find(new, name).is_err())
}

/// Its last number may have lost digits, so the whole row goes.
fn drop_short_row(table: &mut Table) {
    let Some(line) = table.cut_short.take().filter(|_| table.rows() > 1) else { return };
    let rows = table.rows() - 1;
    table
        .columns
        .iter_mut()
        .for_each(|column| *column = column.with(column.cells.iter().take(rows)));
    table.files[0].rows.end = rows;
    let message = format!(
        "The last row of {}, on line {line}, is cut short, so it is left out.",
        table.file()
    );
    table.warnings.push(WarningKind::SkippedLine.saying(message));
}

/// Gives a table that has no clock the times that follow from its stated step.
fn add_stated_time(table: &mut Table, reading: &Reading) {
    let Some(Pace { start, step }) = table.pace.filter(|_| table.made_time.is_none()) else {
        return;
    };
    let guess = Guess::of_part(table, reading);
    if guess.lacks_clock()
        && guess.roles.run.is_none()
        && reading.time.as_ref().is_none_or(|it| roles::find(table, it).is_err())
    {
        let counter = Vec::from_iter(guess.roles.time);
        let cell = |seconds: f64| start.map_or(seconds.into(), |start| Cell::Date(start + seconds));
        let cells = (0..table.rows()).map(|row| cell(row as f64 * step)).collect();
        table.add_time(
            if start.is_some() { "time" } else { "time (s)" }.to_owned(),
            cells,
            counter,
        );
        table.notes.push(format!(
            "The rows are {} seconds apart, as {} states.",
            Cell::Number(step),
            table.file()
        ));
    }
}
