//! `causeway simulate`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use causeway_engine::{Simulation, System};
use causeway_formats::export;

use crate::method::one_of;

#[derive(clap::Args)]
pub struct Simulate {
    /// The system
    #[arg(value_parser = one_of::<System>())]
    system: System,
    /// Fixes the coefficients, the start, the times and the noise
    #[arg(long, value_name = "N", default_value_t = Simulation::default().seed)]
    seed: u32,
    #[command(flatten)]
    sampling: Sampling,
    /// The folder for data.csv and truth.json
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

/// How a simulated system is recorded.
#[derive(clap::Args)]
pub struct Sampling {
    /// Measurement noise, as a share of each variable's standard deviation
    #[arg(long, value_name = "SHARE", default_value_t = Simulation::default().noise)]
    noise: f64,
    /// How far a step may differ from the mean step, as a share of it
    #[arg(long, value_name = "SHARE", default_value_t = Simulation::default().irregularity)]
    irregularity: f64,
    /// The number of rows [default: the system's own]
    #[arg(long, value_name = "N")]
    samples: Option<usize>,
}

impl Sampling {
    pub fn of(&self, system: System, seed: u32) -> Simulation {
        let Self { noise, irregularity, samples } = *self;
        Simulation { system, seed, noise, irregularity, samples }
    }
}

impl Simulate {
    pub fn run(self) -> Result<String> {
        let (series, truth) = self.sampling.of(self.system, self.seed).run()?;
        let files = [
            ("data.csv", export::series_csv(&series)),
            ("truth.json", serde_json::to_string_pretty(&truth)?),
        ];
        let write = |(name, text): (&str, String)| {
            let path = self.out.join(name);
            let written = fs::create_dir_all(&self.out).and_then(|()| fs::write(&path, text));
            written.with_context(|| format!("cannot write {}", path.display()))?;
            Ok(format!("{}\n", path.display()))
        };
        files.into_iter().map(write).collect()
    }
}
