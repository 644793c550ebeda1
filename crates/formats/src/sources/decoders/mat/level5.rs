//! Files of level 5, which `save` writes unless told `-v7.3`: a chain of arrays, each of which may be
//! compressed. The crate `matfile` reads no structs or cells.

use std::borrow::Cow;

use flate2::read::ZlibDecoder;

use super::elements::{COMPRESSED, Element, Elements, MATRIX, UTF_8, cut_short};
use super::value::{Class, Member, Value};
use super::{FORMAT, Workspace};
use crate::sources::decoders::{Sheet, packed, take};
use crate::sources::sample::Sample;
use crate::{Fault, MAX_COLUMNS};

const HEADER: usize = 128;
/// The flag of complex numbers.
const COMPLEX: usize = 0x800;

struct Array<'a> {
    class: Class,
    dimensions: Vec<usize>,
    /// Empty within a struct or a cell.
    name: String,
    parts: Elements<'a>,
}

pub fn read(file: &str, bytes: Vec<u8>, room: &mut usize) -> Result<Vec<Sheet>, Fault> {
    let is_big_endian = bytes[HEADER - 2] == b'M';
    // The file is let go before its arrays are read, and each of those after that.
    let (mut elements, mut unpacked) = (Elements { rest: &bytes[HEADER..], is_big_endian }, vec![]);
    while let whole @ [_, ..] = elements.rest {
        let own = match elements.element()? {
            Element(COMPRESSED, contents) => {
                packed::unpack(ZlibDecoder::new(contents.rest), 0, *room, FORMAT)?
            }
            _ => whole[..whole.len() - elements.rest.len()].to_vec(),
        };
        take(room, own.len() + size_of_val(&own))?;
        unpacked.push(own);
    }
    drop(bytes);
    let mut workspace = Workspace::default();
    for bytes in unpacked {
        let element = Elements { rest: &bytes, is_big_endian }.element()?;
        // What holds the objects' contents has no name.
        if let Some(array) = Array::new(element)?.filter(|it| !it.name.is_empty()) {
            workspace.add(&array, &array.name, 0)?;
        }
    }
    workspace.sheets(file)
}

impl<'a> Array<'a> {
    /// None, if the element is empty or is no array.
    fn new(Element(kind, mut parts): Element<'a>) -> Result<Option<Self>, Fault> {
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
}

impl Value for Array<'_> {
    fn class(&self) -> Class {
        self.class
    }

    fn dimensions(&self) -> &[usize] {
        &self.dimensions
    }

    fn samples(&self) -> Result<(Sample, Cow<'_, [u8]>), Fault> {
        let real = { self.parts }.element()?;
        let (sample, data) = (real.sample()?, real.1.rest);
        let is_whole = self.size().saturating_mul(sample.size) <= data.len();
        if is_whole { Ok((sample, data.into())) } else { Err(cut_short()) }
    }

    fn members(&self) -> Result<(Vec<String>, impl FnMut() -> Member<Self>), Fault> {
        let (mut parts, mut fields) = (self.parts, vec![String::new()]);
        if self.class == Class::Struct {
            let width = parts.element()?.counts()?.first().copied().unwrap_or_default();
            let name = |written: &[u8]| {
                String::from_utf8_lossy(written.split(|&byte| byte == 0).next().unwrap_or_default())
                    .into_owned()
            };
            let written = parts.element()?.1.rest.chunks(width.max(1));
            if written.len() > 10 * MAX_COLUMNS {
                return Err(Fault::TooManyColumns);
            }
            fields = written.map(name).collect();
        }
        Ok((fields, move || Self::new(parts.element()?)))
    }

    fn is_utf8(&self) -> bool {
        { self.parts }.element().is_ok_and(|it| it.0 == UTF_8)
    }
}
