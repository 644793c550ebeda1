//! The lines that are not read, and the warnings that name them.

use std::fmt;

use causeway_core::SortFew;
use causeway_core::WarningKind;
use causeway_core::digits::list;

use super::blocks::Block;
use crate::cell::Kind;
use crate::grid::{Record, Rows};
use crate::table::Table;

/// How many are named.
const NAMED: usize = 3;

#[derive(Default)]
pub(super) struct Skipped {
    first: Vec<usize>,
    count: usize,
}

impl Skipped {
    pub fn add(&mut self, line: usize) {
        self.first.push(line);
        self.first.sort_few_by(Ord::cmp);
        self.first.truncate(NAMED);
        self.count += 1;
    }

    /// What `say` makes of it, if there are any lines.
    fn tell<T>(&self, say: impl FnOnce(&Self) -> T) -> Option<T> {
        (self.count > 0).then(|| say(self))
    }
}

/// "line 4", or "lines 4, 9, 12 and 3 more".
impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = (self.count > NAMED).then(|| format!("{} more", self.count - NAMED));
        let lines = list(self.first.iter().map(usize::to_string).chain(more));
        write!(f, "line{} {lines}", if self.count == 1 { "" } else { "s" })
    }
}

/// Tells of what stands below the `last` row, unless that is named as one of the `others`.
pub(super) fn warn_of_rest(table: &mut Table, rows: Rows, last: usize, others: &[(usize, usize)]) {
    let file = table.file();
    let mut rest = rows.records(last + 1..=usize::MAX).filter(|record| !record.is_comment);
    if let Some(next) = rest.next().filter(|_| others.iter().all(|&(first, _)| first < last)) {
        let message = format!(
            "The table in {file} ends on line {last}. What follows, from line {}, is not of its shape and is skipped.",
            next.line
        );
        if next.holds_value() || rest.any(|record| record.holds_value()) {
            table.warnings.push(WarningKind::SkippedLine.saying(message));
        } else {
            table.notes.push(message);
        }
    }
}

/// Tells of the lines between the header and the last row that were not read, and of other tables.
pub(super) fn warn_of_lines(
    table: &mut Table,
    block: &mut Block,
    header: &[usize],
    others: &[(usize, usize)],
) {
    let file = table.file().to_owned();
    let (start, (first, last)) = (header.iter().min().copied(), block.span());
    let is_unread =
        |line: usize| !header.contains(&line) && start.map_or(line + 1 == first, |it| it < line);
    let says_something =
        |record: &&Record| record.filled() > 1 && record.kinds().any(|it| it > Kind::Missing);
    for record in
        block.top.iter().filter(says_something).filter(|it| !it.is_comment && is_unread(it.line))
    {
        block.skipped.add(record.line);
    }
    let skipped = |lines: &Skipped| {
        WarningKind::SkippedLine.saying(format!(
            "Skipped in {file}, as neither a header nor a row of the table: {lines}."
        ))
    };
    let commented = |lines: &Skipped| {
        WarningKind::CommentedRows.saying(format!(
            "Rows of {file} that start with # or % are skipped as comments: {lines}."
        ))
    };
    table
        .warnings
        .extend(block.skipped.tell(skipped).into_iter().chain(block.commented.tell(commented)));
    if !others.is_empty() {
        let spans = others.iter().take(3).map(|(first, last)| format!("{first} to {last}"));
        let message = format!(
            "Only the table on lines {first} to {last} of {file} is read. There are more rows on lines {}; to read those, mark the first and the last row (--first-row, --last-row).",
            list(spans.chain((others.len() > 3).then(|| "further on".to_owned())))
        );
        table.warnings.push(WarningKind::SkippedLine.saying(message));
    }
}
