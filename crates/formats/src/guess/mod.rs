//! The roles that a user did not give, from the columns' names and contents.

mod course;
mod time;

use causeway_core::{Warning, WarningKind};

use self::course::Course;
use crate::cell::Kind;
use crate::roles::Roles;
use crate::table::Table;
use crate::words::{CALENDAR, LABELS};
use crate::{Error, Fault, Reading, notation, values};

/// A table with a role for every column.
pub(crate) struct Guess<'a> {
    table: &'a Table,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) roles: Roles,
    pub(crate) notes: Vec<String>,
    pub(crate) warnings: Vec<Warning>,
}

impl<'a> Guess<'a> {
    pub(crate) fn new(table: &'a Table, reading: &Reading) -> Result<Self, Error> {
        let mut guess = Self::of_time(table, reading)?;
        guess.roles.label = guess
            .roles
            .label
            .or_else(|| guess.free().find(|&i| table.columns[i].is_called(LABELS)));
        if reading.columns.is_empty() {
            // A step of preparation would take the numbers of words for quantities.
            guess.take_the_rest_as_variables(reading.preparation.is_empty());
        }
        if let Some(&i) = guess.roles.logged.iter().find(|i| !guess.roles.variables.contains(i)) {
            return Err(table.error(Fault::NotAVariable(table.columns[i].name().to_owned())));
        }
        if guess.roles.time.is_none() {
            let message =
                "No column is time, so the rows are taken as evenly spaced, oldest first.";
            guess.warnings.push(WarningKind::NoTimeColumn.saying(message));
        }
        Ok(guess)
    }

    /// The time and the run alone.
    fn of_time(table: &'a Table, reading: &Reading) -> Result<Self, Error> {
        let roles = Roles::given(table, reading)?;
        let kinds = table.columns.iter().map(|column| column.kind()).collect();
        let mut guess = Self { table, kinds, roles, notes: vec![], warnings: vec![] };
        guess.roles.run = guess.roles.run.or_else(|| guess.named_run());
        guess.roles.time = guess.roles.time.or_else(|| guess.whole_time());
        if let (Some(time), None) = (guess.roles.time, guess.roles.run) {
            guess.roles.run = guess.run_that_restarts(time);
            let note = |run: usize| {
                format!(
                    "Time starts again for each “{}”, so each is a run.",
                    table.columns[run].name()
                )
            };
            guess.notes.extend(guess.roles.run.map(note));
        }
        Ok(guess)
    }

    /// The same for a table that is yet to be reshaped or joined, so that it may lack the columns
    /// that `reading` names.
    pub(crate) fn of_part(table: &'a Table, reading: &Reading) -> Self {
        let time = Reading { time: reading.time.clone(), ..Reading::default() };
        let guess = Self::of_time(table, &Reading { run: reading.run.clone(), ..time.clone() });
        let guess = guess.or_else(|_| Self::of_time(table, &time));
        guess.or_else(|_| Self::of_time(table, &Reading::default())).expect("no column is named")
    }

    /// Whether the time only numbers the rows, or there is none.
    pub(crate) fn lacks_clock(&self) -> bool {
        self.roles.time.is_none_or(|time| {
            !self.table.columns[time].suggests_time()
                && self.course(time).is_some_and(|it| it.counts())
        })
    }

    /// The columns that have no role yet.
    pub(crate) fn free(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.kinds.len()).filter(|&i| self.roles.of(i).is_none())
    }

    fn course(&self, column: usize) -> Option<Course> {
        Course::new(self.table, column, self.roles.run)
    }

    fn advances(&self, column: usize) -> bool {
        self.course(column).is_some_and(|course| course.advances())
    }

    fn take_the_rest_as_variables(&mut self, takes_states: bool) {
        let made = self.table.made_time.as_ref().map(|made| made.column);
        let time = self.roles.time.and_then(|time| self.course(time));
        for i in Vec::from_iter(self.free()) {
            if Some(i) == made || self.table.is_in_made_time(i) && self.roles.time == made {
                continue;
            }
            let name = self.table.columns[i].name();
            let course = Course::of_suspect(self.table, i, self.roles.run);
            let is_state = || takes_states && values::states(&self.table.columns[i]).is_some();
            let reason = self.reason_to_ignore(i, course.as_ref(), time.as_ref());
            if let Some(reason) = reason.filter(|_| !is_state()) {
                self.warnings.push(
                    WarningKind::IgnoredColumn
                        .saying(format!("“{name}” {reason}, so it is left out.")),
                );
                continue;
            }
            self.roles.variables.push(i);
            if course.is_some_and(|course| course.is_steady()) {
                let message = format!(
                    "“{name}” rises steadily, as a clock does. If it is one, make it the time or leave it out (--time, --ignore)."
                );
                self.warnings.push(WarningKind::DoubtfulTime.saying(message));
            }
        }
    }

    /// An unclear column is a variable too, so that it is refused by name and not dropped.
    fn reason_to_ignore(
        &self,
        i: usize,
        course: Option<&Course>,
        time: Option<&Course>,
    ) -> Option<&'static str> {
        let column = &self.table.columns[i];
        let has = |test: &dyn Fn(&Course) -> bool| course.is_some_and(test);
        let may_count = column.suggests_counter() || i == 0 && column.heading.is_empty();
        let is_frame = || {
            column.mentions(&["frame", "subframe"])
                && self.course(i).is_some_and(|it| it.counts_slowly())
        };
        Some(match self.kinds[i] {
            Kind::Missing => "is empty",
            Kind::Text if values::switch(column).is_some() => return None,
            Kind::Text if values::is_compass(column) => {
                "holds points of the compass, which need turning into components (--components)"
            }
            Kind::Text => "holds text",
            Kind::Unclear if column.unread().all(notation::is_code) => "holds codes",
            Kind::Date => "holds dates",
            Kind::Clock => "holds times of day",
            _ if column.is_called(CALENDAR) => "is part of a date",
            _ if may_count && has(&|it| it.advances() || it.is_steady()) || is_frame() => {
                "numbers the rows"
            }
            _ if has(&Course::mostly_counts) => "numbers the rows",
            _ if column.suggests_time()
                && time.is_some()
                && has(&|it| it.is_long() && it.advances() || it.is_steady()) =>
            {
                "tells the time too"
            }
            _ if time.is_some_and(|time| has(&|it| it.keeps_pace_with(time))) => {
                "keeps pace with the time"
            }
            Kind::Number | Kind::Unclear => return None,
        })
    }
}
