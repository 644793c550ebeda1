//! When a recording's next rows would come, and what its week is usually like.

use causeway_core::{Clock, Series, Variable};
use chrono::{DateTime, Months};

const HOUR: f64 = 3600.0;
const DAY: f64 = 24.0 * HOUR;
const WEEK: f64 = 7.0 * DAY;
/// The first Monday of 1970.
const MONDAY: f64 = 4.0 * DAY;
/// The fewest weeks that show a habit.
const WEEKS: f64 = 2.5;
/// The finest part of a day that has a usual value of its own.
const SLOT: f64 = 900.0;

/// The pace of a recording's rows.
pub struct Calendar {
    step: f64,
    months: Option<usize>,
    /// The times of the week at which it has rows, if it keeps away from others, as from weekends.
    habit: Option<Habit>,
}

struct Habit {
    slot: f64,
    is_open: Vec<bool>,
}

/// How many months a `step` is, if it is about a whole number of them.
pub fn months(clock: Clock, step: f64) -> Option<usize> {
    const MONTH: f64 = 365.25 / 12.0 * DAY;
    let months = (step / MONTH).round();
    let is_monthly =
        clock == Clock::Calendar && months >= 1.0 && (step / MONTH - months).abs() < 0.06;
    is_monthly.then_some(months as usize)
}

impl Calendar {
    pub fn of(series: &Series) -> Self {
        let step = series.usual_step();
        let habit = (has_weeks(series) && step <= DAY).then(|| {
            let slot = if step < DAY { HOUR } else { DAY };
            let mut is_open = vec![false; (WEEK / slot) as usize];
            (0..series.rows()).for_each(|row| is_open[place(series.local_time(row), slot)] = true);
            Habit { slot, is_open }
        });
        // Rows that are hours apart and drift through the week have missed some hours by chance.
        let is_regular = step <= HOUR || DAY % step == 0.0;
        Self { step, months: months(series.clock, step), habit: habit.filter(|_| is_regular) }
    }

    /// The times of the rows that would follow the `last` of `series`.
    pub fn after(&self, series: &Series, last: usize) -> impl Iterator<Item = f64> {
        let (offset, last) = (f64::from(series.offset(last)), series.time[last]);
        let later = move |rows: usize| {
            let date = self.months.and_then(|months| {
                let ahead = Months::new((months * rows) as u32);
                DateTime::from_timestamp((last + offset) as i64, 0)?.checked_add_months(ahead)
            });
            date.map_or(last + rows as f64 * self.step, |date| date.timestamp() as f64 - offset)
        };
        let is_open = move |time: &f64| {
            self.habit.as_ref().is_none_or(|it| it.is_open[place(time + offset, it.slot)])
        };
        (1..).map(later).filter(is_open)
    }

    /// For each row of `series`, how many up to and including it are whole and follow each other.
    /// A weekend with no rows is no gap.
    pub fn streaks(&self, series: &Series) -> Vec<usize> {
        let mut streaks = series.streaks(&series.variables);
        for row in series
            .runs
            .iter()
            .flat_map(|run| run.rows.clone().skip(1))
            .filter(|_| self.habit.is_some())
        {
            let is_next = |next: f64| series.time[row] - next < (Series::GAP - 1.0) * self.step;
            if streaks[row] > 1
                || streaks[row] == 1 && self.after(series, row - 1).next().is_some_and(is_next)
            {
                streaks[row] = streaks[row - 1] + 1;
            }
        }
        streaks
    }
}

/// What the first variable of `series` usually is at each row's time of the week, by its first so
/// many rows: on working days and on others, and on that very day. A row's own week has no say.
/// There are none for rows a day or more apart, whose week a cycle describes as well.
pub fn usual_weeks(series: &Series, known: usize) -> Vec<Variable> {
    let slot = series.usual_step().max(SLOT);
    if !has_weeks(series) || slot > DAY / 2.0 {
        return vec![];
    }
    let daily = (DAY / slot).round() as usize;
    let (slot, values) = (DAY / daily as f64, &series.variables[0].values);
    let week = |row: usize| ((series.local_time(row) - MONDAY) / WEEK).floor();
    let rows = Vec::from_iter(0..series.rows());
    let usual = |name: &str, day: fn(usize) -> usize| {
        let key = |row: usize| {
            let place = place(series.local_time(row), slot);
            day(place / daily) * daily + place % daily
        };
        let totals = |rows: &[usize]| {
            let mut totals = vec![(0.0, 0.0); 7 * daily];
            for &row in rows.iter().filter(|&&row| row < known && !values[row].is_nan()) {
                totals[key(row)] = (totals[key(row)].0 + values[row], totals[key(row)].1 + 1.0);
            }
            totals
        };
        let (all, mut means) = (totals(&rows), vec![]);
        for rows in rows.chunk_by(|&a, &b| week(a) == week(b)) {
            let own = totals(rows);
            let mean = |k: usize| match all[k].1 - own[k].1 {
                0.0 => f64::NAN,
                count => (all[k].0 - own[k].0) / count,
            };
            means.extend(rows.iter().map(|&row| mean(key(row))));
        }
        Variable { name: name.to_owned(), values: means }
    };
    vec![
        usual("working days and weekends", |day| day / 5),
        usual("the days of the week", |day| day),
    ]
}

fn has_weeks(series: &Series) -> bool {
    let span = series.time[series.rows() - 1] - series.time[0];
    series.clock == Clock::Calendar && span >= WEEKS * WEEK
}

/// The number of the `slot` of its week in which a local `time` lies.
fn place(time: f64, slot: f64) -> usize {
    ((time - MONDAY).rem_euclid(WEEK) / slot) as usize % (WEEK / slot).round() as usize
}

#[cfg(test)]
mod tests {
    use causeway_core::SeriesParts;

    use super::*;

    fn dated(time: impl Iterator<Item = f64>, value: impl Fn(f64) -> f64) -> Series {
        let time = Vec::from_iter(time);
        let y = Variable { name: "y".into(), values: time.iter().map(|&it| value(it)).collect() };
        let parts = SeriesParts::single_run(time, vec![y]);
        Series::new(SeriesParts { clock: Clock::Calendar, ..parts }).unwrap()
    }

    fn next_days(days: impl Iterator<Item = u32>) -> Vec<f64> {
        let series = dated(days.map(|day| f64::from(day) * DAY), |_| 0.0);
        Calendar::of(&series).after(&series, series.rows() - 1).take(3).map(|it| it / DAY).collect()
    }

    #[test]
    fn rows_go_on_by_months_and_by_working_days() {
        assert_eq!(next_days([0, 31, 59, 90].into_iter()), [120.0, 151.0, 181.0]);
        assert_eq!(next_days([0, 28, 56].into_iter()), [84.0, 112.0, 140.0]);
        // Day 4 is a Monday, and day 35 a Thursday.
        assert_eq!(next_days((4..36).filter(|day| (day - 4) % 7 < 5)), [36.0, 39.0, 40.0]);
    }

    #[test]
    fn a_usual_week_tells_working_hours_and_reads_no_later_row() {
        let hours = (0..5 * 168).map(|hour| MONDAY + f64::from(hour) * HOUR);
        let is_working = |time| place(time, DAY) < 5 && (8..17).contains(&(place(time, HOUR) % 24));
        let value = |time| f64::from(is_working(time)) + f64::from(time >= MONDAY + 4.0 * WEEK);
        let series = dated(hours, value);
        for usual in usual_weeks(&series, 4 * 168) {
            assert!(
                usual
                    .values
                    .iter()
                    .zip(&series.time)
                    .all(|(&it, &time)| it == f64::from(is_working(time)))
            );
        }
    }
}
