use causeway_core::Warning;
use serde::{Deserialize, Serialize};

use crate::guess::Guess;
use crate::{Column, Error, Reading, Role, Table, cell};

/// Values that instruments write for "missing".
const SENTINELS: [f64; 5] = [-999.0, -999.9, -999.99, -9999.0, -99999.0];

/// How a table is read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Inspection {
    /// The number of rows, over all runs.
    pub rows: usize,
    /// The number of separate recordings.
    pub runs: usize,
    /// The name of the time column, if there is one.
    pub time: Option<String>,
    /// Every column, in the file's order.
    pub columns: Vec<ColumnSummary>,
    /// What was guessed or left out.
    pub warnings: Vec<Warning>,
}

/// One column of an [`Inspection`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ColumnSummary {
    /// Its name.
    pub name: String,
    /// What it is used for. A run that is also the label is a run.
    pub role: Role,
    /// The number of cells that are empty, or say so.
    pub missing: usize,
    /// Its least number, if it has any.
    pub min: Option<f64>,
    /// Its greatest number, if it has any.
    pub max: Option<f64>,
}

impl Table {
    /// The role of each column. This fails only where `reading` itself is at fault, so that a table
    /// which [`Table::series`] refuses can still be shown.
    pub fn inspect(&self, reading: &Reading) -> Result<Inspection, Error> {
        let Guess { roles, mut warnings, .. } = Guess::new(self, reading)?;
        let columns: Vec<ColumnSummary> = (self.columns.iter().enumerate())
            .map(|(i, column)| ColumnSummary::new(column, roles.of(i).unwrap_or(Role::Ignored)))
            .collect();
        warnings.extend(columns.iter().filter_map(ColumnSummary::sentinel));
        Ok(Inspection {
            rows: self.rows(),
            runs: self.runs(roles.run).len(),
            time: roles.time.map(|time| columns[time].name.clone()),
            columns,
            warnings,
        })
    }
}

impl ColumnSummary {
    fn new(column: &Column, role: Role) -> Self {
        let widen = |(min, max): (f64, f64), value| (min.min(value), max.max(value));
        let (min, max) = column.numbers().fold((f64::NAN, f64::NAN), widen);
        let [min, max] = [min, max].map(|bound| (!bound.is_nan()).then_some(bound));
        let missing = column.cells().filter(|text| cell::is_missing(text)).count();
        Self { name: column.name().to_owned(), role, missing, min, max }
    }

    fn sentinel(&self) -> Option<Warning> {
        let min = self.min.filter(|min| self.role == Role::Variable && SENTINELS.contains(min))?;
        let message = format!(
            "“{}” holds {min}, which is read as a number. If it means “missing”, empty those cells.",
            self.name
        );
        Some(Warning::new("sentinel", message))
    }
}
