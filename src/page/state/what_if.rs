//! The scenario that the user sets, and the model's answer to it.

use causeway_analysis::response::{Prediction, Scenario};
use causeway_bridge::Failure;
use causeway_display::scenario::Controls;
use causeway_display::view::Tab;
use causeway_engine::Outcome;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::pool;
use super::view::View;

#[derive(Clone, Copy)]
pub struct WhatIf {
    pub controls: Memo<Option<Controls>>,
    /// What the user has set, which outlasts a new fit.
    pub scenario: Memo<Scenario>,
    model: Memo<Option<Outcome>>,
    prediction: RwSignal<Option<Result<Prediction, Failure>>>,
    busy: RwSignal<bool>,
    /// Whether the scenario has changed since a worker was last sent it.
    stale: StoredValue<bool>,
}

impl WhatIf {
    /// Runs every change while its tab is shown.
    pub(super) fn new(model: Memo<Option<Outcome>>, view: View) -> Self {
        let controls = Memo::new(move |_| model.read().as_ref().and_then(Controls::of));
        let scenario = Memo::new(move |_| {
            controls
                .read()
                .as_ref()
                .map(|it| it.scenario(view.scenario.read().as_ref()))
                .unwrap_or_default()
        });
        let what_if = Self {
            controls,
            scenario,
            model,
            prediction: RwSignal::new(None),
            busy: RwSignal::new(false),
            stale: StoredValue::new(false),
        };
        Effect::watch(move || model.track(), move |(), _, _| what_if.prediction.set(None), false);
        Effect::new(move || {
            model.track();
            scenario.track();
            what_if.stale.set_value(true);
            if view.tab.get() == Tab::WhatIf && !what_if.busy.get_untracked() {
                what_if.busy.set(true);
                spawn_local(what_if.predict());
            }
        });
        what_if
    }

    /// It stays while the next one is computed.
    pub fn prediction(self) -> Signal<Option<Result<Prediction, Failure>>> {
        self.prediction.into()
    }

    /// Whether a worker is at it.
    pub fn busy(self) -> Signal<bool> {
        self.busy.into()
    }

    /// A slider moves faster than a worker answers, so only its latest place is sent.
    async fn predict(self) {
        while self.stale.get_value()
            && let Some(model) = self.model.get_untracked()
        {
            self.stale.set_value(false);
            let prediction = pool().predict(model.clone(), self.scenario.get_untracked()).await;
            if self.model.read_untracked().as_ref() == Some(&model) {
                self.prediction.set(Some(prediction));
            }
        }
        self.busy.set(false);
    }
}
