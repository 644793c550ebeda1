//! One fit, as it unfolds.

use std::rc::Rc;

use causeway_cadyt::{Curve, Law};
use causeway_core::{Edge, Graph, Truth, Warning};
use causeway_engine::Live;
use causeway_icren::Matching;
use causeway_page::workers::{
    Cost, Encoded, Event, Order, Overview, Pool, Question, Steering, now,
};
use causeway_schema::{Factors, Fitted, Outcome};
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
    /// The first restart of a training, as it last was.
    pub live: RwSignal<Option<Box<Live>>>,
    pub encoded: RwSignal<Option<Encoded>, LocalStorage>,
    pub order: RwSignal<Order>,
    steering: StoredValue<Rc<Steering>, LocalStorage>,
    /// When the fit began, less any pauses, and when the present pause did.
    clock: StoredValue<(f64, f64)>,
    task: Latest,
}

#[derive(Clone, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Running,
    /// It has no cost if it was opened and not computed.
    Done(Option<Cost>),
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
            live: RwSignal::new(None),
            encoded: RwSignal::new_local(None),
            order: RwSignal::default(),
            steering: StoredValue::new_local(Rc::default()),
            clock: StoredValue::default(),
            task: Latest::new(),
        }
    }

    /// The `warnings` of reading the data join the outcome's.
    pub(super) fn start(self, pool: Rc<Pool>, question: Question, warnings: Vec<Warning>) {
        self.reset(Status::Running, None);
        let steering = self.steering.get_value();
        self.task.replace(async move {
            match pool.fit(&question, &steering, &|event| self.hear(event)).await {
                Ok((mut outcome, cost)) => {
                    outcome.warnings.splice(0..0, warnings);
                    self.outcome.set(Some(outcome));
                    self.status.set(Status::Done(Some(cost)));
                }
                Err(failure) => {
                    self.overview.set(None);
                    self.reset(Status::Failed(failure.to_string()), None);
                }
            }
        });
    }

    /// Shows a known `outcome` at once, and the plots of its data if they can be made.
    pub(super) fn restore(self, pool: Rc<Pool>, question: Option<Question>, outcome: Outcome) {
        self.overview.set(None);
        self.reset(Status::Done(None), Some(outcome.clone()));
        self.task.replace(async move {
            if let Some(question) = question {
                _ = pool.revisit(&question, &outcome, &|event| self.hear(event)).await;
            }
        });
    }

    fn reset(self, status: Status, outcome: Option<Outcome>) {
        self.status.set(status);
        self.outcome.set(outcome);
        self.progress.set(0.0);
        self.seconds_left.set(None);
        self.picked.set(None);
        self.live.set(None);
        self.encoded.set(None);
        self.order.set(Order::Run);
        self.steering.set_value(Rc::default());
        self.clock.set_value((now(), now()));
    }

    fn hear(self, event: Event) {
        match event {
            Event::Planned(overview) => self.overview.set(Some(overview)),
            Event::Partial(outcome) => self.outcome.set(Some(*outcome)),
            Event::Live(live) if live.progress.restart == 0 => self.live.set(Some(live)),
            Event::Live(_) => {}
            Event::Factors(encoded) => self.encoded.set(Some(encoded)),
            Event::Progress(share) => {
                let spent = now() - self.clock.get_value().0;
                self.progress.set(share);
                self.seconds_left.set((spent > 1.0 && share > 0.0).then(|| spent / share - spent));
            }
        }
    }

    /// Pauses, resumes or stops a training.
    pub fn steer(self, order: Order) {
        let (started, paused) = self.clock.get_value();
        let pause = if self.order.get_untracked() == Order::Pause { now() - paused } else { 0.0 };
        self.clock.set_value((started + pause, now()));
        self.order.set(order);
        self.steering.read_value().give(order);
    }

    /// Stops, and keeps the variables that are finished.
    pub fn cancel(self) {
        self.task.cancel();
        self.status.set(Status::Cancelled);
    }

    pub fn is_done(self) -> bool {
        matches!(*self.status.read(), Status::Done(_))
    }

    /// Reads the graph so far: the outcome's, or else that of the model in training.
    pub fn with_graph<T>(self, read: impl FnOnce(&Graph) -> T) -> Option<T> {
        match &*self.outcome.read() {
            Some(outcome) => Some(read(&outcome.graph)),
            None => self.live.read().as_ref().map(|live| read(&live.view.graph)),
        }
    }

    /// The graph's nodes, which are the recording's variables until a method says otherwise.
    pub fn variables(self) -> Vec<String> {
        let of_data = || {
            self.overview
                .read()
                .iter()
                .flat_map(|it| &it.sketch.traces)
                .map(|(name, _)| name.clone())
                .collect()
        };
        self.with_graph(|graph| graph.variables.clone()).unwrap_or_else(of_data)
    }

    /// The edges so far, strongest first.
    pub fn edges(self) -> Vec<Edge> {
        let mut edges = self.with_graph(|graph| graph.edges.clone()).unwrap_or_default();
        edges.sort_by(|a, b| b.score.total_cmp(&a.score));
        edges
    }

    /// The edge that the user picked, or else the strongest between two variables.
    pub fn selected(self) -> Option<Edge> {
        self.picked.get().or_else(|| self.edges().into_iter().min_by_key(Edge::is_loop))
    }

    /// How the learned factors pair off with a simulation's true ones.
    pub fn matching(self) -> Option<Matching> {
        match &*self.outcome.read() {
            Some(outcome) => Some(outcome.recovery.as_ref()?.matching.clone()),
            None => self.live.read().as_ref()?.view.matching.clone(),
        }
    }

    /// A simulation's true graph. A true factor goes by the name of the learned one that it pairs with.
    pub fn truth(self) -> Option<Truth> {
        let truth = self.overview.read().as_ref()?.truth.clone()?;
        let (Some(matching), names) = (self.matching(), self.variables()) else {
            return Some(truth);
        };
        let partner = |name: &String| {
            let learned =
                matching.learned.get(truth.variables.iter().position(|it| it == name)?)?;
            names.get((*learned)?).cloned()
        };
        let renamed = |edge: &Edge| {
            Some(Edge { cause: partner(&edge.cause)?, effect: partner(&edge.effect)?, ..*edge })
        };
        Some(Truth { edges: truth.edges.iter().filter_map(renamed).collect(), variables: names })
    }

    /// Reads what stands behind a graph of hidden factors, once there is one.
    pub fn with_factors<T>(self, read: impl FnOnce(&Factors) -> T) -> Option<T> {
        self.outcome.with(|outcome| match &outcome.as_ref()?.model {
            Fitted::Factors(factors) => Some(read(factors)),
            _ => None,
        })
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
