//! The questions that the user asks of a result, and their answers.

use causeway_analysis::questions::{Answered, Kind, Question};
use causeway_bridge::{Failure, PackedJob};
use causeway_engine::Outcome;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::fit::Fit;
use super::pool;
use super::view::View;

#[derive(Clone, Copy)]
pub struct Questions {
    /// At most one of each kind: those of the view, and those that came with a result. They outlast a new fit.
    asked: Memo<Vec<Question>>,
    inherited: RwSignal<Vec<Question>>,
    /// The last of each kind stays while the next is worked out.
    replies: RwSignal<Vec<(Question, Result<Answered, Failure>)>>,
    /// Counts the changes of those that the user made.
    changes: RwSignal<u32>,
    is_working: StoredValue<bool>,
    result: Memo<Option<Outcome>>,
    job: RwSignal<Option<PackedJob>, LocalStorage>,
    view: View,
}

impl Questions {
    /// Answers each question as soon as there is a result.
    pub(super) fn new(
        job: RwSignal<Option<PackedJob>, LocalStorage>,
        fit: Fit,
        view: View,
    ) -> Self {
        let result = Memo::new(move |_| fit.is_done().then(|| fit.outcome().get())?);
        let inherited = RwSignal::new(Vec::<Question>::new());
        let asked = Memo::new(move |_| {
            let mut asked = view.questions.get();
            let is_open = |it: &Question| asked.iter().all(|other| other.kind() != it.kind());
            asked.extend(Vec::from_iter(inherited.get().into_iter().filter(is_open)));
            asked
        });
        let (replies, changes, is_working) =
            (RwSignal::default(), RwSignal::new(0), StoredValue::new(false));
        let questions = Self { asked, inherited, replies, changes, is_working, result, job, view };
        Effect::new(move |last: Option<Option<Outcome>>| {
            let result = result.get();
            if last.flatten() != result {
                questions.take_over(result.iter().flat_map(|it| it.answers.clone()).collect());
            }
            if asked.read().iter().any(|it| questions.is_open(it)) && !is_working.get_value() {
                is_working.set_value(true);
                spawn_local(questions.work());
            }
            result
        });
        questions
    }

    pub fn asked(self, kind: Kind) -> Option<Question> {
        self.asked.read().iter().find(|it| it.kind() == kind).cloned()
    }

    /// The latest to a question of this `kind`, if one is asked.
    pub fn reply(self, kind: Kind) -> Option<Result<Answered, Failure>> {
        self.asked(kind)?;
        Some(self.replies.read().iter().find(|it| it.0.kind() == kind)?.1.clone())
    }

    /// Whether that is not yet to the question as it now stands.
    pub fn is_busy(self, kind: Kind) -> bool {
        self.asked(kind)
            .is_some_and(|question| self.replies.read().iter().all(|it| it.0 != question))
    }

    pub fn ask(self, question: Question) {
        self.view.set_question(question.kind(), Some(question));
    }

    pub fn forget(self, kind: Kind) {
        self.inherited.write().retain(|it| it.kind() != kind);
        self.view.set_question(kind, None);
        *self.changes.write() += 1;
    }

    /// Those to the questions as they now stand.
    pub(super) fn answers(self) -> Vec<Answered> {
        let replies = self.replies.get().into_iter().filter(|it| self.asked.read().contains(&it.0));
        replies.filter_map(|it| it.1.ok()).collect()
    }

    pub(super) fn track_changes(self) {
        self.changes.track();
    }

    /// Forgets those that came with the last result.
    pub(super) fn clear(self) {
        self.inherited.set(vec![]);
    }

    fn take_over(self, answers: Vec<Answered>) {
        if !answers.is_empty() {
            self.inherited.set(answers.iter().map(|it| it.question.clone()).collect());
        }
        self.replies.set(answers.into_iter().map(|it| (it.question.clone(), Ok(it))).collect());
    }

    fn is_open(self, question: &Question) -> bool {
        self.replies.read_untracked().iter().all(|it| it.0 != *question)
    }

    /// A pointer moves faster than a worker answers, so only its latest place is sent.
    async fn work(self) {
        while let Some(result) = self.result.get_untracked()
            && let Some(question) =
                self.asked.get_untracked().into_iter().find(|it| self.is_open(it))
        {
            let data = self.job.get_untracked().map(|it| it.data);
            let reply = pool().ask(result.clone(), data, question.clone()).await;
            if self.result.read_untracked().as_ref() == Some(&result) {
                self.replies.write().retain(|it| it.0.kind() != question.kind());
                self.replies.write().push((question, reply));
                *self.changes.write() += 1;
            }
        }
        self.is_working.set_value(false);
    }
}
