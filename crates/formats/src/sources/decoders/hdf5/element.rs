//! The elements of a dataset or an attribute, as cells.

use hdf5_reader::{ByteOrder, Dataset, Datatype, StringSize, VarLenKind, dtype_element_size};

use crate::cell::Cell;
use crate::sources::sample::{Class, Sample};

/// A number or a text.
#[derive(Clone, Copy)]
pub enum Element {
    Number(Sample),
    /// So many bytes, up to the first that is zero.
    Text(usize),
    /// Where in the file a text lies, in so many bytes.
    Pointer(usize),
}

impl Element {
    /// None for a type such as a record or a list.
    pub fn new(kind: &Datatype) -> Option<Self> {
        let number = |class, size: &u8, order: &ByteOrder| {
            Sample::new(class, (*size).into(), *order == ByteOrder::BigEndian).map(Self::Number)
        };
        match kind {
            Datatype::FixedPoint { size, signed: true, byte_order } => {
                number(Class::Signed, size, byte_order)
            }
            Datatype::FixedPoint { size, byte_order, .. }
            | Datatype::Bitfield { size, byte_order } => number(Class::Unsigned, size, byte_order),
            Datatype::FloatingPoint { size, byte_order } => number(Class::Float, size, byte_order),
            Datatype::Enum { base, .. } => Self::new(base),
            Datatype::String { size: StringSize::Fixed(size @ 1..), .. } => {
                Some(Self::Text(*size as usize))
            }
            Datatype::String { size: StringSize::Variable, .. }
            | Datatype::VarLen { kind: VarLenKind::String, .. } => {
                dtype_element_size(kind).ok().map(Self::Pointer)
            }
            _ => None,
        }
    }

    /// In bytes.
    pub fn size(self) -> usize {
        match self {
            Self::Number(sample) => sample.size,
            Self::Text(size) | Self::Pointer(size) => size,
        }
    }

    /// The one with which `bytes` of this `dataset` start.
    pub fn cell(self, bytes: &[u8], dataset: &Dataset) -> Cell<'static> {
        let text = |bytes: &[u8]| {
            let written = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
            String::from_utf8_lossy(written).trim().to_owned().into()
        };
        match self {
            Self::Number(sample) => sample.cell(bytes),
            Self::Text(size) => text(&bytes[..size]),
            Self::Pointer(size) => {
                text(&dataset.resolve_vlen_reference_bytes(&bytes[..size], 1).unwrap_or_default())
            }
        }
    }
}
