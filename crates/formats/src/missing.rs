//! Numbers that instruments write for "missing", such as −999.

use crate::{Column, Question, Reading, cell};

/// The sizes of the usual ones, which come with either sign.
const SENTINELS: [f64; 15] = [
    99.0, 99.9, 99.99, 999.0, 999.9, 999.99, 7999.0, 8888.0, 9999.0, 9999.9, 9999.99, 32767.0,
    32768.0, 99999.0, 999_999.0,
];
/// The size from which any number may be one, as NetCDF's 9.96921e36 is.
const HUGE: f64 = 1e20;

/// Empties the cells that `reading` calls missing, and asks about a sentinel that it does not mention.
pub(crate) fn settle(column: &mut Column, reading: &Reading) {
    if !reading.missing.is_empty() {
        column.rewrite(|text| is_among(text, &reading.missing).then(String::new));
    }
    if let Some(cell) = sentinel(column, &reading.keep) {
        column.open.get_or_insert(Question::Sentinel { column: column.name.clone(), cell });
    }
}

/// The least or the greatest value, if it is a usual sentinel and far from the others.
fn sentinel(column: &Column, kept: &[String]) -> Option<String> {
    let numbers = column.numbers().filter(|value| !value.is_nan());
    let (low, high) = bounds(numbers.clone());
    let stands_apart = |&extreme: &f64| {
        let (next_low, next_high) = bounds(numbers.clone().filter(|&value| value != extreme));
        match extreme < 0.0 {
            true => next_low > extreme / 2.0,
            false => next_low <= next_high && extreme - next_high > next_high - next_low,
        }
    };
    let extremes = [low.min(0.0), high.max(0.0)]
        .into_iter()
        .filter(|extreme| SENTINELS.contains(&extreme.abs()) || extreme.abs() >= HUGE);
    extremes
        .filter(stands_apart)
        .map(
            |extreme| {
                if extreme.abs() < HUGE { extreme.to_string() } else { format!("{extreme:e}") }
            },
        )
        .find(|text| !is_among(text, kept))
}

fn is_among(text: &str, list: &[String]) -> bool {
    let value = cell::number(text);
    list.iter().any(|entry| {
        entry.eq_ignore_ascii_case(text) || value.is_some() && value == cell::number(entry)
    })
}

fn bounds(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), x| (low.min(x), high.max(x)))
}
