//! Apache Parquet: one file, or the parts of a folder.

use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::{DataType, Fields, IntervalUnit, Schema};
use bytes::Bytes;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader, RowGroups,
};
use parquet::arrow::{ProjectionMask, parquet_to_arrow_field_levels};
use parquet::column::page::{PageIterator, PageReader};
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, RowGroupMetaData};

use super::{Frame, cells, total, zstd};
use crate::cell::Cell;
use crate::cells::Cells;
use crate::sources::decoders::{Sheet, guarded, take};
use crate::table::check_size;
use crate::{Column, Fault};

const FORMAT: &str = "Parquet";
/// The rows that are decoded at once.
const BATCH: usize = 1024;

/// One file of a table.
#[derive(Clone)]
struct Part {
    bytes: Bytes,
    metadata: ArrowReaderMetadata,
}

/// The table that the `parts` make, one under another. Each has its path within its folder, in which
/// `site=Oslo/` stands for a column.
pub fn read(
    file: &str,
    parts: Vec<(String, Vec<u8>)>,
    room: &mut usize,
) -> Result<Vec<Sheet>, Fault> {
    guarded(FORMAT, || {
        let (paths, parts): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        let parts = parts.into_iter().map(Part::new).collect::<Result<Vec<_>, _>>()?;
        let mut for_texts = *room;
        parts.iter().try_for_each(|part| take(room, part.unpacked_size()))?;
        let rows = parts.iter().fold(0_usize, |sum, part| sum.saturating_add(part.num_rows()));
        let schema = parts.first().ok_or(Fault::NoTable)?.metadata.schema().clone();
        let (mut frame, mut keys) = (Frame::new(schema.clone(), rows)?, vec![]);
        for (path, part) in paths.iter().zip(parts) {
            let names =
                |it: &Schema| Vec::from_iter(it.fields().iter().map(|it| it.name().clone()));
            if names(part.metadata.schema()) != names(&schema) {
                return Err(damaged(format!("{path} has other columns than {}", paths[0])));
            }
            let start = frame.rows;
            part.add_to(&mut frame, &mut for_texts)?;
            add_keys(&mut keys, path, start..frame.rows);
        }
        *room = for_texts.min(*room);
        keys.retain(|(name, _)| schema.index_of(name).is_err());
        let column = |(name, mut cells): (&str, Cells)| {
            cells.pad(frame.rows);
            Column::new(name, cells)
        };
        let keys = keys.into_iter().map(column).collect();
        frame.sheet(file, keys)
    })
}

/// Gives these `rows` the value of each key in their `path`.
fn add_keys<'a>(keys: &mut Vec<(&'a str, Cells)>, path: &'a str, rows: std::ops::Range<usize>) {
    for (key, value) in path.rsplit('/').skip(1).filter_map(|folder| folder.split_once('=')) {
        let at = keys.iter().position(|(name, _)| *name == key).unwrap_or_else(|| {
            keys.push((key, Cells::default()));
            keys.len() - 1
        });
        let value = percent_encoding::percent_decode_str(value).decode_utf8_lossy();
        let cell = match value.parse::<f64>() {
            _ if value == "__HIVE_DEFAULT_PARTITION__" => Cell::EMPTY,
            number => number.map_or(Cell::Text(value), Cell::from),
        };
        let cells = &mut keys[at].1;
        cells.pad(rows.start);
        (cells.len()..rows.end).for_each(|_| cells.push(&cell));
    }
}

impl Part {
    fn new(bytes: Vec<u8>) -> Result<Self, Fault> {
        let bytes = Bytes::from(bytes);
        let metadata = ArrowReaderMetadata::load(&bytes, ArrowReaderOptions::new());
        Ok(Self { metadata: metadata.map_err(damaged)?, bytes })
    }

    fn unpacked_size(&self) -> usize {
        let chunks = self.row_groups().flat_map(|it| it.columns());
        total(chunks.map(|chunk| chunk.uncompressed_size())).max(self.bytes.len())
    }

    fn add_to(&self, frame: &mut Frame, room: &mut usize) -> Result<(), Fault> {
        let start = frame.rows;
        self.read(self.metadata.schema().fields(), frame.flat(), |batch| frame.push(batch, room))?;
        for (i, field) in self.metadata.schema().fields().iter().enumerate() {
            let is_days = *field.data_type() == DataType::Interval(IntervalUnit::DayTime);
            if let Some(cells) = frame.columns[i].as_mut().filter(|_| is_days) {
                let months = self.months(i)?;
                let sum = |(row, cell)| match (cell, months.get(usize::wrapping_sub(row, start))) {
                    (Cell::Clock(days), Some(months)) => Cell::Clock(days + months),
                    (cell, _) => cell,
                };
                *cells = cells.iter().enumerate().map(sum).collect();
            }
        }
        Ok(())
    }

    /// The seconds in the months of the intervals in a `column`. The crate gives either those or the rest.
    fn months(&self, column: usize) -> Result<Vec<f64>, Fault> {
        let (mut fields, mut months) = (self.metadata.schema().fields().to_vec(), vec![]);
        Arc::make_mut(&mut fields[column])
            .set_data_type(DataType::Interval(IntervalUnit::YearMonth));
        self.read(&fields.into(), vec![column], |batch| {
            let cells = (0..batch.num_rows()).map(cells::reader(batch.column(0)));
            months.extend(cells.map(|cell| cell.value().unwrap_or(0.0)));
            check_size(months.len(), 1)
        })?;
        Ok(months)
    }

    /// Hands each batch of these `columns` to `add`, in the types of those `fields`.
    fn read(
        &self,
        fields: &Fields,
        columns: Vec<usize>,
        mut add: impl FnMut(&RecordBatch) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let schema = self.metadata.parquet_schema();
        let levels = parquet_to_arrow_field_levels(
            schema,
            ProjectionMask::roots(schema, columns),
            Some(fields),
        );
        let batches = levels.and_then(|it| {
            ParquetRecordBatchReader::try_new_with_row_groups(&it, self, BATCH, None)
        });
        batches.map_err(damaged)?.try_for_each(|batch| add(&batch.map_err(damaged)?))
    }
}

impl RowGroups for Part {
    fn num_rows(&self) -> usize {
        total(self.row_groups().map(|group| group.num_rows()))
    }

    fn column_chunks(&self, column: usize) -> Result<Box<dyn PageIterator>, ParquetError> {
        let (Self { bytes, metadata }, groups) =
            (self.clone(), 0..self.metadata().num_row_groups());
        Ok(Box::new(Chunks(groups.map(move |i| {
            let group = metadata.metadata().row_group(i);
            zstd::pages(&bytes, group.column(column), group.num_rows().try_into()?)
        }))))
    }

    fn row_groups(&self) -> Box<dyn Iterator<Item = &RowGroupMetaData> + '_> {
        Box::new(self.metadata().row_groups().iter())
    }

    fn metadata(&self) -> &ParquetMetaData {
        self.metadata.metadata()
    }
}

/// The pages of one column, a group of rows at a time.
struct Chunks<I>(I);

impl<I: Iterator> Iterator for Chunks<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }
}

impl<I: Iterator<Item = Result<Box<dyn PageReader>, ParquetError>> + Send> PageIterator
    for Chunks<I>
{
}

fn damaged(error: impl ToString) -> Fault {
    Fault::damaged(FORMAT, error)
}
