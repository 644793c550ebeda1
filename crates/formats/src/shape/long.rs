//! A row for each value, with its time and the name of its variable.

use causeway_core::digits::{count, list};
use causeway_core::{Labels, SortFew, WarningKind};

use crate::cell::{Cell, Kind};
use crate::guess::Guess;
use crate::merge::{self, Channel, Merged, Moment};
use crate::table::{MAX_COLUMNS, Table};
use crate::words::{CALENDAR, LABELS, RUNS};
use crate::{Column, Error, Fault, Question, Reading, notation, timeline, values};

/// Words in the heading of the names, and in that of the values.
const NAMES: &[&str] = &[
    "name",
    "variable",
    "sensor",
    "topic",
    "tag",
    "tagname",
    "varname",
    "parameter",
    "entity",
    "metric",
    "channel",
    "series",
    "signal",
    "field",
    "measure",
    "indicator",
    "element",
    "key",
    "point",
    "item",
];
const VALUES: &[&str] = &["value", "val", "reading", "state", "result", "wert", "payload"];
/// How many columns are tried as the names.
const MAX_KEYS: usize = 6;

/// A long table's columns.
struct Long<'a> {
    table: &'a Table,
    time: &'a Column,
    values: Vec<usize>,
    stamps: Vec<f64>,
    /// The run of each row, if there are runs.
    runs: Vec<u32>,
}

/// The rows of each name.
struct Groups {
    /// The one or two columns that give the names.
    keys: Vec<usize>,
    names: Vec<String>,
    rows: Vec<Vec<u32>>,
    /// How many rows have the name and the moment of another.
    repeats: usize,
}

/// The table is one if it has one column of values, and names that share its times.
pub(super) fn pivot(
    table: &Table,
    reading: &Reading,
    is_given: bool,
) -> Result<Option<Table>, Error> {
    let is_key = |column: &Column| {
        let is_numbered = || {
            (column.mentions(NAMES) || column.mentions(&["id"]))
                && column.numbers().all(|it| it.fract() == 0.0)
        };
        (column.kind() == Kind::Text && values::switch(column).is_none() || is_numbered())
            && !column.mentions(VALUES)
            && !column.is_called(LABELS)
            && (is_given || !column.is_called(RUNS))
            && !column.is_constant()
    };
    let mut keys = Vec::from_iter((0..table.columns.len()).filter(|&i| is_key(&table.columns[i])));
    if keys.is_empty() && !is_given {
        return Ok(None);
    }
    let guess = Guess::of_part(table, reading);
    let is_run = |&run: &usize| {
        reading.run.is_some() || table.columns[run].is_called(RUNS) && (!is_given || keys.len() > 1)
    };
    let (Some(time), run) = (guess.roles.time, guess.roles.run.filter(is_run)) else {
        return Ok(None);
    };
    keys.extend(guess.roles.run.filter(|it| !keys.contains(it)));
    keys.retain(|&key| key != time && Some(key) != run && !table.is_in_made_time(key));
    keys.sort_few_by_key(|&key| !table.columns[key].mentions(NAMES));
    keys.truncate(MAX_KEYS);

    let values = value_columns(&guess, table, &keys, is_given);
    let mut warnings = vec![];
    let (Ok((clock, stamps)), false) =
        (timeline::stamps(table, &table.columns[time], &mut warnings), values.is_empty())
    else {
        return Ok(None);
    };
    let runs = run.map(|run| timeline::labels(table.columns[run].cells.iter()));
    let Labels { names: run_names, of_row: runs } =
        runs.unwrap_or(Labels { names: vec![], of_row: vec![] });
    let long = Long { table, time: &table.columns[time], values, stamps, runs };
    let Some(mut groups) = long.best_groups(&keys) else { return Ok(None) };
    if !is_given && !long.is_sure(&groups) {
        let [names, value] =
            [groups.keys[0], long.values[0]].map(|it| table.columns[it].name.clone());
        let is_open = long.is_interleaved(&groups) && reading.named().next().is_none();
        return if is_open {
            Err(table.error(Fault::Open(Question::Long { names, value })))
        } else {
            Ok(None)
        };
    }

    let messages = groups.drop_messages();
    warnings.extend((!messages.is_empty()).then(|| {
        WarningKind::SkippedLine
            .saying(format!("Left out, as the logger's own messages: {}.", list(messages)))
    }));
    let merged = Merged::new(long.channels(&mut groups)).map_err(|fault| table.error(fault))?;
    let run = run.map(|run| {
        table.columns[run].with(
            merged.moments.iter().map(|&(run, _)| Cell::from(run_names[run as usize].as_str())),
        )
    });
    let time = merged.time(&table.columns[time], clock);
    let names =
        Vec::from_iter(groups.keys.iter().map(|&key| format!("“{}”", table.columns[key].name)))
            .join(" with ");
    let note = format!("{} is a long table, so each {names} is a variable.", table.file());
    let mut wide = table.reshaped([time].into_iter().chain(run).chain(merged.columns), note);
    if groups.repeats > 0 {
        let message = format!(
            "Of rows with the same name and time the last is kept, which leaves out {}.",
            count(groups.repeats, "row")
        );
        warnings.push(WarningKind::SkippedLine.saying(message));
    }
    wide.warnings.extend(warnings);
    // Each variable may have a unit of its own in its cells.
    notation::read(&mut wide, reading);
    Ok(Some(wide))
}

/// The one that is called so, or the only column of numbers; or all of those, if the shape `is_given`.
fn value_columns(guess: &Guess, table: &Table, keys: &[usize], is_given: bool) -> Vec<usize> {
    let free = guess.free().filter(|i| !keys.contains(i) && !table.is_in_made_time(*i));
    let named = Vec::from_iter(free.clone().filter(|&i| {
        let heading = table.columns[i].words().concat();
        table.columns[i].is_called(VALUES)
            || ["obs", "var", "tag"].iter().any(|it| heading.strip_prefix(it) == Some("value"))
    }));
    let is_measured = |&i: &usize| {
        let column = &table.columns[i];
        let is_index = column.suggests_counter()
            || i == 0 && column.heading.is_empty() && column.values().is_sorted();
        matches!(guess.kinds[i], Kind::Number | Kind::Unclear)
            && !is_index
            && !column.is_called(CALENDAR)
            && !column.is_constant()
    };
    let measured = Vec::from_iter(free.filter(is_measured));
    let has_names = keys.first().is_some_and(|&key| table.columns[key].mentions(NAMES));
    match () {
        () if named.len() == 1 && (has_names || is_given || measured.len() <= 1) => named,
        () if measured.len() == 1 || is_given => measured,
        () => vec![],
    }
}

impl Groups {
    /// Takes out the names such as `$RT_OFF$`, under which an HMI logs its own state, and gives them.
    fn drop_messages(&mut self) -> Vec<String> {
        let is_message = |name: &String| name.starts_with('$') && name.ends_with('$');
        let mut names = self.names.iter();
        self.rows.retain(|_| !names.next().is_some_and(is_message));
        self.names.extract_if(.., |name| is_message(name)).collect()
    }
}

impl Long<'_> {
    /// The groups of the first of `keys` under which moments are seldom repeated, or else of two.
    /// Numbers that are not headed as names only count the series, so they come last.
    fn best_groups(&self, keys: &[usize]) -> Option<Groups> {
        let pairs = keys
            .iter()
            .flat_map(|&a| keys.iter().filter(move |&&b| a < b).map(move |&b| vec![a, b]));
        let only_counts = |&key: &usize| {
            let column = &self.table.columns[key];
            column.kind() == Kind::Number && !column.mentions(NAMES) && !column.mentions(&["id"])
        };
        let mut choices = Vec::from_iter(keys.iter().map(|&key| vec![key]).chain(pairs));
        choices.sort_few_by_key(|keys| keys.iter().any(only_counts));
        let mut groups = choices.into_iter().filter_map(|keys| self.groups(keys));
        groups.find(|groups| 20 * groups.repeats <= self.table.rows())
    }

    /// None, if there are too many names for their rows.
    fn groups(&self, keys: Vec<usize>) -> Option<Groups> {
        let name = |row| match keys[..] {
            [key] => self.table.columns[key].cell(row),
            _ => Vec::from_iter(
                keys.iter().map(|&key| self.table.columns[key].cell(row).to_string()),
            )
            .join(": ")
            .into(),
        };
        let Labels { names, of_row } = timeline::labels((0..self.table.rows()).map(name));
        if names.len() > MAX_COLUMNS.min(self.table.rows() / 2) {
            return None;
        }
        let mut rows = vec![vec![]; names.len()];
        (0..).zip(of_row).for_each(|(row, name)| rows[name as usize].push(row));
        let repeats = rows.iter().map(|rows| self.repeats(rows.clone())).sum();
        Some(Groups { keys, names, rows, repeats })
    }

    fn moment(&self, row: u32) -> Moment {
        (self.runs.get(row as usize).copied().unwrap_or(0), self.stamps[row as usize])
    }

    /// How many of these `rows` have the moment of another.
    fn repeats(&self, mut rows: Vec<u32>) -> usize {
        rows.sort_unstable_by(|&a, &b| merge::order(&self.moment(a), &self.moment(b)));
        rows.windows(2).filter(|pair| self.moment(pair[0]) == self.moment(pair[1])).count()
    }

    /// Whether the headings say that it is long, or its time advances only under each name. One
    /// variable with a flag of quality beside it has neither.
    fn is_sure(&self, groups: &Groups) -> bool {
        let starts_again = |rows: &Vec<u32>| {
            let first = rows[0] as usize;
            first > 0 && self.stamps[first] < self.stamps[first - 1]
        };
        self.table.columns[groups.keys[0]].mentions(NAMES)
            || 5 * self.repeats((0..self.table.rows() as u32).collect()) >= self.table.rows()
            || groups.rows[1..].iter().all(starts_again) && !self.stamps.is_sorted_by(|a, b| a >= b)
    }

    /// Whether the name changes in most rows.
    fn is_interleaved(&self, groups: &Groups) -> bool {
        let stays =
            groups.rows.iter().flat_map(|rows| rows.windows(2)).filter(|it| it[0] + 1 == it[1]);
        3 * stays.count() < self.table.rows()
    }

    /// Takes the rows out of `groups`.
    fn channels(&self, groups: &mut Groups) -> Vec<Channel<'_>> {
        let units = self
            .table
            .columns
            .iter()
            .enumerate()
            .find(|(i, column)| {
                column.mentions(&["unit", "units", "uom", "einheit"]) && !groups.keys.contains(i)
            })
            .map(|(_, column)| column);
        let key = &self.table.columns[groups.keys[0]];
        let channel = |(name, rows): (&String, Vec<u32>)| {
            let name = if key.kind() == Kind::Number {
                format!("{} {name}", key.name)
            } else {
                name.clone()
            };
            let column = |&value: &usize| {
                let column = &self.table.columns[value];
                let name = if self.values.len() > 1 {
                    format!("{name}: {}", column.name)
                } else {
                    name.clone()
                };
                let mut column = Column { heading: name.clone(), name, ..column.clone() };
                column.add_unit(
                    &units.map(|it| it.cell(rows[0] as usize).to_string()).unwrap_or_default(),
                );
                column
            };
            let columns = self.values.iter().map(column).collect();
            let offset = Box::new(|row| self.time.cell(row as usize).offset());
            Channel { columns, rows, moment: Box::new(|row| self.moment(row)), offset }
        };
        groups.names.iter().zip(groups.rows.drain(..)).map(channel).collect()
    }
}
