//! A table of the papers, measured in this browser.

use causeway_benchmarks::{FIRST_SEED, MOST_SEEDS, Sweep, Table};
use causeway_page::workers::{Failure, Question};
use leptos::prelude::*;

use super::latest::Latest;
use super::{App, Stage, Status};

#[derive(Clone, Copy)]
pub struct Benchmarks {
    pub sweep: RwSignal<Sweep>,
    pub seeds: RwSignal<u32>,
    /// `None` before it is run.
    pub status: RwSignal<Option<Status>>,
    /// The share of the jobs that are done.
    pub progress: RwSignal<f64>,
    task: Latest,
}

impl Benchmarks {
    pub(super) fn new() -> Self {
        Self {
            sweep: RwSignal::new(sweep(Table::default(), Table::default().seeds())),
            seeds: RwSignal::new(Table::default().seeds()),
            status: RwSignal::new(None),
            progress: RwSignal::new(0.0),
            task: Latest::new(),
        }
    }

    /// `benchmarks=TABLE` only shows a table. With `&seeds=N` the link also runs it.
    pub fn fragment(self, runs: bool) -> String {
        let seeds =
            if runs { format!("&seeds={}", self.seeds.get_untracked()) } else { String::new() };
        format!("benchmarks={}{seeds}", self.sweep.read_untracked().table)
    }

    /// Stops, and keeps the figures so far.
    pub fn cancel(self) {
        self.task.cancel();
        self.status.set(Some(Status::Cancelled));
    }
}

fn sweep(table: Table, seeds: u32) -> Sweep {
    Sweep::new(table, FIRST_SEED..FIRST_SEED + seeds, |_| true)
}

impl App {
    /// Shows a table, not yet measured.
    pub fn choose_table(self, table: Table, seeds: u32) {
        let (benchmarks, seeds) = (self.benchmarks, seeds.clamp(1, MOST_SEEDS));
        benchmarks.task.cancel();
        benchmarks.sweep.set(sweep(table, seeds));
        benchmarks.seeds.set(seeds);
        benchmarks.status.set(None);
        benchmarks.progress.set(0.0);
        self.visit(Stage::Benchmarks);
    }

    pub fn run_table(self) {
        let benchmarks = self.benchmarks;
        self.choose_table(
            benchmarks.sweep.with_untracked(|it| it.table),
            benchmarks.seeds.get_untracked(),
        );
        benchmarks.status.set(Some(Status::Running));
        self.visit(Stage::Benchmarks);
        let trials = benchmarks.sweep.read_untracked().trials();
        let run = async move {
            let questions: Vec<_> =
                trials.iter().map(|it| Question::new(it.job.clone())).collect::<Result<_, _>>()?;
            let record = |index: usize, outcome| {
                benchmarks.sweep.write().record(trials[index].row, Table::figures(&outcome));
                *benchmarks.progress.write() += 1.0 / trials.len() as f64;
            };
            self.pool.get_value().fit_each(&questions, &record).await
        };
        benchmarks.task.replace(async move {
            let status = run.await.map_or_else(
                |failure| Status::Failed(failure.to_string()),
                |()| Status::Done(None),
            );
            benchmarks.status.set(Some(status));
        });
    }

    /// Opens the table that `fragment` names. `None` if it is another kind of link.
    pub(super) fn follow_benchmarks(self, fragment: &str) -> Option<Result<(), Failure>> {
        let fields = fragment.strip_prefix("#benchmarks=")?;
        let (table, seeds) = fields
            .split_once("&seeds=")
            .map_or((fields, None), |(table, seeds)| (table, Some(seeds)));
        let (Ok(table), Ok(seeds)) = (table.parse::<Table>(), seeds.map(str::parse).transpose())
        else {
            return Some(Err(Failure::refused(
                "This link names no table of the benchmarks. Choose one on their page.",
            )));
        };
        self.choose_table(table, seeds.unwrap_or(table.seeds()));
        if seeds.is_some() {
            self.run_table();
        }
        Some(Ok(()))
    }
}
