//! gzip and zip. Either may lie about its sizes, so what it unpacks to is measured too.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::{Sheet, arrays, largest_first, npy, read_within, take, workbook};
use crate::{Error, Fault};

/// A workbook in a zip in a gzip is as far as files are packed within each other.
const MAX_PACKINGS: usize = 2;
/// The most that DEFLATE can unpack one byte to.
const MAX_RATIO: usize = 1032;
/// More files are no recording's.
const MAX_MEMBERS: usize = 2_000;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// What `packed` unpacks to, which is `expected` to be so many bytes and must fit the `room`.
pub(super) fn unpack(
    packed: impl Read,
    expected: usize,
    room: usize,
    format: &'static str,
) -> Result<Vec<u8>, Fault> {
    let mut bytes =
        Vec::with_capacity(Some(expected).filter(|&it| it <= room).ok_or(Fault::TooManyBytes)?);
    packed
        .take(room as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Fault::damaged(format, error))?;
    bytes.shrink_to_fit();
    if bytes.len() > room { Err(Fault::TooManyBytes) } else { Ok(bytes) }
}

pub(super) fn gzip(
    file: &str,
    bytes: Vec<u8>,
    room: &mut usize,
    packings: usize,
) -> Result<Vec<Sheet>, Error> {
    // The last four bytes are the size, unless the file was cut short.
    let stated = bytes.last_chunk().map_or(0, |&size| u32::from_le_bytes(size) as usize);
    let expected = if stated / MAX_RATIO <= bytes.len() { stated.min(*room) } else { 0 };
    let unpacked = check_depth(packings)
        .and_then(|()| unpack(MultiGzDecoder::new(&bytes[..]), expected, *room, "gzip"));
    drop(bytes);
    read_within(file, unpacked.map_err(|fault| fault.at(file, None))?, room, packings + 1)
}

/// A workbook, NumPy's arrays, or any files, of which each that holds a table is a sheet.
pub(super) fn zip(
    file: &str,
    bytes: &[u8],
    room: &mut usize,
    packings: usize,
) -> Result<Vec<Sheet>, Error> {
    let at_file = |fault: Fault| fault.at(file, None);
    let mut archive = Archive::new(Cursor::new(bytes)).map_err(damaged).map_err(at_file)?;
    let names = members(&mut archive, *room).map_err(at_file)?;
    if names.iter().any(|(_, name)| name == "xl/workbook.bin") {
        return Err(at_file(Fault::Foreign {
            format: "an xlsb workbook",
            remedy: "save it as xlsx or CSV",
        }));
    } else if names.iter().any(|(_, name)| name.starts_with("xl/")) {
        return measure(&mut archive, room).and_then(|()| workbook::xlsx(bytes)).map_err(at_file);
    } else if names.iter().all(|(_, name)| name.ends_with(".npy")) {
        return npz(file, &mut archive, &names, room).map_err(at_file);
    }
    check_depth(packings).map_err(at_file)?;
    let (mut sheets, mut first_error) = (vec![], None);
    for (index, name) in names {
        let bytes = member(&mut archive, index, *room).map_err(at_file)?;
        let rest = room.saturating_sub(bytes.len());
        match read_within(file, bytes, room, packings + 1) {
            Ok(own) if own.len() == 1 => {
                sheets.extend(own.into_iter().map(|it| Sheet { name: name.clone(), ..it }))
            }
            Ok(own) => sheets.extend(
                own.into_iter().map(|it| Sheet { name: format!("{name}: {}", it.name), ..it }),
            ),
            Err(error) if error.fault.is_of_size() => return Err(error),
            Err(error) => {
                first_error =
                    first_error.or(Some(Error { file: format!("{file}: {name}"), ..error }))
            }
        }
        *room = rest.min(*room);
    }
    largest_first(sheets).map_err(|fault| first_error.unwrap_or_else(|| at_file(fault)))
}

fn npz(
    file: &str,
    archive: &mut Archive,
    names: &[(usize, String)],
    room: &mut usize,
) -> Result<Vec<Sheet>, Fault> {
    let mut found = arrays::Arrays::default();
    for (index, name) in names {
        let bytes = member(archive, *index, *room)?;
        take(room, bytes.len())?;
        npy::add(&mut found, name.trim_end_matches(".npy"), &bytes)?;
    }
    found.sheets(file)
}

/// The index and the name of each file that is not hidden, if their stated sizes fit the `room`.
fn members(archive: &mut Archive, mut room: usize) -> Result<Vec<(usize, String)>, Fault> {
    if archive.len() > MAX_MEMBERS {
        return Err(Fault::damaged("zip", format!("it has more than {MAX_MEMBERS} files")));
    }
    let mut names = vec![];
    for index in 0..archive.len() {
        let member = archive.by_index_raw(index).map_err(damaged)?;
        take(&mut room, usize::try_from(member.size()).unwrap_or(usize::MAX))?;
        let name = String::from_utf8_lossy(member.name_raw()).into_owned();
        let is_hidden = name.split('/').any(|part| part.starts_with('.') || part == "__MACOSX");
        names.extend((member.is_file() && !is_hidden).then_some((index, name)));
    }
    Ok(names)
}

fn member(archive: &mut Archive, index: usize, room: usize) -> Result<Vec<u8>, Fault> {
    let member = archive.by_index(index).map_err(damaged)?;
    let size = member.size().min(member.compressed_size().saturating_mul(MAX_RATIO as u64));
    unpack(member, size as usize, room, "zip")
}

/// Takes what all its files really unpack to from the `room`.
fn measure(archive: &mut Archive, room: &mut usize) -> Result<(), Fault> {
    (0..archive.len()).try_for_each(|index| {
        let mut member = archive.by_index(index).map_err(damaged)?.take(*room as u64 + 1);
        take(room, io::copy(&mut member, &mut io::sink()).map_err(damaged)? as usize)
    })
}

fn check_depth(packings: usize) -> Result<(), Fault> {
    let fault = Fault::Foreign { format: "packed several times over", remedy: "unpack it" };
    if packings < MAX_PACKINGS { Ok(()) } else { Err(fault) }
}

fn damaged(error: impl ToString) -> Fault {
    Fault::damaged("zip or xlsx", error)
}
