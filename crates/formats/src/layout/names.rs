//! A block's columns with their names, where the header and the rows may differ in length.

use super::beside;
use super::blocks::Block;
use super::header::{Header, MAX_LINES};
use super::heading::Heading;
use crate::cell::{Cell, Kind};
use crate::cells::Cells;
use crate::grid::{BLANKS, Record};
use crate::{Column, Error, Fault, words};

/// How many rows decide what an unnamed column is.
const SAMPLE: usize = 400;

#[derive(Default)]
pub(super) struct Named {
    pub columns: Vec<Column>,
    /// How many stand before the first that the header names.
    pub before: usize,
    /// The lines of the header.
    pub lines: Vec<usize>,
}

/// Takes the columns out of `block`, of which the first `filled` are no remarks. The user may have
/// `given` the header's lines, or said that time `is_across` them.
pub(super) fn name(
    file: &str,
    block: &mut Block,
    (separator, filled): (u8, usize),
    given: Option<Vec<Heading>>,
    is_across: bool,
) -> Result<Named, Error> {
    block.columns.iter_mut().for_each(|cells| cells.resize(block.rows));
    let is_used = |(i, cells): (usize, &Cells)| {
        cells.iter().any(|cell| if i < filled { !cell.is_empty() } else { cell.kind().is_value() })
    };
    let used =
        block.columns.iter().enumerate().rposition(is_used).map_or(0, |last| last + 1).max(2);
    // What stands beside the table need have no names.
    let body =
        block.columns.iter().rposition(|cells| !beside::is_short(cells)).map_or(0, |last| last + 1);
    let lengths = block.top.iter().rev().take(MAX_LINES).map(Record::filled);
    let count =
        lengths.filter(|length| (body.max(2)..=used).contains(length)).max().unwrap_or(used);
    let (is_given, near) = (given.is_some(), block.top.len().saturating_sub(2 * MAX_LINES));
    // Grace and Weka start their directives so.
    let lines = block.top[near..].iter().filter(|line| !line.source.starts_with('@'));
    let mut top = Vec::from_iter(lines.map(|line| Heading::new(line, separator, count)));
    let mut header =
        given.map_or_else(|| Header::find(&top, count), |it| Header::given(&it, count));
    if !is_given
        && header.as_ref().is_none_or(|it| it.main.length() != count)
        && block.rows > 1
        && (is_across || is_first_row_names(block))
    {
        top.push(take_first_row(block));
        header = Header::given(&top[top.len() - 1..], count);
    }

    let mut columns = Vec::from_iter(block.columns.drain(..).map(|cells| Column::new("", cells)));
    let placed = header.map(|header| match unnamed(&header, &columns, count, separator) {
        Ok(before) => Ok(Some((header, before))),
        // Prose is cut into words like any other line.
        Err(_) if !is_given && is_prose(&header, count, separator) => Ok(None),
        Err(fault) => Err(fault.at(file, Some(header.main.line))),
    });
    let Some((header, before)) = placed.transpose()?.flatten() else {
        columns.truncate(used);
        return Ok(Named { columns, ..Named::default() });
    };
    let named = before + header.main.names.len();
    columns.truncate(used.max(named));
    let lines = header.name(&mut columns[before..], is_given);
    let is_bare = |column: &Column| column.cells.iter().all(|cell| cell.is_empty());
    if header.main.length() > count && !header.below.is_empty() {
        columns.retain(|column| !is_bare(column));
    }
    Ok(Named { columns, before, lines })
}

/// Whether a line that does not fit the table is a comment, one setting among others, or a sentence.
fn is_prose(header: &Header, columns: usize, separator: u8) -> bool {
    let line = &header.main;
    let has_values = |line: &Heading| line.count(Kind::Number) + line.count(Kind::Unclear) > 0;
    let is_setting =
        header.above.iter().chain(&header.below).filter(|it| has_values(it)).count() > 1;
    line.is_comment
        || is_setting && (has_values(line) || header.below.len() > 1)
        || separator == BLANKS && !(1..=2).contains(&columns.saturating_sub(line.width))
}

/// How many of the columns stand before the first name. Those can only be a row's name, a time, or a
/// run and a time. Of `all`, the first `count` are in use.
fn unnamed(header: &Header, all: &[Column], count: usize, separator: u8) -> Result<usize, Fault> {
    let (main, columns) = (&header.main, &all[..count]);
    let fault = Fault::HeaderLength { names: main.names.len(), columns: columns.len() };
    let value = |column: usize, row: usize| columns[column].cell(row).rough_value();
    let rows = || 1..columns[0].cells.len().min(SAMPLE);
    let rises = |column| {
        3 * rows().filter(|&row| value(column, row - 1) < value(column, row)).count()
            >= 2 * rows().len()
    };
    let same_run = |row: &usize| columns[0].cell(row - 1) == columns[0].cell(*row);
    let before = columns.len().saturating_sub(main.width);
    let is_placed = match before {
        // A name with no cells is one for remarks, or for a setting below it, or else the rows have
        // empty cells for it. Otherwise a name has the separator in it, and the rest are misplaced.
        0 => {
            let is_setting = |i| header.below.iter().any(|line| !line.name(i).is_empty());
            (all.len()..main.length()).all(is_setting)
        }
        1 if columns[1].cell(0).text().is_some_and(|it| it.contains(':')) => true,
        // If the header starts with time, it is short at its end unless that column advances.
        1 if words::names_time(main.name(0)) && !rises(1) => false,
        1 => rows().all(|row| value(0, row - 1) < value(0, row)) || columns[0].kind() == Kind::Text,
        // Decimal commas in a comma-separated file also leave the header short.
        2 if separator != b',' || main.is_comment => {
            rows().any(|row| same_run(&row))
                && rows().filter(same_run).all(|row| value(1, row - 1) < value(1, row))
        }
        _ => false,
    };
    if is_placed { Ok(before) } else { Err(fault) }
}

/// Whether the first row is names that count up: years, the times of a table that is wider than it is
/// long, or the 0, 1, 2, … with which pandas heads unnamed columns.
fn is_first_row_names(block: &Block) -> bool {
    let row = |row| block.columns.iter().map(move |cells| cells.get(row));
    let leading = row(0).take_while(|cell| !cell.kind().is_value()).count();
    let numbers =
        |at| row(at).skip(leading).map_while(|cell| cell.rough_value()).collect::<Vec<_>>();
    let names = numbers(0);
    let is_even = |values: &[f64]| {
        values.len() > 1
            && values[1] != values[0]
            && values.windows(2).all(|it| it[1] - it[0] == values[1] - values[0])
    };
    let are_years = |values: &[f64]| {
        values.len() > 2
            && values.iter().all(|year| year.fract() == 0.0 && (1500.0..2200.0).contains(year))
            && (values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b))
    };
    let has_fraction = |cell: Cell| cell.to_string().contains('.');
    let counts = is_even(&names) && names[..2] == [0.0, 1.0] && !row(0).any(has_fraction);
    let has_index = leading == 1 && block.columns[0].get(0).is_empty();
    row(0).skip(leading + names.len()).all(|cell| cell.is_empty())
        && (counts && (has_index || names.len() > 2 && row(1).all(has_fraction))
            || leading > 0 && are_years(&names) && !are_years(&numbers(1))
            || leading > 0 && names.len() > block.rows.max(5) && names.is_sorted_by(|a, b| a < b))
}

fn take_first_row(block: &mut Block) -> Heading {
    let mut names = Vec::from_iter(block.columns.iter().map(|cells| cells.get(0).to_string()));
    let width = names.len();
    names.truncate(names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
    let heading = Heading { line: block.span().0, names, width, is_comment: false };
    block.drop_first_rows(1);
    heading
}
