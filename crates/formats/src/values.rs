//! What is left to read in a variable's cells: words for values, and numbers for "missing".

use causeway_core::digits::list;

use crate::cell::{self, Cell, Kind};
use crate::{Column, Question};

/// The words for 0 and for 1.
const SWITCHES: [(&str, &str); 9] = [
    ("off", "on"),
    ("false", "true"),
    ("no", "yes"),
    ("low", "high"),
    ("closed", "open"),
    ("falsch", "wahr"),
    ("aus", "ein"),
    ("nein", "ja"),
    ("inactive", "active"),
];
/// The most words of a column that is a variable.
const STATES: usize = causeway_core::Series::STATES;
/// The points of the compass, clockwise.
const POINTS: [&str; 16] = [
    "N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW",
    "NNW",
];
/// What stands among them where the wind has no direction.
const CALMS: [&str; 6] = ["calm", "c", "cv", "vrb", "var", "variable"];
/// The sizes of the numbers that instruments write for "missing", beside those that are all nines.
const SENTINELS: [f64; 6] = [7999.0, 8888.0, 32767.0, 32768.0, 65535.0, 2_147_483_648.0];
/// The size from which any number may be one, as NetCDF's 9.96921e36 is.
const HUGE: f64 = 1e20;

/// The words for 0 and 1, if those are all that `column` has.
pub(crate) fn switch(column: &Column) -> Option<(&'static str, &'static str)> {
    column.unread().next()?;
    SWITCHES.into_iter().find(|(off, on)| {
        column.unread().all(|text| text.eq_ignore_ascii_case(off) || text.eq_ignore_ascii_case(on))
    })
}

/// The words of `column`, in the order in which they first come, if it has a few and keeps to each for a while.
pub(crate) fn states(column: &Column) -> Option<Vec<String>> {
    (column.kind() == Kind::Text && column.numbers().all(f64::is_nan)).then_some(())?;
    let (mut words, mut changes, mut last) = (Vec::<&str>::new(), 0, "");
    for text in column.unread() {
        changes += usize::from(!std::mem::replace(&mut last, text).eq_ignore_ascii_case(text));
        if !words.iter().any(|it| it.eq_ignore_ascii_case(text)) {
            (words.len() < STATES).then(|| words.push(text))?;
        }
    }
    let (rows, filled) = (column.cells.len(), column.unread().count());
    let is_state =
        words.len() > 1 && changes > words.len() && 2 * changes < filled && 2 * filled > rows;
    (is_state && switch(column).is_none() && !is_compass(column))
        .then(|| words.into_iter().map(str::to_owned).collect())
}

/// Replaces each of the `words` of `column` by its place among them, and gives a note of that.
pub(crate) fn number_states(column: &mut Column, words: &[String]) -> String {
    column.rewrite(|text| {
        Some((words.iter().position(|it| it.eq_ignore_ascii_case(text))? as f64).into())
    });
    let numbered = words.iter().enumerate().map(|(number, word)| format!("“{word}” as {number}"));
    format!("“{}” holds a few states, and is read with {}.", column.name, list(numbered))
}

/// Whether `column` holds points of the compass. Two or three letters may be anything.
pub(crate) fn is_compass(column: &Column) -> bool {
    let has = |point: &&&str| column.unread().any(|text| text.eq_ignore_ascii_case(point));
    column.unread().all(|text| bearing(text).is_some())
        && POINTS.iter().filter(has).nth(3).is_some()
}

/// In degrees.
fn bearing(text: &str) -> Option<f64> {
    let point = POINTS.iter().position(|point| text.eq_ignore_ascii_case(point));
    let calm = || CALMS.iter().any(|calm| text.eq_ignore_ascii_case(calm)).then_some(f64::NAN);
    point.map(|point| 22.5 * point as f64).or_else(calm)
}

/// Reads the words of `column`, empties the cells that are among the `missing`, and asks about a
/// sentinel that is not `kept`. Gives a note of what was not a plain number.
pub(crate) fn settle(column: &mut Column, missing: &[&str], kept: &[String]) -> Option<String> {
    let numbers = Vec::from_iter(missing.iter().filter_map(|text| cell::number(text)));
    let is_missing = |cell: &Cell| match cell {
        Cell::Text(text) => missing.iter().any(|it| it.eq_ignore_ascii_case(text)),
        _ => cell.value().is_some_and(|value| numbers.iter().any(|&it| is_close(it, value))),
    };
    if !missing.is_empty() && column.cells.iter().any(|cell| is_missing(&cell)) {
        *column = column
            .with(column.cells.iter().map(|it| if is_missing(&it) { Cell::EMPTY } else { it }));
    }
    let name = column.name.clone();
    if let Some((off, on)) = switch(column) {
        column.rewrite(|text| {
            (!cell::is_missing(text)).then(|| f64::from(text.eq_ignore_ascii_case(on)).into())
        });
        return Some(format!("In “{name}”, “{on}” is read as 1 and “{off}” as 0."));
    } else if is_compass(column) {
        column.rewrite(|text| bearing(text).map(Cell::from));
        return Some(format!("“{name}” is read as degrees, clockwise from north."));
    }
    if let Some(cell) = sentinel(column, kept) {
        column.open.get_or_insert(Question::Sentinel { column: name.clone(), cell });
    }
    let error = column.cells.iter().find(|cell| cell.text().is_some_and(cell::is_error))?;
    Some(format!("In “{name}”, a spreadsheet’s errors such as {error} are read as missing."))
}

/// A format may hold −999.9 in single precision.
fn is_close(written: f64, value: f64) -> bool {
    value == written || value == f64::from(written as f32)
}

/// `value` as it was written, if that is two nines or more, and is negative or at least 99.
fn nines(value: f64) -> Option<f64> {
    let are_nines = |text: &String| {
        let digits = text.trim_start_matches(['-', '0']).replace('.', "");
        digits.len() > 1 && digits.bytes().all(|digit| digit == b'9')
    };
    let written = [value.to_string(), (value as f32).to_string()].into_iter().find(are_nines)?;
    written.parse().ok().filter(|&it| is_close(it, value) && !(0.0..99.0).contains(&it))
}

/// The least or the greatest value, if it is a usual sentinel and far from the others.
fn sentinel(column: &Column, kept: &[String]) -> Option<String> {
    let numbers = column.numbers().filter(|value| !value.is_nan());
    let (low, high) = bounds(numbers.clone());
    let stands_apart = |extreme: f64| {
        let (next_low, next_high) = bounds(numbers.clone().filter(|&value| value != extreme));
        match extreme < 0.0 {
            true => next_low > extreme / 2.0,
            false => next_low <= next_high && extreme - next_high > next_high - next_low,
        }
    };
    let written = |extreme: f64| {
        let usual = nines(extreme).or(SENTINELS.contains(&extreme.abs()).then_some(extreme));
        usual.or((extreme.abs() >= HUGE).then_some(extreme)).filter(|_| stands_apart(extreme))
    };
    let is_open = |&value: &f64| !kept.iter().any(|text| cell::number(text) == Some(value));
    let open = [low.min(0.0), high.max(0.0)].into_iter().filter_map(written).find(is_open);
    open.map(|value| Cell::Number(value).to_string())
}

/// The least and the greatest of `values`. NaN is neither.
pub(crate) fn bounds(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), x| (low.min(x), high.max(x)))
}
