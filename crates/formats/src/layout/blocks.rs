//! A file's blocks of rows, of which the longest is its table.

use std::collections::VecDeque;
use std::sync::Arc;

use super::profile::Profile;
use super::skipped::Skipped;
use crate::cells::Cells;
use crate::grid::Record;
use crate::table::Lines;
use crate::{Error, Fault, MAX_ROWS};

/// So many other lines in a row end a block, whatever they hold.
const MAX_BETWEEN: usize = 256;
/// A block of no more rows may be metadata, such as a station's position.
const METADATA: usize = 3;
/// How many cells a row may have after the usual ones.
const MAX_REMARKS: usize = 4;

/// Rows of one shape, under one header.
#[derive(Default)]
pub(super) struct Block<'a> {
    /// The lines between it and the block before.
    pub top: Vec<Record<'a>>,
    pub columns: Vec<Cells>,
    pub rows: usize,
    pub lines: Lines,
    /// The line of its last row, if that ends early.
    pub cut_short: Option<usize>,
    /// Other lines among its rows.
    pub skipped: Skipped,
    /// Rows that are commented out.
    pub commented: Skipped,
    /// The first of its rows that has the wrong number of cells.
    pub ragged: Option<(usize, Fault)>,
}

/// Sorts the lines of a file into blocks.
pub(super) struct Scan<'a> {
    profile: &'a Profile,
    source: Arc<String>,
    /// How many rows there may yet be.
    room: usize,
    /// Whether the user has said that all the lines are of one table.
    is_whole: bool,
    block: Option<Block<'a>>,
    longest: Option<Block<'a>>,
    /// The first and last line of each block that is more than metadata.
    tables: Vec<(usize, usize)>,
    /// The last of the lines since a row.
    between: VecDeque<Record<'a>>,
    /// Whether there were more of those than are kept.
    is_far: bool,
}

impl<'a> Scan<'a> {
    pub fn new(profile: &'a Profile, source: Arc<String>, room: usize, is_whole: bool) -> Self {
        let (block, longest, between) = (None, None, VecDeque::new());
        Self {
            profile,
            source,
            room,
            is_whole,
            block,
            longest,
            tables: vec![],
            between,
            is_far: false,
        }
    }

    /// Whether a block has ended.
    pub fn has_block(&self) -> bool {
        self.longest.is_some()
    }

    /// Forgets the block that has only just begun.
    pub fn drop_last(&mut self) {
        self.block = None;
    }

    /// Takes the next line, which the user may have marked as a row.
    pub fn push(&mut self, file: &str, record: Record<'a>, is_marked: bool) -> Result<(), Error> {
        if record.has_open_quote() {
            return Err(Fault::OpenQuote.at(file, Some(record.line)));
        }
        let follows = self.block.is_some() && self.between.is_empty();
        if !(self.profile.is_row(&record, follows) || is_marked && self.profile.has_width(&record))
        {
            if self.between.len() == MAX_BETWEEN {
                self.is_far |= self.between.pop_front().is_some_and(|it| !it.is_comment);
            }
            self.between.push_back(record);
            return Ok(());
        }
        if !follows {
            self.resume(record.line);
        }
        let block = self.block.as_mut().expect("a block was resumed or begun");
        block.push(&record, self.profile);
        if block.rows > MAX_ROWS { Err(Fault::TooManyRows.at(file, None)) } else { Ok(()) }
    }

    /// The longest block, and the first and last lines of the other tables.
    pub fn finish(mut self) -> Option<(Block<'a>, Vec<(usize, usize)>)> {
        self.end_block();
        let block = self.longest?;
        self.tables.retain(|&(first, _)| first != block.span().0);
        Some((block, self.tables))
    }

    /// Deals with the lines before a row that is on this `line`.
    fn resume(&mut self, line: usize) {
        if self.block.as_ref().is_some_and(|block| self.is_whole || !self.parts(block, line)) {
            let block = self.block.as_mut().expect("it was just seen");
            self.between.drain(..).for_each(|record| block.pass(&record, self.profile));
        } else {
            self.end_block();
            let columns = Vec::from_iter(
                (0..self.profile.width).map(|_| Cells::within(&self.source, self.room)),
            );
            self.block =
                Some(Block { top: self.between.drain(..).collect(), columns, ..Block::default() });
            // Only the first block is given room beforehand, as there may be very many.
            self.room = 0;
        }
        self.is_far = false;
    }

    /// Whether the lines between `block` and a row on `line` make that the start of another table.
    /// A header that is repeated does not, and nor does a lone message in the midst of the rows.
    fn parts(&self, block: &Block, line: usize) -> bool {
        let is_heading = |record: &&Record| self.profile.is_heading(record);
        let is_repeat = |record: &Record| block.top.iter().any(|it| it.cells == record.cells);
        let is_metadata = block.rows <= METADATA && !block.top.iter().any(|it| is_heading(&it));
        let is_lone = block.rows > METADATA && line == block.span().1 + 2;
        self.is_far
            || match self.between.iter().rfind(is_heading) {
                Some(heading) => !is_repeat(heading) && !is_lone,
                None => {
                    let is_other = |it: &Record| {
                        !it.is_comment && it.filled() > 1 && !self.profile.is_blank(it)
                    };
                    is_metadata && self.between.iter().any(is_other)
                }
            }
    }

    fn end_block(&mut self) {
        let Some(mut block) = self.block.take() else { return };
        let next = self.between.front().filter(|it| it.line == block.span().1 + 1 && !self.is_far);
        if let Some(last) = next.filter(|it| {
            self.profile.is_ragged(it) && (2..self.profile.filled).contains(&it.filled())
        }) {
            block.push(last, self.profile);
            block.cut_short = Some(last.line);
        }
        self.tables.extend((block.rows > METADATA).then(|| block.span()));
        if self.longest.as_ref().is_none_or(|longest| block.rows >= longest.rows) {
            self.longest = Some(block);
        }
    }
}

impl Block<'_> {
    /// Its first and last line.
    pub fn span(&self) -> (usize, usize) {
        let line = |row| self.lines.of(row).expect("a block has a row");
        (line(0), line(self.rows - 1))
    }

    pub fn drop_first_rows(&mut self, rows: usize) {
        self.columns.iter_mut().for_each(|cells| *cells = cells.derive(cells.iter().skip(rows)));
        self.rows -= rows;
        let mut lines = Lines::default();
        for row in 0..self.rows {
            lines.set(row, self.lines.of(row + rows).expect("each row has a line"));
        }
        self.lines = lines;
    }

    fn push(&mut self, record: &Record, profile: &Profile) {
        if record.cells.len() > self.columns.len() {
            let width = record.filled().clamp(self.columns.len(), profile.width + MAX_REMARKS);
            self.columns.resize_with(width, Cells::default);
        }
        for (column, cell) in self.columns.iter_mut().zip(&record.cells) {
            column.pad(self.rows);
            column.push(cell);
        }
        self.lines.set(self.rows, record.line);
        self.rows += 1;
    }

    /// Takes a line that stands among the rows, and is none. If it has values it is kept, so that
    /// its faulty cell is named.
    fn pass(&mut self, record: &Record, profile: &Profile) {
        if profile.is_ragged(record) {
            let fault = Fault::Ragged { found: record.cells.len(), expected: profile.filled };
            self.ragged.get_or_insert((record.line, fault));
        } else if record.is_comment {
            if profile.has_width(record)
                && !profile.is_heading(record)
                && record.kinds().any(|it| it.is_value())
            {
                self.commented.add(record.line);
            }
        } else if profile.is_blank(record)
            || profile.is_faulty(record) && !self.top.iter().any(|it| it.cells == record.cells)
        {
            self.push(record, profile);
        } else {
            self.skipped.add(record.line);
        }
    }
}
