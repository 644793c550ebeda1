//! A function of one variable, known at evenly spaced points.

use serde::{Deserialize, Serialize};

/// A function at evenly spaced points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// The first point.
    pub from: f64,
    /// The last point.
    pub to: f64,
    /// The value at each point.
    pub values: Vec<f64>,
}

/// Enough points for any curve but a fast wave.
pub const POINTS: usize = 65;

/// So many points from `low` to `high`.
pub fn grid(low: f64, high: f64, count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |i| low + (high - low) * i as f64 / (count - 1) as f64)
}

/// The cubic through the nearest four of `values`, at a `share` of the way from the first to the
/// last. Past either end it stays level.
pub fn interpolate(values: &[f64], share: f64) -> f64 {
    let position = share.clamp(0.0, 1.0) * (values.len() - 1) as f64;
    let first = (position as usize).saturating_sub(1).min(values.len() - 4);
    let [a, b, c, d] = [0.0, 1.0, 2.0, 3.0].map(|k| position - first as f64 - k);
    let y = &values[first..];
    (y[3] * a * b * c - y[0] * b * c * d) / 6.0 + (y[1] * a * c * d - y[2] * a * b * d) / 2.0
}

#[test]
fn a_cubic_is_interpolated_exactly_and_held_past_its_ends() {
    let cubic = |x: f64| 1.0 - 2.0 * x + 5.0 * x.powi(3);
    let values: Vec<f64> = grid(0.0, 1.0, 9).map(cubic).collect();
    for x in [-3.0, 0.01, 0.4, 0.99, 7.0_f64] {
        assert!((interpolate(&values, x) - cubic(x.clamp(0.0, 1.0))).abs() < 1e-12);
    }
}
