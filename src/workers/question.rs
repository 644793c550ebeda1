//! Jobs and projects in the form that the page holds: cheap to clone and to send.

use std::collections::BTreeMap;

use causeway_core::{Knowledge, Warning};
use causeway_schema::{Data, Family, Job, Method, Outcome, Project};
use causeway_simulate::{LatentSimulation, Simulation};
use serde::{Deserialize, Serialize};

use super::{Failure, Packed};

/// A [`Job`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    /// The data.
    pub source: Source,
    /// The method and its settings.
    pub method: Method,
    /// What is known of the columns' graph. It lies by while hidden factors are sought.
    pub knowledge: Knowledge,
}

/// Where a question's data comes from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Source {
    /// A benchmark system.
    Simulation(Simulation),
    /// Mixtures of hidden factors.
    Latent(LatentSimulation),
    /// A user's recording.
    Recording(Packed),
}

/// A [`Project`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields are the project's")]
pub struct Work {
    pub name: String,
    pub question: Option<Question>,
    pub warnings: Vec<Warning>,
    pub outcome: Option<Outcome>,
    pub layout: BTreeMap<String, [f64; 2]>,
}

impl Question {
    /// Packs `job`.
    pub fn new(job: Job) -> Result<Self, Failure> {
        let source = match job.data {
            Data::Simulation(simulation) => Source::Simulation(simulation),
            Data::LatentSimulation(simulation) => Source::Latent(simulation),
            Data::Recording(series) => Source::Recording(Packed::new(series)),
            _ => return Err(Failure::refused("the page cannot use this job's kind of data")),
        };
        Ok(Self { source, method: job.method, knowledge: job.knowledge })
    }

    /// Unpacks the job.
    pub fn into_job(self) -> Result<Job, Failure> {
        let data = match self.source {
            Source::Simulation(simulation) => Data::Simulation(simulation),
            Source::Latent(simulation) => Data::LatentSimulation(simulation),
            Source::Recording(packed) => {
                Data::Recording(packed.unpack().map_err(Failure::refused)?)
            }
        };
        let mut job = Job::new(data, self.method);
        if matches!(job.method.family(), Family::Dynamics | Family::Lagged) {
            job.knowledge = self.knowledge;
        }
        Ok(job)
    }

    /// Whether the data is a user's own.
    pub fn is_recording(&self) -> bool {
        matches!(self.source, Source::Recording(_))
    }
}

impl Work {
    /// Packs `project`.
    pub fn new(project: Project) -> Result<Self, Failure> {
        let Project { name, job, warnings, result, layout, .. } = project;
        Ok(Self {
            name,
            question: job.map(Question::new).transpose()?,
            warnings,
            outcome: result,
            layout,
        })
    }

    /// Unpacks the project.
    pub fn into_project(self) -> Result<Project, Failure> {
        let mut project =
            Project::new(self.question.map(Question::into_job).transpose()?, self.outcome);
        (project.name, project.warnings, project.layout) = (self.name, self.warnings, self.layout);
        Ok(project)
    }
}
