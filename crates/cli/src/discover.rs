//! `causeway discover` and `causeway run`: a job in, an outcome out.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use causeway_engine::{Data, Job, Method, Plan, Project, Warning};
use causeway_formats::export;

use crate::files::{self, FileFlags};
use crate::knowledge::KnowledgeFlags;
use crate::method::{MethodFlags, Name};
use crate::report::Format;
use crate::terminal::{self, Progress};
use crate::usage::misuse;

#[derive(clap::Args)]
pub struct Discover {
    #[command(flatten)]
    files: FileFlags,
    /// Fixes a method's random choices; CaDyT makes none
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    knowledge: KnowledgeFlags,
    #[command(flatten)]
    method: MethodFlags,
}

#[derive(clap::Args)]
pub struct Run {
    /// The job or project file
    #[arg(value_name = "JOB.json")]
    path: PathBuf,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
struct Output {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Where to write the hidden factors, a row for each row of the input
    #[arg(long, value_name = "OUT.csv")]
    latents: Option<PathBuf>,
}

impl Discover {
    pub fn run(self) -> Result<String> {
        let method = self.method.method(Name::Cadyt, self.seed)?;
        let import = self.files.read()?;
        let (series, warnings) = (import.series()?, import.inspect().warnings);
        drop(import);
        let knowledge = self.knowledge.knowledge(&series.names())?;
        let mut job = Job::new(Data::Recording(series), method);
        job.knowledge = knowledge;
        self.output.of(job, warnings)
    }
}

impl Run {
    pub fn run(self) -> Result<String> {
        let open = || {
            let project = Project::from_json(&fs::read_to_string(&self.path)?)?;
            let job = project
                .job
                .context("it holds a result but no data; save the project with its data")?;
            anyhow::Ok((job, project.warnings))
        };
        let (job, warnings) =
            open().with_context(|| format!("cannot open the job {}", self.path.display()))?;
        self.output.of(job, warnings)
    }
}

impl Output {
    /// Runs `job`. The `warnings` of reading its data join the outcome's.
    fn of(&self, job: Job, warnings: Vec<Warning>) -> Result<String> {
        if self.latents.is_some() && !matches!(job.method, Method::IcrenT(_) | Method::IcrenG(_)) {
            return Err(misuse("--latents needs the method icren-t or icren-g").into());
        }
        terminal::warn(&warnings);
        let plan = Plan::new(job)?;
        terminal::warn(plan.warnings());
        let mut outcome = {
            let progress = Progress::new();
            plan.finish(&|share| progress.set(share))?
        };
        if let Some((path, factors)) = self.latents.as_ref().zip(plan.factors(&outcome)) {
            files::write(path, &export::factors_csv(&factors))?;
        }
        terminal::warn(&outcome.warnings[plan.warnings().len()..]);
        outcome.warnings.splice(0..0, warnings);
        Ok(self.format.render(&outcome))
    }
}
