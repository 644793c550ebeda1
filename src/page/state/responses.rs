//! The model's step responses, computed a cause at a time as they come into view.

use std::collections::BTreeMap;

use causeway_analysis::response::StepResponse;
use causeway_bridge::Failure;
use causeway_core::Finding;
use causeway_display::responses;
use causeway_display::view::{Pick, Tab};
use causeway_engine::Outcome;
use leptos::prelude::*;

use super::latest::Latest;
use super::pool;
use super::view::View;

#[derive(Clone, Copy)]
pub struct Responses {
    /// The causes whose responses are on the screen.
    pub causes: Memo<Vec<String>>,
    known: RwSignal<BTreeMap<String, Result<Vec<StepResponse>, Failure>>>,
}

impl Responses {
    /// Those of the grid, or of the `selected` finding where that has no equation to show instead.
    pub(super) fn new(
        model: Memo<Option<Outcome>>,
        view: View,
        selected: Memo<Option<Finding>>,
    ) -> Self {
        let causes =
            Memo::new(move |_| match (&*model.read(), view.tab.get(), view.picked.get()) {
                (Some(model), Tab::Responses, Some(Pick::Variable(name))) => {
                    responses::shown_causes(model, Some(&name))
                }
                (Some(model), Tab::Responses, _) => responses::shown_causes(model, None),
                (Some(model), Tab::Graph, _) if model.dynamics().is_none() => {
                    Vec::from_iter(selected.get().map(|it| it.cause))
                }
                _ => vec![],
            });
        let (known, task) = (RwSignal::new(BTreeMap::new()), Latest::new());
        Effect::new(move |last: Option<Option<Outcome>>| {
            let (model, causes) = (model.get(), causes.get());
            if last.flatten() != model {
                known.set(BTreeMap::new());
            }
            let sent = model.clone();
            task.replace(async move {
                let Some(model) = sent else { return };
                for cause in
                    causes.into_iter().filter(|it| !known.read_untracked().contains_key(it))
                {
                    let responses = pool().respond(model.clone(), vec![cause.clone()]).await;
                    known.write().insert(cause, responses);
                }
            });
            model
        });
        Self { causes, known }
    }

    /// Those to the causes on the screen, as far as they are known, or why there are none.
    pub fn shown(self) -> Result<Vec<StepResponse>, Failure> {
        let known = self.known.read();
        let each = self.causes.get().into_iter().filter_map(|cause| known.get(&cause).cloned());
        Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
    }

    pub fn is_busy(self) -> bool {
        self.causes.read().iter().any(|cause| !self.known.read().contains_key(cause))
    }
}
