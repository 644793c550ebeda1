//! The rows of a long recording that are searched.

use std::ops::Range;

use causeway_core::{Series, Variable};

use causeway_law::stats::{autocorrelation, mean};

/// More rows than these count for little more, as the code is tempered.
const ENOUGH: usize = 4000;
/// The most rows that are read, and the most cells.
const MOST: (usize, usize) = (10_000, 200_000);
/// The windows that are read where thinning is not enough.
const WINDOWS: usize = 5;
/// The fewest rows to which a recording is thinned because its sensors are too coarse for its pace.
const FEWEST: usize = 700;

/// Some rows of a recording, and how they were chosen.
pub struct Excerpt {
    pub series: Series,
    /// One row in so many is kept.
    pub stride: usize,
    /// If the rows are not all covered, the number of windows that are.
    pub windows: Option<usize>,
}

impl Excerpt {
    pub fn new(series: &Series) -> Self {
        let rows = series.rows();
        let longest = rows / series.runs.len() / 100;
        let mut strides = std::iter::successors(Some(1), |stride| Some(2 * stride));
        let stride = strides
            .find(|&stride| 2 * stride > longest || !is_too_fine(series, stride))
            .unwrap_or(1);

        let most = (MOST.1 / series.variables.len().max(1)).clamp(ENOUGH, MOST.0) * stride;
        let (windows, length) = if rows > most { (WINDOWS, most / WINDOWS) } else { (1, rows) };
        let window = |k: usize| {
            let start = (rows - length) / (windows - 1).max(1) * k;
            start..start + length
        };
        let windows: Vec<Range<usize>> = (0..windows).map(window).collect();

        let is_kept =
            |row: usize| row.is_multiple_of(stride) && windows.iter().any(|it| it.contains(&row));
        let series = series.select(is_kept).expect("the first row is kept");
        Self { series, stride, windows: (windows.len() > 1).then_some(windows.len()) }
    }
}

/// Whether every other row at this `stride` would tell as much. That is so if most variables seldom
/// move by their sensor's resolution, or if there are rows to spare and they hardly move but for
/// noise. A random walk hardly moves either, but each of its steps is news.
fn is_too_fine(series: &Series, stride: usize) -> bool {
    let left = series.rows() / (2 * stride);
    let is_idle = |variable: &&Variable| {
        let values = &variable.values;
        let changes = |rows: usize| {
            values
                .iter()
                .zip(&values[rows..])
                .map(|(a, b)| (b - a).powi(2))
                .filter(|it| !it.is_nan())
        };
        let repeats = mean(changes(stride).map(|change| f64::from(change == 0.0)));
        let is_walk = (1.6..2.6).contains(&(mean(changes(2 * stride)) / mean(changes(stride))));
        autocorrelation(values, 2 * stride) > 0.95 && (repeats > 0.25 || left >= ENOUGH && !is_walk)
    };
    left >= FEWEST && 2 * series.variables.iter().filter(is_idle).count() > series.variables.len()
}
