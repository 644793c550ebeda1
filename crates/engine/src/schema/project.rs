//! A piece of work, whole: the question, the answer, and how its graph was arranged.

use std::collections::BTreeMap;

use causeway_analysis::studies::Grouping;
use causeway_core::Warning;
use causeway_formats::Reading;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::schema::{Job, Outcome, ReadError, Version, stored};

/// What the page saves, keeps across a reload, and puts in a link.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Project {
    /// The format's version.
    pub version: Version,
    /// What to call it, such as the name of its recording's file.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The data and the settings. A result may be shared without them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub job: Option<Job>,
    /// How the recording's files were read. The job's rows are those that this gave.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reading: Option<Reading>,
    /// What was dealt with in reading them, a sentence each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The ways to split the rows that their columns name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groupings: Vec<Grouping>,
    /// What was guessed in reading the job's recording, which still holds when it is run again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
    /// The job's outcome, once it has run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Outcome>,
    /// Where each variable's node was put, as shares of the drawing's width and height.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub layout: BTreeMap<String, [f64; 2]>,
}

impl Project {
    /// A project in the current format, with no name and no node placed.
    pub fn new(job: Option<Job>, result: Option<Outcome>) -> Self {
        Self {
            version: Version,
            name: String::new(),
            job,
            reading: None,
            notes: vec![],
            groupings: vec![],
            warnings: vec![],
            result,
            layout: BTreeMap::new(),
        }
    }

    /// Opens a project file. A job file or a saved result opens as a project with only that.
    pub fn from_json(json: &str) -> Result<Self, ReadError> {
        #[derive(Deserialize)]
        struct Marks {
            data: Option<IgnoredAny>,
            edges: Option<IgnoredAny>,
        }
        let mut project = match stored::from_json(json)? {
            Marks { data: Some(_), .. } => Self::new(Some(Job::from_json(json)?), None),
            Marks { edges: Some(_), .. } => Self::new(None, Some(Outcome::from_json(json)?)),
            Marks { .. } => stored::from_json(json)?,
        };
        if project.job.is_none() && project.result.is_none() {
            return Err(ReadError::Damaged("it holds neither a job nor a result".to_owned()));
        }
        project.result.iter_mut().try_for_each(Outcome::open)?;
        Ok(project)
    }

    /// The text of a project file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a project has only string keys")
    }
}
