use std::collections::HashSet;
use std::ops::Range;

use causeway_core::Warning;

use crate::{Error, Problem, cell, delimited};

/// The most bytes that a table's files may have between them.
pub const MAX_BYTES: usize = 500_000_000;
/// The most rows that a table may have.
pub const MAX_ROWS: usize = 5_000_000;
/// The most columns that a table may have.
pub const MAX_COLUMNS: usize = 1_000;

/// The cells of one or more files, not yet given a meaning.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) columns: Vec<Column>,
    pub(crate) files: Vec<File>,
    /// The line of each row within its file.
    pub(crate) lines: Vec<u32>,
    /// How many columns stand before the first that the header names.
    pub(crate) before_header: usize,
    pub(crate) warnings: Vec<Warning>,
}

/// The rows that came from one file.
#[derive(Clone, Debug)]
pub(crate) struct File {
    pub(crate) name: String,
    pub(crate) rows: Range<usize>,
    pub(crate) bytes: usize,
}

/// A column's cells, end to end in one string, so that it takes little more room than in the file.
#[derive(Clone, Debug)]
pub struct Column {
    name: String,
    /// Whether the name comes from the file.
    pub(crate) named: bool,
    text: String,
    ends: Vec<u32>,
}

impl Table {
    /// Reads the contents of the file called `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > MAX_BYTES {
            return Err(Problem::TooManyBytes.at(name, None));
        }
        delimited::read(name, bytes)
    }

    /// Adds the rows of another file, as a new run. Its columns may come in another order.
    pub fn append(&mut self, other: Self) -> Result<(), Error> {
        let extra = other.columns.iter().find(|column| self.position(&column.name).is_none());
        let lacking = self.columns.iter().find(|column| other.position(&column.name).is_none());
        if let Some(column) = extra.or(lacking) {
            let (first, column) = (self.files[0].name.clone(), column.name.clone());
            return Err(other.error(Problem::DifferentColumns { first, column }));
        }
        let start = self.rows();
        if start + other.rows() > MAX_ROWS {
            return Err(other.error(Problem::TooManyRows));
        }
        if self.files.iter().chain(&other.files).map(|file| file.bytes).sum::<usize>() > MAX_BYTES {
            return Err(other.error(Problem::TooManyBytes));
        }
        for column in &other.columns {
            let position = self.position(&column.name).expect("both have the same names");
            column.cells().for_each(|cell| self.columns[position].push(cell));
        }
        let shift =
            |file: File| File { rows: file.rows.start + start..file.rows.end + start, ..file };
        self.files.extend(other.files.into_iter().map(shift));
        self.lines.extend(other.lines);
        for warning in other.warnings {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        Ok(())
    }

    /// The number of rows, over all files.
    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// The columns, in the first file's order.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    /// A fault of the table as a whole.
    pub(crate) fn error(&self, problem: Problem) -> Error {
        problem.at(&self.files[0].name, None)
    }

    /// A fault in one row.
    pub(crate) fn error_in(&self, row: usize, problem: Problem) -> Error {
        let file = self.files.iter().find(|file| file.rows.contains(&row));
        problem.at(&file.expect("files cover the rows").name, Some(self.lines[row] as usize))
    }
}

impl Column {
    /// Empty columns under a header. A blank name becomes the position, and a repeat is numbered.
    pub(crate) fn under(header: &[String]) -> Vec<Self> {
        let mut taken = HashSet::new();
        let column = |(position, given): (usize, &String)| {
            let named = !given.is_empty();
            let base = if named { given.clone() } else { format!("column {}", position + 1) };
            let mut names =
                (1..).map(|n| if n == 1 { base.clone() } else { format!("{base} ({n})") });
            let name = names.find(|name| taken.insert(name.clone())).expect("numbers never end");
            Self { name, named, text: String::new(), ends: vec![] }
        };
        header.iter().enumerate().map(column).collect()
    }

    /// Unique within its table.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text of each row.
    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.ends.len()).map(|row| self.cell(row))
    }

    /// The number in each row, or NaN where it has none.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.cells().map(|text| cell::number(text).unwrap_or(f64::NAN))
    }

    pub(crate) fn cell(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.text[start as usize..self.ends[row] as usize]
    }

    pub(crate) fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(u32::try_from(self.text.len()).expect("MAX_BYTES bounds the text"));
    }
}
