//! A job whose recording lies outside WebAssembly's memory.

use causeway_analysis::studies::Study;
use causeway_core::{Knowledge, Series};
use causeway_display::gallery::Simulated;
use causeway_engine::{Data, Job, Method};
use serde::{Deserialize, Serialize};

use super::PackedSeries;
use crate::Failure;

/// A [`Job`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PackedJob {
    /// The data.
    pub data: PackedData,
    /// The method and its settings.
    pub method: Method,
    /// What is known of the columns' graph. A method that takes none leaves it for the next.
    pub knowledge: Knowledge,
    /// What is asked beside the graph.
    pub study: Study,
}

/// A job's [`Data`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PackedData {
    /// A simulation, which each worker runs for itself.
    Simulated(Simulated),
    /// A user's recording.
    Recording(PackedSeries),
}

impl PackedData {
    /// The recording, which is simulated or prepared here if need be.
    pub fn series(self) -> Result<Series, Failure> {
        match self {
            Self::Simulated(simulated) => simulated.series().ok_or(Failure::Mismatch),
            Self::Recording(packed) => {
                let steps = packed.preparation.clone();
                causeway_core::prepare::apply(&steps, packed.unpack().map_err(Failure::refused)?)
                    .map_err(Failure::refused)
            }
        }
    }
}

impl PackedJob {
    /// Packs `job`.
    pub fn new(job: Job) -> Result<Self, Failure> {
        let data = match job.data {
            Data::Recording(it) => PackedData::Recording(PackedSeries::new(it, job.preparation)),
            _ if !job.preparation.is_empty() => {
                return Err(Failure::refused(
                    "the page prepares only recordings; run this job with the command",
                ));
            }
            Data::Simulation(it) => PackedData::Simulated(Simulated::System(it)),
            Data::ProcessSimulation(it) => PackedData::Simulated(Simulated::Process(it)),
            Data::LatentSimulation(it) => PackedData::Simulated(Simulated::Factors(it)),
            _ => return Err(Failure::refused("the page cannot use this job's kind of data")),
        };
        Ok(Self { data, method: job.method, knowledge: job.knowledge, study: job.study })
    }

    /// Copies the rows back in.
    pub fn unpack(self) -> Result<Job, Failure> {
        let mut preparation = vec![];
        let data = match self.data {
            PackedData::Simulated(Simulated::System(it)) => Data::Simulation(it),
            PackedData::Simulated(Simulated::Process(it)) => Data::ProcessSimulation(it),
            PackedData::Simulated(Simulated::Factors(it)) => Data::LatentSimulation(it),
            PackedData::Recording(it) => {
                preparation.clone_from(&it.preparation);
                Data::Recording(it.unpack().map_err(Failure::refused)?)
            }
        };
        let mut job = Job::new(data, self.method);
        (job.preparation, job.study) = (preparation, self.study);
        if job.method.description().answer.is_of_columns() {
            job.knowledge = self.knowledge;
        }
        Ok(job)
    }

    /// The simulation, unless the data are a user's own.
    pub fn simulated(&self) -> Option<Simulated> {
        match self.data {
            PackedData::Simulated(simulated) => Some(simulated),
            PackedData::Recording(_) => None,
        }
    }

    /// The fragment of the link that runs a simulated job again.
    pub fn fragment(&self) -> Option<String> {
        self.simulated()?;
        self.clone().unpack().ok()?.to_fragment()
    }
}
