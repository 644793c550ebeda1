//! What the values of a Parquet column mean.

use parquet_format_safe::{
    ConvertedType, FieldRepetitionType, LogicalType, SchemaElement, TimeUnit, Type,
};

use super::pages::prefixed;
use crate::calendar::DAY;
use crate::cell::Cell;
use crate::cells::Cells;
use crate::sources::sample::{self, Class, Sample};

/// The Julian day of 1970-01-01.
const JULIAN_EPOCH: f64 = 2_440_588.0;

pub(super) struct Values {
    pub is_optional: bool,
    meaning: Meaning,
}

#[derive(Clone, Copy)]
enum Meaning {
    Truth,
    Number(Sample),
    /// A whole number with so many decimal places.
    Decimal(Sample, i32),
    /// The same in so many bytes, the most significant first.
    WideDecimal(usize, i32),
    Days(Sample),
    /// Ticks since 1970, with how many a second has.
    Date(Sample, i64),
    /// The same since midnight.
    Clock(Sample, i64),
    /// Nanoseconds and a Julian day, as Spark and Impala write a date.
    JulianDate,
    /// Months, days and milliseconds. A month counts as 30 days, as in DuckDB.
    Interval,
    Text,
}

impl Values {
    /// None, if they are no numbers, times or texts.
    pub fn new(element: &SchemaElement) -> Option<Self> {
        let (converted, places) = (element.converted_type, element.scale.unwrap_or(0));
        let per_second = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS(_) => 1_000,
            TimeUnit::MICROS(_) => 1_000_000,
            TimeUnit::NANOS(_) => 1_000_000_000,
        };
        let whole = |size: usize| {
            let is_unsigned =
                matches!(converted, Some(ConvertedType::UINT_32 | ConvertedType::UINT_64));
            let sample = Sample::new(
                if is_unsigned { Class::Unsigned } else { Class::Signed },
                size,
                false,
            )?;
            Some(match (&element.logical_type, converted) {
                (Some(LogicalType::TIMESTAMP(it)), _) => {
                    Meaning::Date(sample, per_second(&it.unit))
                }
                (Some(LogicalType::TIME(it)), _) => Meaning::Clock(sample, per_second(&it.unit)),
                (_, Some(ConvertedType::TIMESTAMP_MILLIS)) => Meaning::Date(sample, 1_000),
                (_, Some(ConvertedType::TIMESTAMP_MICROS)) => Meaning::Date(sample, 1_000_000),
                (_, Some(ConvertedType::DATE)) => Meaning::Days(sample),
                (_, Some(ConvertedType::DECIMAL)) => Meaning::Decimal(sample, places),
                _ => Meaning::Number(sample),
            })
        };
        let is_decimal = converted == Some(ConvertedType::DECIMAL);
        let meaning = match element.type_? {
            Type::BOOLEAN => Meaning::Truth,
            Type::INT32 => whole(4)?,
            Type::INT64 => whole(8)?,
            Type::INT96 => Meaning::JulianDate,
            Type::FLOAT => Meaning::Number(Sample::new(Class::Float, 4, false)?),
            Type::DOUBLE => Meaning::Number(Sample::new(Class::Float, 8, false)?),
            Type::BYTE_ARRAY if !is_decimal => Meaning::Text,
            Type::FIXED_LEN_BYTE_ARRAY if converted == Some(ConvertedType::INTERVAL) => {
                Meaning::Interval
            }
            Type::FIXED_LEN_BYTE_ARRAY if is_decimal => Meaning::WideDecimal(
                element.type_length.filter(|it| (1..=16).contains(it))? as usize,
                places,
            ),
            _ => return None,
        };
        Some(Self {
            is_optional: element.repetition_type != Some(FieldRepetitionType::REQUIRED),
            meaning,
        })
    }

    /// So many of them, written one after another, if `bytes` has as many.
    pub fn plain(&self, mut bytes: &[u8], count: usize) -> Option<Cells> {
        let mut next = |i: usize| {
            let mut take = |size: usize| bytes.split_off(..size);
            Some(match self.meaning {
                Meaning::Truth => f64::from(bytes.get(i / 8)? >> (i % 8) & 1).into(),
                Meaning::Number(it) => it.cell(take(it.size)?),
                Meaning::Decimal(it, places) => {
                    (it.whole(take(it.size)?) as f64 / 10_f64.powi(places)).into()
                }
                Meaning::WideDecimal(size, places) => {
                    let digits = take(size)?;
                    let whole = digits[1..]
                        .iter()
                        .fold(i128::from(digits[0].cast_signed()), |all, &byte| {
                            all << 8 | i128::from(byte)
                        });
                    (whole as f64 / 10_f64.powi(places)).into()
                }
                Meaning::Days(it) => Cell::Date(it.whole(take(it.size)?) as f64 * DAY),
                Meaning::Date(it, per_second) => {
                    sample::date(it.whole(take(it.size)?) as i64, per_second)
                }
                Meaning::Clock(it, per_second) => {
                    Cell::Clock(it.whole(take(it.size)?) as f64 / per_second as f64)
                }
                Meaning::JulianDate => {
                    let nanoseconds = i64::from_le_bytes(take(8)?.try_into().ok()?);
                    let day = f64::from(i32::from_le_bytes(take(4)?.try_into().ok()?));
                    Cell::Date((day - JULIAN_EPOCH) * DAY + nanoseconds as f64 / 1e9)
                }
                Meaning::Interval => {
                    let mut part =
                        || Some(f64::from(i32::from_le_bytes(take(4)?.try_into().ok()?)));
                    Cell::Clock((30.0 * part()? + part()?) * DAY + part()? / 1e3)
                }
                Meaning::Text => Cell::Text(String::from_utf8_lossy(prefixed(&mut bytes).ok()?)),
            })
        };
        (0..count).map(&mut next).collect()
    }
}
