//! A what-if run, as a user asks for one.

use std::collections::BTreeMap;

use causeway_core::Clock;
use causeway_engine::response::{Prediction, Scenario, ScenarioError};
use causeway_engine::{Outcome, Series};
use serde::Deserialize;

use crate::changes::{Edge, parse_time};

/// The parts of a [`Scenario`] that a user gave.
#[derive(Clone, Debug, Deserialize)]
#[expect(missing_docs, reason = "they are the scenario's")]
pub struct WhatIf {
    pub from: BTreeMap<String, f64>,
    pub hold: BTreeMap<String, f64>,
    pub nudge: BTreeMap<String, f64>,
    pub at: Option<Start>,
    pub until: Option<f64>,
}

/// The time at which a run starts.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum Start {
    /// As the result counts time.
    Number(f64),
    /// The same as text, or a date.
    Written(String),
}

/// Why a run cannot be made.
#[derive(Debug, thiserror::Error)]
pub enum WhatIfError {
    /// Its start is no time.
    #[error("the run cannot start at “{0}”; {1}")]
    Start(String, String),
    /// It does not suit the model.
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
}

impl Start {
    fn time(self, clock: Clock) -> Result<Option<f64>, WhatIfError> {
        match self {
            Self::Number(time) => Ok(Some(time)),
            Self::Written(text) => match text.trim().parse() {
                Ok(time) => Ok(Some(time)),
                Err(_) => parse_time(&text, clock, Edge::Start)
                    .map_err(|why| WhatIfError::Start(text, why)),
            },
        }
    }
}

impl WhatIf {
    /// Runs the model of `outcome`. What it leaves open is as in a replay of `input`.
    pub fn predict(
        self,
        outcome: &Outcome,
        input: Option<&Series>,
    ) -> Result<Prediction, WhatIfError> {
        let mut scenario = match input {
            Some(series) => outcome.replaying(series)?,
            None => Scenario::default(),
        };
        scenario.follow.retain(|name, _| !self.hold.contains_key(name));
        scenario.from.extend(self.from);
        (scenario.hold, scenario.nudge) = (self.hold, self.nudge);
        let at = self.at.map_or(Ok(None), |it| it.time(outcome.clock()))?;
        (scenario.at, scenario.until) = (at.or(scenario.at), self.until.unwrap_or(scenario.until));
        Ok(outcome.predict(&scenario)?)
    }
}
