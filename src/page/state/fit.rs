//! One fit, as it unfolds.

use std::rc::Rc;

use causeway_cadyt::Replay;
use causeway_core::{Edge, Warning};
use causeway_engine::Live;
use causeway_page::workers::{
    Cost, Encoded, Event, Order, Overview, Pool, Question, Steering, now,
};
use causeway_schema::Outcome;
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
    /// The least score that is drawn, where the user has overruled the method's choice.
    pub threshold: RwSignal<Option<f64>>,
    pub replays: RwSignal<Vec<Replay>>,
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
            threshold: RwSignal::new(None),
            replays: RwSignal::default(),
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
        self.threshold.set(None);
        self.replays.set(vec![]);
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
            Event::Replays(replays) => self.replays.set(replays),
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
}
