//! A table of the papers, measured in this browser.

use causeway_bridge::{Failure, PackedJob};
use causeway_display::benchmark::{Benchmark, Link};
use causeway_display::benchmark::{Sweep, Table};
use leptos::prelude::*;

use super::latest::Latest;
use super::notice::Notice;
use super::{Status, pool};

#[derive(Clone, Copy)]
pub struct Benchmarks {
    chosen: RwSignal<Benchmark>,
    sweep: RwSignal<Sweep>,
    status: RwSignal<Status>,
    progress: RwSignal<f64>,
    task: Latest,
    notice: Notice,
}

impl Benchmarks {
    pub(super) fn new(notice: Notice) -> Self {
        let benchmark = Benchmark::new(Table::default());
        Self {
            chosen: RwSignal::new(benchmark),
            sweep: RwSignal::new(benchmark.sweep()),
            status: RwSignal::new(Status::Idle),
            progress: RwSignal::new(0.0),
            task: Latest::new(),
            notice,
        }
    }

    pub fn chosen(self) -> Signal<Benchmark> {
        self.chosen.into()
    }

    /// The figures so far.
    pub fn sweep(self) -> Signal<Sweep> {
        self.sweep.into()
    }

    pub fn status(self) -> Signal<Status> {
        self.status.into()
    }

    /// The share of the jobs that are done.
    pub fn progress(self) -> Signal<f64> {
        self.progress.into()
    }

    /// Shows a table, and measures it if the link says so. Until then its last figures stay.
    pub fn open(self, Link { benchmark, runs }: Link) {
        self.task.cancel();
        if runs || benchmark.table != self.chosen.get_untracked().table {
            self.sweep.set(benchmark.sweep());
        }
        self.chosen.set(benchmark);
        self.status.set(if runs { Status::Running } else { Status::Idle });
        self.progress.set(0.0);
        if runs {
            self.task.replace(async move {
                self.status.set(match self.measure().await {
                    Ok(()) => Status::Done(None),
                    Err(failure) => Status::Failed(failure.to_string()),
                });
            });
        }
    }

    /// Stops, and keeps the figures so far.
    pub fn cancel(self) {
        self.task.cancel();
        self.status.set(Status::Cancelled);
    }

    /// Puts a link that measures the table on the clipboard, and says whether that worked.
    pub async fn copy_link(self) -> bool {
        let link = Link { benchmark: self.chosen.get_untracked(), runs: true };
        self.notice.copy_link(async move { Ok(link.to_fragment()) }).await
    }

    /// The link to what is on the screen.
    pub(super) fn link(self) -> Link {
        Link { benchmark: self.chosen.get(), runs: *self.status.read() != Status::Idle }
    }

    async fn measure(self) -> Result<(), Failure> {
        let trials = self.sweep.read_untracked().trials();
        let jobs = trials.iter().map(|trial| PackedJob::new(trial.job.clone()));
        let record = |index: usize, outcome| {
            self.sweep.write().record(trials[index].row, Table::figures(&outcome));
            *self.progress.write() += 1.0 / trials.len() as f64;
        };
        pool().fit_each(&jobs.collect::<Result<Vec<_>, _>>()?, &record).await
    }
}
