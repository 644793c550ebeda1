//! The file formats. Each gives named columns of text, and nothing more.

mod c3d;
mod delimited;
mod trc;
mod xlsx;

use crate::Error;
use crate::table::Table;

/// One table of a file.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub name: String,
    pub table: Table,
}

/// The tables in a file, at least one, the largest first.
pub(crate) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>, Error> {
    let table = match bytes {
        [b'P', b'K', 3, 4, ..] => return xlsx::read(file, bytes),
        _ if c3d::is_c3d(bytes) => c3d::read(file, bytes),
        _ => match encoding_rs::UTF_8.decode(bytes) {
            (text, ..) if text.starts_with("PathFileType") => trc::read(file, &text),
            (text, _, garbled) => delimited::read(file, text, garbled),
        },
    }?;
    Ok(vec![Sheet { name: file.to_owned(), table }])
}
