//! The formats that are not plain text.
//!
//! A packed file may unpack to anything, so sizes are checked before a crate is asked to read. Where no
//! crate is used, the format's module says why.

mod arrays;
mod arrow;
mod c3d;
mod edf;
mod events;
mod guard;
mod hdf5;
mod json;
mod levels;
mod mat;
mod netcdf;
mod npy;
mod packed;
mod wav;
mod workbook;

use std::cmp::Reverse;

use self::guard::guarded;
use super::signature::Format;
use super::{Content, Field, Sheet, read_text, take};
use crate::{Error, Fault, layout};

/// The sheets of a file, at least one. Its size, once unpacked, is taken from the `room` that is left.
pub(crate) fn read(file: &str, bytes: Vec<u8>, room: &mut usize) -> Result<Vec<Sheet>, Error> {
    read_within(file, bytes, room, 0)
}

/// The same for a file that lies within so many `packings`.
fn read_within(
    file: &str,
    bytes: Vec<u8>,
    room: &mut usize,
    packings: usize,
) -> Result<Vec<Sheet>, Error> {
    let at_file = |fault: Fault| fault.at(file, None);
    take(&mut room.clone(), bytes.len()).map_err(at_file)?;
    let decode = match Format::of(&bytes).map_err(at_file)? {
        Format::Text => return read_text(file, bytes, room, decode_text),
        Format::Gzip => return packed::gzip(file, bytes, room, packings),
        Format::Zip => return packed::zip(file, &bytes, room, packings),
        Format::Mat => return mat::read(file, bytes, room).map_err(at_file),
        Format::Parquet => return read_parts(file, vec![(String::new(), bytes)], room),
        Format::Arrow => return arrow::ipc::read(file, bytes.into(), room).map_err(at_file),
        Format::Hdf5 => return hdf5::read(file, bytes, room).map_err(at_file),
        Format::NetCdf => return netcdf::read(file, bytes.into(), room).map_err(at_file),
        Format::C3d => c3d::read,
        Format::Edf => edf::read,
        Format::Json => json::read,
        Format::Npy => npy::read,
        Format::Wav => wav::read,
        Format::Xls => workbook::xls,
    };
    take(room, bytes.len()).and_then(|()| decode(file, &bytes)).map_err(at_file)
}

fn decode_text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// The one sheet of a Parquet table, whose `parts` each have their path within its `folder`.
pub(crate) fn read_parts(
    folder: &str,
    parts: Vec<(String, Vec<u8>)>,
    room: &mut usize,
) -> Result<Vec<Sheet>, Error> {
    arrow::parquet::read(folder, parts, room).map_err(|fault| fault.at(folder, None))
}

/// The `sheets` that hold a table, the largest first. If none does, the largest shows why.
fn largest_first(mut sheets: Vec<Sheet>) -> Result<Vec<Sheet>, Fault> {
    let has_table = |sheet: &Sheet| match &sheet.content {
        Content::Grid(grid) => layout::has_table(grid),
        Content::Table(_) | Content::Field(_) => true,
    };
    sheets.sort_by_key(|sheet| match &sheet.content {
        Content::Grid(grid) => Reverse(grid.size()),
        Content::Table(table) => Reverse(4 * table.rows() * table.columns.len()),
        Content::Field(_) => Reverse(usize::MAX),
    });
    let largest = sheets.first().cloned().ok_or(Fault::NoTable)?;
    sheets.retain(has_table);
    Ok(if sheets.is_empty() { vec![largest] } else { sheets })
}
