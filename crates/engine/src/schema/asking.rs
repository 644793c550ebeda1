//! The questions that a result answers beside its graph.

use causeway_analysis::questions::{Answered, Error, Grounds, Question};
use causeway_analysis::response::System;
use causeway_core::{Series, SortFew};
use causeway_discover::Quirk;

use crate::schema::{Fitted, Outcome};

impl Outcome {
    /// Answers `question`. All but a target need the `recording` that it was found on, as the method saw it.
    pub fn answer(
        &self,
        question: &Question,
        recording: Option<&Series>,
    ) -> Result<Answered, Error> {
        if !self.settings.description().answer.is_of_columns() {
            return Err(Error::NoGraph);
        }
        let laws = if let Fitted::Laws(it) = &self.model { &it.laws[..] } else { &[] };
        let switches = laws.iter().filter(|law| law.quirks.contains(&Quirk::OnOff));
        let answer = |system: Option<&dyn System>| {
            let grounds = Grounds {
                findings: &self.findings,
                system,
                model: self.transfer.as_ref(),
                check: self.check.as_ref(),
                ending: self.ending.as_ref(),
                switches: switches.clone().map(|law| law.effect.clone()).collect(),
                timing: self.timing(),
            };
            question.answer(&grounds, recording)
        };
        if self.can_predict() { self.with_system(|it| answer(Some(it))) } else { answer(None) }
    }

    /// Keeps `answered` among its [answers](Self::answers), in place of any of the same kind.
    pub fn keep(&mut self, answered: Answered) {
        self.answers.retain(|it| it.question.kind() != answered.question.kind());
        self.answers.push(answered);
        self.answers.sort_few_by_key(|it| it.question.kind());
    }
}
