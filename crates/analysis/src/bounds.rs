//! The values that a quantity cannot pass, as far as its recording shows them.

use causeway_core::Variable;
use causeway_law::stats::{quantile, sorted};
use serde::{Deserialize, Serialize};

/// The share of the rows that must rest on an end of the range, for it to be a limit.
const RESTING: f64 = 0.005;
/// Words in the name of a share in per cent.
const SHARES: [&str; 4] = ["%", "percent", "pct", "humid"];

/// The least and the greatest value that are possible.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds(f64, f64);

impl Bounds {
    /// An amount that is never negative, and rests at 0 or crowds towards it, has that for a floor.
    /// A share that rests at 1 or 100, or is named as per cent, has a ceiling too.
    pub fn of(variable: &Variable) -> Self {
        let ordered = sorted(variable.present());
        let [least, middle, high, most] = [0.0, 0.5, 0.98, 1.0].map(|it| quantile(&ordered, it));
        let rests_at = |value: f64| {
            let count = ordered.iter().filter(|&&it| it == value).count();
            count as f64 >= (RESTING * ordered.len() as f64).max(2.0)
        };
        let name = variable.name.to_lowercase();
        let is_percent = name == "rh" || SHARES.iter().any(|word| name.contains(word));
        let is_share = least >= 0.0
            && (is_percent && most <= 100.0 || [1.0, 100.0].contains(&most) && rests_at(most));
        let is_crowded = least < middle / 2.0 && high - middle > 1.5 * (middle - least);
        let floor =
            if is_share || least >= 0.0 && (rests_at(0.0) || is_crowded) { 0.0 } else { f64::MIN };
        let ceiling = if most == 1.0 && !is_percent { 1.0 } else { 100.0 };
        // What has never been at 0 stays above it.
        Self(
            if floor == 0.0 { least / 100.0 } else { floor },
            if is_share { ceiling } else { f64::MAX },
        )
    }

    /// The possible value that is nearest to `value`.
    pub fn nearest(self, value: f64) -> f64 {
        value.max(self.0).min(self.1)
    }
}

#[test]
fn rain_and_humidity_have_limits_and_a_temperature_that_has_not_frozen_yet_has_none() {
    let ends = |name: &str, value: fn(f64) -> f64| {
        let values = (0..200).map(|row| value(f64::from(row) / 200.0)).collect();
        [-5.0, 150.0].map(|it| {
            Bounds::of(&Variable { name: name.into(), values: Vec::clone(&values) }).nearest(it)
        })
    };
    assert_eq!(ends("rain", |share| (share - 0.9).max(0.0)), [0.0, 150.0]);
    assert_eq!(ends("Humidity", |share| 20.0 + 70.0 * share), [0.2, 100.0]);
    assert_eq!(ends("load", |share| (120.0 * share).min(100.0)), [0.0, 100.0]);
    assert_eq!(ends("temperature", |share| 1.0 + 25.0 * share), [-5.0, 150.0]);
}
