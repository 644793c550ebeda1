//! Tables in JSON: lists of values, of records or of rows, wherever in the document they lie; objects
//! that are keyed by an index, as pandas writes them; and a record on each line.

mod series;
mod walk;

use std::borrow::Cow;

use serde::de::{DeserializeSeed, IgnoredAny};

use self::walk::{Found, INDEX, Values, last_key};
use super::arrays::Arrays;
use super::{Sheet, levels};
use crate::calendar::DAY;
use crate::cell::{Cell, Kind};
use crate::cells::Cells;
use crate::timeline::SECONDS_SINCE_1970;
use crate::{Column, Fault};

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>, Fault> {
    let bytes = strict(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
    let is_lines =
        serde_json::Deserializer::from_slice(&bytes).into_iter::<IgnoredAny>().nth(1).is_some();
    let mut found = walk(&bytes, is_lines, None);
    if let Some(path) = series::find(&found).filter(|_| !is_lines) {
        found = walk(&bytes, false, Some(path.clone()));
        if found.fault.is_none() {
            series::gather(&mut found, &path)?;
        }
    }
    let Found { mut columns, mut arrays, fault, .. } = found;
    fault.map_or(Ok(()), Err)?;
    let mut index = None;
    while let Some(path) = columns.first().map(|values| values.list.clone()) {
        let list = columns.extract_if(.., |values| values.list == path).collect();
        arrays.scope = walk::scope(&path);
        add_list(&mut arrays, last_key(&path), list, &mut index)?;
    }
    arrays.sheets(file)
}

/// The values up to the first fault, if there is one.
fn walk(bytes: &[u8], is_lines: bool, series: Option<String>) -> Found {
    let (mut found, mut json) = (Found::default(), serde_json::Deserializer::from_slice(bytes));
    found.series = series;
    for line in 0.. {
        found.row = is_lines.then_some((0, line));
        if let Err(error) = found.deserialize(&mut json) {
            found.fault.get_or_insert_with(|| Fault::damaged("JSON", error));
            break;
        } else if json.end().is_ok() {
            break;
        }
    }
    found
}

/// The same with quotation marks around the `NaN` and `Infinity` that Python writes, which are no JSON.
fn strict(bytes: &[u8]) -> Cow<'_, [u8]> {
    const WORDS: [&[u8]; 3] = [b"NaN", b"Infinity", b"-Infinity"];
    let (mut mended, mut copied, mut at, mut is_in_text) = (vec![], 0, 0, false);
    while let Some(&byte) = bytes.get(at) {
        let may_start = !is_in_text && matches!(byte, b'N' | b'I' | b'-');
        if let Some(word) =
            WORDS.into_iter().find(|word| may_start && bytes[at..].starts_with(word))
        {
            [&bytes[copied..at], b"\"", word, b"\""]
                .iter()
                .for_each(|part| mended.extend_from_slice(part));
            at += word.len();
            copied = at;
        } else {
            is_in_text ^= byte == b'"';
            at += if byte == b'\\' { 2 } else { 1 };
        }
    }
    if copied == 0 {
        return bytes.into();
    }
    mended.extend_from_slice(&bytes[copied..]);
    mended.into()
}

/// pandas writes dates as milliseconds since 1970. Those of this century are known by their size in any
/// format. Earlier ones are whole seconds that keep a year away from 1970, or whole minutes that get so far.
fn read_early_dates(column: &mut Column) {
    const YEAR: f64 = 365.0 * DAY * 1e3;
    let ticks = || column.cells.iter().map(|cell| cell.rough_value().unwrap_or(f64::NAN));
    let are_whole =
        |unit: f64| ticks().all(|it| it % unit == 0.0 && (-290.0..130.0).contains(&(it / YEAR)));
    let is_far = |ticks: f64| ticks.abs() > YEAR;
    if (column.heading == INDEX || column.mentions(&["date", "datetime"]))
        && (are_whole(1e3) && ticks().all(is_far) || are_whole(6e4) && ticks().any(is_far))
        && ticks().any(|it| it / 1e3 < SECONDS_SINCE_1970.start)
    {
        *column = column.with(ticks().map(|it| Cell::Date(it / 1e3)));
    }
}

/// pandas repeats its `index` for each column, and it is added only once.
fn add_list(
    arrays: &mut Arrays,
    name: &str,
    mut list: Vec<Values>,
    index: &mut Option<Column>,
) -> Result<(), Fault> {
    let rows = list.iter().map(|values| values.cells.len()).max().unwrap_or(0);
    arrays.count(rows, list.len())?;
    list.iter_mut().for_each(|values| values.cells.resize(rows));
    if (0..).zip(&list).all(|(i, values): (usize, _)| values.field == format!("{i}\0")) {
        let columns = Vec::from_iter(list.into_iter().map(|values| values.cells));
        match name {
            INDEX => arrays.add_records(name, from_levels(columns)),
            _ => add_rows(arrays, name, columns),
        }
        return Ok(());
    }
    let mut columns = vec![];
    for Values { field, cells, .. } in list {
        let heading = field.trim_end_matches('\0').replace('\0', ".");
        let mut column = Column::new(if heading.is_empty() { name } else { &heading }, cells);
        read_early_dates(&mut column);
        match index.as_ref().filter(|it| heading == INDEX && it.cells.len() == rows) {
            Some(first) if first.cells.iter().eq(column.cells.iter()) => continue,
            Some(_) => return Err(Fault::damaged("a table", "its columns have different keys")),
            None if heading == INDEX => *index = Some(column.clone()),
            None => {}
        }
        match levels_of(&column).filter(|_| heading == INDEX) {
            Some(levels) => {
                arrays.count(rows, levels.len())?;
                columns.extend(from_levels(levels));
            }
            None => columns.push(column),
        }
    }
    arrays.add_records(name, columns);
    Ok(())
}

/// Those of a column of `keys` that have several, and all as many.
fn levels_of(keys: &Column) -> Option<Vec<Cells>> {
    let parts = |row| levels::of_key(keys.cells.text(row)?);
    let mut levels = vec![Cells::default(); parts(0)?.count()];
    for row in 0..keys.cells.len() {
        (parts(row)?.count() == levels.len()).then_some(())?;
        levels.iter_mut().zip(parts(row)?).for_each(|(cells, part)| cells.push(&part.into()));
    }
    Some(levels)
}

/// The time and the run that these unnamed `levels` make.
fn from_levels(levels: Vec<Cells>) -> Vec<Column> {
    let rows = levels.first().map_or(0, Cells::len);
    let level = |cells| {
        let mut level = Column::new(INDEX, cells);
        read_early_dates(&mut level);
        Column { name: String::new(), heading: String::new(), ..level }
    };
    let mut columns = levels::columns(levels.into_iter().map(level).collect(), rows);
    if let Some(time) = columns.first_mut() {
        (time.name, time.heading) = (INDEX.to_owned(), "time".to_owned());
    }
    columns
}

/// A list of lists, of which the first may be the header.
fn add_rows(arrays: &mut Arrays, name: &str, columns: Vec<Cells>) {
    let are_words =
        |row| columns.iter().all(|cells| row < cells.len() && cells.get(row).kind() == Kind::Text);
    if are_words(0) && !are_words(1) {
        let named =
            |cells: &Cells| Column::new(cells.get(0).to_string(), cells.iter().skip(1).collect());
        arrays.add_records(name, columns.iter().map(named).collect());
    } else {
        arrays.add_matrix(name, columns);
    }
}
