//! The vectors, matrices and records in any HDF5 file, each named by its path.

use std::collections::HashSet;

use hdf5_reader::group::Group;
use hdf5_reader::{Attribute, Dataset, Datatype};

use super::element::Element;
use super::{contents, dimensions, fault, members, pandas, text};
use crate::cell::Cell;
use crate::cells::Cells;
use crate::sources::decoders::arrays::Arrays;
use crate::sources::decoders::netcdf::Epoch;
use crate::sources::decoders::{Sheet, largest_first};
use crate::{Column, Fault, MAX_COLUMNS};

const NO_MATRIX: Fault = Fault::Foreign {
    format: "HDF5 whose arrays have over two dimensions, or hold no real numbers",
    remedy: "save a matrix with a row for each time",
};

pub(super) fn read(file: &str, root: &Group, room: &mut usize) -> Result<Vec<Sheet>, Fault> {
    let (mut arrays, mut frames, mut unread) = (Arrays::default(), vec![], None);
    // Links may lead to a group twice.
    let (mut open, mut seen) = (vec![(String::new(), root.clone())], HashSet::new());
    while let Some((path, group)) = open.pop() {
        if !seen.insert(group.address()) {
            continue;
        }
        let attributes = group.attributes().map_err(fault)?;
        let (groups, datasets) = members(&group, room)?;
        open.extend(groups.into_iter().rev().map(|it| (format!("{path}{}/", it.name()), it)));
        let mut attempt =
            |arrays: &mut Arrays, name: &str, outcome: Result<(), Fault>| match outcome {
                Err(fault @ Fault::Foreign { .. }) => {
                    arrays.skip(name);
                    unread.get_or_insert(fault);
                    Ok(())
                }
                outcome => outcome,
            };
        if !text(&attributes, "pandas_type").is_empty() {
            let (name, table) =
                (path.trim_end_matches('/'), pandas::table(file, &attributes, &datasets, room));
            attempt(&mut arrays, name, table.map(|it| frames.push(Sheet::of_table(name, it))))?;
            continue;
        }
        arrays.scope.clone_from(&path);
        add_attributes(&mut arrays, &attributes);
        for dataset in &datasets {
            let added = add(&mut arrays, &path, dataset, room);
            attempt(&mut arrays, dataset.name(), added)?;
        }
    }
    let unread = unread.or(arrays.has_skipped().then_some(NO_MATRIX));
    frames.iter_mut().for_each(|frame| frame.warnings.extend(arrays.skipped(file)));
    match arrays.sheets(file) {
        Err(Fault::NoTable) => largest_first(frames).map_err(|fault| unread.unwrap_or(fault)),
        others => largest_first(frames.into_iter().chain(others?).collect()),
    }
}

/// A number may be a rate or a step, and a list of words the names of a matrix's columns.
fn add_attributes(arrays: &mut Arrays, attributes: &[Attribute]) {
    for attribute in attributes {
        if let Some(words) = attribute.read_strings().ok().filter(|it| it.len() > 1) {
            arrays.add_names(&attribute.name, words.into_iter().collect());
        } else if let (Ok(1), Ok(number)) = (attribute.num_elements(), attribute.read_as_f64()) {
            arrays.add_single(&attribute.name, &number.into());
        }
    }
}

fn add(arrays: &mut Arrays, path: &str, dataset: &Dataset, room: &mut usize) -> Result<(), Fault> {
    let (name, attributes) = (format!("{path}{}", dataset.name()), dataset.attributes());
    let sides = Vec::from_iter(dimensions(dataset).into_iter().filter(|&side| side != 1));
    // What is said of a single number, such as a start, is said of its group.
    arrays.scope = if sides.is_empty() { path.to_owned() } else { format!("{name}/") };
    add_attributes(arrays, &attributes);
    let size = dataset.raw_element_size().map_err(fault)?;
    match (Element::new(dataset.dtype()), dataset.dtype(), &sides[..]) {
        _ if sides.contains(&0) || dataset.num_elements().is_ok_and(|it| it == 0) => {}
        (Some(element), _, [] | [_] | [_, _]) => {
            let (data, width) = (contents(dataset, room)?, sides.get(1).unwrap_or(&1));
            let unit = text(&attributes, "units") + &text(&attributes, "unit");
            let meaning = Meaning::new(&attributes);
            let cell = |row: usize, column: usize| {
                meaning.of(element.cell(&data[size * (row * width + column)..], dataset))
            };
            match (Epoch::new(&unit, &text(&attributes, "calendar")), &sides[..]) {
                (Some(epoch), &[rows]) => {
                    arrays.count(rows, 1)?;
                    let counts = (0..rows).map(|row| cell(row, 0).value().unwrap_or(f64::NAN));
                    arrays.add_matrix(&name, vec![epoch.dates(&Vec::from_iter(counts))]);
                }
                _ => arrays.add_in_unit(&name, &sides, &unit, cell)?,
            }
        }
        (_, Datatype::Compound { fields, .. }, &[rows]) if !is_complex(dataset.dtype()) => {
            let mut leaves = vec![];
            for field in fields {
                add_leaves(&mut leaves, &field.name, field.byte_offset as usize, &field.datatype);
            }
            arrays.count(rows, leaves.len())?;
            let (data, mut columns) = (contents(dataset, room)?, vec![]);
            for (field, offset, element) in leaves {
                let Some(element) = element else {
                    arrays.skip(&field);
                    continue;
                };
                let cell = |record: &[u8]| element.cell(&record[offset..], dataset);
                columns.push(Column::new(field, Cells::from_iter(data.chunks(size).map(cell))));
            }
            arrays.add_records(&name, columns);
        }
        _ => arrays.skip(&name),
    }
    Ok(())
}

/// As h5py stores such a number.
fn is_complex(kind: &Datatype) -> bool {
    matches!(kind, Datatype::Compound { fields, .. } if fields.iter().map(|it| &it.name).eq(["r", "i"]))
}

/// Adds the name, the offset and the type of each element within a record's field.
fn add_leaves(
    leaves: &mut Vec<(String, usize, Option<Element>)>,
    name: &str,
    offset: usize,
    kind: &Datatype,
) {
    match kind {
        Datatype::Compound { fields, .. } if !is_complex(kind) => {
            for field in fields {
                let (name, within) = (format!("{name}.{}", field.name), field.byte_offset as usize);
                add_leaves(leaves, &name, offset + within, &field.datatype);
            }
        }
        Datatype::Array { base, dims } if let Some(element) = Element::new(base) => {
            let count = dims.iter().fold(1_u64, |count, &side| count.saturating_mul(side));
            let leaf =
                |i| (format!("{name} {}", i + 1), offset + i * element.size(), Some(element));
            leaves.extend((0..count.min(MAX_COLUMNS as u64 + 1) as usize).map(leaf));
        }
        kind => leaves.push((name.to_owned(), offset, Element::new(kind))),
    }
}

/// What a dataset's attributes say of its numbers, in the words of the CF conventions or of NWB.
struct Meaning {
    /// As single floats, since the attribute may have more digits than the numbers.
    missing: [Option<f32>; 2],
    scale: f64,
    offset: f64,
}

impl Meaning {
    fn new(attributes: &[Attribute]) -> Self {
        let number = |name| attributes.iter().find(|it| it.name == name)?.read_as_f64().ok();
        Self {
            missing: ["_FillValue", "missing_value"].map(|name| number(name).map(|it| it as f32)),
            scale: number("scale_factor").or(number("conversion")).unwrap_or(1.0),
            offset: number("add_offset")
                .or(number("conversion").and(number("offset")))
                .unwrap_or(0.0),
        }
    }

    fn of<'a>(&self, cell: Cell<'a>) -> Cell<'a> {
        match cell {
            Cell::Number(stored) if self.missing.contains(&Some(stored as f32)) => Cell::EMPTY,
            Cell::Number(stored) => (stored * self.scale + self.offset).into(),
            cell => cell,
        }
    }
}
