//! Apache Parquet: groups of rows, in which each column is a chain of pages, and a footer that says
//! where those lie. Flat columns are read.

mod hybrid;
mod pages;
mod pandas;
mod values;

use causeway_core::WarningKind;
use parquet_format_safe::thrift::protocol::TCompactInputProtocol;
use parquet_format_safe::{FieldRepetitionType, FileMetaData, SchemaElement};

use self::values::Values;
use super::{Sheet, take};
use crate::cells::Cells;
use crate::table::{Table, check_size};
use crate::{Column, Fault};

pub(super) fn read(file: &str, bytes: &[u8], room: &mut usize) -> Result<Vec<Sheet>, Fault> {
    let footer = footer(bytes)?;
    let chunks = footer
        .row_groups
        .iter()
        .flat_map(|group| &group.columns)
        .filter_map(|it| it.meta_data.as_ref());
    let stated =
        chunks.fold(0_usize, |sum, it| sum.saturating_add(size(it.total_uncompressed_size)));
    take(&mut room.clone(), stated)?;
    let rows =
        footer.row_groups.iter().fold(0_usize, |sum, it| sum.saturating_add(size(it.num_rows)));
    let leaves = leaves(&footer.schema);
    check_size(rows, leaves.len())?;

    let (mut columns, mut warnings) = (vec![], vec![]);
    for (i, (element, is_flat)) in leaves.into_iter().enumerate() {
        let Some(values) = Values::new(element).filter(|_| is_flat) else {
            let message =
                format!("“{}” is nested or of no plain type, so it is left out.", element.name);
            warnings.push(WarningKind::IgnoredColumn.saying(message));
            continue;
        };
        let mut cells = Cells::with_capacity(rows);
        for group in &footer.row_groups {
            let chunk = group.columns.get(i).and_then(|it| it.meta_data.as_ref());
            pages::read(
                bytes,
                chunk.ok_or_else(cut_short)?,
                size(group.num_rows),
                &values,
                &mut cells,
                room,
            )?;
        }
        columns.push(Column::new(&element.name, cells));
    }
    if rows == 0 || columns.is_empty() {
        return Err(Fault::NoTable);
    }
    let columns = pandas::Frame::of(&footer).restore(columns, rows)?;
    Ok(vec![Sheet::of_table(file, Table { warnings, ..Table::new(file, columns) })])
}

/// The file ends with its footer, the length of that, and `PAR1`.
fn footer(bytes: &[u8]) -> Result<FileMetaData, Fault> {
    let (rest, &length) =
        bytes.strip_suffix(b"PAR1").and_then(|it| it.split_last_chunk()).ok_or_else(cut_short)?;
    let start =
        rest.len().checked_sub(u32::from_le_bytes(length) as usize).ok_or_else(cut_short)?;
    let allowance = 4 * (rest.len() - start) + 1024;
    FileMetaData::read_from_in_protocol(&mut TCompactInputProtocol::new(&rest[start..], allowance))
        .map_err(damaged)
}

/// The elements of a schema that hold values, each with whether it has one for each row.
fn leaves(schema: &[SchemaElement]) -> Vec<(&SchemaElement, bool)> {
    // The tree is listed depth first, from its root.
    let (mut leaves, mut within_group) = (vec![], 0_usize);
    for element in schema.iter().skip(1) {
        let children = size(element.num_children.unwrap_or(0));
        let is_flat =
            within_group == 0 && element.repetition_type != Some(FieldRepetitionType::REPEATED);
        leaves.extend((children == 0).then_some((element, is_flat)));
        within_group = within_group.saturating_sub(1).saturating_add(children);
    }
    leaves
}

/// A size that is negative passes every limit.
fn size(stated: impl TryInto<usize>) -> usize {
    stated.try_into().unwrap_or(usize::MAX)
}

fn damaged(error: impl ToString) -> Fault {
    Fault::damaged("Parquet", error)
}

fn cut_short() -> Fault {
    damaged("a part of it is missing")
}
