//! When each row was recorded, and in which run.

mod backsteps;
mod civil;
mod coarse;
mod counted;
mod runs;

use causeway_core::{Clock, Warning, WarningKind};
pub(crate) use counted::SECONDS_SINCE_1970;
pub(crate) use runs::{RunRows, labels, runs};

use crate::cell::Kind;
use crate::error::excerpt;
use crate::table::Table;
use crate::{Backsteps, Column, Error, Fault, values};

const LOCAL: &str = "The times have an offset from UTC. Days, months and a range of time go by local time, \
                     and a result gives its moments in UTC.";

/// The rows in order of time, run by run.
pub(crate) struct Timeline {
    pub clock: Clock,
    /// In the table's order.
    pub time: Vec<f64>,
    /// The seconds by which local time is ahead in each of those, unless it is in none.
    offsets: Vec<i32>,
    pub runs: Vec<RunRows>,
    pub notes: Vec<String>,
    pub warnings: Vec<Warning>,
}

impl Timeline {
    /// One in which time rises within each run. With no `time` column, a row's time is its number
    /// within its run.
    pub fn new(
        table: &Table,
        time: Option<usize>,
        run: Option<usize>,
        backsteps: Option<Backsteps>,
    ) -> Result<Self, Error> {
        let Some(time) = time else { return Ok(Self::of_rows(table, run)) };
        let (mut timeline, column) = (Self::as_stamped(table, time, run)?, &table.columns[time]);
        if backsteps.is_none() {
            timeline.spread_coarse_stamps(column);
        }
        timeline.settle_backsteps(table, column, backsteps)?;
        Ok(timeline)
    }

    fn of_rows(table: &Table, run: Option<usize>) -> Self {
        let (mut time, runs) = (vec![0.0; table.rows()], runs(table, run));
        for (number, row) in runs.iter().flat_map(|run| run.iter().enumerate()) {
            time[row] = number as f64;
        }
        Self { clock: Clock::Rows, time, offsets: vec![], runs, notes: vec![], warnings: vec![] }
    }

    /// One in which time may yet stall or turn back.
    pub fn as_stamped(table: &Table, time: usize, run: Option<usize>) -> Result<Self, Error> {
        let (column, mut warnings) = (&table.columns[time], vec![]);
        let (clock, time) = stamps(table, column, &mut warnings)?;
        let (mut offsets, mut notes) = (vec![], vec![]);
        if column.cells.iter().any(|cell| cell.offset() != 0) {
            offsets.extend(column.cells.iter().map(|cell| cell.offset()));
            notes.extend(column.has_offset.then(|| LOCAL.to_owned()));
        }
        let mut timeline = Self { clock, time, offsets, runs: runs(table, run), notes, warnings };
        timeline.put_oldest_first(column);
        if clock == Clock::Calendar {
            timeline.join_typical_year(column);
            timeline.undo_summer_time(column);
            timeline.count_leap_seconds(column);
        }
        Ok(timeline)
    }

    /// The seconds by which local time is ahead in `row`.
    pub fn offset(&self, row: usize) -> i32 {
        self.offsets.get(row).copied().unwrap_or(0)
    }

    /// The time of `row` as its file has it.
    pub fn local_time(&self, row: usize) -> f64 {
        self.time[row] + f64::from(self.offset(row))
    }

    /// The time from each row to the next of its run.
    pub fn steps(&self) -> impl Iterator<Item = f64> + Clone {
        let pairs = self.runs.iter().flat_map(|run| run.rows.windows(2));
        pairs.map(|pair| self.time[pair[1] as usize] - self.time[pair[0] as usize])
    }

    /// The median of those that are above 0.
    pub fn usual_step(&self) -> Option<f64> {
        const SAMPLE: usize = 100_000;
        let mut steps = Vec::from_iter(self.steps().filter(|&step| step > 0.0).take(SAMPLE));
        steps.sort_unstable_by(f64::total_cmp);
        steps.get(steps.len() / 2).copied()
    }

    pub fn advances(&self) -> bool {
        self.steps().all(|step| step > 0.0)
    }

    /// Whether the file has each run oldest first.
    pub fn is_in_file_order(&self) -> bool {
        self.runs.iter().all(|run| run.rows.is_sorted())
    }

    /// The rows of all runs, in their order.
    pub fn order(&self) -> impl Iterator<Item = usize> + Clone {
        self.runs.iter().flat_map(RunRows::iter)
    }

    /// The `value` of each of those.
    pub fn gather(&self, value: impl Fn(usize) -> Result<f64, Error>) -> Result<Vec<f64>, Error> {
        let mut values = Vec::with_capacity(self.runs.iter().map(|run| run.rows.len()).sum());
        self.order().try_for_each(|row| value(row).map(|value| values.push(value)))?;
        Ok(values)
    }

    /// The earliest and the latest time.
    pub fn span(&self) -> (f64, f64) {
        values::bounds(self.order().map(|row| self.time[row]))
    }

    fn put_oldest_first(&mut self, column: &Column) {
        for run in &mut self.runs {
            let steps = || {
                run.rows.windows(2).map(|it| self.time[it[1] as usize] - self.time[it[0] as usize])
            };
            if steps().filter(|&step| step < 0.0).count()
                > steps().filter(|&step| step > 0.0).count()
            {
                run.rows.reverse();
            }
        }
        if !self.is_in_file_order() {
            let message = format!(
                "“{}” runs from newest to oldest, so the rows are taken in reverse.",
                column.name()
            );
            self.warnings.push(WarningKind::NewestFirst.saying(message));
        }
    }
}

/// The time of each row, which is in seconds since 1970 if it is a date.
pub(crate) fn stamps(
    table: &Table,
    column: &Column,
    warnings: &mut Vec<Warning>,
) -> Result<(Clock, Vec<f64>), Error> {
    let kind = Kind::commonest(column.cells.iter().take(100).map(|cell| cell.kind()));
    if let Some(row) =
        column.cells.iter().position(|cell| cell.value().is_none() || cell.kind() != kind)
    {
        let (cell, column) = (column.cell(row), column.name().to_owned());
        let fault = match cell.is_empty() {
            true => Fault::Unplaced(column),
            false => Fault::NotATime { column, cell: excerpt(&cell.to_string()) },
        };
        return Err(table.error_in(row, fault));
    }
    let mut time = Vec::from_iter(column.values());
    let is_date =
        kind == Kind::Date || kind == Kind::Number && counted::read(column, &mut time, warnings);
    Ok((if is_date { Clock::Calendar } else { Clock::Number }, time))
}
