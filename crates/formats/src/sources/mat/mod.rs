//! MATLAB's MAT-files of level 5, which `save` writes unless told `-v7.3`: a chain of arrays, each of
//! which may be compressed. Numbers and names are read, also within structs and cells.

mod array;
mod elements;

use flate2::read::ZlibDecoder;

use self::array::{Array, Class};
use self::elements::{COMPRESSED, Element, Elements};
use super::arrays::Arrays;
use super::{Sheet, packed, take};
use crate::cell::Cell;
use crate::cells::Cells;
use crate::table::check_size;
use crate::{Column, Fault, MAX_COLUMNS};

const FORMAT: &str = "a MATLAB file";
const HEADER: usize = 128;
/// How far structs may lie within each other.
const MAX_DEPTH: usize = 8;
const OBJECTS: Fault = Fault::Foreign {
    format: "a MATLAB table, timetable or other object",
    remedy: "write it with writetable(T, 'data.csv') or writetimetable(T, 'data.csv')",
};

pub(super) fn read(file: &str, bytes: &[u8], room: &mut usize) -> Result<Vec<Sheet>, Fault> {
    let mut elements =
        Elements { rest: &bytes[HEADER..], is_big_endian: bytes[HEADER - 2] == b'M' };
    let (mut arrays, mut has_object) = (Arrays::default(), false);
    while !elements.rest.is_empty() {
        let (mut element, unpacked) = (elements.element()?, &mut vec![]);
        if let Element(COMPRESSED, contents) = element {
            *unpacked = packed::unpack(ZlibDecoder::new(contents.rest), 0, *room, FORMAT)?;
            element = Elements { rest: unpacked, ..contents }.element()?;
        }
        take(room, element.1.rest.len())?;
        // What holds the objects' contents has no name.
        if let Some(array) = Array::new(element)?.filter(|it| !it.name.is_empty()) {
            has_object |= array.class == Class::Object;
            add(&mut arrays, &array, &array.name, 0)?;
        }
    }
    arrays
        .sheets(file)
        .map_err(|fault| if has_object && fault == Fault::NoTable { OBJECTS } else { fault })
}

fn add(arrays: &mut Arrays, array: &Array, name: &str, depth: usize) -> Result<(), Fault> {
    match array.class {
        _ if array.size() == 0 => {}
        Class::Numbers => {
            let (sample, data) = array.samples()?;
            let rows = array.dimensions.iter().copied().find(|&side| side != 1).unwrap_or(1);
            arrays.add(name, &array.dimensions, |row, column| {
                sample.cell(&data[sample.size * (column * rows + row)..])
            })?;
        }
        Class::Characters if array.dimensions.first() > Some(&1) => {
            let lines = array.lines()?;
            arrays.add(name, &[lines.len()], |row, _| lines[row].as_str().into())?;
        }
        Class::Characters => {}
        Class::Struct | Class::Cells if depth < MAX_DEPTH => match records(array, name)? {
            Some(columns) => {
                arrays.count(array.size(), columns.len())?;
                arrays.add_records(name, columns);
            }
            None if array.size() > MAX_COLUMNS => arrays.skip(name),
            None => add_members(arrays, array, name, depth + 1)?,
        },
        _ => arrays.skip(name),
    }
    Ok(())
}

/// The columns of a struct array or a list of cells, if those hold only single numbers and texts.
fn records(array: &Array, name: &str) -> Result<Option<Vec<Column>>, Fault> {
    let (fields, mut parts) = array.members()?;
    if array.size() < 2 || !array.dimensions.contains(&array.size()) {
        return Ok(None);
    }
    check_size(array.size(), 1)?;
    let mut columns = vec![Cells::default(); fields.len()];
    for i in 0..array.size().saturating_mul(fields.len()) {
        let cell = Array::new(parts.element()?)?.map_or(Ok(Some(Cell::EMPTY)), |it| it.single())?;
        let Some(cell) = cell else { return Ok(None) };
        columns[i % fields.len()].push(&cell);
    }
    let column = |(field, cells): (String, Cells)| {
        Column::new(if field.is_empty() { name } else { &field }, cells)
    };
    Ok(Some(fields.into_iter().zip(columns).map(column).collect()))
}

/// Adds the fields of each member. The `values` of a member with a `label`, as Simulink logs its
/// signals, take that name.
fn add_members(arrays: &mut Arrays, array: &Array, name: &str, depth: usize) -> Result<(), Fault> {
    let ((fields, mut parts), outer) = (array.members()?, arrays.scope.clone());
    for number in 1..=array.size() {
        let member = if array.size() > 1 { format!("{name}({number})") } else { name.to_owned() };
        let mut own = vec![];
        for field in &fields {
            own.extend(Array::new(parts.element()?)?.map(|it| (field.as_str(), it)));
        }
        let label =
            own.iter().find(|(field, _)| *field == "label").and_then(|(_, it)| it.single().ok()?);
        for (field, array) in &own {
            let name = match (*field, label.as_ref().and_then(Cell::text)) {
                ("values", Some(label)) if !label.is_empty() => label.to_owned(),
                ("", _) => member.clone(),
                _ => format!("{member}.{field}"),
            };
            arrays.scope = format!("{member}.");
            add(arrays, array, &name, depth)?;
        }
    }
    arrays.scope = outer;
    Ok(())
}
