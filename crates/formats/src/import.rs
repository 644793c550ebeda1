//! A table with its roles, and the [`Series`] that it holds.

use std::collections::BTreeMap;

use causeway_core::prepare::Step;
use causeway_core::{
    Clock, Offset, Run, Series, SeriesParts, SortFew, Variable, Warning, WarningKind,
};

use crate::calendar::Written;
use crate::cell::Cell;
use crate::error::excerpt;
use crate::guess::Guess;
use crate::roles::{self, Roles};
use crate::table::Table;
use crate::timeline::{self, RunRows, Timeline};
use crate::{Column, Error, Fault, Question, Reading, Shape, notation, values};

/// So many runs, with fewer rows each than that, are doubted unless the user named their column.
const MANY_RUNS: usize = 100;
const LEAST_RUN: usize = 3;

/// Some files, read in one way.
pub struct Import {
    pub(crate) table: Table,
    /// The shape that the first file has.
    pub(crate) shape: Shape,
    pub(crate) roles: Roles,
    /// The columns that are no variables, but that a step of preparation uses up.
    inputs: Vec<usize>,
    /// The rows within the reading's range of time, or why they cannot be placed.
    pub(crate) timeline: Result<Timeline, Error>,
    /// The columns that held points of the compass.
    compass: Vec<String>,
    /// The words of those that held a few states.
    words: BTreeMap<usize, Vec<String>>,
    rename: BTreeMap<String, String>,
}

impl Import {
    pub(crate) fn new(mut table: Table, shape: Shape, reading: &Reading) -> Result<Self, Error> {
        let Guess { roles, notes, mut warnings, .. } = Guess::new(&table, reading)?;
        let compass = table
            .columns
            .iter()
            .filter(|it| values::is_compass(it))
            .map(|it| it.name.clone())
            .collect();
        let named = reading.preparation.iter().flat_map(Step::inputs);
        let named = named.map(|name| {
            reading.rename.iter().find(|it| it.1 == name).map_or(name, |(column, _)| column)
        });
        let mut inputs =
            Vec::from_iter(named.filter_map(|name| roles::find(&table, name).ok()).flatten());
        inputs.retain(|input| !roles.variables.contains(input));
        inputs.sort_few_by(Ord::cmp);
        inputs.dedup();
        let is_of = |warning: &Warning, i: usize| {
            warning.message.starts_with(&format!("“{}”", table.columns[i].name))
        };
        warnings.retain(|warning| !inputs.iter().any(|&input| is_of(warning, input)));
        table.notes.extend(notes);
        table.warnings.extend(warnings);
        let worded = roles.variables.iter().filter(|_| reading.preparation.is_empty());
        let words = BTreeMap::from_iter(
            worded.filter_map(|&i| Some((i, values::states(&table.columns[i])?))),
        );
        for (&variable, words) in &words {
            table.notes.push(values::number_states(&mut table.columns[variable], words));
        }
        for &variable in roles.variables.iter().chain(&inputs) {
            let missing = roles::missing(&table, reading, variable)?;
            table.notes.extend(values::settle(
                &mut table.columns[variable],
                &missing,
                &reading.keep,
            ));
        }
        let timeline = Timeline::new(&table, roles.time, roles.run, reading.backsteps).and_then(
            |mut timeline| {
                let runs = timeline.runs.len();
                let are_tiny = runs >= MANY_RUNS && table.rows() < LEAST_RUN * runs;
                if let Some(run) = roles.run.filter(|_| are_tiny && reading.run.is_none()) {
                    let column = table.columns[run].name.clone();
                    return Err(table.error(Fault::Open(Question::TinyRuns { column, runs })));
                }
                table.notes.append(&mut timeline.notes);
                table.warnings.append(&mut timeline.warnings);
                table.warnings.extend(same_dates(&table, &timeline));
                crop(timeline, reading, table.date_format.as_deref())
                    .map_err(|fault| table.error(fault))
            },
        );
        Ok(Self {
            table,
            shape,
            roles,
            inputs,
            timeline,
            compass,
            words,
            rename: reading.rename.clone(),
        })
    }

    /// The columns, in the first file's order.
    pub fn columns(&self) -> &[Column] {
        &self.table.columns
    }

    /// The names of those that hold points of the compass.
    pub fn compass_columns(&self) -> &[String] {
        &self.compass
    }

    /// What was guessed or left out.
    pub fn warnings(&self) -> &[Warning] {
        &self.table.warnings
    }

    /// What was dealt with, a sentence each. None of it needs the user to act.
    pub fn notes(&self) -> &[String] {
        &self.table.notes
    }

    /// The recording, before any step of preparation.
    pub fn series(&self) -> Result<Series, Error> {
        let Self { table, roles, .. } = self;
        let variables = || roles.variables.iter().chain(&self.inputs).copied();
        if variables().next().is_none() {
            return Err(table.error(Fault::NoVariables));
        }
        table.check_settled(roles.time.into_iter().chain(variables()))?;
        if let Some(column) = roles.run.map(|run| &table.columns[run])
            && let Some(row) = column.cells.iter().position(|cell| cell.is_empty())
        {
            return Err(table.error_in(row, Fault::Unplaced(column.name().to_owned())));
        }
        let timeline = self.timeline.as_ref().map_err(Error::clone)?;
        let labels = |column: usize| {
            timeline::labels(timeline.order().map(|row| table.columns[column].cell(row)))
        };
        let parts = SeriesParts {
            clock: timeline.clock,
            time_unit: (roles.time.filter(|_| timeline.clock == Clock::Number))
                .and_then(|time| table.columns[time].tick()),
            time: timeline.gather(|row| Ok(timeline.time[row]))?,
            variables: variables()
                .map(|column| self.variable(column, timeline))
                .collect::<Result<_, _>>()?,
            runs: end_to_end(&timeline.runs),
            labels: roles.label.map(labels),
            input_rows: (!timeline.order().is_sorted())
                .then(|| timeline.order().map(|row| row as u32).collect()),
            offsets: Offset::changes(timeline.order().map(|row| timeline.offset(row))),
            words: self.words.iter().map(|(&i, words)| (self.name(i), words.clone())).collect(),
        };
        Series::new(parts).map_err(|error| table.error(error.into()))
    }

    fn variable(&self, position: usize, timeline: &Timeline) -> Result<Variable, Error> {
        let (column, is_logged) =
            (&self.table.columns[position], self.roles.logged.contains(&position));
        let value = |row: usize| {
            let found = column.cell(row);
            let at_fault = |fault: fn(String, String) -> Fault| {
                Err(self
                    .table
                    .error_in(row, fault(column.name().to_owned(), excerpt(&found.to_string()))))
            };
            match found {
                Cell::Number(value) | Cell::Clock(value) if !is_logged => Ok(value),
                Cell::Number(value) | Cell::Clock(value) if value > 0.0 => Ok(value.ln()),
                Cell::Number(_) | Cell::Clock(_) => {
                    at_fault(|column, cell| Fault::NoLogarithm { column, cell })
                }
                _ if found.is_missing() => Ok(f64::NAN),
                // A word may stand for "missing", but a number in another notation does not.
                Cell::Text(ref text)
                    if !text.starts_with(char::is_numeric)
                        && !text.contains(',')
                        && excerpt(text) == *text =>
                {
                    at_fault(|column, cell| Fault::Open(Question::Word { column, cell }))
                }
                _ => at_fault(|column, cell| Fault::NotANumber { column, cell }),
            }
        };
        Ok(Variable { name: self.name(position), values: timeline.gather(value)? })
    }

    fn name(&self, position: usize) -> String {
        let name = self.table.columns[position].name();
        let name = self.rename.get(name).map_or(name, String::as_str);
        if self.roles.logged.contains(&position) { format!("log {name}") } else { name.to_owned() }
    }
}

/// The time of the first row of `series` from the one that `text` gives, as [`Reading::from`] takes it.
pub fn first_from(series: &Series, text: &str) -> Result<f64, Fault> {
    let written = notation::time(text.trim(), series.clock, None);
    let [from, _] = written.ok_or_else(|| Fault::NotABound(excerpt(text)))?;
    let time = |row: usize| from.offset.map_or(series.local_time(row), |_| series.time[row]);
    let later = (0..series.rows()).filter(|&row| time(row) >= from.seconds());
    later.map(|row| series.time[row]).reduce(f64::min).ok_or(Fault::EmptyRange)
}

/// Keeps the rows from `reading.from` to `reading.to`, both included. They are in local time, unless
/// they have an offset of their own.
fn crop(mut timeline: Timeline, reading: &Reading, dates: Option<&str>) -> Result<Timeline, Fault> {
    let bound = |text: &Option<String>| match text.as_deref().map(str::trim) {
        None => Ok([f64::MIN, f64::MAX].map(Written::from)),
        Some(text) => notation::time(text, timeline.clock, dates)
            .ok_or_else(|| Fault::NotABound(excerpt(text))),
    };
    let ([from, _], [_, to]) = (bound(&reading.from)?, bound(&reading.to)?);
    let mut runs = std::mem::take(&mut timeline.runs);
    let time = |row: u32, like: Written| match like.offset {
        Some(_) => timeline.time[row as usize],
        None => timeline.local_time(row as usize),
    };
    for run in &mut runs {
        run.rows.retain(|&row| from.seconds() <= time(row, from) && time(row, to) <= to.seconds());
    }
    runs.retain(|run| !run.rows.is_empty());
    timeline.runs = runs;
    if timeline.runs.is_empty() { Err(Fault::EmptyRange) } else { Ok(timeline) }
}

/// Files of the same dates are more often places that act on each other than repeats of an experiment.
fn same_dates(table: &Table, timeline: &Timeline) -> Option<Warning> {
    let [first, second, ..] = &timeline.runs[..] else { return None };
    let [(start, end), other] = [first, second].map(|run| {
        (timeline.time[run.rows[0] as usize], timeline.time[run.rows[run.rows.len() - 1] as usize])
    });
    let overlap = timeline.clock == Clock::Calendar && start < other.1 && other.0 < end;
    let message = "The files have the same columns, so they are taken as separate runs. As they cover the same \
                   dates, you may want to join them on time instead (--join), to see how they drive each other.";
    (overlap && table.files.len() == timeline.runs.len())
        .then(|| WarningKind::SameDates.saying(message))
}

fn end_to_end(runs: &[RunRows]) -> Vec<Run> {
    let place = |end: &mut usize, RunRows { name, rows }: &RunRows| {
        let start = std::mem::replace(end, *end + rows.len());
        Some(Run { name: name.clone(), rows: start..*end })
    };
    runs.iter().scan(0, place).collect()
}
