//! Which column is the time, and which tells the runs apart.

use causeway_core::WarningKind;

use super::Guess;
use super::course::{self, Course};
use crate::cell::Kind;
use crate::timeline;
use crate::words::{CALENDAR, PERIODS, RUNS, TIME};

impl Guess<'_> {
    pub(super) fn named_run(&self) -> Option<usize> {
        let has_long_runs = |i| timeline::runs(self.table, Some(i)).len() * 2 <= self.table.rows();
        let leads = |i| i == 0 && self.table.before_header == 2;
        self.free().find(|&i| leads(i) || self.table.columns[i].is_called(RUNS) && has_long_runs(i))
    }

    /// The time that was made from several columns, unless only some single column advances.
    pub(super) fn whole_time(&mut self) -> Option<usize> {
        let made = self.table.made_time.as_ref().map(|made| made.column);
        let named = |&i: &usize| self.table.columns[i].is_called(TIME) && self.advances(i);
        let time = match made.filter(|&i| self.roles.of(i).is_none()) {
            Some(made) if self.advances(made) => made,
            Some(made) => self.free().find(named).unwrap_or(made),
            None => self.time()?,
        };
        if self.table.columns[time].may_be_temperature() {
            let message = format!(
                "“{}” is taken as the time. If it is a temperature, make it a variable.",
                self.table.columns[time].name()
            );
            self.warnings.push(WarningKind::DoubtfulTime.saying(message));
        }
        Some(time)
    }

    fn time(&self) -> Option<usize> {
        let column = |i: usize| &self.table.columns[i];
        let values = || self.free().filter(|&i| self.kinds[i] != Kind::Missing);
        let advances = |&i: &usize| self.advances(i);
        let named = values().filter(|&i| self.kinds[i] == Kind::Date || column(i).is_called(TIME));
        let likely = || values().filter(|&i| column(i).suggests_time());
        let implied =
            values().find(|&i| i + 1 == self.table.before_header && self.kinds[i].is_value());
        let has =
            |i: usize, course: fn(&Course) -> bool| self.course(i).as_ref().is_some_and(course);
        let has_runs = |&i: &usize| self.roles.run.is_none() && self.run_that_restarts(i).is_some();

        let mut changing = values().filter(|&i| !column(i).is_constant());
        let (first, second) = (changing.next(), changing.next());
        let is_clock = |&i: &usize| match column(i).heading.is_empty() {
            true => {
                has(i, |it| it.rises() || it.is_steady()) || course::rises_but_for_gaps(column(i))
            }
            false if column(i).is_called(PERIODS) => {
                !column(i).may_be_temperature() || has(i, Course::is_even)
            }
            false if column(i).suggests_counter() => has(i, |it| it.is_even() && it.rises()),
            false => column(i).mentions(TIME) || has(i, Course::is_even),
        };
        (named.clone().find(advances).or_else(|| {
            named.clone().min_by_key(|&i| (column(i).is_constant(), self.kinds[i] != Kind::Date))
        }))
        .or_else(|| likely().find(advances))
        .or(implied)
        .or_else(|| values().find(|&i| column(i).may_be_temperature() && has(i, Course::rises)))
        .or_else(|| likely().find(has_runs))
        .or(first.filter(is_clock))
        .or_else(|| {
            likely().find(|&i| !column(i).is_called(CALENDAR) && has(i, Course::nearly_advances))
        })
        .or_else(|| second.filter(|&i| column(i).heading.is_empty()).filter(has_runs))
        .or_else(|| values().filter(|&i| column(i).suggests_counter()).find(advances))
    }

    /// Where `time` starts again, a column of names or whole numbers under each of which it advances.
    pub(super) fn run_that_restarts(&self, time: usize) -> Option<usize> {
        let (table, stamps) = (self.table, &self.table.columns[time].cells);
        let restarts = |row: &usize| stamps.value(*row) <= stamps.value(row - 1);
        if Course::new(table, time, None)?.advances() {
            return None;
        }
        let is_shared = 3 * (1..table.rows()).filter(restarts).count() >= table.rows();
        let may_name = |i: usize| {
            let column = &table.columns[i];
            // A setting may change just where a stamp is repeated, but time does not start again there.
            let changes =
                || (1..table.rows()).filter(|&row| column.cell(row) != column.cell(row - 1));
            let is_numbered = || {
                column.numbers().all(|number| number.fract() == 0.0)
                    && !column.is_called(CALENDAR)
                    && !table.is_in_made_time(i)
                    && (is_shared && (i <= time + 1 || column.mentions(&["id"]))
                        || changes().all(|row| stamps.value(row) < stamps.value(row - 1)))
            };
            // Runs that take turns start again with each stamp, but a counter goes on.
            let ticks = || (1..table.rows()).filter(|row| !restarts(row));
            let goes_on =
                |&row: &usize| column.cells.value(row) == column.cells.value(row - 1) + 1.0;
            (self.kinds[i] == Kind::Text || column.is_called(&["id"]) || is_numbered())
                && 10 * ticks().filter(goes_on).count() <= 9 * ticks().count()
        };
        self.free().filter(|&i| i != time && may_name(i)).find(|&i| {
            timeline::runs(table, Some(i)).len() * 5 <= table.rows()
                && Course::new(table, time, Some(i)).is_some_and(|course| course.advances())
        })
    }
}
