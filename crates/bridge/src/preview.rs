//! Some files, as the page shows them before a fit.

use causeway_analysis::forecast::Recipe;
use causeway_core::Warning;
use causeway_core::prepare::Step;
use causeway_formats::{Axis, Excerpt, Inspection};
use js_sys::ArrayBuffer;
use serde::{Deserialize, Serialize};

use crate::PackedSeries;

/// Some files as they were read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Preview {
    /// How many there are.
    pub files: usize,
    /// A workbook's sheets, if there is a choice.
    pub sheets: Vec<String>,
    /// The axes of a grid, along which a region may be chosen.
    pub axes: Vec<Axis>,
    /// The columns' roles, unless the files make no table.
    pub inspection: Option<Inspection>,
    /// The start and the plot of each of the inspection's columns.
    pub columns: Vec<ColumnPreview>,
    /// What may be amiss with the recording.
    pub checks: Vec<Warning>,
    /// The first file's raw grid, if it has one.
    pub excerpt: Option<Excerpt>,
    /// What preparation can do with it, and makes of it.
    pub prepared: Prepared,
    /// The recipe to forecast it by.
    pub recipe: Recipe,
    /// The recording under these roles, or why there is none.
    pub recording: Result<PackedSeries, Obstacle>,
}

/// A recording as the controls of its preparation see it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prepared {
    /// The steps that suit it.
    pub offers: Vec<Step>,
    /// The variables that a step may use up.
    pub inputs: Vec<String>,
    /// The labels of its rows.
    pub labels: Vec<String>,
    /// Whether its times are dates.
    pub has_dates: bool,
    /// The variables that the chosen steps leave.
    pub variables: Vec<String>,
    /// Those and their rows, in a sentence.
    pub result: String,
}

/// What stands between some files and a recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Obstacle {
    /// Something that only the user can settle, and the words in which to ask it.
    Ambiguity(causeway_formats::Question, String),
    /// A message that says what to mend.
    Fault(String),
}

/// What a preview shows of a column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColumnPreview {
    /// The first cells.
    pub head: Vec<String>,
    /// Its numbers against the row, as SVG.
    pub plot: String,
}

impl Preview {
    pub(crate) fn buffers(&self) -> Option<[ArrayBuffer; 2]> {
        self.recording.as_ref().ok().map(PackedSeries::buffers)
    }
}
