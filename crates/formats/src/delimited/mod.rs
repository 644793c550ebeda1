//! Text tables: cells between commas, semicolons, tabs, bars or blanks.

mod header;
mod records;

use std::borrow::Cow;

use causeway_core::Warning;

use self::header::Header;
use self::records::{BLANKS, Record, Sample, records};
use crate::error::excerpt;
use crate::table::File;
use crate::{Column, Error, MAX_COLUMNS, MAX_ROWS, Problem, Table, cell};

/// A line of this many bytes has too many columns, and is refused before it is cut into cells.
const MAX_LINE: usize = 1_000 * MAX_COLUMNS;

pub(crate) fn read(file: &str, bytes: &[u8]) -> Result<Table, Error> {
    let (mut text, _, garbled) = encoding_rs::UTF_8.decode(bytes);
    let mut sample = sample(&text).map_err(|problem| problem.at(file, None))?;
    if sample.separator == BLANKS && text.contains('\t') {
        text = Cow::Owned(text.replace('\t', " "));
        sample = Sample::new(&text, BLANKS);
    }
    let Header { names, before, first_data_line, mut warnings } = Header::find(file, &sample)?;
    if names.len() > MAX_COLUMNS {
        return Err(Problem::TooManyColumns.at(file, None));
    }
    if garbled {
        let message = format!("{file} is not UTF-8, so some letters show as �. Save it as UTF-8.");
        warnings.push(Warning::new("not-utf8", message));
    }
    let is_data = |record: &Record| record.line >= first_data_line && !record.is_comment;
    let decimal_comma = (sample.body().filter(|record| is_data(record)))
        .any(|record| record.cells.iter().any(|text| cell::proves_decimal_comma(text)));

    let (mut columns, mut lines) = (Column::under(&names), vec![]);
    for record in records(&text, sample.separator) {
        let at_fault = |problem: Problem| problem.at(file, Some(record.line));
        if record.has_open_quote {
            return Err(at_fault(Problem::OpenQuote));
        } else if lines.len() == MAX_ROWS && is_data(&record) {
            return Err(Problem::TooManyRows.at(file, None));
        } else if is_data(&record) {
            push(&mut columns, &record, decimal_comma).map_err(at_fault)?;
            lines.push(record.line as u32);
        }
    }
    let files = vec![File { name: file.to_owned(), rows: 0..lines.len(), bytes: bytes.len() }];
    Ok(Table { columns, files, lines, before_header: before, warnings })
}

fn sample(text: &str) -> Result<Sample, Problem> {
    if text.contains('\0') {
        Err(Problem::Binary)
    } else if text.trim().is_empty() {
        Err(Problem::Empty)
    } else if text.split(['\n', '\r']).any(|line| line.len() > MAX_LINE) {
        Err(Problem::TooManyColumns)
    } else {
        Sample::best(text).ok_or_else(|| match Sample::new(text, b',').width {
            0 => Problem::NoRows,
            _ => Problem::OneColumn,
        })
    }
}

/// Adds a row, with its numbers in the one notation that a [`Table`] holds.
fn push(columns: &mut [Column], record: &Record, decimal_comma: bool) -> Result<(), Problem> {
    if !(record.filled()..=record.cells.len()).contains(&columns.len()) {
        return Err(Problem::Ragged { found: record.cells.len(), expected: columns.len() });
    }
    for (column, text) in columns.iter_mut().zip(&record.cells) {
        if decimal_comma && text.contains('.') && cell::number(text).is_some() {
            return Err(Problem::MixedDecimals(excerpt(text)));
        }
        let converted = decimal_comma.then(|| cell::with_decimal_point(text)).flatten();
        column.push(converted.as_ref().unwrap_or(text));
    }
    Ok(())
}
