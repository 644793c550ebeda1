//! The conditions under which iVAE and LEAP let the factors' noise differ.

use causeway_core::Series;

use crate::Auxiliary;
use crate::problem::{of_runs, recorded, usual_bins};

/// Each row's label, and in a few words what those are.
pub fn of_rows(series: &Series) -> (Vec<u32>, String) {
    match (recorded(series), &series.labels) {
        (Some(Auxiliary::Label), Some(labels)) if labels.names.len() > 1 => {
            (labels.of_row.clone(), "the label column".to_owned())
        }
        (Some(Auxiliary::Run), _) => (of_runs(series), "the runs".to_owned()),
        _ => {
            let rows = series.rows();
            let bins = usual_bins(rows);
            let bin = |row: u64| (row * bins as u64 / rows as u64) as u32;
            ((0..rows as u64).map(bin).collect(), format!("{bins} equal stretches of the rows"))
        }
    }
}
