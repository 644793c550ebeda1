//! Which of a file's first rows are a preamble, the header, units and data.

use causeway_core::Warning;

use super::records::{Record, Sample};
use crate::cell::Kind;
use crate::{Error, Problem};

/// Where the table starts within its file.
pub(super) struct Header {
    /// One for each column, and empty where the file gives none.
    pub(super) names: Vec<String>,
    /// How many columns stand before the first that the header names.
    pub(super) before: usize,
    pub(super) first_data_line: usize,
    pub(super) warnings: Vec<Warning>,
}

impl Header {
    pub(super) fn find(file: &str, sample: &Sample) -> Result<Self, Error> {
        let kinds: Vec<Kind> = (0..sample.width)
            .map(|i| Kind::of_most(sample.body().map(|row| row.cells[i].as_str())))
            .collect();
        let is_data = |record: &Record| {
            let fits = |(cell, column): (Kind, &Kind)| cell != Kind::Text || *column <= Kind::Text;
            !record.is_comment
                && record.cells.len() == sample.width
                && record.filled() > 1
                && record.kinds().any(Kind::is_value)
                && record.kinds().zip(&kinds).all(fits)
        };
        let first_sure = sample.records.iter().position(is_data);
        let (top, data) =
            sample.records.split_at(first_sure.ok_or(Problem::NoRows.at(file, None))?);
        let rows = || data.iter().filter(|row| !row.is_comment && row.cells.len() == sample.width);
        let columns = rows().map(Record::filled).max().unwrap_or(0);

        let names = choose_names(top, columns).filter(|record| {
            let unnamed = columns.saturating_sub(record.cells.len());
            !record.is_comment || unnamed == 0 || are_run_and_time(rows(), unnamed)
        });
        let below = |record: &&Record| names.is_none_or(|names| record.line > names.line);
        let (rows_above, units): (Vec<&Record>, Vec<&Record>) = (top.iter().filter(below))
            .filter(|record| !record.is_comment)
            .partition(|record| record.kinds().any(|kind| kind >= Kind::Date));
        let skipped = |record: &&Record| {
            let message =
                format!("Line {} of {file} holds no numbers, so it is skipped.", record.line);
            Warning::new("skipped-line", message)
        };
        let mut header = Self {
            names: vec![String::new(); columns],
            before: 0,
            first_data_line: rows_above.first().map_or(data[0].line, |record| record.line),
            warnings: units.iter().map(skipped).collect(),
        };
        if let Some(record) = names {
            header.before = columns.saturating_sub(record.cells.len());
            // Decimal commas in a comma-separated file also leave the header short.
            let most = if sample.separator == b',' && !record.is_comment { 1 } else { 2 };
            if header.before > most || !are_run_and_time(rows(), header.before) {
                let problem = Problem::ShortHeader { names: record.cells.len(), columns };
                return Err(problem.at(file, Some(record.line)));
            }
            header.names.truncate(header.before);
            header.names.extend_from_slice(&record.cells[..record.filled()]);
            header.names.resize(header.names.len().max(columns), String::new());
        }
        Ok(header)
    }
}

/// The row above the data that names most columns, or failing that the last comment.
fn choose_names(top: &[Record], columns: usize) -> Option<&Record> {
    let words = |record: &Record| record.kinds().filter(|&kind| kind == Kind::Text).count();
    let is_names = |record: &&Record| {
        let values = record.kinds().filter(|&kind| kind >= Kind::Date).count();
        words(record) > values && record.filled() > 1
    };
    let fit =
        |record: &&Record| (record.filled().abs_diff(columns), record.filled() - words(record));
    let plain = top.iter().filter(|record| !record.is_comment).filter(is_names).min_by_key(fit);
    let comment = top.last().filter(|record| record.is_comment && record.filled() <= columns);
    plain.or(comment.filter(is_names))
}

/// Whether the first `count` columns can be a time, or a run and a time, as a header that is short
/// by that many implies.
fn are_run_and_time<'a>(rows: impl Iterator<Item = &'a Record>, count: usize) -> bool {
    let value = |row: &Record| {
        let text = row.cells[count - 1].replace(',', ".");
        crate::cell::number(&text).or_else(|| crate::cell::date(&text))
    };
    let rows: Vec<&Record> = rows.collect();
    let advances = |pair: &[&Record]| {
        pair[0].cells[..count - 1] != pair[1].cells[..count - 1] || value(pair[0]) < value(pair[1])
    };
    let same_run = |pair: &[&Record]| count == 1 || pair[0].cells[0] == pair[1].cells[0];
    count == 0 || count <= 2 && rows.windows(2).all(advances) && rows.windows(2).any(same_run)
}
