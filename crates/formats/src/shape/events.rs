//! A row for each event, with its time and its name, as in a log of alarms.

use causeway_core::digits::{count, duration};
use causeway_core::{Clock, Labels, SortFew};

use super::bins::Bins;
use crate::cell::{Cell, Kind};
use crate::guess::Guess;
use crate::table::{MAX_COLUMNS, Table, check_size};
use crate::{Column, Error, Reading, timeline};

/// Words in a heading that tell of events, and others that may stand over their names.
const EVENTS: &[&str] = &["alarm", "event", "alert", "fault"];
const NAMES: &[&str] = &["tag", "name", "code", "message", "error", "source"];
/// Headings of what only describes an event, and of a long table's values.
const RANKS: &[&str] = &["priority", "prio", "severity"];
const VALUES: &[&str] = &["value", "state"];
/// What a row says if it is the end of an event, or the answer to one.
const ENDS: [&str; 12] = [
    "rtn",
    "return",
    "cleared",
    "clear",
    "normal",
    "ok",
    "off",
    "inactive",
    "reset",
    "resolved",
    "ack",
    "acknowledged",
];
/// The fewest rows for each name.
const REPEATS: usize = 4;

/// The table is one if it has names that recur, and measures nothing. Each name becomes a column of counts.
pub(super) fn counted(
    table: &Table,
    reading: &Reading,
    is_given: bool,
) -> Result<Option<Table>, Error> {
    if !is_given && !table.columns.iter().any(|it| it.mentions(EVENTS) || it.kind() == Kind::Text) {
        return Ok(None);
    }
    let Some(time) = Guess::of_part(table, reading).roles.time else { return Ok(None) };
    let others = (0..table.columns.len()).filter(|&i| i != time && !table.is_in_made_time(i));
    let others = Vec::from_iter(others.map(|i| &table.columns[i]).filter(|it| !it.is_constant()));
    let Some((key, Labels { names, of_row })) = names(&others, table.rows(), is_given) else {
        return Ok(None);
    };
    let (time, mut warnings) = (&table.columns[time], vec![]);
    let (clock, stamps) = timeline::stamps(table, time, &mut warnings)?;
    let is_end = |row: usize| {
        let mut texts =
            others.iter().filter(|it| it.name != key.name).filter_map(|it| it.cells.text(row));
        texts.any(|text| ENDS.iter().any(|end| text.eq_ignore_ascii_case(end)))
    };
    let mut rows = Vec::from_iter((0..table.rows()).filter(|&row| !is_end(row)));
    rows.sort_few_by(|&a, &b| stamps[a].total_cmp(&stamps[b]));
    let ordered = Vec::from_iter(rows.iter().map(|&row| stamps[row]));
    let Some(Bins { length, starts, of_stamp }) = Bins::new(&ordered, clock, is_given) else {
        return Ok(None);
    };
    check_size(starts.len(), names.len() + 1).map_err(|fault| table.error(fault))?;

    let (mut counts, mut offsets) =
        (vec![vec![0.0; starts.len()]; names.len()], vec![None; starts.len()]);
    for (&row, bin) in rows.iter().zip(of_stamp) {
        counts[of_row[row] as usize][bin] += 1.0;
        offsets[bin] = Some(time.cell(row).offset());
    }
    let moment = |offset: &mut i32, (start, own): (f64, Option<i32>)| {
        *offset = own.unwrap_or(*offset);
        Some(if clock == Clock::Calendar {
            Cell::date(start, *offset)
        } else {
            Cell::Number(start)
        })
    };
    let time = time.with(starts.into_iter().zip(offsets).scan(0, moment));
    let column = |(name, counts): (String, Vec<f64>)| {
        let name = if key.kind() == Kind::Text { name } else { format!("{} {name}", key.name) };
        // With no heading, a name such as "Time out" or "Run" is given no role.
        Column { name, ..Column::new("", counts.into_iter().map(Cell::from).collect()) }
    };
    let columns = names.into_iter().zip(counts).filter(|it| !it.0.is_empty()).map(column);
    let ends = match table.rows() - rows.len() {
        0 => String::new(),
        ends => format!(" That leaves out {} that end or acknowledge one.", count(ends, "row")),
    };
    let note = format!(
        "{} is a log of events, so each “{}” is a variable, counted in bins of {}.{ends}",
        table.file(),
        key.name,
        duration(length, clock)
    );
    let mut wide = table.reshaped([time].into_iter().chain(columns), note);
    wide.warnings.extend(warnings);
    Ok(Some(wide))
}

/// Which of `columns` names the events, with its names: of those that are headed so, the one with the most.
fn names<'a>(columns: &[&'a Column], rows: usize, is_given: bool) -> Option<(&'a Column, Labels)> {
    let is_named = |it: &Column| it.mentions(EVENTS) || it.mentions(NAMES);
    let is_code = |it: &Column| {
        let is_headed = it.mentions(EVENTS) && it.mentions(&["code", "id", "no", "number"]);
        (is_headed || is_given && is_named(it)) && it.numbers().all(|it| it.fract() == 0.0)
    };
    let is_measured = |it: &&Column| {
        let is_number = matches!(it.kind(), Kind::Number | Kind::Unclear);
        is_number && !it.suggests_counter() && !it.mentions(RANKS) && !is_code(it)
    };
    let is_long = columns.iter().any(|it| it.mentions(VALUES))
        && !columns.iter().any(|it| it.mentions(EVENTS));
    (is_given || !is_long && !columns.iter().any(is_measured)).then_some(())?;
    let keys = columns.iter().rev().filter(|it| it.kind() == Kind::Text || is_code(it));
    let named = keys.map(|&key| (key, labels(key)));
    let recurring =
        named.filter(|it| (2..=MAX_COLUMNS.min(rows / REPEATS)).contains(&it.1.names.len()));
    recurring.max_by_key(|(key, labels)| (is_named(key), labels.names.len()))
}

/// The names in `key`. Those that differ only by their blanks or their case are one, spelled as it first is.
fn labels(key: &Column) -> Labels {
    let Labels { names: spellings, of_row } = timeline::labels(key.cells.iter());
    let plain =
        |it: &String| Cell::from(Vec::from_iter(it.split_whitespace()).join(" ").to_lowercase());
    let alike = timeline::labels(spellings.iter().map(plain)).of_row;
    let mut names = vec![];
    for (spelling, &name) in spellings.into_iter().zip(&alike) {
        names.extend((name as usize == names.len()).then_some(spelling));
    }
    Labels { names, of_row: of_row.into_iter().map(|it| alike[it as usize]).collect() }
}
