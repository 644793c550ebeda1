//! The scenario that the user sets, and the learned system's answer to it.

use causeway_cadyt::{Dynamics, Prediction, Scenario};
use causeway_page::workers::{Binary, Failure, Reply, Request};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{App, Tab};

/// A first scenario lasts this many of the recording's steps, or as long as the recording.
const STEPS: f64 = 100.0;

#[derive(Clone, Copy)]
pub struct WhatIf {
    pub scenario: RwSignal<Scenario>,
    /// It stays while the next one is computed.
    pub answer: RwSignal<Option<Result<Prediction, Failure>>>,
    /// Whether a worker is at it, and whether the scenario has changed since it began.
    pub busy: RwSignal<bool>,
    stale: StoredValue<bool>,
}

/// What a variable's slider does.
#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Treatment {
    Start,
    Hold,
    Nudge,
}

impl WhatIf {
    pub(super) fn new() -> Self {
        Self {
            scenario: RwSignal::default(),
            answer: RwSignal::new(None),
            busy: RwSignal::new(false),
            stale: StoredValue::new(false),
        }
    }

    pub fn reset(self, dynamics: &Dynamics) {
        self.scenario.set(Scenario::lasting((STEPS * dynamics.step).min(dynamics.time.width())));
    }

    /// What is done to a variable, if anything.
    pub fn treatment(self, name: &str) -> Option<(Treatment, f64)> {
        let Scenario { from, hold, nudge, .. } = &*self.scenario.read();
        let all = [(Treatment::Hold, hold), (Treatment::Nudge, nudge), (Treatment::Start, from)];
        all.into_iter().find_map(|(treatment, values)| Some((treatment, *values.get(name)?)))
    }

    pub fn treat(self, name: &str, treatment: Treatment, value: f64) {
        let Scenario { from, hold, nudge, .. } = &mut *self.scenario.write();
        for (its, values) in
            [(Treatment::Hold, hold), (Treatment::Nudge, nudge), (Treatment::Start, from)]
        {
            values.remove(name);
            values.extend((its == treatment).then(|| (name.to_owned(), value)));
        }
    }
}

impl App {
    /// Starts each result on a calm scenario, and answers every change while it is shown.
    pub(super) fn follow_scenario(self) {
        let what_if = self.what_if;
        Effect::new(move || {
            what_if.answer.set(None);
            self.fit.with_dynamics(|dynamics| what_if.reset(dynamics));
        });
        Effect::new(move || {
            what_if.scenario.track();
            what_if.stale.set_value(true);
            if self.tab.get() == Tab::WhatIf && self.fit.is_done() && !what_if.busy.get_untracked()
            {
                what_if.busy.set(true);
                spawn_local(self.answer_scenario());
            }
        });
    }

    /// A slider moves faster than a worker answers, so only its latest place is asked about.
    async fn answer_scenario(self) {
        let what_if = self.what_if;
        while what_if.stale.get_value() {
            what_if.stale.set_value(false);
            let Some(dynamics) = untrack(|| self.fit.with_dynamics(Dynamics::clone)) else { break };
            let request = Request::Predict(Box::new(dynamics), what_if.scenario.get_untracked());
            what_if.answer.set(Some(
                match self.pool.get_value().ask(Binary::Dynamics, request).await {
                    Ok(Reply::Prediction(prediction)) => Ok(prediction),
                    other => Err(other.err().unwrap_or(Failure::Mismatch)),
                },
            ));
        }
        what_if.busy.set(false);
    }
}
