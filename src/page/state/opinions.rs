//! The current data, put to each of several methods.

use causeway_core::{Ballot, Graph};
use causeway_page::workers::{Failure, Question, Steering};
use causeway_schema::{Method, Outcome};
use leptos::prelude::*;

use super::App;
use super::latest::Latest;

#[derive(Clone, Copy)]
pub struct Opinions {
    /// Empty until they are asked for.
    pub all: RwSignal<Vec<Opinion>>,
    task: Latest,
}

#[derive(Clone, PartialEq)]
pub struct Opinion {
    pub method: Method,
    /// `None` while it is being formed.
    pub outcome: Option<Result<Outcome, Failure>>,
}

impl Opinions {
    pub(super) fn new() -> Self {
        Self { all: RwSignal::default(), task: Latest::new() }
    }

    pub(super) fn clear(self) {
        self.task.cancel();
        self.all.set(vec![]);
    }

    /// The methods that have answered so far, and their votes on each edge.
    pub fn ballots(self) -> (Vec<Method>, Vec<Ballot>) {
        let all = self.all.read();
        let answered = all
            .iter()
            .filter_map(|it| Some((it.method.clone(), &it.outcome.as_ref()?.as_ref().ok()?.graph)));
        let (methods, graphs): (Vec<Method>, Vec<&Graph>) = answered.unzip();
        (methods, Ballot::all(&graphs))
    }
}

impl App {
    /// Runs the methods one after another, unless that has begun. The current one keeps its settings.
    pub fn ask_around(self) {
        let Some(question) = self.question.get().filter(|_| self.opinions.all.read().is_empty())
        else {
            return;
        };
        let known = self.fit.outcome.get_untracked().filter(|_| untrack(|| self.fit.is_done()));
        let opinion = |method: Method| match method.name() == question.method.name() {
            true => Opinion { method: question.method.clone(), outcome: known.clone().map(Ok) },
            false => Opinion { method, outcome: None },
        };
        let opinions: Vec<Opinion> = Method::panel().map(opinion).collect();
        self.opinions.all.set(opinions.clone());
        self.opinions.task.replace(async move {
            let pool = self.pool.get_value();
            for (i, Opinion { method, .. }) in
                opinions.into_iter().enumerate().filter(|(_, it)| it.outcome.is_none())
            {
                let fit = pool
                    .fit(&Question { method, ..question.clone() }, &Steering::default(), &|_| ())
                    .await;
                self.opinions.all.write()[i].outcome = Some(fit.map(|(outcome, _)| outcome));
            }
        });
    }
}
