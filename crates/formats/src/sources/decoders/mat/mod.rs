//! MATLAB's MAT-files. Numbers and names are read, also within structs and cells.

mod elements;
mod level5;
mod value;
mod version73;

pub(super) use self::level5::read;
use self::value::{Class, Value};
pub(super) use self::version73::read as read_hdf5;
use super::Sheet;
use super::arrays::Arrays;
use crate::cell::Cell;
use crate::cells::Cells;
use crate::table::check_size;
use crate::{Column, Fault, MAX_COLUMNS};

const FORMAT: &str = "a MATLAB file";
/// How far structs may lie within each other.
const MAX_DEPTH: usize = 8;
const OBJECTS: Fault = Fault::Foreign {
    format: "a MATLAB table, timetable or other object",
    remedy: "write it with writetable(T, 'data.csv') or writetimetable(T, 'data.csv')",
};

/// The variables of one file.
#[derive(Default)]
struct Workspace {
    arrays: Arrays,
    has_object: bool,
}

impl Workspace {
    fn add(&mut self, array: &impl Value, name: &str, depth: usize) -> Result<(), Fault> {
        self.has_object |= array.class() == Class::Object;
        match array.class() {
            _ if array.size() == 0 => {}
            Class::Numbers => {
                let (sample, data) = array.samples()?;
                let rows = array.dimensions().iter().copied().find(|&side| side != 1).unwrap_or(1);
                self.arrays.add(name, array.dimensions(), |row, column| {
                    sample.cell(&data[sample.size * (column * rows + row)..])
                })?;
            }
            Class::Characters if array.dimensions().first() > Some(&1) => {
                let lines = array.lines()?;
                self.arrays.add(name, &[lines.len()], |row, _| lines[row].as_str().into())?;
            }
            Class::Characters => {}
            Class::Struct | Class::Cells if depth < MAX_DEPTH => match records(array, name)? {
                Some(columns) => {
                    self.arrays.count(array.size(), columns.len())?;
                    self.arrays.add_records(name, columns);
                }
                None if array.size() > MAX_COLUMNS => self.arrays.skip(name),
                None => self.add_members(array, name, depth + 1)?,
            },
            _ => self.arrays.skip(name),
        }
        Ok(())
    }

    /// Adds the fields of each member. The `values` of a member with a `label`, as Simulink logs its
    /// signals, take that name.
    fn add_members(&mut self, array: &impl Value, name: &str, depth: usize) -> Result<(), Fault> {
        let ((fields, mut next), outer) = (array.members()?, self.arrays.scope.clone());
        for number in 1..=array.size() {
            let member =
                if array.size() > 1 { format!("{name}({number})") } else { name.to_owned() };
            let mut own = vec![];
            for field in &fields {
                own.extend(next()?.map(|it| (field.as_str(), it)));
            }
            let label = own
                .iter()
                .find(|(field, _)| *field == "label")
                .and_then(|(_, it)| it.single().ok()?);
            for (field, array) in &own {
                let name = match (*field, label.as_ref().and_then(Cell::text)) {
                    ("values", Some(label)) if !label.is_empty() => label.to_owned(),
                    ("", _) => member.clone(),
                    _ => format!("{member}.{field}"),
                };
                self.arrays.scope = format!("{member}.");
                self.add(array, &name, depth)?;
            }
        }
        self.arrays.scope = outer;
        Ok(())
    }

    fn sheets(self, file: &str) -> Result<Vec<Sheet>, Fault> {
        let sheets = self.arrays.sheets(file);
        sheets.map_err(
            |fault| if self.has_object && fault == Fault::NoTable { OBJECTS } else { fault },
        )
    }
}

/// The columns of a struct array or a list of cells, if those hold only single numbers and texts.
fn records(array: &impl Value, name: &str) -> Result<Option<Vec<Column>>, Fault> {
    if array.size() < 2 || !array.dimensions().contains(&array.size()) {
        return Ok(None);
    }
    check_size(array.size(), 1)?;
    let (fields, mut next) = array.members()?;
    let mut columns = vec![Cells::default(); fields.len()];
    for i in 0..array.size().saturating_mul(fields.len()) {
        let cell = next()?.map_or(Ok(Some(Cell::EMPTY)), |it| it.single())?;
        let Some(cell) = cell else { return Ok(None) };
        columns[i % fields.len()].push(&cell);
    }
    let column = |(field, cells): (String, Cells)| {
        Column::new(if field.is_empty() { name } else { &field }, cells)
    };
    Ok(Some(fields.into_iter().zip(columns).map(column).collect()))
}
