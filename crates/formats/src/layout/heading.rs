//! One line above a table, as a row of names.

use std::collections::HashSet;

use crate::cell::{self, Kind};
use crate::grid::{BLANKS, Record};
use crate::words;

#[derive(Clone)]
pub(super) struct Heading {
    pub line: usize,
    /// Up to the last that is not empty.
    pub names: Vec<String>,
    /// The number of its cells, empty ones included.
    pub width: usize,
    pub is_comment: bool,
}

impl Heading {
    /// `record` above a table of so many `columns`.
    pub fn new(record: &Record, separator: u8, columns: usize) -> Self {
        let mut names =
            Vec::from_iter(record.cells[..record.filled()].iter().map(ToString::to_string));
        let mut width = record.cells.len();
        let filled = |names: &[String]| names.iter().filter(|name| !name.is_empty()).count();
        if separator == BLANKS && names.len() > columns {
            names = rejoin(names, record.source, columns);
            width = names.len();
        } else if separator == b'\t' && names.len() > columns && filled(&names) == columns {
            // Further tabs only align the names.
            names.retain(|name| !name.is_empty());
            width = columns;
        }
        Self { line: record.line, names, width, is_comment: record.is_comment }
    }

    /// The name over `column`, which may be empty.
    pub fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.names.iter().filter(|name| Kind::of(name) == kind).count()
    }

    /// How many names there are, less any last one that is for remarks.
    pub fn length(&self) -> usize {
        let is_remark = |name: &String| words::REMARKS.contains(&name.to_lowercase().as_str());
        self.names.len() - usize::from(self.names.last().is_some_and(is_remark))
    }

    pub fn distinct(&self) -> usize {
        self.names.iter().filter(|name| !name.is_empty()).collect::<HashSet<_>>().len()
    }

    pub fn names_time(&self) -> bool {
        self.names.iter().any(|name| words::names_time(name) || name.eq_ignore_ascii_case("year"))
    }

    /// Whether most of its words are units.
    pub fn is_units(&self) -> bool {
        let words =
            self.names.iter().filter(|it| !cell::is_missing(it) && Kind::of(it) != Kind::Number);
        2 * words.clone().filter(|name| words::is_unit(name)).count() > words.count()
            && !self.names.iter().any(|name| words::names_time(name))
    }
}

/// Where blanks part the cells, a name may have some of its own: before its unit, or single ones
/// where the names are further apart. A mark before them all is no name.
fn rejoin(words: Vec<String>, source: &str, columns: usize) -> Vec<String> {
    let source = source.trim_start_matches(['#', '%']).replace('\t', "  ");
    let apart = Vec::from_iter(source.split("  ").map(str::trim).filter(|it| !it.is_empty()));
    if apart.len() == columns {
        return apart.into_iter().map(str::to_owned).collect();
    }
    let mut names: Vec<String> = vec![];
    for word in words.into_iter().skip_while(|word| !word.contains(char::is_alphanumeric)) {
        let is_open =
            |name: &str| name.matches(['(', '[']).count() > name.matches([')', ']']).count();
        match names.last_mut() {
            Some(name) if word.starts_with(['(', '[']) || is_open(name) => {
                *name += &format!(" {word}")
            }
            _ => names.push(word),
        }
    }
    names
}
