//! Named columns: what every format is read into.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use causeway_core::Warning;

use crate::cells::Cells;
use crate::{Column, Error, Fault, Place};

/// The most rows that a table may have.
pub const MAX_ROWS: usize = 5_000_000;
/// The most columns that a table may have.
pub const MAX_COLUMNS: usize = 1_000;
/// The most cells, where they take little or no room in the files: those of a join, of a sheet or
/// of a binary format.
pub(crate) const MAX_CELLS: usize = 100_000_000;

/// The cells of one or more files, whose columns have no roles yet.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub columns: Vec<Column>,
    pub files: Vec<File>,
    pub lines: Lines,
    /// Where it lies in its first file, if that is a text or a sheet.
    pub place: Option<Place>,
    /// How many columns stand before the first that the header names.
    pub before_header: usize,
    /// Whether semicolons part the cells, as where a comma is the decimal mark.
    pub has_semicolons: bool,
    /// The line of its last row, if that ends early.
    pub cut_short: Option<usize>,
    /// Its times, if the file states them apart from its rows.
    pub pace: Option<Pace>,
    /// How the file spelled its dates, if not as ISO 8601 does.
    pub date_format: Option<String>,
    /// A column of time that was made from others.
    pub made_time: Option<MadeTime>,
    /// What was dealt with in reading it, a sentence each.
    pub notes: Vec<String>,
    pub warnings: Vec<Warning>,
}

/// Evenly spaced times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    /// The first, in seconds since 1970.
    pub start: Option<f64>,
    /// The seconds from row to row.
    pub step: f64,
}

impl Pace {
    pub fn of_step(step: f64) -> Self {
        Self { start: None, step }
    }
}

/// The rows that came from one file.
#[derive(Clone, Debug)]
pub(crate) struct File {
    pub name: String,
    pub rows: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct MadeTime {
    pub column: usize,
    /// The columns that it was made from, and that are still in the table.
    pub parts: Vec<usize>,
}

/// The line of each row within its file, where rows are lines. It holds only the rows that do not
/// follow straight on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lines(Vec<(usize, usize)>);

impl Lines {
    /// Rows are given in their order.
    pub fn set(&mut self, row: usize, line: usize) {
        if self.0.last().is_none_or(|&(start, its)| its + (row - start) != line) {
            self.0.push((row, line));
        }
    }

    pub fn of(&self, row: usize) -> Option<usize> {
        let (start, line) = self.0[..self.0.partition_point(|&(start, _)| start <= row)].last()?;
        Some(line + (row - start))
    }
}

/// Refuses a table of so many `rows` and `columns`, if it is past a limit.
pub(crate) fn check_size(rows: usize, columns: usize) -> Result<(), Fault> {
    match () {
        () if columns > MAX_COLUMNS => Err(Fault::TooManyColumns),
        () if rows > MAX_ROWS => Err(Fault::TooManyRows),
        () if rows.saturating_mul(columns) > MAX_CELLS => Err(Fault::TooManyCells),
        () => Ok(()),
    }
}

impl Table {
    /// The table of one file.
    pub fn new(file: &str, columns: impl IntoIterator<Item = Column>) -> Self {
        let mut table = Self::default();
        table.extend(columns);
        table.files = vec![File { name: file.to_owned(), rows: 0..table.rows() }];
        table
    }

    /// Other `columns` of the same file, with all that is known of that, and a `note` of the change.
    pub fn reshaped(&self, columns: impl IntoIterator<Item = Column>, note: String) -> Self {
        Self {
            place: self.place,
            has_semicolons: self.has_semicolons,
            date_format: self.date_format.clone(),
            notes: self.notes.iter().cloned().chain([note]).collect(),
            warnings: self.warnings.clone(),
            ..Self::new(self.file(), columns)
        }
    }

    /// Adds columns. A blank name becomes the position, and a repeat is numbered.
    pub fn extend(&mut self, columns: impl IntoIterator<Item = Column>) {
        let mut taken: HashSet<String> = self.columns.iter().map(|it| it.name.clone()).collect();
        let mut repeats = HashMap::new();
        for mut column in columns {
            if column.name.is_empty() {
                column.name = format!("column {}", self.columns.len() + 1);
            }
            let base = column.name.clone();
            while !taken.insert(column.name.clone()) {
                let number = repeats.entry(base.clone()).and_modify(|n| *n += 1).or_insert(2_usize);
                column.name = format!("{base} ({number})");
            }
            self.columns.push(column);
        }
    }

    /// Adds a column of time that stands for its `parts`.
    pub fn add_time(&mut self, name: String, cells: Cells, parts: Vec<usize>) {
        let open = parts.iter().find_map(|&part| self.columns[part].open.clone());
        self.made_time = Some(MadeTime { column: self.columns.len(), parts });
        self.extend([Column { open, ..Column::new(name, cells) }]);
    }

    /// Whether `column` is a time that was made from others, or one of those.
    pub fn is_in_made_time(&self, column: usize) -> bool {
        self.made_time.as_ref().is_some_and(|it| it.column == column || it.parts.contains(&column))
    }

    /// The name of its first file.
    pub fn file(&self) -> &str {
        &self.files[0].name
    }

    /// The same, without its folder and its extension.
    pub fn stem(&self) -> String {
        std::path::Path::new(self.file()).file_stem().unwrap_or_default().display().to_string()
    }

    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    /// The column called `name`, or failing that the same in another case.
    pub fn namesake(&self, name: &str) -> Option<&Column> {
        let loosely =
            || self.columns.iter().find(|column| column.name.to_lowercase() == name.to_lowercase());
        self.position(name).map(|i| &self.columns[i]).or_else(loosely)
    }

    /// A fault of the table as a whole.
    pub fn error(&self, fault: Fault) -> Error {
        fault.at(self.file(), None)
    }

    /// A fault in one row.
    pub fn error_in(&self, row: usize, fault: Fault) -> Error {
        let file =
            self.files.iter().find(|file| file.rows.contains(&row)).expect("files cover the rows");
        fault.at(&file.name, self.lines.of(row))
    }

    /// Asks the first question that is open about `columns`.
    pub fn check_settled(&self, columns: impl IntoIterator<Item = usize>) -> Result<(), Error> {
        let open = columns.into_iter().find_map(|column| self.columns[column].open.clone());
        open.map_or(Ok(()), |question| Err(self.error(Fault::Open(question))))
    }
}
