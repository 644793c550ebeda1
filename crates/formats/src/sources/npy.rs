//! NumPy's arrays, as `numpy.lib.format` specifies them: a Python literal that gives the type and the
//! shape, and then the elements. Pickled objects are never read.

use serde::Deserialize;

use super::Sheet;
use super::arrays::Arrays;
use super::sample::{self, Class, Sample};
use crate::cell::Cell;
use crate::table::check_size;
use crate::{Column, Fault, calendar};

#[derive(Deserialize)]
struct Header {
    descr: Description,
    fortran_order: bool,
    shape: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Description {
    Plain(String),
    Records(Vec<Field>),
}

/// A name and a type, and the shape of a field that is an array itself.
#[derive(Deserialize)]
struct Field(String, String, #[serde(default)] Vec<usize>);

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
    /// So many bytes between two fields.
    Padding(usize),
}

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>, Fault> {
    let mut arrays = Arrays::default();
    add(&mut arrays, "", bytes)?;
    let unusual = Fault::Foreign {
        format: "a NumPy array of objects, of complex numbers or of over two dimensions",
        remedy: "save a matrix of real numbers, or write pandas.DataFrame(array).to_csv(…)",
    };
    if arrays.has_skipped() { Err(unusual) } else { arrays.sheets(file) }
}

pub(super) fn add(arrays: &mut Arrays, name: &str, bytes: &[u8]) -> Result<(), Fault> {
    let (header, data) =
        header(bytes).ok_or_else(|| Fault::damaged("NPY", "its header is of no plain array"))?;
    let fields = match header.descr {
        Description::Plain(code) => vec![(None, code)],
        Description::Records(fields) => {
            let size =
                |field: &Field| field.2.iter().fold(1_usize, |all, &it| all.saturating_mul(it));
            check_size(1, fields.iter().map(size).fold(0, usize::saturating_add))?;
            let parts = |field @ Field(name, code, shape): &Field| {
                let name = |i| if shape.is_empty() { name.clone() } else { format!("{name} {i}") };
                Vec::from_iter((1..=size(field)).map(|i| (Some(name(i)), code.clone())))
            };
            fields.iter().flat_map(parts).collect()
        }
    };
    let Some(elements) =
        fields.iter().map(|(_, code)| Element::new(code)).collect::<Option<Vec<_>>>()
    else {
        arrays.skip(name);
        return Ok(());
    };
    let size: usize = elements.iter().map(|element| element.size()).sum();
    let count = header.shape.iter().try_fold(1_usize, |count, &side| count.checked_mul(side));
    let count = count.filter(|count| size > 0 && count.saturating_mul(size) <= data.len());
    let count = count.ok_or_else(|| Fault::damaged("NPY", "it ends before its last element"))?;
    if let [(None, _)] = fields[..] {
        let sides = Vec::from_iter(header.shape.iter().copied().filter(|&side| side != 1));
        let side = |i: usize| sides.get(i).copied().unwrap_or(1);
        let (down, across) = if header.fortran_order { (1, side(0)) } else { (side(1), 1) };
        return arrays.add(name, &sides, |row, column| {
            elements[0].cell(&data[size * (row * down + column * across)..])
        });
    }
    arrays.count(count, fields.len())?;
    let (mut columns, mut offset) = (vec![], 0);
    for ((field, _), element) in fields.into_iter().zip(elements) {
        if !matches!(element, Element::Padding(_)) {
            let cells = (0..count).map(|row| element.cell(&data[row * size + offset..])).collect();
            columns.push(Column::new(field.unwrap_or_default(), cells));
        }
        offset += element.size();
    }
    arrays.add_records(name, columns);
    Ok(())
}

/// The header, and the bytes after it. Its literal is JSON in all but its punctuation.
fn header(bytes: &[u8]) -> Option<(Header, &[u8])> {
    let (version, rest) = bytes.strip_prefix(b"\x93NUMPY")?.split_at_checked(2)?;
    let length = Sample::new(Class::Unsigned, if version[0] == 1 { 2 } else { 4 }, false)?;
    let (written, rest) = rest.split_at_checked(length.size)?;
    let (literal, data) = rest.split_at_checked(length.whole(written) as usize)?;
    let syntax = |text: &str| {
        let text = text.replace(' ', "").replace(",)", ")").replace(",}", "}").to_lowercase();
        text.replace('(', "[").replace(')', "]").replace("l,", ",").replace("l]", "]")
    };
    let parts = String::from_utf8_lossy(literal);
    let parts = parts
        .split('\'')
        .enumerate()
        .map(|(i, part)| if i % 2 == 0 { syntax(part) } else { part.to_owned() });
    Some((serde_json::from_str(&Vec::from_iter(parts).join("\"")).ok()?, data))
}

impl Element {
    /// That of a `code` such as `<f8` or `<M8[ns]`, unless it is complex or an object.
    fn new(code: &str) -> Option<Self> {
        let (code, unit) = code.trim_end_matches(']').split_once('[').unwrap_or((code, ""));
        let (kind, size) = (code.get(1..2)?, code.get(2..)?.parse::<u16>().ok()?.into());
        let sample = |class, size| Sample::new(class, size, code.starts_with('>'));
        let (seconds, per) = match (kind, unit) {
            ("f", _) => return sample(Class::Float, size).map(Self::Number),
            ("i", _) => return sample(Class::Signed, size).map(Self::Number),
            ("u" | "b", _) => return sample(Class::Unsigned, size).map(Self::Number),
            ("U", _) => return Some(Self::Text(sample(Class::Unsigned, 4)?, size)),
            ("S", _) => return Some(Self::Text(sample(Class::Unsigned, 1)?, size)),
            ("V", _) => return Some(Self::Padding(size)),
            ("M", "Y" | "M") => {
                return Some(Self::Months(
                    sample(Class::Signed, 8)?,
                    if unit == "Y" { 12 } else { 1 },
                ));
            }
            ("M" | "m", "W") => (604_800, 1),
            ("M" | "m", "D") => (86_400, 1),
            ("M" | "m", "h") => (3600, 1),
            ("M" | "m", "m") => (60, 1),
            ("M" | "m", _) => {
                (1, 1000_i64.pow(["s", "ms", "us", "ns"].iter().position(|it| *it == unit)? as u32))
            }
            _ => return None,
        };
        Some(Self::Time { ticks: sample(Class::Signed, 8)?, seconds, per, is_date: kind == "M" })
    }

    fn size(self) -> usize {
        match self {
            Self::Number(sample) | Self::Time { ticks: sample, .. } | Self::Months(sample, _) => {
                sample.size
            }
            Self::Text(sample, length) => sample.size * length,
            Self::Padding(size) => size,
        }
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
            Self::Padding(_) => Cell::EMPTY,
        }
    }
}
