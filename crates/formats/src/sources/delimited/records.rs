//! Text to rows of cells, and which separator does that best.

use std::collections::BTreeMap;

use csv::StringRecord;

use crate::cell::Kind;
use crate::notation;

/// How many rows decide the separator and the header.
const SAMPLE: usize = 400;

/// Stands for any run of blanks.
pub(super) const BLANKS: u8 = b' ';

/// A row of the file that is not empty.
pub(super) struct Record {
    pub(super) line: usize,
    /// Trimmed, and without the mark of a comment.
    pub(super) cells: Vec<String>,
    pub(super) is_comment: bool,
    /// Whether it runs over several lines because a quotation mark has no partner.
    pub(super) has_open_quote: bool,
}

impl Record {
    /// The number of cells up to the last that is not empty.
    pub(super) fn filled(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    fn holds_value(&self) -> bool {
        !self.is_comment && self.kinds().any(Kind::is_value)
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.cells.iter().map(|cell| Kind::of(cell))
    }
}

pub(super) fn records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let mut reader = (csv::ReaderBuilder::new().has_headers(false).flexible(true))
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let mut fields = StringRecord::new();
    let (mut start, mut line) = (0, 1);
    let next = move || {
        reader.read_record(&mut fields).expect("text in memory is valid UTF-8").then_some(())?;
        let end = reader.position().byte() as usize;
        let source = text[start..end].trim();
        let first = end - text[start..end].trim_start().len();
        let record = Record {
            line: line + line_ends(text, start..first),
            cells: cells(&fields, separator, comment_mark(source)),
            is_comment: comment_mark(source).is_some(),
            has_open_quote: source.contains(['\n', '\r']) && source.matches('"').count() % 2 == 1,
        };
        line += line_ends(text, start..end);
        start = end;
        Some(record)
    };
    std::iter::from_fn(next).filter(|record| record.filled() > 0)
}

fn cells(fields: &StringRecord, separator: u8, comment: Option<char>) -> Vec<String> {
    let mut cells: Vec<String> = fields.iter().map(|field| field.trim().to_owned()).collect();
    if let Some((mark, first)) = comment.zip(cells.iter_mut().find(|cell| !cell.is_empty())) {
        *first = first.trim_start_matches(mark).trim().to_owned();
    }
    if separator == BLANKS {
        cells.retain(|cell| !cell.is_empty());
    }
    cells
}

/// A row that starts with a spreadsheet's error is data, or it would vanish unnoticed.
fn comment_mark(source: &str) -> Option<char> {
    const ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    let is_error = || ERRORS.iter().any(|error| source.starts_with(error));
    source.chars().next().filter(|mark| matches!(mark, '#' | '%') && !is_error())
}

/// Counts LF, CRLF and a lone CR once each.
fn line_ends(text: &str, range: std::ops::Range<usize>) -> usize {
    let bytes = text.as_bytes();
    let ends =
        |&i: &usize| bytes[i] == b'\n' || (bytes[i] == b'\r' && bytes.get(i + 1) != Some(&b'\n'));
    range.filter(ends).count()
}

/// How many records make a small table of metadata at the top, such as a station's position. It ends
/// at an empty line, after which comes a longer table with a header of its own.
fn metadata(records: &[Record]) -> usize {
    const MAX_VALUE_ROWS: usize = 3;
    let starts_anew = |&i: &usize| {
        let (above, header) = (&records[..i], &records[i]);
        let values = above.iter().filter(|record| record.holds_value()).count();
        above[i - 1].holds_value()
            && header.line > above[i - 1].line + 1
            && !header.is_comment
            && header.filled() > 1
            && header.kinds().take(header.filled()).all(|kind| kind == Kind::Text)
            && above.iter().all(|record| record.cells != header.cells)
            && values <= MAX_VALUE_ROWS.min(records.len() - i - 1)
    };
    (1..records.len().min(20)).find(starts_anew).unwrap_or(0)
}

/// The start of a file, cut at one separator.
pub(super) struct Sample {
    pub(super) separator: u8,
    pub(super) records: Vec<Record>,
    /// The commonest number of cells in a row that holds a value.
    pub(super) width: usize,
}

impl Sample {
    pub(super) fn new(text: &str, separator: u8) -> Self {
        let (mut rows, mut widths) = (0, BTreeMap::new());
        let wanted = |record: &Record| {
            rows += usize::from(!record.is_comment);
            rows <= SAMPLE
        };
        let mut records: Vec<Record> = records(text, separator).take_while(wanted).collect();
        records.drain(..metadata(&records));
        for record in records.iter().filter(|record| record.holds_value()) {
            *widths.entry(record.cells.len()).or_insert(0) += 1;
        }
        let width =
            widths.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width);
        Self { separator, records, width }
    }

    /// Commas and blanks also occur within cells, so they are the separator only when nothing else
    /// is, and between them the one that leaves more readable cells.
    pub(super) fn best(text: &str) -> Option<Self> {
        let split = |separator| Some(Self::new(text, separator)).filter(|sample| sample.width > 1);
        b"\t;|".iter().copied().find_map(split).or_else(|| {
            let rivals = [BLANKS, b','].into_iter().filter_map(split);
            rivals.max_by(|a, b| a.readable_share().total_cmp(&b.readable_share()))
        })
    }

    /// The rows of the usual width that hold a value.
    pub(super) fn body(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|row| row.cells.len() == self.width && row.holds_value())
    }

    fn readable_share(&self) -> f64 {
        let readable = |cell: &&String| {
            matches!(Kind::of(cell), Kind::Number | Kind::Date | Kind::Missing)
                || notation::is_number(cell)
        };
        let cells = self.body().flat_map(|record| &record.cells);
        cells.filter(readable).count() as f64 / (self.body().count() * self.width) as f64
    }
}
