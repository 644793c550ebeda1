//! One fit, as it unfolds.

use std::rc::Rc;

use causeway_cadyt::{Curve, Law};
use causeway_core::Edge;
use causeway_page::workers::{Cost, Event, Overview, Pool, Question, now};
use causeway_schema::{Fitted, Outcome};
use leptos::prelude::*;

use super::latest::Latest;

#[derive(Clone, Copy)]
pub struct Fit {
    pub status: RwSignal<Status>,
    /// The share of the work that is done.
    pub progress: RwSignal<f64>,
    pub seconds_left: RwSignal<Option<f64>>,
    /// The data being fitted.
    pub overview: RwSignal<Option<Overview>>,
    /// Partial until the status is `Done`.
    pub outcome: RwSignal<Option<Outcome>>,
    /// The edge that the user picked.
    pub picked: RwSignal<Option<Edge>>,
    task: Latest,
}

#[derive(Clone, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Running,
    Done(Cost),
    Cancelled,
    Failed(String),
}

impl Fit {
    pub(super) fn new() -> Self {
        Self {
            status: RwSignal::new(Status::Running),
            progress: RwSignal::new(0.0),
            seconds_left: RwSignal::new(None),
            overview: RwSignal::new(None),
            outcome: RwSignal::new(None),
            picked: RwSignal::new(None),
            task: Latest::new(),
        }
    }

    pub(super) fn start(self, pool: Rc<Pool>, question: Question) {
        self.status.set(Status::Running);
        self.progress.set(0.0);
        self.seconds_left.set(None);
        self.outcome.set(None);
        self.picked.set(None);
        let started = now();
        let report = move |event| match event {
            Event::Planned(overview) => self.overview.set(Some(overview)),
            Event::Partial(outcome) => self.outcome.set(Some(outcome)),
            Event::Progress(share) => {
                let spent = now() - started;
                self.progress.set(share);
                self.seconds_left.set((spent > 1.0 && share > 0.0).then(|| spent / share - spent));
            }
        };
        self.task.replace(async move {
            match pool.fit(&question, &report).await {
                Ok((outcome, cost)) => {
                    self.outcome.set(Some(outcome));
                    self.status.set(Status::Done(cost));
                }
                Err(failure) => {
                    self.overview.set(None);
                    self.outcome.set(None);
                    self.status.set(Status::Failed(failure.to_string()));
                }
            }
        });
    }

    /// Stops, and keeps the variables that are finished.
    pub fn cancel(self) {
        self.task.cancel();
        self.status.set(Status::Cancelled);
    }

    pub fn is_done(self) -> bool {
        matches!(*self.status.read(), Status::Done(_))
    }

    /// The edges so far, strongest first.
    pub fn edges(self) -> Vec<Edge> {
        let mut edges = self.outcome.read().as_ref().map_or(vec![], |it| it.graph.edges.clone());
        edges.sort_by(|a, b| b.score.total_cmp(&a.score));
        edges
    }

    /// The edge that the user picked, or else the strongest between two variables.
    pub fn selected(self) -> Option<Edge> {
        self.picked.get().or_else(|| self.edges().into_iter().min_by_key(Edge::is_loop))
    }

    /// Whether a simulation's true graph has `edge`.
    pub fn is_true(self, edge: &Edge) -> Option<bool> {
        self.overview.with(|overview| Some(overview.as_ref()?.truth.as_ref()?.contains(edge)))
    }

    /// Reads the law of `effect`, once it is fitted.
    pub fn with_law<T>(self, effect: &str, read: impl FnOnce(&Law) -> T) -> Option<T> {
        self.outcome.with(|outcome| match &outcome.as_ref()?.model {
            Fitted::Laws(laws) => laws.iter().find(|law| law.effect == effect).map(read),
            _ => None,
        })
    }

    /// The effect's rate of change as the cause varies.
    pub fn response(self, edge: &Edge) -> Option<Curve> {
        self.with_law(&edge.effect, |law| {
            law.influences
                .iter()
                .find(|it| it.cause.as_ref() == Some(&edge.cause))?
                .response
                .clone()
        })?
    }
}
