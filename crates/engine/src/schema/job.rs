//! A question: some data, and a method to put to it.

use causeway_analysis::studies::Study;
use causeway_core::prepare::Step;
use causeway_core::{Knowledge, Series};
use causeway_simulate::{LatentSimulation, ProcessSimulation, Simulation};
use serde::{Deserialize, Serialize};

use crate::schema::{Method, ReadError, Version, stored};

/// Everything needed to compute a result, on any machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Job {
    /// The format's version.
    pub version: Version,
    /// The data.
    pub data: Data,
    /// What is done to the data before the method sees them, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub preparation: Vec<Step>,
    /// The method and its settings.
    #[serde(default, deserialize_with = "super::method::read")]
    pub method: Method,
    /// What the user knows of the graph already.
    #[serde(default, skip_serializing_if = "Knowledge::is_empty")]
    pub knowledge: Knowledge,
    /// What is asked beside the graph.
    #[serde(default, skip_serializing_if = "Study::is_graph")]
    pub study: Study,
}

/// Where a job's recording comes from.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "source", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Data {
    /// A benchmark system, whose true graph is known.
    Simulation(Simulation),
    /// Mixtures of hidden factors, which are known along with their graph.
    LatentSimulation(LatentSimulation),
    /// A user's recording, held whole.
    Recording(Series),
    /// An evenly sampled process, whose true graph is known.
    ProcessSimulation(ProcessSimulation),
}

impl Job {
    /// A job in the current format, with nothing known beforehand.
    pub fn new(data: Data, method: Method) -> Self {
        Self {
            version: Version,
            data,
            preparation: vec![],
            method,
            knowledge: Knowledge::default(),
            study: Study::Graph,
        }
    }

    /// Opens a job file.
    pub fn from_json(json: &str) -> Result<Self, ReadError> {
        stored::from_json(json)
    }

    /// The text of a job file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a job has only string keys")
    }
}
