//! Where the clock on the wall jumps: the months of a typical year, the end of summer time, and leap seconds.

use causeway_core::WarningKind;
use chrono::{DateTime, Datelike, Timelike, Weekday};

use super::Timeline;
use crate::Column;
use crate::calendar::{self, DAY, HOUR};

impl Timeline {
    /// A typical year takes each month from another year. A run is one if it jumps back by years, and
    /// goes straight on at every such jump once the years are set aside.
    pub(super) fn join_typical_year(&mut self, column: &Column) {
        const JUMP: f64 = 300.0 * DAY;
        for run in &self.runs {
            let time = |i: usize| self.time[run.rows[i] as usize];
            let jumps = || (2..run.rows.len()).filter(|&i| (time(i) - time(i - 1)).abs() > JUMP);
            if !jumps().any(|i| time(i) < time(i - 1)) {
                continue;
            }
            let Some((year, t)) = calendar::in_one_year((0..run.rows.len()).map(time)) else {
                continue;
            };
            let goes_on = |i: usize| t[i] - t[i - 1] <= 1.2 * (t[i - 1] - t[i - 2]);
            if t.is_sorted_by(|a, b| a < b)
                && jumps().all(goes_on)
                && t[t.len() - 1] - t[0] <= 366.0 * DAY
            {
                run.iter().zip(t).for_each(|(row, moved)| self.time[row] = moved);
                self.notes.push(format!(
                    "The months of “{}” come from several years, as a typical year's do, so all are put in {year}.",
                    column.name()
                ));
            }
        }
    }

    /// Local time repeats an hour on an autumn Sunday night. A run that shows this is put on the
    /// clock of its first row throughout, which also closes the hour that is skipped in spring.
    /// Its offsets lead back to the time that was written.
    pub(super) fn undo_summer_time(&mut self, column: &Column) {
        let mut changed = false;
        for run in &self.runs {
            let mut changes: Vec<(usize, f64)> = vec![];
            for (i, rows) in (2..).zip(run.rows.windows(3)) {
                let t = [0, 1, 2].map(|i| self.time[rows[i] as usize]);
                let slip = (t[1] - t[0]) - (t[2] - t[1]);
                // The step after a change is a usual one again, however it compares with the change.
                let follows_change = changes.last().is_some_and(|&(last, _)| last + 1 == i);
                if (f64::MIN_POSITIVE..=HOUR).contains(&(t[1] - t[0]))
                    && (slip.abs() - HOUR).abs() < 1.0
                    && is_when_clocks_change(t[2])
                    && !follows_change
                {
                    changes.push((i, HOUR.copysign(slip)));
                }
            }
            if changes.iter().any(|&(_, correction)| correction > 0.0) {
                changed = true;
                self.offsets.resize(self.time.len(), 0);
                for (row, correction) in shifts(&run.rows, changes) {
                    self.time[row] += correction;
                    self.offsets[row] -= correction as i32;
                }
            }
        }
        if changed {
            let message = format!(
                "“{}” repeats an hour where summer time ends, so all rows are put on the first row's clock.",
                column.name()
            );
            self.warnings.push(WarningKind::SummerTime.saying(message));
        }
    }

    /// 23:59:60 is read as the first second of the next day, which then seems to come twice.
    pub(super) fn count_leap_seconds(&mut self, column: &Column) {
        for run in &self.runs {
            let time = |i: usize| self.time[run.rows[i] as usize];
            let is_leap = |&i: &usize| {
                time(i) <= time(i - 1)
                    && time(i - 1) > time(i - 2)
                    && time(i - 1) - time(i - 2) <= 1.0
                    && time(i).floor() == time(i - 1).floor()
                    && starts_half_year(time(i).floor())
                    && run.rows.get(i + 1).is_none_or(|_| time(i + 1) > time(i))
            };
            let leaps = Vec::from_iter((2..run.rows.len()).filter(is_leap).map(|i| (i, 1.0)));
            if !leaps.is_empty() {
                self.notes.push(format!(
                    "“{}” has a leap second, so later rows are a second later.",
                    column.name()
                ));
                shifts(&run.rows, leaps).for_each(|(row, seconds)| self.time[row] += seconds);
            }
        }
    }
}

/// Each of `rows`, with the sum of the `changes` at its place among them and before it.
fn shifts(rows: &[u32], changes: Vec<(usize, f64)>) -> impl Iterator<Item = (usize, f64)> {
    let (mut changes, mut sum) = (changes.into_iter().peekable(), 0.0);
    rows.iter().enumerate().map(move |(i, &row)| {
        sum += changes.next_if(|&(place, _)| place == i).map_or(0.0, |(_, change)| change);
        (row as usize, sum)
    })
}

/// A Sunday's small hours, in spring or autumn.
fn is_when_clocks_change(seconds: f64) -> bool {
    DateTime::from_timestamp(seconds as i64, 0).is_some_and(|at| {
        at.weekday() == Weekday::Sun && at.hour() <= 4 && matches!(at.month(), 3 | 4 | 9..=11)
    })
}

fn starts_half_year(seconds: f64) -> bool {
    let at = DateTime::from_timestamp(seconds as i64, 0);
    seconds % DAY == 0.0 && at.is_some_and(|at| at.day() == 1 && matches!(at.month(), 1 | 7))
}
