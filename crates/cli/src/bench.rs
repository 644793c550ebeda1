//! `causeway bench`: accuracy and time on the simulated systems.

use std::num::NonZeroU32;

use anyhow::Result;
use causeway_engine::{Data, Job, Metrics, Outcome, Plan, System};
use strum::VariantArray;

use crate::method::{MethodFlags, one_of};
use crate::simulate::Sampling;
use crate::terminal::{self, Progress, figure};

/// The defaults were tuned on seeds below this one.
const FIRST_SEED: u32 = 1000;

#[derive(clap::Args)]
pub struct Bench {
    /// The table
    #[arg(value_enum)]
    table: Table,
    /// Only these rows
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = one_of::<System>())]
    systems: Vec<System>,
    /// How many seeds each row averages
    #[arg(long, value_name = "N", default_value = "20")]
    seeds: NonZeroU32,
    /// The first of them
    #[arg(long, value_name = "N", default_value_t = FIRST_SEED)]
    seed: u32,
    #[command(flatten)]
    method: MethodFlags,
    #[command(flatten)]
    sampling: Sampling,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Table {
    /// The continuous-time systems
    Systems,
}

impl Bench {
    pub fn run(self) -> Result<String> {
        let Table::Systems = self.table;
        let systems = if self.systems.is_empty() { System::VARIANTS } else { &self.systems };
        let (progress, seeds) = (Progress::new(), self.seeds.get());
        let mut rows = vec![];
        for (done, &system) in systems.iter().enumerate() {
            let outcome = |i: u32| {
                progress
                    .set((done as f64 + f64::from(i) / f64::from(seeds)) / systems.len() as f64);
                let data = Data::Simulation(self.sampling.of(system, self.seed.wrapping_add(i)));
                Plan::new(Job::new(data, self.method.method()))?.finish(&|_| ())
            };
            rows.push(row(system, &(0..seeds).map(outcome).collect::<Result<Vec<_>, _>>()?));
        }
        let header =
            ["system", "F1", "sd", "exact", "SHD", "nSHD", "AUPRC", "average precision", "seconds"];
        Ok(terminal::table(&header, rows))
    }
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
