//! A file's raw grid, for its user to point in.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Reading;
use crate::error::excerpt;
use crate::grid::Grid;

/// How many lines are shown at the start of the file, and how many on either side of a mark.
const HEAD: usize = 30;
const AROUND: usize = 4;
/// How many cells of a line are shown.
const WIDTH: usize = 16;

/// Where a table lies in its file. Lines count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// The first and the last line of its header, if it has one.
    pub header: Option<(usize, usize)>,
    /// The line of its first row.
    pub first: usize,
    /// The line of its last.
    pub last: usize,
}

/// The start and the end of a file, and the lines around the edges of its table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Excerpt {
    /// In their order. Empty ones are left out.
    pub lines: Vec<Line>,
    /// Where the table was found, if it was.
    pub place: Option<Place>,
}

/// One line of an [`Excerpt`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// From 1.
    pub number: usize,
    /// The start of its first cells.
    pub cells: Vec<String>,
}

impl Excerpt {
    /// That of `grid`, whose table is at `place`, or else has a `fault` on some line.
    pub(crate) fn new(
        grid: &Grid,
        reading: &Reading,
        place: Option<Place>,
        fault: Option<usize>,
    ) -> Self {
        let rows = grid.rows(super::scope(reading).unwrap_or_default());
        let edges = place
            .into_iter()
            .flat_map(|it| [it.header.map_or(it.first, |it| it.0), it.first, it.last]);
        let marks = edges
            .chain(fault)
            .chain(reading.first_row)
            .chain(reading.last_row)
            .chain([grid.lines()]);
        // A line that the user marked may be wrong, and the right one far below it.
        let is_marked = reading.header.is_some() || reading.first_row.is_some();
        let head = place.filter(|_| !is_marked).map_or(HEAD, |it| it.first.min(HEAD));
        let around = |line: usize| line.saturating_sub(AROUND).max(1)..=line.saturating_add(AROUND);
        let records = marks.map(around).chain([1..=head]).flat_map(|lines| rows.records(lines));
        let cells = records.map(|record| {
            let shown = record.cells[..record.filled().min(WIDTH)].iter();
            (record.line, shown.map(|cell| excerpt(&cell.to_string())).collect())
        });
        let lines =
            BTreeMap::from_iter(cells).into_iter().map(|(number, cells)| Line { number, cells });
        Self { lines: lines.collect(), place }
    }
}
