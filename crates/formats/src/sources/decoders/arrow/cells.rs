//! Arrow's arrays as cells.

use arrow_array::Array;
use arrow_array::cast::AsArray;
use arrow_array::types::{IntervalDayTimeType, IntervalMonthDayNanoType};
use arrow_schema::{DataType, IntervalUnit, TimeUnit};

use crate::calendar::DAY;
use crate::cell::Cell;
use crate::sources::sample::{self, Class, Sample};

/// The length of a month in an interval, as DuckDB and PostgreSQL count it.
const MONTH: f64 = 30.0 * DAY;

/// Gives the cell of a row.
type Reader<'a> = Box<dyn Fn(usize) -> Cell<'a> + 'a>;

/// Whether each row has one number, time or text.
pub(super) fn is_flat(kind: &DataType) -> bool {
    use DataType::*;
    match kind {
        Dictionary(_, values) => is_flat(values),
        Null | Boolean | Binary | LargeBinary | BinaryView => true,
        kind => kind.is_primitive() || kind.is_string(),
    }
}

/// That of an `array` which [is flat](is_flat).
pub(super) fn reader(array: &dyn Array) -> Reader<'_> {
    use DataType::*;
    let text = |bytes| Cell::Text(String::from_utf8_lossy(bytes));
    let read: Reader = match array.data_type() {
        Null => return Box::new(|_| Cell::EMPTY),
        Boolean => Box::new(|row| f64::from(array.as_boolean().value(row)).into()),
        Utf8 => Box::new(|row| array.as_string::<i32>().value(row).into()),
        LargeUtf8 => Box::new(|row| array.as_string::<i64>().value(row).into()),
        Utf8View => Box::new(|row| array.as_string_view().value(row).into()),
        Binary => Box::new(move |row| text(array.as_binary::<i32>().value(row))),
        LargeBinary => Box::new(move |row| text(array.as_binary::<i64>().value(row))),
        BinaryView => Box::new(move |row| text(array.as_binary_view().value(row))),
        Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            let (key, value) = (reader(dictionary.keys()), reader(dictionary.values()));
            Box::new(move |row| key(row).value().map_or(Cell::EMPTY, |key| value(key as usize)))
        }
        Interval(IntervalUnit::DayTime) => Box::new(|row| {
            let it = array.as_primitive::<IntervalDayTimeType>().value(row);
            Cell::Clock(f64::from(it.days) * DAY + f64::from(it.milliseconds) / 1e3)
        }),
        Interval(IntervalUnit::MonthDayNano) => Box::new(|row| {
            let it = array.as_primitive::<IntervalMonthDayNanoType>().value(row);
            let days = f64::from(it.months) * MONTH + f64::from(it.days) * DAY;
            Cell::Clock(days + it.nanoseconds as f64 / 1e9)
        }),
        kind => {
            let (data, size) = (array.to_data(), kind.primitive_width().expect("it is flat"));
            let values = data.buffers()[0].slice(size * data.offset());
            Box::new(move |row| number(kind, &values[size * row..][..size]))
        }
    };
    Box::new(move |row| if array.is_null(row) { Cell::EMPTY } else { read(row) })
}

/// The value of this `kind` in `bytes`, the least significant first.
fn number(kind: &DataType, bytes: &[u8]) -> Cell<'static> {
    use DataType::*;
    let sample = |class| Sample::new(class, bytes.len(), false).expect("Arrow has no other sizes");
    let ticks = || sample(Class::Signed).whole(bytes) as i64;
    match kind {
        Date32 => Cell::Date(ticks() as f64 * DAY),
        Date64 => sample::date(ticks(), 1000),
        Timestamp(unit, _) => sample::date(ticks(), per_second(unit)),
        Time32(unit) | Time64(unit) | Duration(unit) => {
            Cell::Clock(ticks() as f64 / per_second(unit) as f64)
        }
        Interval(_) => Cell::Clock(ticks() as f64 * MONTH),
        Decimal32(_, places)
        | Decimal64(_, places)
        | Decimal128(_, places)
        | Decimal256(_, places) => {
            let (top, rest) = bytes.split_last().expect("a number has bytes");
            let push = |whole: f64, byte: &u8| 256.0 * whole + f64::from(*byte);
            (rest.iter().rfold(top.cast_signed().into(), push) / 10_f64.powi((*places).into()))
                .into()
        }
        kind if kind.is_floating() => sample(Class::Float).cell(bytes),
        kind if kind.is_unsigned_integer() => sample(Class::Unsigned).cell(bytes),
        _ => sample(Class::Signed).cell(bytes),
    }
}

fn per_second(unit: &TimeUnit) -> i64 {
    match unit {
        TimeUnit::Second => 1,
        TimeUnit::Millisecond => 1_000,
        TimeUnit::Microsecond => 1_000_000,
        TimeUnit::Nanosecond => 1_000_000_000,
    }
}
