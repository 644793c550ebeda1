//! `causeway bench`: the tables of the two papers.

mod answers;
mod folder;
mod trust;

use std::num::NonZeroU32;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use causeway_core::digits::count;
use causeway_display::benchmark::{FIRST_SEED, MOST_SEEDS, Row, Sweep, Table, Trial};
use causeway_engine::cadyt::Dynamics;
use causeway_engine::{Data, Job, Method, Outcome, Plan};
use clap::builder::{PossibleValue, PossibleValuesParser};
use rayon::prelude::*;
use strum::VariantArray;

use crate::terminal::{self, Progress};
use crate::usage::misuse;
use folder::{Folder, IfTaken};

/// A table of what is learned beyond the graph, from its seeds.
type Extra = fn(Range<u32>) -> Result<String>;

const EXTRAS: [(&str, &str, Extra); 3] = [
    ("equations", "CaDyT's coefficients against the true ones.", answers::equations),
    ("what-if", "Holding a variable, against the true system.", answers::what_if),
    ("trust", "How often stable edges are true, and hidden causes are hinted at.", trust::table),
];

#[derive(clap::Args)]
pub struct Bench {
    /// The table
    #[arg(value_parser = tables())]
    table: String,
    /// Only the rows whose data or method is one of these
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    rows: Vec<String>,
    /// How many seeds to run [default: the table's own]
    #[arg(long, value_name = "N")]
    seeds: Option<NonZeroU32>,
    /// The first of them
    #[arg(long, value_name = "N", default_value_t = FIRST_SEED)]
    seed: u32,
    /// Keep each job and its result in this folder, and go on from the results that are there. Sweeps that share it share the work
    #[arg(long, value_name = "DIR")]
    jobs: Option<PathBuf>,
    /// Only write the jobs, for `causeway run` to do elsewhere
    #[arg(long, requires = "jobs")]
    dry_run: bool,
}

fn tables() -> PossibleValuesParser {
    let of_papers = Table::VARIANTS.iter().map(|table| (table.into(), table.about()));
    let all = of_papers.chain(EXTRAS.map(|(name, about, _)| (name, about)));
    PossibleValuesParser::new(
        all.map(|(name, about): (&'static str, _)| PossibleValue::new(name).help(about)),
    )
}

impl Bench {
    pub fn run(self) -> Result<String> {
        if self.seeds.is_some_and(|seeds| seeds.get() > MOST_SEEDS) {
            return Err(misuse(&format!("--seeds takes at most {MOST_SEEDS}")).into());
        }
        match EXTRAS.iter().find(|(name, ..)| *name == self.table) {
            Some((.., table)) if self.rows.is_empty() && self.jobs.is_none() => {
                table(self.seeds(10))
            }
            Some((name, ..)) => {
                Err(misuse(&format!("{name} takes neither --rows nor --jobs")).into())
            }
            None => self.sweep(self.table.parse()?),
        }
    }

    fn seeds(&self, default: u32) -> Range<u32> {
        self.seed..self.seed.saturating_add(self.seeds.map_or(default, NonZeroU32::get))
    }

    fn sweep(&self, table: Table) -> Result<String> {
        let is_named = |row: &Row| {
            let mut parts = row.setting.split(", ").chain(row.method.split(", "));
            self.rows.is_empty() || parts.any(|part| self.rows.iter().any(|name| name == part))
        };
        let mut sweep = Sweep::new(table, self.seeds(table.seeds()), is_named);
        if sweep.rows.is_empty() {
            return Err(misuse(&format!("no row of {table} is named by --rows")).into());
        }
        let (trials, folder) =
            (sweep.trials(), self.jobs.as_ref().map(|path| Folder(path.join(&self.table))));
        if let Some(folder) = &folder {
            trials.iter().try_for_each(|trial| folder.keep_job(trial))?;
            if self.dry_run {
                return Ok(format!(
                    "Wrote {} to {}",
                    count(trials.len(), "job"),
                    folder.0.display()
                ));
            }
        }
        let score = |trial: &Trial, taken: IfTaken| {
            let fit = || fit_alone(trial.job.clone());
            let outcome = match &folder {
                Some(folder) => folder.result_or(trial, taken, fit)?,
                None => Some(fit()?),
            };
            Ok(outcome.as_ref().map(Table::figures))
        };
        // Jobs that another sweep is at are left to the end, and waited for only then.
        let mut left = Vec::from_iter(trials.iter().enumerate());
        let mut scores = vec![None; trials.len()];
        for taken in [IfTaken::Skip, IfTaken::Wait] {
            for (&(i, _), figures) in left.iter().zip(each(&left, |it| score(it.1, taken))?) {
                scores[i] = figures;
            }
            left.retain(|&(i, _)| scores[i].is_none());
        }
        for (trial, figures) in trials.iter().zip(scores.into_iter().flatten()) {
            sweep.record(trial.row, figures);
        }
        let header = sweep.header();
        Ok(terminal::table(
            &Vec::from_iter(header.iter().map(String::as_str)),
            (0..sweep.rows.len()).map(|row| sweep.cells(row)),
        ))
    }
}

/// Maps `items` on all threads, under a progress bar.
fn each<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> Result<U> + Sync) -> Result<Vec<U>> {
    let (progress, done) = (Progress::new(), AtomicUsize::new(0));
    let count =
        || progress.set((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / items.len() as f64);
    items.par_iter().with_max_len(1).map(|item| work(item).inspect(|_| count())).collect()
}

/// Runs `job` on one thread, so that its seconds do not depend on the number of cores.
fn fit_alone(job: Job) -> Result<Outcome> {
    // Waiting for a pool from within another would have this thread take up a second job meanwhile.
    let fit = || {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
        Ok(pool.install(|| Plan::new(job)?.finish(&|_| ()))?)
    };
    std::thread::scope(|scope| scope.spawn(fit).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// The equations that the default method finds.
fn learn(data: Data) -> Result<Dynamics> {
    fit_alone(Job::new(data, Method::default()))?
        .dynamics()
        .cloned()
        .context("CaDyT gave no equations")
}
