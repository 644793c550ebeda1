//! What is learned about each variable, in the recording's own names and units.

use causeway_cadyt::Dynamics;
use serde::{Deserialize, Serialize};

use crate::Quirk;

/// The law that won for each variable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Laws {
    /// In the order of the variables. One with too few measurements has none.
    pub laws: Vec<Law>,
    /// The longest delay that was tried, in the time column's unit.
    pub longest_delay: f64,
    /// The differential equations, if some follow the whole recording, or every variable but the
    /// inputs obeys one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dynamics: Option<Dynamics>,
}

impl Laws {
    /// Every variable that the laws speak of.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        let equations = self.dynamics.iter().flat_map(|it| &it.variables).map(|(name, _)| name);
        self.laws.iter().map(|law| &law.effect).chain(equations)
    }
}

/// The law of one variable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Law {
    /// The variable.
    pub effect: String,
    /// The kind that won.
    pub kind: Kind,
    /// The law in a sentence.
    pub sentence: String,
    /// Whether it is of the variable's logarithm.
    pub logarithmic: bool,
    /// Whether it has a trend.
    pub trend: bool,
    /// The periods of its cycles, in the time column's unit.
    pub periods: Vec<f64>,
    /// What was allowed for in its column.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub quirks: Vec<Quirk>,
}

/// A kind of law. It displays as a short name.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// Its causes set its rate of change.
    #[strum(to_string = "rate of change")]
    Rate,
    /// Its causes set its acceleration.
    #[strum(to_string = "acceleration")]
    Acceleration,
    /// It is a phase, pulled by its difference from others.
    #[strum(to_string = "difference of angles")]
    Angles,
    /// It answers its causes after a delay.
    #[strum(to_string = "delayed effect")]
    Delayed,
    /// It answers a curve of some cause, after a delay.
    #[strum(to_string = "curved effect")]
    Curved,
    /// It answers its causes within a row.
    #[strum(to_string = "same-time effect")]
    SameTime,
    /// It is on or off, or counts, and its causes make its events more or less likely.
    #[strum(to_string = "events")]
    Events,
    /// It is the output of a P, PI or PID controller.
    #[strum(to_string = "controller")]
    Controller,
    /// Nothing recorded predicts it better than its own past and the clock.
    #[strum(to_string = "own past")]
    OwnPast,
    /// It only steps, or the user marked it as an input.
    #[strum(to_string = "input")]
    Input,
    /// It is worked out from other columns.
    #[strum(to_string = "derived")]
    Derived,
}
