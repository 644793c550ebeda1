//! A project whose recording lies outside WebAssembly's memory.

use causeway_analysis::studies::Grouping;
use causeway_core::Warning;
use causeway_display::drawing::Places;
use causeway_engine::{Outcome, Project};
use causeway_formats::Reading;
use js_sys::ArrayBuffer;
use serde::{Deserialize, Serialize};

use super::{PackedData, PackedJob};
use crate::Failure;

/// A [`Project`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields are the project's")]
pub struct PackedProject {
    pub name: String,
    pub job: Option<PackedJob>,
    pub reading: Option<Reading>,
    pub notes: Vec<String>,
    pub groupings: Vec<Grouping>,
    pub warnings: Vec<Warning>,
    pub result: Option<Outcome>,
    pub layout: Places,
}

impl PackedProject {
    /// Packs `project`.
    pub fn new(project: Project) -> Result<Self, Failure> {
        let Project { name, job, reading, notes, groupings, warnings, result, layout, .. } =
            project;
        let job = job.map(PackedJob::new).transpose()?;
        Ok(Self { name, job, reading, notes, groupings, warnings, result, layout })
    }

    /// Copies the rows back in.
    pub fn unpack(self) -> Result<Project, Failure> {
        let mut project = Project::new(self.job.map(PackedJob::unpack).transpose()?, self.result);
        (project.name, project.warnings, project.layout) = (self.name, self.warnings, self.layout);
        (project.reading, project.notes) = (self.reading, self.notes);
        project.groupings = self.groupings;
        Ok(project)
    }

    pub(crate) fn buffers(&self) -> Option<[ArrayBuffer; 2]> {
        match &self.job.as_ref()?.data {
            PackedData::Recording(series) => Some(series.buffers()),
            PackedData::Simulated(_) => None,
        }
    }
}
