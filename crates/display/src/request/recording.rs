//! Files, read into a series.

use causeway_engine::prepare::{self, Step};
use causeway_engine::{Outcome, Series, Warning};
use causeway_formats::{Error, Files, Reading};

use crate::reading;

/// Some files as they were read.
#[non_exhaustive]
pub struct Recording {
    /// Their rows.
    pub series: Series,
    /// The steps that were asked for, which [`Self::prepared`] takes.
    pub preparation: Vec<Step>,
    /// What was dealt with in reading them, a sentence each.
    pub notes: Vec<String>,
    /// The same after what the user asked for, as a report tells it.
    pub sentences: Vec<String>,
    /// What was amiss.
    pub warnings: Vec<Warning>,
}

impl Recording {
    /// The rows of `files`, before any step of preparation.
    pub fn read(files: &Files, reading: Reading) -> Result<Self, Error> {
        let import = files.read(&reading)?;
        Ok(Self {
            series: import.series()?,
            notes: import.notes().to_vec(),
            sentences: [&reading::steps(&reading), import.notes()].concat(),
            warnings: import.warnings().to_vec(),
            preparation: reading.preparation,
        })
    }

    /// The same after those steps.
    pub fn prepared(self) -> Result<Self, prepare::Error> {
        Ok(Self { series: prepare::apply(&self.preparation, self.series)?, ..self })
    }
}

/// `reading` with the preparation that the recording of `outcome` had, unless it names its own.
pub fn like(outcome: &Outcome, mut reading: Reading) -> Reading {
    if reading.preparation.is_empty() {
        reading.preparation = outcome.preparation.clone();
    }
    reading
}
