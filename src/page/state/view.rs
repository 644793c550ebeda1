//! The one state by which a result is shown.

use causeway_analysis::questions::{Kind, Question};
use causeway_analysis::response::Scenario;
use causeway_display::drawing::Form;
use causeway_display::responses::Paths;
use causeway_display::threshold::Threshold;
use causeway_display::view::{Pick, Tab, ViewState};
use leptos::prelude::*;

/// Each part has a memo, so that a change of one redraws nothing that shows only the others.
#[derive(Clone, Copy)]
pub struct View {
    state: RwSignal<ViewState>,
    pub tab: Memo<Tab>,
    pub form: Memo<Option<Form>>,
    pub threshold: Memo<Option<Threshold>>,
    pub picked: Memo<Option<Pick>>,
    pub paths: Memo<Paths>,
    pub scenario: Memo<Option<Scenario>>,
    pub questions: Memo<Vec<Question>>,
}

impl View {
    pub(super) fn new() -> Self {
        let state = RwSignal::new(ViewState::default());
        Self {
            state,
            tab: Memo::new(move |_| state.read().tab),
            form: Memo::new(move |_| state.read().form),
            threshold: Memo::new(move |_| state.read().threshold),
            picked: Memo::new(move |_| state.read().picked.clone()),
            paths: Memo::new(move |_| state.read().paths),
            scenario: Memo::new(move |_| state.read().scenario.clone()),
            questions: Memo::new(move |_| state.read().questions.clone()),
        }
    }

    pub fn set_tab(self, tab: Tab) {
        self.state.write().tab = tab;
    }

    pub fn set_form(self, form: Form) {
        self.state.write().form = Some(form);
    }

    pub fn set_threshold(self, threshold: Option<Threshold>) {
        self.state.write().threshold = threshold;
    }

    pub fn pick(self, picked: Option<Pick>) {
        self.state.write().picked = picked;
    }

    pub fn set_paths(self, paths: Paths) {
        self.state.write().paths = paths;
    }

    pub fn set_scenario(self, scenario: Option<Scenario>) {
        self.state.write().scenario = scenario;
    }

    pub(super) fn set_question(self, kind: Kind, question: Option<Question>) {
        let questions = &mut self.state.write().questions;
        questions.retain(|it| it.kind() != kind);
        questions.extend(question);
    }

    pub(super) fn get(self) -> ViewState {
        self.state.get()
    }

    pub(super) fn set(self, state: ViewState) {
        self.state.set(state);
    }

    pub(super) fn forget_edges(self) {
        self.state.update(ViewState::forget_edges);
    }
}
