//! Data frames in Arrow's types: Parquet, and Arrow's own files, which are also called Feather.

mod cells;
pub(super) mod ipc;
mod pandas;
pub(super) mod parquet;
mod zstd;

use arrow_array::RecordBatch;
use arrow_schema::{DataType, SchemaRef};
use causeway_core::WarningKind;

use super::{Sheet, take};
use crate::cell::{Cell, Kind};
use crate::cells::Cells;
use crate::table::{Table, check_size};
use crate::{Column, Fault};

/// A table that is read batch by batch.
struct Frame {
    schema: SchemaRef,
    /// The cells of each field that is flat.
    columns: Vec<Option<Cells>>,
    rows: usize,
}

impl Frame {
    /// One with room for so many `rows`.
    fn new(schema: SchemaRef, rows: usize) -> Result<Self, Fault> {
        check_size(rows, schema.fields().len())?;
        let cells = |kind| cells::is_flat(kind).then(|| Cells::with_capacity(rows));
        let columns = schema.fields().iter().map(|field| cells(field.data_type())).collect();
        Ok(Self { schema, columns, rows: 0 })
    }

    /// The positions of the fields that are read.
    fn flat(&self) -> Vec<usize> {
        (0..self.columns.len()).filter(|&i| self.columns[i].is_some()).collect()
    }

    /// Adds a `batch` of the [flat](Self::flat) fields, and takes its texts from the `room`.
    fn push(&mut self, batch: &RecordBatch, room: &mut usize) -> Result<(), Fault> {
        self.rows = self.rows.saturating_add(batch.num_rows());
        check_size(self.rows, self.columns.len())?;
        for (cells, array) in self.columns.iter_mut().flatten().zip(batch.columns()) {
            let read = cells::reader(array);
            for cell in (0..array.len()).map(read) {
                take(room, cell.text().map_or(0, str::len))?;
                cells.push(&cell);
            }
        }
        Ok(())
    }

    /// Its columns as the frame had them, and `more` after those.
    fn sheet(self, file: &str, more: Vec<Column>) -> Result<Vec<Sheet>, Fault> {
        let (mut columns, mut warnings, mut durations) = (vec![], vec![], vec![]);
        for (field, cells) in self.schema.fields().iter().zip(self.columns) {
            let Some(mut cells) = cells else {
                let name = field.name();
                let message = format!("“{name}” is nested or of no plain type, so it is left out.");
                warnings.push(WarningKind::IgnoredColumn.saying(message));
                continue;
            };
            cells.resize(self.rows);
            columns.push(Column::new(field.name(), cells));
            if matches!(field.data_type(), DataType::Duration(_) | DataType::Interval(_)) {
                durations.push(field.name());
            }
        }
        if self.rows == 0 || columns.is_empty() {
            return Err(Fault::NoTable);
        }
        let index = pandas::Metadata::of(&self.schema).restore(&mut columns, self.rows)?;
        // A duration is a measurement in seconds, unless it rises and nothing else is the time.
        let mut has_time = !index.is_empty() || columns.iter().any(|it| it.kind() == Kind::Date);
        for column in columns.iter_mut().filter(|it| durations.contains(&&it.name)) {
            if has_time || !column.values().is_sorted() {
                *column = column.with(column.values().map(Cell::from));
            } else {
                has_time = true;
            }
        }
        let table = Table::new(file, index.into_iter().chain(columns).chain(more));
        Ok(vec![Sheet::of_table(file, Table { warnings, ..table })])
    }
}

/// A size that is negative passes every limit.
fn total(sizes: impl Iterator<Item = i64>) -> usize {
    sizes.fold(0, |sum, size| sum.saturating_add(size.try_into().unwrap_or(usize::MAX)))
}
