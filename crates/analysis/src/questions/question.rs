//! What a user asks. Times are in the recording's own unit.

use std::collections::BTreeMap;

use causeway_core::Series;
use causeway_law::Profile;
use causeway_law::stats::present;
use serde::{Deserialize, Serialize};

use super::{Answered, Error, Grounds, explain, impact, plan, target};
use crate::studies::moment;

/// The fewest measurements before a moment that is asked about.
pub const LEAST_BEFORE: usize = 30;

/// A question that follows a graph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[serde(tag = "ask", rename_all = "kebab-case")]
#[strum_discriminants(name(Kind), derive(PartialOrd, Ord, strum::VariantArray))]
#[strum_discriminants(doc = "Which [`Question`] it is.")]
#[non_exhaustive]
pub enum Question {
    /// Why does a variable differ from some time on?
    Explain(Turn),
    /// What did an action do?
    Impact(Action),
    /// What must be set, to reach a value?
    Target(Goal),
    /// What will happen under a plan?
    Plan(Schedule),
}

/// A variable, and the moment that parts two periods.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turn {
    /// The variable.
    pub variable: String,
    /// The start of the later period.
    pub at: f64,
}

/// Something that was done at a known time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Action {
    /// What it was to move, and when it began.
    #[serde(flatten)]
    pub turn: Turn,
    /// The other variables that it touched.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
    /// Those that it is known to have left alone, whatever they did then.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub untouched: Vec<String>,
}

/// A value at which a variable is to settle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Goal {
    /// The variable.
    pub variable: String,
    /// The value.
    pub value: f64,
    /// The levers that are moved together. With none, each is tried alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by: Vec<String>,
}

/// What is known of the time after a recording.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Schedule {
    /// The variables to forecast. With none, they are all that are not known.
    pub variables: Vec<String>,
    /// The courses of the known ones, in times that count from the recording's last row.
    pub known: BTreeMap<String, Profile>,
    /// How long after that row the plan ends.
    pub until: f64,
    /// The times of its rows. With none, they go on as the recording's did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub times: Vec<f64>,
}

impl Question {
    /// Which it is.
    pub fn kind(&self) -> Kind {
        self.into()
    }

    /// Whether its moment and its variables fit `series`, which is known before any graph is.
    pub fn check(&self, series: &Series) -> Result<(), Error> {
        match self {
            Self::Explain(turn) => turn.locate(series).map(drop),
            Self::Impact(action) => action.locate(series).map(drop),
            Self::Target(_) | Self::Plan(_) => Ok(()),
        }
    }

    /// Answers it from a result's `grounds`. All but a target need its recording too.
    pub fn answer(&self, grounds: &Grounds, series: Option<&Series>) -> Result<Answered, Error> {
        let series = || series.ok_or(Error::NoData);
        match self {
            Self::Explain(turn) => explain::answer(turn, grounds, series()?),
            Self::Impact(action) => impact::answer(action, grounds, series()?),
            Self::Target(goal) => target::answer(goal, grounds),
            Self::Plan(schedule) => schedule.answer(series()?),
        }
    }
}

impl Turn {
    /// Of `variable`, from the time `at` on.
    pub fn new(variable: impl Into<String>, at: f64) -> Self {
        Self { variable: variable.into(), at }
    }

    /// The variable's place in `series`, and the first row of the later period.
    pub(super) fn locate(&self, series: &Series) -> Result<(usize, usize), Error> {
        let place = measured(series, &self.variable)?;
        if !series.time.is_sorted_by(|a, b| a < b) {
            return Err(Error::RunsOverlap);
        }
        let row = series.time.partition_point(|&time| time < self.at);
        let (before, after) = series.variables[place].values.split_at(row);
        let [before, after] = [before, after].map(|it| present(it).count());
        match (before, after) {
            (..LEAST_BEFORE, _) => {
                Err(Error::TooEarly { name: self.variable.clone(), rows: before })
            }
            (_, 0) => Err(Error::TooLate(self.variable.clone())),
            _ => Ok((place, row)),
        }
    }
}

impl Action {
    /// One at this `turn`, which `also` touched those variables.
    pub fn new(turn: Turn, also: Vec<String>) -> Self {
        Self { turn, also, untouched: vec![] }
    }

    /// That of its turn, if `series` has the other variables too.
    pub(super) fn locate(&self, series: &Series) -> Result<(usize, usize), Error> {
        self.also
            .iter()
            .chain(&self.untouched)
            .try_for_each(|name| place(series, name).map(drop))?;
        self.turn.locate(series)
    }
}

impl Goal {
    /// That `variable` settles at `value`, `by` these levers.
    pub fn new(variable: impl Into<String>, value: f64, by: Vec<String>) -> Self {
        Self { variable: variable.into(), value, by }
    }
}

impl Schedule {
    /// The outlook of `variables` under a `plan` for the time after `series`. A plan with no time
    /// column goes on as that does.
    pub fn new(variables: Vec<String>, plan: &Series, series: &Series) -> Result<Self, Error> {
        plan::read(variables, plan, series)
    }

    /// Its outlook past the end of `series`, which needs no graph.
    pub fn answer(&self, series: &Series) -> Result<Answered, Error> {
        plan::answer(self, series)
    }
}

/// A `time` of `series` in words, which say so if its file has another time of day.
pub fn stamp(series: &Series, time: f64) -> String {
    moment(time, series.clock) + if series.offsets.is_empty() { "" } else { " UTC" }
}

/// The place of the variable `name` in `series`.
pub fn place(series: &Series, name: &str) -> Result<usize, Error> {
    series.variables.iter().position(|it| it.name == name).ok_or_else(|| Error::Unknown {
        name: name.to_owned(),
        variables: series.names().join(", "),
    })
}

/// The same, of one whose values have a mean.
pub fn measured(series: &Series, name: &str) -> Result<usize, Error> {
    match series.words.get(name) {
        Some(words) if words.len() > 2 => Err(Error::Worded(name.to_owned())),
        _ => place(series, name),
    }
}
