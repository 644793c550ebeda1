//! The recording as the forecasters read it. A forecast is known by its origin: the last row that it sees.

use causeway_core::{Series, SeriesParts, Variable};
use causeway_factors::Scale;
use causeway_factors::learning::Rows;

use crate::bounds::Bounds;
use crate::calendar::Calendar;
use crate::forecast::reach::Reach;

/// Inputs, each with the target in the same row.
pub struct Examples {
    pub inputs: Rows,
    pub targets: Rows,
}

pub struct Tables {
    /// Every column, in which an empty cell has the value before it in its run. No error is of such a cell.
    pub filled: Series,
    /// The same, standardised over the training rows.
    pub columns: Rows,
    /// The targets among those, and their scales.
    pub targets: Rows,
    pub scales: Vec<Scale>,
    pub reach: Reach,
    /// The time from one row to the next.
    pub step: f64,
    pub calendar: Calendar,
    /// What each target cannot pass, by the training rows.
    pub bounds: Vec<Bounds>,
    streaks: Vec<usize>,
    /// For each row, and then each target.
    is_measured: Vec<bool>,
}

impl Tables {
    pub fn new(columns: &Series, targets: &[String], training: &[usize], reach: Reach) -> Self {
        let (filled, calendar) = (filled(columns), Calendar::of(columns));
        let is_target = |column: &&Variable| targets.contains(&column.name);
        let measured = Vec::from_iter(columns.variables.iter().filter(is_target));
        let bounds = |it: &&Variable| {
            Bounds::of(&Variable {
                name: it.name.clone(),
                values: training.iter().map(|&row| it.values[row]).collect(),
            })
        };
        let targets = Vec::from_iter(filled.variables.iter().filter(is_target).cloned());
        let (targets, scales) = Rows::standardised(&targets, training);
        Self {
            columns: Rows::standardised(&filled.variables, training).0,
            targets,
            scales,
            reach,
            step: columns.usual_step(),
            bounds: measured.iter().map(bounds).collect(),
            streaks: calendar.streaks(&filled),
            is_measured: (0..columns.rows())
                .flat_map(|row| measured.iter().map(move |it| !it.values[row].is_nan()))
                .collect(),
            calendar,
            filled,
        }
    }

    /// How many numbers a forecast has.
    pub fn outputs(&self) -> usize {
        self.reach.horizon * self.targets.width()
    }

    /// How many rows end at `now` with no gap in time; none if its run has no value of some column.
    pub fn streak(&self, now: usize) -> usize {
        self.streaks[now]
    }

    /// The first row after a gap stands for all before it.
    pub fn history_rows(&self, now: usize) -> impl Iterator<Item = usize> + use<> {
        let farthest = self.streak(now).saturating_sub(1);
        (0..self.reach.history).rev().map(move |back| now - back.min(farthest))
    }

    /// For each origin, its history in `table`.
    pub fn histories(&self, table: &Rows, origins: &[usize]) -> Rows {
        let rows = Vec::from_iter(origins.iter().flat_map(|&now| self.history_rows(now)));
        Rows::new(self.reach.history * table.width(), table.select(&rows).into_cells())
    }

    /// For each origin, how the targets changed over the horizon.
    pub fn changes(&self, origins: &[usize]) -> Rows {
        let changes = |&now: &usize| {
            let latest = self.targets.span(now, 1).iter().cycle();
            self.targets.span(now + 1, self.reach.horizon).iter().zip(latest).map(|(a, b)| a - b)
        };
        Rows::new(self.outputs(), origins.iter().flat_map(changes).collect())
    }

    /// The same, with NaN where a target was not measured.
    pub fn measured_changes(&self, origins: &[usize]) -> Rows {
        let ahead =
            |now: &usize| &self.is_measured[(now + 1) * self.targets.width()..][..self.outputs()];
        let cells =
            self.changes(origins).into_cells().into_iter().zip(origins.iter().flat_map(ahead));
        Rows::new(
            self.outputs(),
            cells
                .map(|(change, &is_measured)| if is_measured { change } else { f32::NAN })
                .collect(),
        )
    }

    pub fn is_mostly_measured(&self, row: usize) -> bool {
        let of_row = &self.is_measured[row * self.targets.width()..][..self.targets.width()];
        2 * of_row.iter().filter(|&&it| it).count() > of_row.len()
    }

    pub fn examples(&self, origins: &[usize]) -> Examples {
        Examples { inputs: self.histories(&self.columns, origins), targets: self.changes(origins) }
    }

    /// The value of `target`, in its own unit, after a standardised `change` from `now`.
    pub fn value(&self, target: usize, now: usize, change: f32) -> f64 {
        let Scale { mean, deviation, .. } = self.scales[target];
        mean + deviation * (f64::from(self.targets.span(now, 1)[target]) + f64::from(change))
    }
}

/// `columns`, in which an empty cell has the value before it in its run, or else the first.
pub fn filled(columns: &Series) -> Series {
    let variables = columns.variables.iter().map(|it| carried(it, columns)).collect();
    Series::new(SeriesParts { variables, ..columns.clone().into_parts() })
        .expect("only cells have changed")
}

fn carried(column: &Variable, series: &Series) -> Variable {
    let mut filled = column.clone();
    for run in &series.runs {
        let values = &mut filled.values[run.rows.clone()];
        let mut last = values.iter().copied().find(|it| !it.is_nan()).unwrap_or(f64::NAN);
        for value in values {
            last = if value.is_nan() { last } else { *value };
            *value = last;
        }
    }
    filled
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// Of one column, `y`.
    pub fn tables(values: &[f64], reach: Reach) -> Tables {
        let column = Variable { name: "y".into(), values: values.to_vec() };
        let time = (0..values.len()).map(|row| row as f64).collect();
        let series = Series::new(SeriesParts::single_run(time, vec![column])).unwrap();
        Tables::new(&series, &series.names(), &Vec::from_iter(0..values.len()), reach)
    }

    #[test]
    fn an_empty_cell_never_takes_a_later_value_once_there_is_an_earlier_one() {
        let tables = tables(&[f64::NAN, 1.0, f64::NAN, 5.0], Reach { history: 3, horizon: 1 });
        assert_eq!(tables.filled.variables[0].values, [1.0, 1.0, 1.0, 5.0]);
        assert_eq!(Vec::from_iter(tables.history_rows(1)), [0, 0, 1]);
        assert!((tables.value(0, 2, tables.changes(&[2]).cells()[0]) - 5.0).abs() < 1e-5);
    }
}
