//! A what-if run, as a user asks for one.

use std::collections::BTreeMap;

use causeway_engine::response::{Prediction, Scenario, ScenarioError};
use causeway_engine::{Outcome, Series};
use serde::Deserialize;

/// The parts of a [`Scenario`] that a user gave.
#[derive(Clone, Debug, Deserialize)]
#[expect(missing_docs, reason = "they are the scenario's")]
pub struct WhatIf {
    pub from: BTreeMap<String, f64>,
    pub hold: BTreeMap<String, f64>,
    pub nudge: BTreeMap<String, f64>,
    pub at: Option<f64>,
    pub until: Option<f64>,
}

impl WhatIf {
    /// Runs the model of `outcome`. What it leaves open is as in a replay of `input`.
    pub fn predict(
        self,
        outcome: &Outcome,
        input: Option<&Series>,
    ) -> Result<Prediction, ScenarioError> {
        let mut scenario = match input {
            Some(series) => outcome.replaying(series)?,
            None => Scenario::default(),
        };
        scenario.follow.retain(|name, _| !self.hold.contains_key(name));
        scenario.from.extend(self.from);
        (scenario.hold, scenario.nudge) = (self.hold, self.nudge);
        (scenario.at, scenario.until) =
            (self.at.or(scenario.at), self.until.unwrap_or(scenario.until));
        outcome.predict(&scenario)
    }
}
