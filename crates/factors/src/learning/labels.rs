//! The conditions under which iVAE and LEAP let the factors' noise differ.

use crate::{Auxiliary, recorded};
use causeway_core::Series;

const ROWS_IN_A_BIN: usize = 100;
const MOST_BINS: usize = 256;

/// Each row's label, and in a few words what those are.
pub fn of_rows(series: &Series) -> (Vec<u32>, String) {
    match (recorded(series), &series.labels) {
        (Some(Auxiliary::Label), Some(labels)) if labels.names.len() > 1 => {
            (labels.of_row.clone(), "the label column".to_owned())
        }
        (Some(Auxiliary::Run), _) => {
            let runs = (0..).zip(&series.runs);
            let of_row = runs.flat_map(|(label, run)| run.rows.clone().map(move |_| label));
            (of_row.collect(), "the runs".to_owned())
        }
        _ => {
            let rows = series.rows();
            let bins = (rows / ROWS_IN_A_BIN).clamp(4, MOST_BINS);
            let bin = |row: u64| (row * bins as u64 / rows as u64) as u32;
            ((0..rows as u64).map(bin).collect(), format!("{bins} equal stretches of the rows"))
        }
    }
}
