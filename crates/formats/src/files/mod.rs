//! A user's files, decoded once and then read as often as they change their mind.

#[cfg(feature = "decoders")]
mod folder;
#[cfg(feature = "decoders")]
mod opening;

use causeway_core::WarningKind;

use crate::sources::{self, Content, Sheet, Values};
use crate::table::Table;
use crate::{Axis, Error, Excerpt, Fault, Import, Reading, axis, combine, layout, shape};

/// The most bytes that some files may have between them.
pub const MAX_BYTES: usize = 500_000_000;

/// The files of one recording.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// Each file's name and its sheets, of which the first is read unless another is chosen.
    files: Vec<(String, Vec<Sheet>)>,
    /// How many bytes they have, once unpacked.
    bytes: usize,
}

impl Files {
    /// Adds a table of named `columns`, which is then read as a file called `name` would be.
    pub fn add_columns(&mut self, name: &str, columns: Vec<(String, Values)>) -> Result<(), Error> {
        self.add_with(name, |room| sources::read_columns(name, columns, room))
    }

    /// Adds a file that [is text](crate::is_text), in a program that is to hold no other reader. If it is
    /// not UTF-8, `decode` reads it as a browser would.
    pub fn add_text(
        &mut self,
        name: &str,
        bytes: Vec<u8>,
        decode: impl FnOnce(&[u8]) -> String,
    ) -> Result<(), Error> {
        self.add_with(name, |room| sources::read_text(name, bytes, room, decode))
    }

    /// `decode` gives the sheets, and takes their size from the bytes for which there is still room.
    fn add_with(
        &mut self,
        name: &str,
        decode: impl FnOnce(&mut usize) -> Result<Vec<Sheet>, Error>,
    ) -> Result<(), Error> {
        let mut room = MAX_BYTES - self.bytes;
        self.files.push((name.to_owned(), decode(&mut room)?));
        self.bytes = MAX_BYTES - room;
        Ok(())
    }

    /// The names of the first file's sheets, if it has several that hold a table.
    pub fn sheets(&self) -> Vec<String> {
        let several = self.files.first().filter(|(_, sheets)| sheets.len() > 1);
        several.into_iter().flat_map(|(_, sheets)| sheets).map(|sheet| sheet.name.clone()).collect()
    }

    /// The axes along which `reading` may choose a region.
    pub fn axes(&self, reading: &Reading) -> Vec<Axis> {
        let mut axes: Vec<Axis> = vec![];
        for (name, sheets) in &self.files {
            if let Ok(Sheet { content: Content::Field(field), .. }) = choose(name, sheets, reading)
            {
                let new = field
                    .axes()
                    .into_iter()
                    .filter(|it| axes.iter().all(|own| own.name != it.name));
                axes.extend(Vec::from_iter(new));
            }
        }
        axes
    }

    /// The files as one table, with a role for each column. This fails only where they have no table,
    /// do not go together or `reading` is at fault, so a table that [`Import::series`] refuses can be shown.
    pub fn read(&self, reading: &Reading) -> Result<Import, Error> {
        let wide = |(name, sheets): &(String, Vec<Sheet>)| {
            shape::widen(table(name, sheets, reading)?, reading)
        };
        let (tables, shapes): (Vec<_>, Vec<_>) =
            self.files.iter().map(wide).collect::<Result<_, _>>()?;
        let shape = shapes.first().ok_or_else(|| Fault::NoFile.at("the recording", None))?;
        axis::check(&self.axes(reading), &reading.region)
            .map_err(|fault| tables[0].error(fault))?;
        Import::new(combine::combine(tables, reading)?, *shape, reading)
    }

    /// The raw grid of the first file, if it is a text or a sheet. It includes the line of the `fault`
    /// that `reading` has led to.
    pub fn excerpt(&self, reading: &Reading, outcome: Result<&Import, &Error>) -> Option<Excerpt> {
        let (name, sheets) = self.files.first()?;
        let Content::Grid(grid) = &choose(name, sheets, reading).ok()?.content else { return None };
        let (place, fault) = match outcome {
            Ok(import) => {
                (import.table.place, import.timeline.as_ref().err().and_then(|it| it.line))
            }
            Err(error) => (None, error.line),
        };
        Some(Excerpt::new(grid, reading, place, fault))
    }
}

fn choose<'a>(file: &str, sheets: &'a [Sheet], reading: &Reading) -> Result<&'a Sheet, Error> {
    let Some(wanted) = &reading.sheet else { return Ok(&sheets[0]) };
    let unknown =
        || Fault::UnknownSheet { wanted: wanted.clone(), known: names(sheets) }.at(file, None);
    sheets
        .iter()
        .find(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase())
        .ok_or_else(unknown)
}

fn names(sheets: &[Sheet]) -> String {
    Vec::from_iter(sheets.iter().map(|sheet| sheet.name.as_str())).join(", ")
}

fn table(file: &str, sheets: &[Sheet], reading: &Reading) -> Result<Table, Error> {
    let sheet = choose(file, sheets, reading)?;
    let mut table = match &sheet.content {
        Content::Grid(grid) => layout::read(file, grid, reading)?,
        Content::Table(table) => Table::clone(table),
        Content::Field(field) => {
            field.table(&reading.region).map_err(|fault| fault.at(file, None))?
        }
    };
    table.warnings.splice(0..0, sheet.warnings.iter().cloned());
    let is_told = sheet.warnings.iter().any(|it| it.kind() == Some(WarningKind::AnalogChannels));
    if sheets.len() > 1 && reading.sheet.is_none() && !is_told {
        let message = format!(
            "Of the sheets {}, only “{}” is read. Another can be chosen (--sheet).",
            names(sheets),
            sheet.name
        );
        table.warnings.push(WarningKind::OtherSheets.saying(message));
    }
    Ok(table)
}
