//! The part of a long recording on which laws are sought, before all of it judges the finalists.

use std::ops::Range;

use crate::samples::Samples;

/// The most rows that a search reads.
pub const ROWS: usize = 1500;
/// An excerpt is this many windows, spread over the recording.
const WINDOWS: usize = 6;
/// How far a variable may move over a stride, beyond what it does in one row, in mean square.
/// A sine wave moves this far in about a fortieth of its period.
const MOVEMENT: f64 = 0.025;

/// The rows of the excerpt, stretch by stretch. A recording that is sampled far more finely than
/// it moves is thinned, so that each window holds some motion.
pub fn stretches(samples: &Samples) -> Vec<Vec<usize>> {
    let rows = samples.time.len();
    let strides = std::iter::successors(Some(2), |stride| Some(stride * 2));
    let stride = strides
        .take_while(|&stride| stride * ROWS <= 2 * rows && is_fine(samples, stride))
        .last()
        .unwrap_or(1);
    let length = (stride * ROWS).min(rows) / WINDOWS;
    let overlaps = |window: usize| {
        let start = window * (rows - length) / (WINDOWS - 1);
        samples
            .stretches
            .iter()
            .map(move |stretch| stretch.start.max(start)..stretch.end.min(start + length))
    };
    let thinned = |rows: Range<usize>| rows.step_by(stride).collect::<Vec<_>>();
    (0..WINDOWS).flat_map(overlaps).map(thinned).filter(|rows| rows.len() > 1).collect()
}

/// Whether taking one row in `stride` keeps both the motion and the stretches.
fn is_fine(samples: &Samples, stride: usize) -> bool {
    let movement = |values: &[f64], lag: usize| {
        let of_stretch = |rows: &Range<usize>| {
            values[rows.clone()].windows(lag + 1).map(move |x| (x[lag] - x[0]).powi(2))
        };
        let (count, sum) = samples
            .stretches
            .iter()
            .flat_map(of_stretch)
            .fold((0.0, 0.0), |(n, sum), x| (n + 1.0, sum + x));
        sum / count
    };
    samples.time.len() / samples.stretches.len() >= 50 * stride
        && samples.channels.iter().all(|channel| {
            movement(&channel.values, stride) - movement(&channel.values, 1) < MOVEMENT
        })
}
