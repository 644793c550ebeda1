//! NetCDF 3 and 4: variables along named dimensions, as the CF conventions describe them. Each
//! dimension of time gives a sheet.

mod cut;
mod dimension;
mod epoch;
mod field;
mod ragged;
mod variable;

use std::cmp::Reverse;
use std::sync::Arc;

use bytes::Bytes;
use netcdf_reader::{Error, NcDimension, NcFile, NcGroup, NcMetadataMode, NcOpenOptions};

pub(super) use self::epoch::Epoch;
use self::field::Variables;
use self::variable::Variable;
use super::{Content, Field, Sheet, guarded, hdf5, take};
use crate::table::MAX_CELLS;
use crate::{Fault, MAX_BYTES, words};

const FORMAT: &str = "NetCDF";

pub(super) fn read(file: &str, bytes: Bytes, room: &mut usize) -> Result<Vec<Sheet>, Fault> {
    guarded(FORMAT, || {
        let (before, size) = (*room, bytes.len());
        take(room, size)?;
        let options = NcOpenOptions {
            metadata_mode: NcMetadataMode::Lossy,
            chunk_cache_bytes: 0,
            max_chunk_bytes: MAX_BYTES,
            max_read_bytes: MAX_BYTES,
            ..NcOpenOptions::default()
        };
        let source = Arc::new(NcFile::from_owner(bytes, options).map_err(fault)?);
        let (mut open, mut fields) =
            (vec![(String::new(), source.root_group().map_err(fault)?, vec![])], vec![]);
        // A group also has the coordinates of those that it lies in.
        while let Some((path, group, mut all)) = open.pop() {
            all.retain(|it: &Variable| {
                it.is_coordinate()
                    && group.variables.iter().all(|own| own.name != it.name())
                    && group
                        .dimensions
                        .iter()
                        .all(|own| own.name != it.name() || own.size == it.dimensions()[0].size)
            });
            all.extend(group.variables.iter().map(|it| Variable::new(&source, &path, it)));
            open.extend(
                group.groups.iter().map(|it| (format!("{path}{}/", it.name), it, all.clone())),
            );
            for rows in row_dimensions(group, &all) {
                let name = format!("{path}{}", rows.name);
                fields.extend(Variables::new(file, rows, &all, before)?.map(|it| (name, it)));
            }
        }
        fields.sort_by_key(|(_, field)| Reverse(field.size()));
        // Those with no axes are read at once.
        let plain = fields.iter().filter(|(_, field)| field.axes().is_empty());
        if plain.map(|(_, field)| field.size()).fold(0, usize::saturating_add) > MAX_CELLS {
            return Err(Fault::TooManyCells);
        }
        let mut sheets = vec![];
        for (name, field) in fields {
            let content = match field.axes().is_empty() {
                true => Content::Table(Box::new(field.table(&[])?)),
                false => Content::Field(Arc::new(field)),
            };
            sheets.push(Sheet { name, content, warnings: vec![] });
        }
        if sheets.is_empty() { Err(Fault::NoTable) } else { Ok(sheets) }
    })
}

/// The dimensions whose places are dates, or else along which there are any. Failing those, the one that is
/// named like time, that may grow, or that is longest.
fn row_dimensions<'a>(group: &'a NcGroup, variables: &'a [Variable]) -> Vec<&'a NcDimension> {
    let is_dates =
        |it: &&Variable| it.epoch().is_some() && matches!(it.dimensions(), [only] if only.size > 1);
    let has_own = variables.iter().filter(is_dates).any(Variable::is_coordinate);
    let dates = variables.iter().filter(is_dates).filter(|it| it.is_coordinate() || !has_own);
    let mut dated = Vec::from_iter(dates.map(|it| &it.dimensions()[0]));
    dated.sort_by_key(|it| &it.name);
    dated.dedup_by_key(|it| &it.name);
    if !dated.is_empty() {
        return dated;
    }
    let used = group.variables.iter().flat_map(|it| &it.dimensions);
    let rank = |it: &&NcDimension| {
        (words::names_time(&it.name) || it.name == "t", it.is_unlimited, it.size)
    };
    used.max_by_key(rank).into_iter().collect()
}

fn fault(error: Error) -> Fault {
    match error {
        Error::Hdf5(error) => hdf5::fault(error),
        error => Fault::damaged(FORMAT, error),
    }
}
