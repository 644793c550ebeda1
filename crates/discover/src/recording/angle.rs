//! Columns that are the phase of something that turns.

use std::f64::consts::TAU;

use causeway_law::Timeline;
use causeway_law::stats::{median, sorted};

/// A whole turn in radians, in degrees and in turns.
const TURNS: [f64; 3] = [TAU, 360.0, 1.0];

/// A whole turn, if `values` glide along and now and then jump from one end of their range to the other.
pub fn wrap(values: &[f64], timeline: &Timeline) -> Option<f64> {
    let ordered = sorted(values.iter().copied());
    let width = ordered.last()? - ordered[0];
    let sizes = sorted(moves(values, timeline).map(f64::abs));
    let glides = sizes.partition_point(|&size| size < width / 4.0);
    let jumps = sizes.len() - sizes.partition_point(|&size| size < width * 0.75);
    let inside = |value: &&f64| (*value - ordered[0] - width / 2.0).abs() < width / 4.0;
    let is_filled = 5 * ordered.iter().filter(inside).count() > ordered.len();
    // States that come in turn also go round, but they are few.
    let is_few = ordered.chunk_by(|a, b| a == b).count() <= causeway_core::Series::STATES;
    if is_few || jumps < 3 || !is_filled || 20 * (sizes.len() - glides - jumps) > jumps {
        return None;
    }
    let usual = TURNS.into_iter().find(|turn| (0.97..1.01).contains(&(width / turn)));
    Some(usual.unwrap_or(width * (1.0 + 1.0 / ordered.len() as f64)))
}

/// A whole turn, if `values` climb or fall steadily: the first of the usual units in which a row
/// is under a third of a turn and the whole is several turns.
pub fn winding(values: &[f64], timeline: &Timeline) -> Option<f64> {
    let speed = median(moves(values, timeline));
    let count = moves(values, timeline).count();
    let forward = moves(values, timeline).filter(|step| step * speed > 0.0).count();
    let suits = |turn: &f64| (3.0 / count as f64..0.33).contains(&(speed.abs() / turn));
    TURNS.into_iter().find(suits).filter(|_| 10 * forward > 7 * count)
}

fn moves(values: &[f64], timeline: &Timeline) -> impl Iterator<Item = f64> {
    let pairs = timeline.stretches.iter().flat_map(|rows| values[rows.clone()].windows(2));
    pairs.map(|pair| pair[1] - pair[0]).filter(|step| !step.is_nan())
}
