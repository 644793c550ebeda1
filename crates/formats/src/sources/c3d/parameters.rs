//! The parameter section: a chain of records, each a group or one of a group's arrays.

use std::collections::HashMap;

use super::bytes::Bytes;

#[derive(Default)]
pub struct Parameters<'a> {
    groups: HashMap<String, u8>,
    arrays: HashMap<(u8, String), Array<'a>>,
}

struct Array<'a> {
    /// The bytes in an element, or −1 for characters.
    kind: i8,
    dimensions: &'a [u8],
    data: Bytes<'a>,
}

impl<'a> Parameters<'a> {
    /// Reads records for as long as they are whole.
    pub fn read(section: Bytes<'a>) -> Self {
        let mut parameters = Self::default();
        let mut next = section.at(4);
        while let Some(record) = next {
            next = parameters.add(record);
        }
        parameters
    }

    /// Adds one record, and finds the next.
    fn add(&mut self, mut record: Bytes<'a>) -> Option<Bytes<'a>> {
        // A negative length marks a record as locked, and a negative id marks a group.
        let (length, id) =
            (record.byte()?.cast_signed().unsigned_abs(), record.byte()?.cast_signed());
        let name =
            String::from_utf8_lossy(record.take(length.into()).filter(|name| !name.is_empty())?)
                .to_uppercase();
        let (pointer, offset) = (record, record.word()?);
        if id < 0 {
            self.groups.insert(name, id.unsigned_abs());
        } else {
            let (kind, rank) = (record.byte()?.cast_signed(), record.byte()?);
            let dimensions = record.take(rank.into())?;
            let size =
                dimensions.iter().try_fold(usize::from(kind.unsigned_abs()), |size, &n| {
                    size.checked_mul(n.into())
                })?;
            let data = Bytes { rest: record.take(size)?, ..record };
            self.arrays.insert((id.unsigned_abs(), name), Array { kind, dimensions, data });
        }
        pointer.at(offset.into()).filter(|_| offset > 0)
    }

    fn array(&self, group: &str, name: &str) -> Option<&Array<'a>> {
        self.arrays.get(&(*self.groups.get(group)?, name.to_owned()))
    }

    /// Words count as unsigned. Empty if there is no such array.
    pub fn numbers(&self, group: &str, name: &str) -> Vec<f64> {
        let Some(&Array { kind, mut data, .. }) = self.array(group, name) else { return vec![] };
        let next = || match kind {
            1 => data.byte().map(f64::from),
            2 => data.word().map(f64::from),
            4 => data.float().map(f64::from),
            _ => None,
        };
        std::iter::from_fn(next).collect()
    }

    /// Empty if there is no such array.
    pub fn texts(&self, group: &str, name: &str) -> Vec<String> {
        let Some(&Array { kind: -1, dimensions: &[width @ 1..=u8::MAX, ..], data }) =
            self.array(group, name)
        else {
            return vec![];
        };
        let text = |bytes| String::from_utf8_lossy(bytes).trim_matches([' ', '\0']).to_owned();
        data.rest.chunks(width.into()).map(text).collect()
    }
}
