//! Several files as one table: one below another as runs, or side by side on their times.

use causeway_core::{Clock, Warning, WarningKind};

use crate::guess::Guess;
use crate::merge::{Channel, Merged};
use crate::table::{File, Lines, MadeTime, Table};
use crate::timeline::Timeline;
use crate::{Column, Error, Fault, MAX_ROWS, Reading};

/// Files with the same columns are runs, unless they are to be joined. Files that share no column
/// but time are joined.
pub(crate) fn combine(mut tables: Vec<Table>, reading: &Reading) -> Result<Table, Error> {
    let mut warnings = distinct(tables.iter().flat_map(|table| &table.warnings));
    let mut notes = distinct(tables.iter().flat_map(|table| &table.notes));
    let first = &tables[0];
    let stray = |other: &Table| {
        let lacking = |from: &Table, among: &Table| {
            from.columns.iter().find(|column| among.namesake(&column.name).is_none()).cloned()
        };
        let column = lacking(other, first).or_else(|| lacking(first, other))?.name;
        Some(other.error(Fault::DifferentColumns { first: first.files[0].name.clone(), column }))
    };
    let table = match tables[1..].iter().find_map(stray) {
        _ if tables.len() == 1 => tables.remove(0),
        None if !reading.join => stack(&tables)?,
        Some(error)
            if !reading.join && tables[1..].iter().any(|other| shared(first, other) > 1) =>
        {
            return Err(error);
        }
        _ => join(&tables, reading, &mut notes, &mut warnings)?,
    };
    Ok(Table { notes, warnings, ..table })
}

fn distinct<'a, T: Clone + PartialEq + 'a>(items: impl Iterator<Item = &'a T>) -> Vec<T> {
    let mut kept = vec![];
    items.for_each(|item| kept.extend((!kept.contains(item)).then(|| item.clone())));
    kept
}

/// How many columns two tables have in common, counting the parts of a time as one.
fn shared(first: &Table, other: &Table) -> usize {
    let is_part = |i: &usize| first.made_time.as_ref().is_some_and(|made| made.parts.contains(i));
    (0..first.columns.len())
        .filter(|i| !is_part(i) && other.namesake(&first.columns[*i].name).is_some())
        .count()
}

/// The columns may come in any order.
fn stack(tables: &[Table]) -> Result<Table, Error> {
    let mut stacked = Table { files: vec![], lines: Lines::default(), ..tables[0].clone() };
    let have_lines = tables.iter().all(|table| table.lines.of(0).is_some());
    for table in tables {
        let start = stacked.files.last().map_or(0, |file| file.rows.end);
        if start + table.rows() > MAX_ROWS {
            return Err(table.error(Fault::TooManyRows));
        }
        stacked
            .files
            .push(File { name: table.file().to_owned(), rows: start..start + table.rows() });
        let lines = (0..table.rows()).filter(|_| have_lines).filter_map(|row| table.lines.of(row));
        (start..).zip(lines).for_each(|(row, line)| stacked.lines.set(row, line));
    }
    for column in &mut stacked.columns {
        let namesakes = tables.iter().filter_map(|table| table.namesake(&column.name));
        let open = namesakes.clone().find_map(|namesake| namesake.open.clone());
        *column = Column { open, ..column.with(namesakes.flat_map(|it| it.cells.iter())) };
    }
    Ok(stacked)
}

/// One file of a join.
struct Side<'a> {
    table: &'a Table,
    /// Its columns that are not time.
    columns: Vec<&'a Column>,
    time: &'a Column,
    timeline: Timeline,
}

impl<'a> Side<'a> {
    fn new(table: &'a Table, reading: &Reading) -> Result<Self, Error> {
        let time = Guess::of_part(table, reading).roles.time;
        let time = time.ok_or_else(|| table.error(Fault::NoTimeToJoin))?;
        table.check_settled([time])?;
        let others = (0..table.columns.len()).filter(|&i| i != time && !table.is_in_made_time(i));
        Ok(Self {
            table,
            columns: others.map(|i| &table.columns[i]).collect(),
            time: &table.columns[time],
            timeline: Timeline::new(table, Some(time), None, reading.backsteps)?,
        })
    }

    /// Warns if this file's times may not mean what those of `first` do.
    fn other_clock(&self, first: &Self) -> Option<Warning> {
        let units = self.time.units().next().zip(first.time.units().next());
        let difference = match self.timeline.clock {
            Clock::Calendar if self.time.has_offset != first.time.has_offset => {
                "only one gives an offset from UTC"
            }
            Clock::Number if units.is_some_and(|(a, b)| !a.eq_ignore_ascii_case(b)) => {
                "their headings name different units"
            }
            _ => return None,
        };
        let [a, b] = [first, self].map(|side| side.table.file());
        let message = format!(
            "The times of {a} and {b} are joined as they stand, though {difference}. If their clocks differ, the graph is wrong: convert one first."
        );
        Some(WarningKind::DifferentClocks.saying(message))
    }

    /// A name that is among those of the `others` gets the file's in front.
    fn channel<'b>(&self, others: impl Iterator<Item = &'b Self> + Clone) -> Channel<'_>
    where
        'a: 'b,
    {
        let column = |&column: &&Column| {
            let is_shared =
                others.clone().flat_map(|side| &side.columns).any(|it| it.name == column.name);
            let name = if is_shared {
                format!("{}: {}", self.table.stem(), column.name)
            } else {
                column.name.clone()
            };
            Column { name, ..column.clone() }
        };
        Channel::of(self.columns.iter().map(column).collect(), &self.timeline)
    }
}

/// A row for each time that any file has.
fn join(
    tables: &[Table],
    reading: &Reading,
    notes: &mut Vec<String>,
    warnings: &mut Vec<Warning>,
) -> Result<Table, Error> {
    let sides: Vec<Side> =
        tables.iter().map(|table| Side::new(table, reading)).collect::<Result<_, _>>()?;
    let (clock, span) = (sides[0].timeline.clock, sides[0].timeline.span());
    for side in &sides {
        let own = side.timeline.span();
        if side.timeline.clock != clock || own.0 > span.1 || own.1 < span.0 {
            return Err(side.table.error(Fault::NoCommonTime(tables[0].file().to_owned())));
        }
        notes.extend_from_slice(&side.timeline.notes);
        warnings.extend_from_slice(&side.timeline.warnings);
        warnings.extend(side.other_clock(&sides[0]));
    }
    let channel = |i: usize| sides[i].channel(sides[..i].iter().chain(&sides[i + 1..]));
    let merged = Merged::new((0..sides.len()).map(channel).collect())
        .map_err(|fault| tables[0].error(fault))?;
    let name = Vec::from_iter(tables.iter().map(Table::file)).join(" + ");
    Ok(Table {
        place: tables[0].place,
        date_format: tables[0].date_format.clone(),
        made_time: Some(MadeTime { column: 0, parts: vec![] }),
        ..Table::new(&name, [merged.time(sides[0].time, clock)].into_iter().chain(merged.columns))
    })
}
