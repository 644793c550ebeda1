//! One of MATLAB's arrays, of any class.

use super::elements::{Element, Elements, MATRIX, UTF_8, cut_short};
use crate::cell::Cell;
use crate::sources::sample::Sample;
use crate::{Fault, MAX_COLUMNS};

/// The flag of complex numbers.
const COMPLEX: usize = 0x800;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Cells,
    Struct,
    Characters,
    Numbers,
    /// A table, a datetime or the like, whose contents lie elsewhere in a form that is not published.
    Object,
    Other,
}

#[derive(Clone)]
pub(super) struct Array<'a> {
    pub class: Class,
    pub dimensions: Vec<usize>,
    /// Empty within a struct or a cell.
    pub name: String,
    parts: Elements<'a>,
}

impl<'a> Array<'a> {
    /// None, if the element is empty or is no array.
    pub fn new(Element(kind, mut parts): Element<'a>) -> Result<Option<Self>, Fault> {
        if kind != MATRIX || parts.rest.is_empty() {
            return Ok(None);
        }
        let flags = parts.element()?.counts()?.first().copied().unwrap_or_default();
        let class = match flags & 0xff {
            1 => Class::Cells,
            2 => Class::Struct,
            4 => Class::Characters,
            6..=15 if flags & COMPLEX == 0 => Class::Numbers,
            17 => Class::Object,
            _ => Class::Other,
        };
        let dimensions = if class == Class::Object { vec![] } else { parts.element()?.counts()? };
        let name = String::from_utf8_lossy(parts.element()?.1.rest).into_owned();
        Ok(Some(Self { class, dimensions, name, parts }))
    }

    pub fn size(&self) -> usize {
        self.dimensions.iter().fold(1, |size, &side| size.saturating_mul(side))
    }

    /// Its numbers or characters, column by column.
    pub fn samples(&self) -> Result<(Sample, &'a [u8]), Fault> {
        let real = { self.parts }.element()?;
        let (sample, data) = (real.sample()?, real.1.rest);
        if self.size().saturating_mul(sample.size) > data.len() {
            Err(cut_short())
        } else {
            Ok((sample, data))
        }
    }

    /// The rows of an array of characters.
    pub fn lines(&self) -> Result<Vec<String>, Fault> {
        let ((sample, data), rows) =
            (self.samples()?, self.dimensions.first().copied().unwrap_or(0));
        let characters = match { self.parts }.element()?.0 {
            UTF_8 => Vec::from_iter(String::from_utf8_lossy(data).chars()),
            _ => data
                .chunks_exact(sample.size)
                .map(|it| char::from_u32(sample.whole(it) as u32).unwrap_or('?'))
                .collect(),
        };
        let line =
            |row| String::from_iter(characters.iter().skip(row).step_by(rows)).trim().to_owned();
        Ok((0..rows.min(characters.len())).map(line).collect())
    }

    /// The one number or line of text that it is, if it is no more.
    pub fn single(&self) -> Result<Option<Cell<'static>>, Fault> {
        Ok(match self.class {
            _ if self.size() == 0 => Some(Cell::EMPTY),
            Class::Numbers if self.size() == 1 => {
                self.samples().map(|(sample, data)| Some(sample.cell(data)))?
            }
            Class::Characters if self.dimensions.first() == Some(&1) => {
                self.lines()?.pop().map(Cell::from)
            }
            _ => None,
        })
    }

    /// The names of a struct's fields, and those fields of one member after another. A cell array has
    /// one field with no name.
    pub fn members(&self) -> Result<(Vec<String>, Elements<'a>), Fault> {
        let mut parts = self.parts;
        if self.class == Class::Cells {
            return Ok((vec![String::new()], parts));
        }
        let width = parts.element()?.counts()?.first().copied().unwrap_or_default();
        let name = |written: &[u8]| {
            String::from_utf8_lossy(written.split(|&byte| byte == 0).next().unwrap_or_default())
                .into_owned()
        };
        let written = parts.element()?.1.rest.chunks(width.max(1));
        if written.len() > 10 * MAX_COLUMNS {
            Err(Fault::TooManyColumns)
        } else {
            Ok((written.map(name).collect(), parts))
        }
    }
}
