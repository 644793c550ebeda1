//! NumPy's arrays: a header that gives the type and the shape, and then the elements. Pickled objects
//! are never read.

use npyz::{DType, Endianness, NpyFile, Order, TimeUnits, TypeChar, TypeStr};

use super::arrays::Arrays;
use super::{Sheet, guarded};
use crate::cell::Cell;
use crate::sources::sample::{self, Class, Sample};
use crate::{Column, Fault, MAX_COLUMNS, calendar};

/// Enough for a record with as many fields as a table may have.
const LONGEST_HEADER: u32 = 200 * MAX_COLUMNS as u32;

#[derive(Clone, Copy)]
enum Element {
    Number(Sample),
    /// Ticks, with the seconds in so many of them: since 1970, or of a length of time.
    Time {
        ticks: Sample,
        seconds: i64,
        per: i64,
        is_date: bool,
    },
    Months(Sample, i128),
    /// So many characters, each a number.
    Text(Sample, usize),
}

/// One element of a record: its name, its offset and its type, unless that is complex.
type Leaf = (String, usize, Option<Element>);

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>, Fault> {
    let mut arrays = Arrays::default();
    add(&mut arrays, "", bytes)?;
    let unusual = Fault::Foreign {
        format: "a NumPy array of objects, of complex numbers or of over two dimensions",
        remedy: "save a matrix of real numbers, or write pandas.DataFrame(array).to_csv(…)",
    };
    let has_skipped = arrays.has_skipped();
    arrays
        .sheets(file)
        .map_err(|fault| if has_skipped && fault == Fault::NoTable { unusual } else { fault })
}

pub(super) fn add(arrays: &mut Arrays, name: &str, bytes: &[u8]) -> Result<(), Fault> {
    // The crate reserves whatever length the header states, in four bytes from version 2 on.
    if let Some(&[2..=255, _, a, b, c, d]) = bytes.get(6..12)
        && u32::from_le_bytes([a, b, c, d]) > LONGEST_HEADER
    {
        return Err(Fault::damaged("NPY", "its header is too long"));
    }
    let array =
        guarded("NPY", || NpyFile::new(bytes).map_err(|error| Fault::damaged("NPY", error)))?;
    let (kind, is_by_column) = (array.dtype(), array.order() == Order::Fortran);
    let sides = array.shape().iter().map(|&side| usize::try_from(side).unwrap_or(usize::MAX));
    let (sides, data) = (Vec::from_iter(sides.filter(|&side| side != 1)), array.into_inner());
    let Some(size @ 1..) = kind.num_bytes().filter(|_| !kind.uses_pickled_array()) else {
        arrays.skip(name);
        return Ok(());
    };
    let count = sides.iter().fold(1_usize, |count, &side| count.saturating_mul(side));
    if count.saturating_mul(size) > data.len() {
        return Err(Fault::damaged("NPY", "it ends before its last element"));
    }
    let mut leaves = vec![];
    add_leaves(&mut leaves, "", 0, &kind);
    if let (DType::Plain(_), [(.., Some(element))]) = (&kind, &leaves[..]) {
        let side = |i: usize| sides.get(i).copied().unwrap_or(1);
        let (down, across) = if is_by_column { (1, side(0)) } else { (side(1), 1) };
        return arrays.add(name, &sides, |row, column| {
            element.cell(&data[size * (row * down + column * across)..])
        });
    }
    arrays.count(count, leaves.len())?;
    let mut columns = vec![];
    for (field, offset, element) in leaves {
        let Some(element) = element else {
            arrays.skip(if field.is_empty() { name } else { &field });
            continue;
        };
        let cells = (0..count).map(|row| element.cell(&data[row * size + offset..])).collect();
        columns.push(Column::new(field, cells));
    }
    arrays.add_records(name, columns);
    Ok(())
}

/// Adds those of a field at this `offset`, but for padding, until there are too many.
fn add_leaves(leaves: &mut Vec<Leaf>, name: &str, mut offset: usize, kind: &DType) {
    let parts = match kind {
        _ if leaves.len() > MAX_COLUMNS || kind.num_bytes() == Some(0) => return,
        DType::Plain(code) if code.type_char() == TypeChar::RawData => return,
        DType::Plain(code) => return leaves.push((name.to_owned(), offset, Element::new(code))),
        DType::Array(count, kind) => Vec::from_iter(
            (1..=*count).take(MAX_COLUMNS + 1).map(|i| (format!("{name} {i}"), &**kind)),
        ),
        DType::Record(fields) => {
            let point = if name.is_empty() { "" } else { "." };
            Vec::from_iter(fields.iter().map(|it| (format!("{name}{point}{}", it.name), &it.dtype)))
        }
    };
    for (name, kind) in parts {
        add_leaves(leaves, &name, offset, kind);
        offset += kind.num_bytes().expect("the whole has a size");
    }
}

impl Element {
    fn new(code: &TypeStr) -> Option<Self> {
        let sample = |class, size| Sample::new(class, size, code.endianness() == Endianness::Big);
        let (size, is_date) =
            (code.size_field().try_into().ok()?, code.type_char() == TypeChar::DateTime);
        let (seconds, per) = match (code.type_char(), code.time_units()) {
            (TypeChar::Float, _) => return sample(Class::Float, size).map(Self::Number),
            (TypeChar::Int, _) => return sample(Class::Signed, size).map(Self::Number),
            (TypeChar::Uint | TypeChar::Bool, _) => {
                return sample(Class::Unsigned, size).map(Self::Number);
            }
            (TypeChar::UnicodeStr, _) => {
                return Some(Self::Text(sample(Class::Unsigned, 4)?, size));
            }
            (TypeChar::ByteStr, _) => return Some(Self::Text(sample(Class::Unsigned, 1)?, size)),
            (_, Some(TimeUnits::Year)) if is_date => {
                return Some(Self::Months(sample(Class::Signed, 8)?, 12));
            }
            (_, Some(TimeUnits::Month)) if is_date => {
                return Some(Self::Months(sample(Class::Signed, 8)?, 1));
            }
            (_, Some(TimeUnits::Week)) => (604_800, 1),
            (_, Some(TimeUnits::Day)) => (86_400, 1),
            (_, Some(TimeUnits::Hour)) => (3600, 1),
            (_, Some(TimeUnits::Minute)) => (60, 1),
            (_, Some(TimeUnits::Second)) => (1, 1),
            (_, Some(TimeUnits::Millisecond)) => (1, 1_000),
            (_, Some(TimeUnits::Microsecond)) => (1, 1_000_000),
            (_, Some(TimeUnits::Nanosecond)) => (1, 1_000_000_000),
            _ => return None,
        };
        Some(Self::Time { ticks: sample(Class::Signed, 8)?, seconds, per, is_date })
    }

    fn cell(self, bytes: &[u8]) -> Cell<'static> {
        match self {
            Self::Number(sample) => sample.cell(bytes),
            Self::Time { ticks, seconds, per, is_date } => match ticks.whole(bytes) as i64 {
                // Not a time.
                i64::MIN => Cell::EMPTY,
                ticks if is_date => sample::date(ticks.saturating_mul(seconds), per),
                ticks => Cell::Clock(ticks as f64 * seconds as f64 / per as f64),
            },
            Self::Months(sample, length) => {
                let months = sample.whole(bytes) * length;
                let year = i32::try_from(1970 + months.div_euclid(12)).ok();
                year.and_then(|year| calendar::day(year, months.rem_euclid(12) as u32 + 1, 1))
                    .map_or(Cell::EMPTY, Cell::Date)
            }
            Self::Text(sample, length) => {
                let codes =
                    bytes.chunks(sample.size).take(length).map(|it| sample.whole(it) as u32);
                String::from_iter(codes.take_while(|&code| code != 0).filter_map(char::from_u32))
                    .into()
            }
        }
    }
}
