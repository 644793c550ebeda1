//! One of MATLAB's arrays, of any class, however a file stores it.

use std::borrow::Cow;

use crate::Fault;
use crate::cell::Cell;
use crate::sources::sample::Sample;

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

/// What a field or a cell holds, if anything.
pub(super) type Member<T> = Result<Option<T>, Fault>;

pub(super) trait Value: Sized {
    fn class(&self) -> Class;

    fn dimensions(&self) -> &[usize];

    /// Its numbers or characters, column by column.
    fn samples(&self) -> Result<(Sample, Cow<'_, [u8]>), Fault>;

    /// The names of a struct's fields, and those fields of one member after another. A cell array has
    /// one field with no name.
    fn members(&self) -> Result<(Vec<String>, impl FnMut() -> Member<Self>), Fault>;

    /// Whether its characters are bytes of UTF-8, and not a number each.
    fn is_utf8(&self) -> bool {
        false
    }

    fn size(&self) -> usize {
        self.dimensions().iter().fold(1, |size, &side| size.saturating_mul(side))
    }

    /// The rows of an array of characters.
    fn lines(&self) -> Result<Vec<String>, Fault> {
        let ((sample, data), rows) =
            (self.samples()?, self.dimensions().first().copied().unwrap_or(0));
        let characters = match self.is_utf8() {
            true => Vec::from_iter(String::from_utf8_lossy(&data).chars()),
            false => data
                .chunks_exact(sample.size)
                .map(|it| char::from_u32(sample.whole(it) as u32).unwrap_or('?'))
                .collect(),
        };
        let line =
            |row| String::from_iter(characters.iter().skip(row).step_by(rows)).trim().to_owned();
        Ok((0..rows.min(characters.len())).map(line).collect())
    }

    /// The one number or line of text that it is, if it is no more.
    fn single(&self) -> Result<Option<Cell<'static>>, Fault> {
        Ok(match self.class() {
            _ if self.size() == 0 => Some(Cell::EMPTY),
            Class::Numbers if self.size() == 1 => {
                self.samples().map(|(sample, data)| Some(sample.cell(&data)))?
            }
            Class::Characters if self.dimensions().first() == Some(&1) => {
                self.lines()?.pop().map(Cell::from)
            }
            _ => None,
        })
    }
}
