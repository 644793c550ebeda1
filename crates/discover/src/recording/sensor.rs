//! What a sensor does to its signal, told from the values alone and in any unit.

use serde::{Deserialize, Serialize};

use causeway_law::stats::{autocorrelation, mean, median, present, quantile, sorted};

/// Something about a column that would mislead a plain fit, and that is allowed for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Quirk {
    /// It repeats each reading for about so many rows. The repeats count as unmeasured.
    Held {
        /// The rows for each reading.
        rows: usize,
    },
    /// It is measured once in so many rows, and filled by straight lines. Those count as unmeasured.
    Filled {
        /// The rows for each reading.
        rows: usize,
    },
    /// It has a level of its own in each of many runs, and is taken about that.
    Levelled,
    /// It rests at its least or greatest value. Its own law is not judged there.
    Clipped {
        /// The share of its readings that do.
        share: f64,
    },
    /// It moves by whole steps of its resolution. No law is credited with anything finer.
    Quantised {
        /// The resolution, in its own unit.
        resolution: f64,
    },
    /// It is measured in few rows, and costs the other variables none of theirs.
    Sparse {
        /// The share of the rows that have it.
        share: f64,
    },
    /// It only steps, as a set point does. A cause must predict its steps.
    Stepped,
    /// It has two states. Its law is of the odds of the rarer.
    OnOff,
    /// It is always on for as long, and off for as long, so only the clock drives it.
    Timed,
    /// It is a small whole number, and often none. Its law is of the rate.
    Counted,
    /// It is an angle that wraps around. Its law is of the unwrapped angle.
    Wrapped {
        /// A whole turn, in its own unit.
        turn: f64,
    },
    /// It is a weighted sum of other columns, which stand for it.
    Sum {
        /// Those columns.
        parts: Vec<String>,
    },
    /// It and the parts of its sum add up to a constant, so that each moves with all the others.
    Closed,
    /// The rows seem to be unrelated cases in its order, and no moments in time.
    Sorted,
    /// It is a single sine wave.
    Tone,
    /// Its quick moves have been filtered out.
    Filtered,
    /// It is the product of two other columns, which stand for it.
    Product {
        /// Those columns.
        parts: Vec<String>,
    },
}

/// A column's readings, and what is wrong with them.
pub struct Readings {
    /// NaN where nothing new was measured.
    pub fresh: Vec<f64>,
    /// Whether each row is at a limit of the sensor.
    pub clipped: Vec<bool>,
    pub quirks: Vec<Quirk>,
}

/// The fewest changes from which a habit of the sensor is told.
const CHANGES: usize = 12;

impl Readings {
    /// Reads standardised `values`, of which one unit is `scale` of the column's own.
    pub fn new(values: &[f64], scale: f64) -> Self {
        let mut readings =
            Self { fresh: values.to_vec(), clipped: vec![false; values.len()], quirks: vec![] };
        if let Some((rows, first)) = super::filled::grid(values) {
            let between = readings.fresh.iter_mut().enumerate().filter(|it| it.0 % rows != first);
            between.for_each(|it| *it.1 = f64::NAN);
            readings.quirks.push(Quirk::Filled { rows });
            return readings;
        }
        let measured: Vec<f64> = present(values).collect();
        let share = measured.len() as f64 / values.len() as f64;
        if share < 0.5 {
            readings.quirks.push(Quirk::Sparse { share });
        }

        let plateaus: Vec<&[f64]> = measured.chunk_by(|a, b| a == b).collect();
        let levels: Vec<f64> = plateaus.iter().map(|plateau| plateau[0]).collect();
        let ordered = sorted(measured.iter().copied());
        let limits = [0.0, 1.0].map(|share| quantile(&ordered, share));
        let inner = || plateaus.iter().filter(|plateau| !limits.contains(&plateau[0]));
        let repeats = 1.0 - 1.0 / mean(inner().map(|plateau| plateau.len() as f64)).max(1.0);
        let is_smooth = levels.len() >= CHANGES && autocorrelation(&levels, 1) > 0.6;
        let hold = median(inner().map(|plateau| plateau.len() as f64)) as usize;
        let on_time = inner().filter(|plateau| plateau.len().abs_diff(hold) <= hold / 8).count();
        let resolution = resolution(&ordered, &plateaus);

        if is_smooth && hold > 1 && 10 * on_time >= 7 * inner().count() {
            readings.quirks.push(Quirk::Held { rows: hold });
            let mut last = f64::NAN;
            for value in readings.fresh.iter_mut().filter(|value| !value.is_nan()) {
                if std::mem::replace(&mut last, *value) == *value {
                    *value = f64::NAN;
                }
            }
        } else if let Some(resolution) = resolution.filter(|_| repeats > 0.2) {
            readings.quirks.push(Quirk::Quantised { resolution: resolution * scale.abs() });
        } else if repeats > 0.6 || inner().count() == 0 && 3 * levels.len() < 2 * measured.len() {
            readings.quirks.push(Quirk::Stepped);
            return readings;
        }

        for limit in limits {
            let count = |level: f64| ordered.iter().filter(|&&value| value == level).count();
            let others = ordered.iter().filter(|&&value| value != limit);
            let nearest = others.min_by(|a, b| (*a - limit).abs().total_cmp(&(*b - limit).abs()));
            let usual = nearest.map_or(0, |&level| count(level));
            if is_smooth && count(limit) > (ordered.len() / 50).max(5 * usual) {
                readings.clipped.iter_mut().zip(values).for_each(|(is, &it)| *is |= it == limit);
            }
        }
        let share = readings.clipped.iter().filter(|&&is| is).count() as f64 / ordered.len() as f64;
        if share > 0.0 {
            readings.quirks.push(Quirk::Clipped { share });
        }
        readings
    }
}

/// The spacing of the `ordered` values, if the signal often moves to a near one. It must also flicker
/// or have many levels, which tells it from a set point that is kept to round numbers.
fn resolution(ordered: &[f64], plateaus: &[&[f64]]) -> Option<f64> {
    let gaps = sorted(ordered.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0.0));
    let spacing = quantile(&gaps, 0.3);
    let small =
        plateaus.windows(2).filter(|pair| (pair[1][0] - pair[0][0]).abs() < 3.5 * spacing).count();
    let brief = plateaus.iter().filter(|plateau| plateau.len() <= 2).count();
    let is_fine = gaps.len() >= 20 || gaps.len() >= 3 && 6 * brief > plateaus.len();
    (is_fine && plateaus.len() >= CHANGES && 3 * small > plateaus.len()).then_some(spacing)
}
