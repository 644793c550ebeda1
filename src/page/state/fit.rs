//! One run of a job, as it unfolds.

use std::rc::Rc;

use causeway_bridge::{Command, Control, Cost, Encoded, Event, Observer, Overview, PackedJob, now};
use causeway_cadyt::Replay;
use causeway_core::Warning;
use causeway_display::graph::Snapshot;
use causeway_display::sketch::Sketch;
use causeway_display::stopwatch::Stopwatch;
use causeway_engine::Live;
use causeway_engine::Outcome;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::Blob;

use super::latest::Latest;
use super::pool;

#[derive(Clone, Copy)]
pub struct Fit {
    status: RwSignal<Status>,
    progress: RwSignal<Progress>,
    command: RwSignal<Command>,
    overview: RwSignal<Option<Overview>>,
    outcome: RwSignal<Option<Outcome>>,
    replays: RwSignal<Vec<Replay>>,
    live: RwSignal<Option<Box<Live>>>,
    encoded: RwSignal<Option<Encoded>, LocalStorage>,
    control: StoredValue<Rc<Control>, LocalStorage>,
    stopwatch: StoredValue<Stopwatch>,
    task: Latest,
}

#[derive(Clone, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    /// Nothing has been asked for.
    Idle,
    Running,
    /// It has no cost if it was opened and not computed.
    Done(Option<Cost>),
    Cancelled,
    Failed(String),
}

#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// The share of the work that is done.
    pub share: f64,
    pub seconds_left: Option<f64>,
}

impl Status {
    /// In a word, for `data-state`.
    pub fn name(&self) -> &'static str {
        self.into()
    }
}

impl Fit {
    pub(super) fn new(status: Status) -> Self {
        Self {
            status: RwSignal::new(status),
            progress: RwSignal::default(),
            command: RwSignal::default(),
            overview: RwSignal::new(None),
            outcome: RwSignal::new(None),
            replays: RwSignal::default(),
            live: RwSignal::new(None),
            encoded: RwSignal::new_local(None),
            control: StoredValue::new_local(Rc::default()),
            stopwatch: StoredValue::default(),
            task: Latest::new(),
        }
    }

    pub fn status(self) -> Signal<Status> {
        self.status.into()
    }

    pub fn is_done(self) -> bool {
        matches!(*self.status.read(), Status::Done(_))
    }

    pub fn progress(self) -> Signal<Progress> {
        self.progress.into()
    }

    /// What a training was last told.
    pub fn command(self) -> Signal<Command> {
        self.command.into()
    }

    /// The data being fitted.
    pub fn overview(self) -> Signal<Option<Overview>> {
        self.overview.into()
    }

    /// Partial until the status is `Done`.
    pub fn outcome(self) -> Signal<Option<Outcome>> {
        self.outcome.into()
    }

    /// The outcome's equations against the data.
    pub fn replays(self) -> Signal<Vec<Replay>> {
        self.replays.into()
    }

    /// The first restart of a training, as it last was.
    pub fn live(self) -> Signal<Option<Box<Live>>> {
        self.live.into()
    }

    /// Reads all that is known so far.
    pub fn with<T>(self, read: impl FnOnce(&Snapshot) -> T) -> T {
        let (outcome, live, overview) =
            (self.outcome.read(), self.live.read(), self.overview.read());
        read(&Snapshot {
            columns: overview.as_ref().map_or(vec![], |it| it.sketch.names()),
            truth: overview.as_ref().and_then(|it| it.truth.as_ref()),
            training: live.as_ref().map(|it| &it.view),
            outcome: outcome.as_ref(),
            is_done: self.is_done(),
        })
    }

    /// The outcome's hidden factors over time.
    pub fn factors(self) -> Option<Sketch> {
        Some(self.encoded.read().as_ref()?.sketch.clone())
    }

    /// The same as a table to open.
    pub fn factors_recording(self) -> Option<Blob> {
        Some(self.encoded.read().as_ref()?.recording.0.clone().unchecked_into())
    }

    pub fn factors_csv(self) -> Option<Blob> {
        Some(self.encoded.read().as_ref()?.csv.0.clone().unchecked_into())
    }

    /// Pauses, resumes or stops a training.
    pub fn give(self, command: Command) {
        self.stopwatch.write_value().set_paused(command == Command::Pause, now());
        self.command.set(command);
        self.control.read_value().give(command);
    }

    /// Stops, and keeps the outcome of the tasks that are finished.
    pub fn cancel(self) {
        self.task.cancel();
        self.status.set(Status::Cancelled);
    }

    /// Runs `job`, as `Pool::fit` does. The `warnings` of reading its data join the outcome's. The
    /// last overview stays until the next replaces it, so that a change of setting does not flicker.
    pub(super) fn start(self, job: PackedJob, warnings: Vec<Warning>, known: Option<Outcome>) {
        self.reset(Status::Running, None);
        self.task.replace(self.compute(job, warnings, known));
    }

    /// The same, but shows an outcome that is to be `expected` until the job's own is there.
    pub(super) fn start_showing(
        self,
        job: PackedJob,
        expected: impl Future<Output = Option<Outcome>> + 'static,
    ) {
        self.reset(Status::Running, None);
        self.task.replace(async move {
            self.outcome.set(expected.await);
            self.compute(job, vec![], None).await;
        });
    }

    /// Runs `job` only if no outcome of it is `kept`.
    pub(super) fn recall(
        self,
        job: PackedJob,
        warnings: Vec<Warning>,
        kept: impl Future<Output = Option<Outcome>> + 'static,
    ) {
        self.reset(Status::Running, None);
        self.task.replace(async move {
            let Some(outcome) = kept.await else { return self.compute(job, warnings, None).await };
            self.reset(Status::Done(None), Some(outcome.clone()));
            self.revisit(Some(job), outcome).await;
        });
    }

    /// Shows a known `outcome` at once, and the plots of its data if they can be made.
    pub(super) fn restore(self, job: Option<PackedJob>, outcome: Outcome) {
        self.overview.set(None);
        self.reset(Status::Done(None), Some(outcome.clone()));
        self.task.replace(self.revisit(job, outcome));
    }

    /// Stops, and forgets everything.
    pub(super) fn clear(self) {
        self.task.cancel();
        self.overview.set(None);
        self.reset(Status::Idle, None);
    }

    async fn compute(self, job: PackedJob, warnings: Vec<Warning>, known: Option<Outcome>) {
        let (control, is_shown) =
            (self.control.get_value(), self.outcome.read_untracked().is_some());
        let report = |event| {
            if !(is_shown && matches!(event, Event::Partial(_))) {
                self.record(event);
            }
        };
        match pool().fit(&job, known, Observer { control: &control, report: &report }).await {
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
    }

    async fn revisit(self, job: Option<PackedJob>, outcome: Outcome) {
        if let Some(job) = job {
            _ = pool().revisit(&job, &outcome, &|event| self.record(event)).await;
        }
    }

    fn reset(self, status: Status, outcome: Option<Outcome>) {
        self.status.set(status);
        self.outcome.set(outcome);
        self.progress.set(Progress::default());
        self.replays.set(vec![]);
        self.live.set(None);
        self.encoded.set(None);
        self.command.set(Command::Run);
        self.control.set_value(Rc::default());
        self.stopwatch.set_value(Stopwatch::start(now()));
    }

    fn record(self, event: Event) {
        match event {
            Event::Planned(overview) => self.overview.set(Some(overview)),
            Event::Partial(outcome) => self.outcome.set(Some(*outcome)),
            Event::Live(live) if live.progress.restart == 0 => self.live.set(Some(live)),
            Event::Live(_) => {}
            Event::Factors(encoded) => self.encoded.set(Some(encoded)),
            Event::Replays(replays) => self.replays.set(replays),
            Event::Progress(share) => {
                let seconds_left = self.stopwatch.read_value().seconds_left(share, now());
                self.progress.set(Progress { share, seconds_left });
            }
        }
    }
}
