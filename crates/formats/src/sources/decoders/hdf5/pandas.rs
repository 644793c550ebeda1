//! A frame as `to_hdf` stores it by default: its index, its names, and a matrix for each type of column.

use causeway_core::WarningKind;
use hdf5_reader::{Attribute, Dataset};

use super::element::Element;
use super::{contents, dimensions, text};
use crate::calendar::DAY;
use crate::cell::Cell;
use crate::cells::Cells;
use crate::sources::sample;
use crate::table::{Table, check_size};
use crate::{Column, Fault, words};

/// Python's number for 1970-01-01.
const ORDINAL_EPOCH: f64 = 719_163.0;
/// All other forms hold their names as pickles.
const OTHER: Fault = Fault::Foreign {
    format: "a pandas store of a table, a series, periods, mixed names or several levels",
    remedy: "write it with pandas.read_hdf(path).to_parquet('data.parquet')",
};

pub(super) fn table(
    file: &str,
    attributes: &[Attribute],
    datasets: &[Dataset],
    room: &mut usize,
) -> Result<Table, Fault> {
    let find = |name: &str| datasets.iter().find(|it| it.name() == name);
    let index =
        find("axis1").filter(|_| text(attributes, "pandas_type") == "frame").ok_or(OTHER)?;
    let about = index.attributes();
    if text(&about, "index_class") == "period" {
        return Err(OTHER);
    }
    let mut read = |dataset: Option<&Dataset>| columns(dataset.ok_or(OTHER)?, room);
    let (names, index) =
        (read(find("axis0"))?.pop().ok_or(OTHER)?, read(Some(index))?.pop().ok_or(OTHER)?);
    check_size(index.len(), names.len())?;
    let mut found = vec![];
    for block in 0.. {
        let Some(items) = find(&format!("block{block}_items")) else { break };
        let items = read(Some(items))?.pop().ok_or(OTHER)?;
        let values = read(find(&format!("block{block}_values")))?;
        let whole = values.into_iter().filter(|cells| cells.len() == index.len());
        found.extend(items.iter().map(|name| name.to_string()).zip(whole));
    }
    // None, as a pickle.
    let name = Some(text(&about, "name")).filter(|name| name != "N.").unwrap_or_default();
    let counts_rows = name.is_empty()
        && (0..).zip(index.iter()).all(|(row, it)| it == Cell::Number(f64::from(row)));
    let (mut columns, mut warnings) =
        (Vec::from_iter((!counts_rows).then(|| Column::new(name, index))), vec![]);
    for name in names.iter().map(|name| name.to_string()) {
        match found.iter().position(|(own, _)| *own == name) {
            Some(at) => columns.push(Column::new(name, found.remove(at).1)),
            None => warnings.push(WarningKind::IgnoredColumn.saying(format!(
                "“{name}” is stored as a pickle, so it is left out. Write the frame with to_parquet to keep it."
            ))),
        }
    }
    Ok(Table { warnings, ..Table::new(file, columns) })
}

/// Those of a vector or a matrix, and none of pickled objects.
fn columns(dataset: &Dataset, room: &mut usize) -> Result<Vec<Cells>, Fault> {
    let Some(element) = Element::new(dataset.dtype()) else { return Ok(vec![]) };
    let (sides, attributes) = (dimensions(dataset), dataset.attributes());
    let (rows, width) = (sides.first().copied().unwrap_or(0), sides.get(1).copied().unwrap_or(1));
    check_size(rows, width)?;
    let (data, index_kind) = (contents(dataset, room)?, text(&attributes, "kind"));
    let kind = format!("{index_kind}{}", text(&attributes, "value_type"));
    let unit = kind.split(['[', ',', ']']).nth(1).unwrap_or("ns");
    let per_second = (1.0 / words::seconds_in(unit).unwrap_or(1.0)).round();
    let cell = |bytes: &[u8]| match element {
        Element::Number(ticks) if kind.starts_with("datetime") || kind.starts_with("timedelta") => {
            match ticks.whole(bytes) as i64 {
                // Not a time.
                i64::MIN => Cell::EMPTY,
                ticks if kind.starts_with("datetime") => sample::date(ticks, per_second as i64),
                ticks if index_kind.is_empty() => Cell::Number(ticks as f64 / per_second),
                ticks => Cell::Clock(ticks as f64 / per_second),
            }
        }
        Element::Number(days) if kind == "date" => {
            Cell::Date((days.whole(bytes) as f64 - ORDINAL_EPOCH) * DAY)
        }
        _ => element.cell(bytes, dataset),
    };
    let column =
        |i| (0..rows).map(|row| cell(&data[element.size() * (row * width + i)..])).collect();
    Ok((0..width).map(column).collect())
}
