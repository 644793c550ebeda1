//! A table and its roles to a [`Series`].

use std::collections::HashMap;

use causeway_core::{Clock, Labels, Run, Series, SeriesParts, Variable};

use crate::cell::{self, Kind};
use crate::error::excerpt;
use crate::guess::Guess;
use crate::{Error, Problem, Reading, Table};

/// The rows of the table that make one run.
pub(crate) struct RunRows {
    name: String,
    rows: Vec<usize>,
}

impl Table {
    /// The recording that the table holds. Its warnings are in [`Table::inspect`].
    pub fn series(&self, reading: &Reading) -> Result<Series, Error> {
        let roles = Guess::new(self, reading)?.roles;
        if roles.variables.is_empty() {
            return Err(self.error(Problem::NoVariables));
        }
        if let Some(column) = roles.run.map(|run| &self.columns[run])
            && let Some(row) = column.cells().position(str::is_empty)
        {
            return Err(self.error_in(row, Problem::Unplaced(column.name().to_owned())));
        }
        let runs = self.runs(roles.run);
        let order: Vec<usize> = runs.iter().flat_map(|run| &run.rows).copied().collect();
        let (clock, time) = match roles.time {
            Some(column) => {
                let (clock, time) = self.times(column)?;
                self.check_advance(column, &time, &runs)?;
                (clock, order.iter().map(|&row| time[row]).collect())
            }
            None => (
                Clock::Rows,
                runs.iter().flat_map(|run| 0..run.rows.len()).map(|i| i as f64).collect(),
            ),
        };
        let variables = roles.variables.iter().map(|&column| self.variable(column, &order));
        let parts = SeriesParts {
            clock,
            time,
            variables: variables.collect::<Result<_, _>>()?,
            runs: end_to_end(runs),
            labels: roles
                .label
                .map(|column| labels(order.iter().map(|&row| self.columns[column].cell(row)))),
            input_rows: (!order.is_sorted()).then(|| order.iter().map(|&row| row as u32).collect()),
        };
        Series::new(parts).map_err(|error| self.error(error.into()))
    }

    /// A run for each file and each value of `column` within it, whose rows may be interleaved.
    pub(crate) fn runs(&self, column: Option<usize>) -> Vec<RunRows> {
        let mut runs = vec![];
        for file in &self.files {
            let Some(column) = column.map(|column| &self.columns[column]) else {
                runs.push(RunRows { name: file.name.clone(), rows: file.rows.clone().collect() });
                continue;
            };
            let Labels { names, of_row } = labels(file.rows.clone().map(|row| column.cell(row)));
            let first = runs.len();
            runs.extend(names.into_iter().map(|name| {
                let name =
                    if self.files.len() > 1 { format!("{}: {name}", file.name) } else { name };
                RunRows { name, rows: vec![] }
            }));
            for (row, run) in file.rows.clone().zip(of_row) {
                runs[first + run as usize].rows.push(row);
            }
        }
        runs
    }

    /// The time stamps in a column, in the table's order.
    pub(crate) fn times(&self, column: usize) -> Result<(Clock, Vec<f64>), Error> {
        let column = &self.columns[column];
        let (clock, parse): (_, fn(&str) -> Option<f64>) =
            if Kind::of_most(column.cells().take(100)) == Kind::Date {
                (Clock::Calendar, cell::date)
            } else if column.cells().all(|text| cell::compact_date(text).is_some()) {
                (Clock::Calendar, cell::compact_date)
            } else {
                (Clock::Number, cell::number)
            };
        let stamp = |(row, text): (usize, &str)| {
            parse(text).ok_or_else(|| {
                let column = column.name().to_owned();
                let problem = match text {
                    "" => Problem::Unplaced(column),
                    _ => Problem::NotATime { column, cell: excerpt(text) },
                };
                self.error_in(row, problem)
            })
        };
        Ok((clock, column.cells().enumerate().map(stamp).collect::<Result<_, _>>()?))
    }

    fn check_advance(&self, column: usize, time: &[f64], runs: &[RunRows]) -> Result<(), Error> {
        let Some((previous, row)) = first_stall(time, runs) else { return Ok(()) };
        let column = &self.columns[column];
        let [from, to] = [previous, row].map(|row| excerpt(column.cell(row)));
        Err(self.error_in(row, Problem::TimeNotRising { column: column.name().into(), from, to }))
    }

    fn variable(&self, column: usize, order: &[usize]) -> Result<Variable, Error> {
        let column = &self.columns[column];
        let name = column.name().to_owned();
        let value = |&row: &usize| {
            let text = column.cell(row);
            cell::number(text).or_else(|| cell::is_missing(text).then_some(f64::NAN)).ok_or_else(
                || {
                    self.error_in(
                        row,
                        Problem::NotANumber { column: name.clone(), cell: excerpt(text) },
                    )
                },
            )
        };
        Ok(Variable { values: order.iter().map(value).collect::<Result<_, _>>()?, name })
    }
}

/// The first two successive rows of a run between which time does not advance.
pub(crate) fn first_stall(time: &[f64], runs: &[RunRows]) -> Option<(usize, usize)> {
    let mut steps = runs.iter().flat_map(|run| run.rows.windows(2)).map(|pair| (pair[0], pair[1]));
    steps.find(|&(previous, row)| time[row] <= time[previous])
}

fn end_to_end(runs: Vec<RunRows>) -> Vec<Run> {
    let place = |end: &mut usize, RunRows { name, rows }| {
        let start = std::mem::replace(end, *end + rows.len());
        Some(Run { name, rows: start..*end })
    };
    runs.into_iter().scan(0, place).collect()
}

/// Numbers the distinct cells as they first appear.
fn labels<'a>(cells: impl Iterator<Item = &'a str>) -> Labels {
    let (mut names, mut numbers) = (vec![], HashMap::new());
    let number = |cell: &'a str| {
        *numbers.entry(cell).or_insert_with(|| {
            names.push(cell.to_owned());
            names.len() as u32 - 1
        })
    };
    let of_row = cells.map(number).collect();
    Labels { names, of_row }
}
