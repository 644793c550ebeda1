use std::fmt;

use causeway_core::digits::{self, duration};
use causeway_core::{Clock, Warning};
use serde::{Deserialize, Serialize};

use crate::cell::Cell;
use crate::timeline::{self, Timeline};
use crate::{Column, Import, Role, Shape, calendar, values};

/// How a table is read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Inspection {
    /// The number of rows in the range of time, over all runs.
    pub rows: usize,
    /// The number of separate recordings.
    pub runs: usize,
    /// The name of the time column, if there is one.
    pub time: Option<String>,
    /// From when to when it runs, unless the rows cannot be placed.
    #[serde(flatten)]
    pub span: Option<Span>,
    /// The shape that the file has.
    pub shape: Shape,
    /// Every column, in the file's order.
    pub columns: Vec<ColumnSummary>,
    /// What was dealt with, a sentence each.
    pub notes: Vec<String>,
    /// What was guessed or left out.
    pub warnings: Vec<Warning>,
}

/// The times of a recording. Its text is a phrase such as "2024-01-01 to 2024-03-31, every 1 hour".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Span {
    /// What the times count.
    pub clock: Clock,
    /// The earliest.
    pub first: Stamp,
    /// The latest.
    pub last: Stamp,
    /// The median time from a row to the next, in seconds where times are dates.
    pub step: Option<f64>,
}

/// One time. In JSON it is a number, or a date as text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Stamp {
    /// In the time column's unit, or in rows from 0.
    Number(f64),
    /// As in ISO 8601.
    Date(String),
}

/// One column of an [`Inspection`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ColumnSummary {
    /// Its name.
    pub name: String,
    /// What it is used for. A run that is also the label is a run.
    pub role: Role,
    /// The number of cells that are empty, or say so.
    pub missing: usize,
    /// Its least number, if it has any.
    pub min: Option<f64>,
    /// Its greatest number, if it has any.
    pub max: Option<f64>,
}

impl Import {
    /// The role of each column, and what was guessed or left out.
    pub fn inspect(&self) -> Inspection {
        let Self { table, roles, .. } = self;
        let summary =
            |(i, column)| ColumnSummary::new(column, roles.of(i).unwrap_or(Role::Ignored));
        let (rows, runs) = match &self.timeline {
            Ok(timeline) => {
                (timeline.runs.iter().map(|run| run.rows.len()).sum(), timeline.runs.len())
            }
            Err(_) => (table.rows(), timeline::runs(table, roles.run).len()),
        };
        Inspection {
            rows,
            runs,
            time: roles.time.map(|time| table.columns[time].name.clone()),
            columns: table.columns.iter().enumerate().map(summary).collect(),
            span: self.timeline.as_ref().ok().map(Span::new),
            shape: self.shape,
            notes: table.notes.clone(),
            warnings: table.warnings.clone(),
        }
    }
}

impl Span {
    fn new(timeline: &Timeline) -> Self {
        let local = timeline.order().map(|row| timeline.local_time(row));
        let (clock, (first, last)) = (timeline.clock, values::bounds(local));
        let [first, last] = [first, last].map(|time| match clock {
            Clock::Calendar => Stamp::Date(calendar::date_text(time)),
            _ => Stamp::Number(time),
        });
        Self { clock, first, last, step: timeline.usual_step() }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Nine digits hide the rounding in a time such as 0.30000000000000004.
        let number = |value| Cell::Number(digits::rounded(value, 9)).to_string();
        let are_days = self.step.is_none_or(|step| step >= calendar::DAY);
        let [first, last] = [&self.first, &self.last].map(|stamp| match stamp {
            Stamp::Number(row) if self.clock == Clock::Rows => format!("row {}", row + 1.0),
            Stamp::Number(time) => number(*time),
            Stamp::Date(date) if are_days => date.trim_end_matches("T00:00:00").replace('T', " "),
            Stamp::Date(date) => date.strip_suffix(":00").unwrap_or(date).replace('T', " "),
        });
        write!(f, "{first} to {last}")?;
        match (self.clock, self.step) {
            (Clock::Calendar, Some(step)) => write!(f, ", every {}", duration(step, self.clock)),
            (Clock::Number, Some(step)) => write!(f, ", every {}", digits::number(step)),
            _ => Ok(()),
        }
    }
}

impl ColumnSummary {
    fn new(column: &Column, role: Role) -> Self {
        let (min, max) = values::bounds(column.numbers());
        let [min, max] = [min, max].map(|bound| bound.is_finite().then_some(bound));
        let missing = column.cells.iter().filter(Cell::is_missing).count();
        Self { name: column.name().to_owned(), role, missing, min, max }
    }
}
