//! `causeway bench`: accuracy and time on the simulated systems.

use std::num::NonZeroU32;

use anyhow::Result;
use causeway_engine::icren::Recovery;
use causeway_engine::{Data, Job, Metrics, Outcome, Plan, System};
use strum::VariantArray;

use crate::method::{MethodFlags, Name};
use crate::system::SystemFlags;
use crate::terminal::{self, Progress, figure};
use crate::usage::one_of;

/// The defaults were tuned on seeds below this one.
const FIRST_SEED: u32 = 2000;

#[derive(clap::Args)]
pub struct Bench {
    /// The table
    #[arg(value_enum)]
    table: Table,
    /// Only these rows of `systems`
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = one_of::<System>())]
    systems: Vec<System>,
    /// How many seeds to run [default: 20 for `systems`, 5 for `factors`]
    #[arg(long, value_name = "N")]
    seeds: Option<NonZeroU32>,
    /// The first of them
    #[arg(long, value_name = "N", default_value_t = FIRST_SEED)]
    seed: u32,
    #[command(flatten)]
    flags: SystemFlags,
    #[command(flatten)]
    method: MethodFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Table {
    /// The continuous-time systems
    Systems,
    /// Hidden factors, by icren-t unless another method is named
    Factors,
}

impl Bench {
    pub fn run(self) -> Result<String> {
        match self.table {
            Table::Systems => self.systems(),
            Table::Factors => self.factors(),
        }
    }

    fn seeds(&self, default: u32) -> impl Iterator<Item = u32> + Clone {
        (0..self.seeds.map_or(default, NonZeroU32::get)).map(|i| self.seed.wrapping_add(i))
    }

    fn systems(&self) -> Result<String> {
        let systems = if self.systems.is_empty() { System::VARIANTS } else { &self.systems };
        let job = |system, seed| {
            Ok(Job::new(
                Data::Simulation(self.flags.measured(system, seed)?),
                self.method.method(Name::Cadyt, None)?,
            ))
        };
        let outcomes = run_all(
            systems.iter().flat_map(|&system| self.seeds(20).map(move |seed| job(system, seed))),
        )?;
        let rows = systems.iter().zip(outcomes.chunks(outcomes.len() / systems.len()));
        let header =
            ["system", "F1", "sd", "exact", "SHD", "nSHD", "AUPRC", "average precision", "seconds"];
        Ok(terminal::table(&header, rows.map(|(&system, outcomes)| row(system, outcomes))))
    }

    fn factors(&self) -> Result<String> {
        let job = |seed| {
            Ok(Job::new(
                Data::LatentSimulation(self.flags.latent(seed)?),
                self.method.method(Name::IcrenT, Some(seed))?,
            ))
        };
        let figures = |outcome: &Outcome| {
            let Recovery { mcc, paper_f1, blind_f1, .. } = outcome.recovery.as_ref()?;
            Some([
                *mcc,
                paper_f1.same_time,
                paper_f1.lagged,
                blind_f1.same_time,
                blind_f1.lagged,
                outcome.seconds,
            ])
        };
        let runs: Vec<[f64; 6]> =
            run_all(self.seeds(5).map(job))?.iter().filter_map(figures).collect();
        let means = std::array::from_fn(|i| mean(runs.iter().map(|run| run[i])));
        let rows =
            self.seeds(5).map(|seed| seed.to_string()).zip(runs.iter().map(|run| run.map(Some)));
        let rows = rows
            .chain([("mean".to_owned(), means)])
            .map(|(name, run)| [name].into_iter().chain(run.map(figure)));
        let header = [
            "seed",
            "MCC",
            "paper's F1, same-time",
            "lagged",
            "F1 without the truth, same-time",
            "lagged",
            "seconds",
        ];
        Ok(terminal::table(&header, rows))
    }
}

/// Runs the jobs one after another, so that each is timed alone.
fn run_all(jobs: impl Iterator<Item = Result<Job>>) -> Result<Vec<Outcome>> {
    let jobs: Vec<Job> = jobs.collect::<Result<_>>()?;
    let (progress, count) = (Progress::new(), jobs.len() as f64);
    let run = |(done, job)| {
        Ok(Plan::new(job)?.finish(&|share| progress.set((done as f64 + share) / count))?)
    };
    jobs.into_iter().enumerate().map(run).collect()
}

fn row(system: System, outcomes: &[Outcome]) -> [String; 9] {
    let metrics = || outcomes.iter().filter_map(|outcome| outcome.metrics);
    let mean_of = |field: &dyn Fn(Metrics) -> Option<f64>| mean(metrics().filter_map(field));
    let f1 = mean_of(&|m| Some(m.f1));
    [
        system.to_string(),
        figure(f1),
        figure(mean_of(&|m| Some((m.f1 - f1?).powi(2))).map(f64::sqrt)),
        format!("{}/{}", metrics().filter(|m| m.shd == 0).count(), outcomes.len()),
        figure(mean_of(&|m| Some(m.shd as f64))),
        figure(mean_of(&|m| Some(m.nshd))),
        figure(mean_of(&|m| m.auprc)),
        figure(mean_of(&|m| m.average_precision)),
        figure(mean(outcomes.iter().map(|outcome| outcome.seconds))),
    ]
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    (count > 0.0).then(|| sum / count)
}
