//! The chain of tagged elements that a MAT-file is.

use super::FORMAT;
use crate::Fault;
use crate::sources::sample::{Class, Sample};

/// The types of an element.
pub(super) const MATRIX: u32 = 14;
pub(super) const COMPRESSED: u32 = 15;
pub(super) const UTF_8: u32 = 16;

/// A cursor over elements.
#[derive(Clone, Copy)]
pub(super) struct Elements<'a> {
    pub rest: &'a [u8],
    pub is_big_endian: bool,
}

/// An element's type, and its contents.
#[derive(Clone, Copy)]
pub(super) struct Element<'a>(pub u32, pub Elements<'a>);

impl<'a> Elements<'a> {
    fn word(&mut self) -> Result<u32, Fault> {
        let (&bytes, rest) = self.rest.split_first_chunk().ok_or_else(cut_short)?;
        self.rest = rest;
        Ok(if self.is_big_endian { u32::from_be_bytes(bytes) } else { u32::from_le_bytes(bytes) })
    }

    /// The next. One of up to four bytes has its size in the upper half of its type.
    pub fn element(&mut self) -> Result<Element<'a>, Fault> {
        let tag = self.word()?;
        let (kind, size, alignment) = match tag >> 16 {
            0 => (tag, self.word()? as usize, if tag == COMPRESSED { 1 } else { 8 }),
            size => (tag & 0xffff, size as usize, 4),
        };
        let contents = Self { rest: self.rest.get(..size).ok_or_else(cut_short)?, ..*self };
        self.rest = self.rest.get(size.next_multiple_of(alignment)..).unwrap_or_default();
        Ok(Element(kind, contents))
    }
}

impl Element<'_> {
    /// How its numbers are stored, which may be more tightly than their class is.
    pub fn sample(self) -> Result<Sample, Fault> {
        let (class, size) = match self.0 {
            1 | 3 | 5 => (Class::Signed, 1 << (self.0 / 2)),
            2 | 4 | 6 => (Class::Unsigned, 1 << (self.0 / 2 - 1)),
            7 => (Class::Float, 4),
            9 => (Class::Float, 8),
            12 => (Class::Signed, 8),
            13 => (Class::Unsigned, 8),
            UTF_8..=18 => (Class::Unsigned, 1 << (self.0 - UTF_8)),
            _ => (Class::Float, 0),
        };
        Sample::new(class, size, self.1.is_big_endian)
            .ok_or_else(|| Fault::damaged(FORMAT, "an array has no type"))
    }

    pub fn counts(self) -> Result<Vec<usize>, Fault> {
        let sample = self.sample()?;
        Ok(self
            .1
            .rest
            .chunks_exact(sample.size)
            .take(32)
            .map(|it| sample.whole(it) as usize)
            .collect())
    }
}

pub(super) fn cut_short() -> Fault {
    Fault::damaged(FORMAT, "it ends within an array")
}
