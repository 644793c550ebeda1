//! One variable, freed of its unit, its sign and its sensor's habits.

use std::f64::consts::TAU;

use causeway_core::Variable;
use causeway_core::statistics::unwrapped;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::angle;
use super::sensor::{Quirk, Readings};
use super::timeline::Timeline;
use crate::error::SCALES;
use crate::stats::{autocorrelation, mean, median, present, quantile, sorted};

/// Standardised values are rounded to this, so that a change of unit leaves equal ones equal.
const GRAIN: f64 = 1.0 / (1u64 << 32) as f64;
/// The width of the blur, as a share of the nearby steps' median size.
const BLUR: f64 = 0.2;
/// The surprise below which a channel is smooth.
const SMOOTH: f64 = 0.04;
/// How much further the high values must lie from the median than the least does, for a logarithm to be tried.
const SKEWED: f64 = 1.8;

pub struct Channel {
    pub name: String,
    /// Its position in the recording.
    pub column: usize,
    /// The recording's units in one of these. It is negative if the variable is turned over.
    pub scale: f64,
    /// What its own law must explain. NaN where nothing was measured.
    pub values: Vec<f64>,
    /// What it is as a cause: in each row, the best guess from that row and the earlier ones.
    pub signal: Vec<f64>,
    /// The same in radians, if it is the phase of something that turns.
    pub phase: Option<Vec<f64>>,
    /// A whole turn of that, in its own unit.
    pub turn: Option<f64>,
    /// If it spans orders of magnitude: the zeros from which its logarithm may be taken.
    pub floors: Vec<f64>,
    pub quirks: Vec<Quirk>,
    /// The share of its spread that its own last values cannot predict.
    pub surprise: f64,
}

impl Channel {
    /// The variable with mean 0 and variance 1, and its longer tail upward.
    pub fn new(variable: &Variable, column: usize, timeline: &Timeline) -> Self {
        let wrap = angle::wrap(&variable.values, timeline);
        let followed = wrap.map(|turn| unwrapped(&variable.values, turn));
        let raw = followed.as_ref().unwrap_or(&variable.values);
        let (values, _, scale) = standardised(raw);
        let Readings { fresh, clipped, mut quirks } = Readings::new(&values, scale);
        let turn = wrap.or_else(|| angle::winding(raw, timeline));
        let phase = turn.map(|turn| held(raw.iter().map(|angle| angle * TAU / turn)));
        quirks.extend(wrap.map(|turn| Quirk::Wrapped { turn }));

        let signal = match wrap {
            Some(_) => standardised(&variable.values).0,
            None => fresh.clone(),
        };
        let values =
            fresh.iter().zip(clipped).map(|(&it, is)| if is { f64::NAN } else { it }).collect();
        let floors = floors(&signal);
        Self {
            name: variable.name.clone(),
            column,
            scale,
            values,
            signal,
            phase,
            turn,
            floors,
            quirks,
            surprise: 1.0,
        }
    }

    /// A number that units and sign leave alone, and that is the same only for copies.
    pub fn fingerprint(&self) -> i64 {
        (1e6 * mean(self.values.iter().enumerate().map(|(i, x)| x * (i % 7) as f64))) as i64
    }

    /// Whether it is a smooth curve but for a little noise. Such a curve has few independent turns.
    pub fn is_smooth(&self) -> bool {
        self.surprise < SMOOTH
    }

    /// Its sensor's, if that is coarse, in its own unit.
    pub fn resolution(&self) -> Option<f64> {
        self.quirks.iter().find_map(|quirk| {
            if let Quirk::Quantised { resolution } = quirk { Some(*resolution) } else { None }
        })
    }

    /// A whole turn, if it wraps around.
    pub fn wrap(&self) -> Option<f64> {
        self.turn.filter(|&turn| self.quirks.contains(&Quirk::Wrapped { turn }))
    }

    pub fn is_stepped(&self) -> bool {
        self.quirks.contains(&Quirk::Stepped)
    }

    pub fn is_derived(&self) -> bool {
        self.quirks.iter().any(|quirk| matches!(quirk, Quirk::Sum { .. } | Quirk::Product { .. }))
    }

    /// Blurs the values by a fifth of a step, or by the sensor's resolution, so that every kind
    /// of law is coded to the same precision: any signal without noise is its own best predictor.
    /// Then fills the holes of the signal.
    pub fn finish(&mut self, seed: u64, timeline: &Timeline) {
        if !self.is_stepped() {
            let resolution = self.resolution().map(|step| step / self.scale.abs());
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            let rows: Vec<usize> =
                (0..timeline.rows()).filter(|&row| !self.values[row].is_nan()).collect();
            let sizes: Vec<f64> =
                rows.windows(2).map(|it| (self.values[it[1]] - self.values[it[0]]).abs()).collect();
            for (place, &row) in rows.iter().enumerate() {
                let near = &sizes[place.saturating_sub(10)..sizes.len().min(place + 10)];
                let width = BLUR * median(near.iter().copied());
                let blur = random.random_range(-0.5..0.5);
                self.values[row] += blur * width.max(resolution.unwrap_or(4.0 * GRAIN));
                self.signal[row] += blur * width;
            }
        }
        let memory = if self.is_stepped() { 1.0 } else { self.memory(timeline) };
        for rows in &timeline.stretches {
            let mut last = (0.0, timeline.time[rows.start]);
            for row in rows.clone() {
                if self.signal[row].is_nan() {
                    self.signal[row] = last.0 * memory.powf(timeline.time[row] - last.1);
                } else {
                    last = (self.signal[row], timeline.time[row]);
                }
            }
        }
        if !self.is_stepped() {
            self.surprise = surprise(&self.signal);
        }
    }

    /// The usual time from one measurement to the next.
    pub fn interval(&self, timeline: &Timeline) -> f64 {
        let times: Vec<f64> = self
            .values
            .iter()
            .zip(&timeline.time)
            .filter(|(x, _)| !x.is_nan())
            .map(|it| *it.1)
            .collect();
        median(times.windows(2).map(|pair| pair[1] - pair[0]).filter(|&step| step > 0.0)).max(1.0)
    }

    /// The correlation of each change with the next.
    pub fn momentum(&self) -> f64 {
        let measured: Vec<f64> = present(&self.values).collect();
        autocorrelation(&Vec::from_iter(measured.windows(2).map(|pair| pair[1] - pair[0])), 1)
    }

    /// Its correlation with itself a step later.
    pub fn memory(&self, timeline: &Timeline) -> f64 {
        let measured: Vec<f64> = present(&self.values).collect();
        autocorrelation(&measured, 1).clamp(0.01, 0.9999).powf(self.interval(timeline).recip())
    }
}

/// The values, and the origin and scale that restore them.
fn standardised(values: &[f64]) -> (Vec<f64>, f64, f64) {
    let origin = mean(present(values));
    let deviation = mean(present(values).map(|x| (x - origin).powi(2))).sqrt().max(SCALES.start);
    let scores = present(values).map(|x| (x - origin) / deviation);
    let skew = mean(scores.clone().map(|x| x.powi(3)));
    let upward = [skew].into_iter().chain(scores).find(|x| x.abs() > 1e-4).unwrap_or(1.0);
    let scale = deviation.copysign(upward);
    (values.iter().map(|x| ((x - origin) / scale / GRAIN).round() * GRAIN).collect(), origin, scale)
}

fn held(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let hold = |last: &mut f64, value: f64| {
        if !value.is_nan() {
            *last = value;
        }
        Some(*last)
    };
    values.scan(0.0, hold).collect()
}

/// A logarithm needs a zero, and a unit may have moved it. So it is put just below the least value,
/// at two distances, if the values crowd there.
fn floors(values: &[f64]) -> Vec<f64> {
    let ordered = sorted(values.iter().copied());
    let [least, low, middle, high] = [0.0, 0.1, 0.5, 0.98].map(|share| quantile(&ordered, share));
    if high - middle <= SKEWED * (middle - least) {
        return vec![];
    }
    let below = |distance: f64| least - distance.max(1e3 * GRAIN);
    let mut floors = vec![below((low - least) / 2.0), below(middle - least)];
    floors.dedup();
    floors
}

/// The spread of the third differences, scaled so that it gives the size of white noise on a smooth curve.
fn surprise(signal: &[f64]) -> f64 {
    let bends = signal.windows(4).map(|x| (x[3] - 3.0 * x[2] + 3.0 * x[1] - x[0]).powi(2));
    (mean(bends) / 20.0).sqrt()
}
