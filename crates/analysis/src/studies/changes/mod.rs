//! Whose law changed, and when.
//!
//! An upset spreads to every variable downstream, but only at its origin does the law itself
//! break: the others still answer their causes as before. So [`scan`] seeks the row at which each
//! law's weights step, and [`breaks`] weighs that against other explanations. [`bursts`] finds the
//! upsets that are too brief for that, and [`spells`] those of a variable that only steps. [`first`]
//! takes the earliest of each variable, and [`ranking`] puts them in order and names the variables that merely follow.

mod breaks;
mod bursts;
mod first;
mod ranking;
mod scan;
mod sizes;
mod spells;
mod suspects;
#[cfg(test)]
mod tests;
mod trial;
mod wording;

use causeway_core::{Clock, Series};
use serde::{Deserialize, Serialize};

use crate::studies::{Equations, Error, Watch};

/// The fewest rows from which laws are learned.
pub(crate) const LEAST_NORMAL: usize = 40;

/// What changed in a recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Changes {
    /// Each variable whose own law broke, the likeliest origin first.
    pub changes: Vec<Change>,
    /// The variables that moved with one of those, though their own law holds.
    pub followers: Vec<Follower>,
    /// The variables that have too few measurements for any test.
    pub untested: Vec<String>,
    /// The answer in a few sentences.
    pub summary: Vec<String>,
    /// The end of the normal period, if one was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub normal_until: Option<f64>,
    /// What the times count.
    pub clock: Clock,
}

/// The first break of one variable's law.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// The variable.
    pub variable: String,
    /// The time of the first row under the new law.
    pub time: f64,
    /// The evidence in bits: `−log₂ p`, where p allows for every row and every law that was tried.
    pub score: f64,
    /// The earliest time that fits nearly as well.
    pub earliest: f64,
    /// The latest.
    pub latest: f64,
    /// The run in which it lies, if there are several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<String>,
    /// What it was about the law.
    pub aspect: Aspect,
    /// How far the variable moved, in its own unit. A result that was stored without it has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<f64>,
    /// The time of the last row of a brief upset that is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<f64>,
    /// The variable upstream whose law broke first, if there is one. Without one, it is an origin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// All that in words.
    pub sentence: String,
}

/// What changes about a law.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Aspect {
    /// Its constant.
    Level,
    /// How it answers its own past.
    Memory,
    /// How it answers this cause.
    Cause(String),
    /// The size of its errors.
    Noise,
    /// It begins to drift.
    Drift,
    /// It fails in a few rows.
    Brief,
    /// The variable only steps, and takes a value far from all its earlier ones.
    Range,
    /// It keeps one value for far longer than ever.
    Stall,
    /// It steps more or less often.
    Pace,
}

/// A variable that moved because something upstream did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Follower {
    /// The variable.
    pub variable: String,
    /// The first variable upstream whose law broke.
    pub origin: String,
}

impl Watch {
    /// How many rows of `series` are known to be normal. They lie in its first runs, up to the
    /// first that reaches the end of the normal period.
    pub fn normal_rows(&self, series: &Series) -> Result<Option<usize>, Error> {
        let rows = series.rows();
        let Some(until) = self.normal_until else {
            let is_long = rows > LEAST_NORMAL;
            return if is_long { Ok(None) } else { Err(Error::ShortRecording(rows)) };
        };
        let reached = series.time.iter().position(|&time| time >= until);
        match reached.map_or(rows, |row| row + usize::from(series.time[row] == until)) {
            normal @ ..LEAST_NORMAL => Err(Error::ShortNormal(normal)),
            normal if normal == rows => Err(Error::NothingAfter(0)),
            normal => Ok(Some(normal)),
        }
    }
}

impl Changes {
    /// Tests each of `equations` in all rows of their recording.
    pub fn find(equations: &Equations, watch: Watch) -> Result<Self, Error> {
        let series = equations.series;
        let normal = watch.normal_rows(series)?.unwrap_or(0);
        let (broken, tested) = first::breaks(equations, normal);
        let (changes, followers) = ranking::ranked(equations, broken);
        let untested = (0..series.variables.len()).filter(|j| !tested.contains(j));
        let mut found = Self {
            changes,
            followers,
            untested: untested.map(|j| equations.name(j).to_owned()).collect(),
            summary: vec![],
            normal_until: watch.normal_until,
            clock: series.clock,
        };
        found.summary = wording::summary(&found, tested.len());
        Ok(found)
    }
}
