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

    /// An array holds at most 255 entries, so `LABELS` goes on in `LABELS2`, `LABELS3` and so on.
    fn continued(&self, group: &str, name: &str) -> impl Iterator<Item = &Array<'a>> {
        let name = move |n: usize| if n == 1 { name.to_owned() } else { format!("{name}{n}") };
        (1..).map_while(move |n| self.array(group, &name(n)))
    }

    pub fn number(&self, group: &str, name: &str) -> Option<f64> {
        self.array(group, name)?.numbers().next()
    }

    /// Empty if there is no such array.
    pub fn all_numbers(&self, group: &str, name: &str) -> Vec<f64> {
        self.continued(group, name).flat_map(Array::numbers).collect()
    }

    /// Empty if there is no such array.
    pub fn all_texts(&self, group: &str, name: &str) -> Vec<String> {
        self.continued(group, name).flat_map(Array::texts).collect()
    }
}

impl Array<'_> {
    /// Words count as unsigned.
    fn numbers(&self) -> impl Iterator<Item = f64> {
        let mut data = self.data;
        std::iter::from_fn(move || match self.kind {
            1 => data.byte().map(f64::from),
            2 => data.word().map(f64::from),
            4 => data.float().map(f64::from),
            _ => None,
        })
    }

    fn texts(&self) -> Vec<String> {
        let (-1, &[width @ 1..=u8::MAX, ..]) = (self.kind, self.dimensions) else { return vec![] };
        let text = |bytes| String::from_utf8_lossy(bytes).trim_matches([' ', '\0']).to_owned();
        self.data.rest.chunks(width.into()).map(text).collect()
    }
}
