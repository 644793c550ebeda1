//! Where in a grid its table lies: the longest block of rows of one shape, whatever stands above,
//! beside or below it, unless the user points elsewhere.

mod beside;
mod blocks;
mod excerpt;
mod first_row;
mod header;
mod heading;
mod legend;
mod names;
mod profile;
mod skipped;
mod step;

pub use excerpt::{Excerpt, Line, Place};
pub(crate) use step::stated as stated_step;

use self::blocks::Scan;
use self::heading::Heading;
use self::names::Named;
use self::profile::Profile;
use crate::grid::{Grid, Rows, Scope};
use crate::table::{Pace, Table};
use crate::{Error, Fault, Header, MAX_COLUMNS, MAX_ROWS, Question, Reading, Shape};

/// The most columns of a table that has time across them, and so will be turned.
const MAX_ACROSS: usize = 20_000;
/// How many lines above a table may state its step.
const PREAMBLE: usize = 200;

/// Whether `grid` has rows of values in more than one column.
pub(crate) fn has_table(grid: &Grid) -> bool {
    let scope = Scope::default();
    Profile::new(&grid.rows(scope).sample(scope)).is_some_and(|profile| profile.filled > 1)
}

/// The table in `grid`.
pub(crate) fn read(file: &str, grid: &Grid, reading: &Reading) -> Result<Table, Error> {
    let scope = scope(reading).map_err(|fault| fault.at(file, None))?;
    let rows = grid.rows(scope);
    let lines = grid.lines();
    let profile = profile(rows, scope, lines).map_err(|fault| fault.at(file, None))?;

    // A cell takes a byte at least, which bounds the rows of a file that is mostly empty lines.
    let room = lines.min(grid.size() / profile.width + 1).min(MAX_ROWS + 1);
    let mut scan = Scan::new(&profile, rows.source(), room, scope.first.and(scope.last).is_some());
    for record in rows.records(scope.lines()) {
        let is_marked = [reading.first_row, reading.last_row].contains(&Some(record.line));
        scan.push(file, record, is_marked)?;
        if scope.first.is_some() && scan.has_block() {
            scan.drop_last();
            break;
        }
    }
    let (mut block, others) = scan.finish().ok_or_else(|| Fault::NoRows.at(file, None))?;
    if let Some((line, fault)) = block.ragged.take() {
        return Err(fault.at(file, Some(line)));
    }

    let heading = |record| Heading::new(&record, rows.separator, profile.filled);
    let given = match reading.header {
        Some(Header::Lines(first, last)) => Some(rows.records(first..=last).map(heading).collect()),
        Some(Header::None) => Some(vec![]),
        None => None,
    };
    if let (None, Some(first)) = (&given, reading.first_row) {
        block.top = rows
            .records(first.saturating_sub(PREAMBLE).max(1)..=first - 1)
            .filter(|it| !profile.is_row(it, false))
            .collect();
    }
    let is_guessed = given.is_none() && reading.first_row.is_none();
    let pace = if block.top.is_empty() { first_row::take_pace(&mut block) } else { None };
    let is_across = reading.shape == Some(Shape::Across);
    let Named { mut columns, before, lines: mut header } =
        names::name(file, &mut block, (rows.separator, profile.filled), given, is_across)?;
    let has_settings = beside::remove(&mut columns);

    let (first, last) = block.span();
    let preamble = Vec::from_iter(rows.records(first.saturating_sub(PREAMBLE).max(1)..=first - 1));
    if reading.header.is_none()
        && let Some(names) = legend::find(&preamble, &header, columns.len())
    {
        for (column, name) in columns.iter_mut().zip(names) {
            (column.heading, column.name) = (name.clone(), name);
        }
        header.clear();
        block.top.clear();
    } else if is_guessed && header.is_empty() && first_row::stands_out(&columns) {
        return Err(Fault::Open(Question::FirstRow { line: first }).at(file, Some(first)));
    }
    let place = Place {
        header: header.iter().min().copied().zip(header.iter().max().copied()),
        first,
        last,
    };
    let mut table = Table {
        place: Some(place),
        before_header: before,
        has_semicolons: rows.separator == b';',
        cut_short: block.cut_short,
        pace: pace.or_else(|| step::find(&preamble).map(Pace::of_step)),
        ..Table::new(file, columns)
    };
    table.notes.extend(
        has_settings.then(|| format!("What stands beside the table in {file} is left out.")),
    );
    if reading.last_row.is_none() && last < lines {
        skipped::warn_of_rest(&mut table, rows, last, &others);
    }
    skipped::warn_of_lines(&mut table, &mut block, &header, &others);
    table.lines = block.lines;
    Ok(table)
}

/// The lines that the user points to.
fn scope(reading: &Reading) -> Result<Scope, Fault> {
    let header = match reading.header {
        Some(Header::Lines(first, last)) => Some((first, last)),
        _ => None,
    };
    let first = reading.first_row.or(header.map(|(_, last)| last.saturating_add(1)));
    let is_in_order = header.is_none_or(|(top, end)| (1..=end).contains(&top) && Some(end) < first)
        && first != Some(0)
        && reading.last_row.is_none_or(|last| first.unwrap_or(1) <= last);
    if is_in_order {
        Ok(Scope { first, last: reading.last_row })
    } else {
        Err(Fault::LinesOutOfOrder)
    }
}

fn profile(rows: Rows, scope: Scope, lines: usize) -> Result<Profile, Fault> {
    let profile = Profile::new(&rows.sample(scope)).ok_or(Fault::NoRows)?;
    if profile.filled < 2 {
        Err(Fault::OneColumn)
    } else if profile.width > MAX_ACROSS || profile.filled > MAX_COLUMNS && lines > 2 * MAX_COLUMNS
    {
        Err(Fault::TooManyColumns)
    } else {
        Ok(profile)
    }
}
