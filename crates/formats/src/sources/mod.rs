//! The file formats. Each gives named columns, or a grid in which a table is yet to be found.

mod columns;
#[cfg(feature = "decoders")]
pub(crate) mod decoders;
mod sample;
mod signature;
mod trc;

use std::fmt;
use std::sync::Arc;

use causeway_core::{Warning, WarningKind};

pub use self::columns::Values;
use self::signature::Format;
use crate::grid::Grid;
use crate::table::Table;
use crate::{Axis, Error, Fault};

/// One table of a file.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub name: String,
    pub content: Content,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Grid(Grid),
    Table(Box<Table>),
    Field(Arc<dyn Field>),
}

/// Variables with more dimensions than time, which are read once a region is chosen. It is a trait so that
/// a program which reads only text holds no decoder.
pub(crate) trait Field: Send + Sync {
    fn axes(&self) -> Vec<Axis>;

    fn table(&self, region: &[String]) -> Result<Table, Fault>;
}

impl fmt::Debug for dyn Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.axes().fmt(f)
    }
}

impl Sheet {
    fn of_grid(name: impl Into<String>, grid: Grid) -> Self {
        Self { name: name.into(), content: Content::Grid(grid), warnings: vec![] }
    }

    fn of_table(name: impl Into<String>, table: Table) -> Self {
        Self { name: name.into(), content: Content::Table(Box::new(table)), warnings: vec![] }
    }
}

/// Whether a file with these `bytes` is read as text, and needs none of the readers of binary, packed
/// and JSON files.
pub fn is_text(bytes: &[u8]) -> bool {
    matches!(Format::of(bytes), Ok(Format::Text) | Err(_))
}

/// The one sheet of a text. `decode` is the Encoding Standard's algorithm of that name, for UTF-8.
pub(crate) fn read_text(
    file: &str,
    bytes: Vec<u8>,
    room: &mut usize,
    decode: impl FnOnce(&[u8]) -> String,
) -> Result<Vec<Sheet>, Error> {
    let at_file = |fault: Fault| fault.at(file, None);
    Format::of(&bytes).and_then(|_| take(room, bytes.len())).map_err(at_file)?;
    let (text, is_garbled) = text(bytes, decode);
    let mut sheet = match text.starts_with("PathFileType") {
        true => Sheet::of_table(file, trc::read(file, text)?),
        false => Sheet::of_grid(file, Grid::of_text(text).map_err(at_file)?),
    };
    let message = || format!("{file} is not UTF-8, so some letters show as �. Save it as UTF-8.");
    sheet.warnings.extend(is_garbled.then(|| WarningKind::NotUtf8.saying(message())));
    Ok(vec![sheet])
}

/// The one sheet of `columns` that are in memory already.
pub(crate) fn read_columns(
    name: &str,
    columns: Vec<(String, Values)>,
    room: &mut usize,
) -> Result<Vec<Sheet>, Error> {
    let table = take(room, columns.iter().map(|(_, values)| values.bytes()).sum())
        .and_then(|()| columns::table(name, columns));
    Ok(vec![Sheet::of_table(name, table.map_err(|fault| fault.at(name, None))?)])
}

/// The text in `bytes`, and whether some of them were not UTF-8. If they are that text already,
/// they are not copied.
fn text(bytes: Vec<u8>, decode: impl FnOnce(&[u8]) -> String) -> (String, bool) {
    match String::from_utf8(bytes) {
        Ok(mut text) => {
            text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
            (text, false)
        }
        Err(other) => {
            let text = decode(other.as_bytes());
            let is_garbled = text.contains(char::REPLACEMENT_CHARACTER);
            (text, is_garbled)
        }
    }
}

/// Takes so many `bytes` from the `room` that is left.
pub(crate) fn take(room: &mut usize, bytes: usize) -> Result<(), Fault> {
    *room = room.checked_sub(bytes).ok_or(Fault::TooManyBytes)?;
    Ok(())
}
