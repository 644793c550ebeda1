//! One variable, freed of its unit, its sign and its sensor's habits.

use causeway_core::Variable;
use causeway_core::statistics::unwrapped;
use causeway_law::noise::Events;
use causeway_law::stats::{mean, median, present};
use causeway_law::{Channel, Timeline, Transform, Unit};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::angle;
use super::events::{events, is_brief, is_timed};
use super::sensor::{Quirk, Readings};
use crate::description::SCALES;

/// Standardised values are rounded to this, so that a change of unit leaves equal ones equal.
const GRAIN: f64 = 1.0 / (1u64 << 32) as f64;
/// The width of the blur, as a share of the nearby steps' median size.
const BLUR: f64 = 0.2;
/// The surprise below which a channel is smooth.
const SMOOTH: f64 = 0.04;

/// What is known of a channel beside its values.
pub struct Column {
    pub name: String,
    /// Its position in the recording.
    pub place: usize,
    pub quirks: Vec<Quirk>,
    /// The share of its spread that its own last values cannot predict.
    pub surprise: f64,
}

/// The variable with mean 0 and variance 1, and its longer tail upward.
pub fn read(variable: &Variable, place: usize, timeline: &Timeline) -> (Column, Channel) {
    let wrap = angle::wrap(&variable.values, timeline);
    let followed = wrap.map(|turn| unwrapped(&variable.values, turn));
    let raw = followed.as_ref().unwrap_or(&variable.values);
    let (values, unit) = standardised(raw);
    let Readings { mut fresh, mut clipped, mut quirks } = Readings::new(&values, unit.scale);
    let events = events(&values, quirks.contains(&Quirk::Stepped)).filter(|_| wrap.is_none());
    let is_brief = events.is_some_and(|it| is_brief(&values, it));
    // Whole numbers that keep their level are a coarse sensor's.
    let events = events.filter(|it| it.shape.is_none() || is_brief);
    if let Some(events @ Events { shape, .. }) = events {
        quirks.retain(|quirk| matches!(quirk, Quirk::Stepped | Quirk::Sparse { .. }));
        quirks.push(if shape.is_some() { Quirk::Counted } else { Quirk::OnOff });
        quirks.extend(is_timed(&values, events).then_some(Quirk::Timed));
        (fresh, clipped) = (values, vec![false; clipped.len()]);
    }
    let logarithm = events
        .filter(|it| it.shape.is_some())
        .map(|Events { none, each, .. }| Transform::Logarithm { floor: none - each, least: none });
    quirks.extend(wrap.map(|turn| Quirk::Wrapped { turn }));
    let channel = Channel {
        unit: Unit { wrap, pulse: events.filter(|_| is_brief).map(|it| it.each), ..unit },
        values: fresh.iter().zip(clipped).map(|(&it, is)| if is { f64::NAN } else { it }).collect(),
        logarithms: Vec::from_iter(logarithm),
        events,
        signal: fresh,
        turn: wrap.or_else(|| angle::winding(raw, timeline)),
        is_stepped: quirks.contains(&Quirk::Stepped),
    };
    (Column { name: variable.name.clone(), place, quirks, surprise: 1.0 }, channel)
}

/// A number that units and sign leave alone, and that is the same only for copies.
pub fn fingerprint(channel: &Channel) -> i64 {
    (1e6 * mean(channel.values.iter().enumerate().map(|(i, x)| x * (i % 7) as f64))) as i64
}

/// Blurs the values by a fifth of a step, or by the sensor's resolution, so that every kind of law
/// is coded to the same precision: any signal without noise is its own best predictor. Then fills
/// the holes of the signal.
pub fn finish(column: &mut Column, channel: &mut Channel, seed: u64, timeline: &Timeline) {
    if channel.is_discrete() {
        return channel.fill(timeline);
    }
    let resolution = column.resolution().map_or(0.0, |step| step / channel.unit.scale.abs());
    let (mut random, Channel { values, signal, unit, .. }) =
        (ChaCha8Rng::seed_from_u64(seed), &mut *channel);
    let rows = Vec::from_iter((0..timeline.rows()).filter(|&row| !values[row].is_nan()));
    let blurs = Vec::from_iter(rows.iter().map(|_| random.random_range(-0.5..0.5)));
    let sizes = Vec::from_iter(rows.windows(2).map(|it| (values[it[1]] - values[it[0]]).abs()));
    let mut dithered = signal.clone();
    rows.iter().zip(&blurs).for_each(|(&row, blur)| dithered[row] += blur * resolution);
    let logarithms = if unit.wrap.is_some() { vec![] } else { Transform::logarithms(&dithered) };
    // No blur may take a value below where its logarithm ends.
    let low = if logarithms.is_empty() {
        f64::NEG_INFINITY
    } else {
        present(&dithered).fold(f64::INFINITY, f64::min)
    };
    let reflected = |value: f64| if value < low { 2.0 * low - value } else { value };
    // Where readings repeat, as a pump's do while it is off, a law could otherwise save bits without end.
    let least = mean(sizes.iter().copied()) * mean(sizes.iter().map(|&it| f64::from(it == 0.0)));
    for (place, (&row, blur)) in rows.iter().zip(blurs).enumerate() {
        let near = &sizes[place.saturating_sub(10)..sizes.len().min(place + 10)];
        let width = BLUR * median(near.iter().copied()).max(least);
        values[row] = reflected(values[row] + blur * width.max(resolution).max(4.0 * GRAIN));
        signal[row] = reflected(signal[row] + blur * width);
    }
    channel.logarithms = logarithms;
    channel.fill(timeline);
    // The spread of the third differences, scaled so that it gives the size of white noise on a smooth curve.
    let bends = channel.signal.windows(4).map(|x| (x[3] - 3.0 * x[2] + 3.0 * x[1] - x[0]).powi(2));
    column.surprise = (mean(bends) / 20.0).sqrt();
}

impl Column {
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

    pub fn is_derived(&self) -> bool {
        self.quirks.iter().any(|quirk| matches!(quirk, Quirk::Sum { .. } | Quirk::Product { .. }))
    }
}

fn standardised(values: &[f64]) -> (Vec<f64>, Unit) {
    let origin = mean(present(values));
    let deviation = mean(present(values).map(|x| (x - origin).powi(2))).sqrt().max(SCALES.start);
    let scores = present(values).map(|x| (x - origin) / deviation);
    let skew = mean(scores.clone().map(|x| x.powi(3)));
    let upward = [skew].into_iter().chain(scores).find(|x| x.abs() > 1e-4).unwrap_or(1.0);
    let unit = Unit::new(origin, deviation.copysign(upward));
    (values.iter().map(|&x| (unit.standard(x) / GRAIN).round() * GRAIN).collect(), unit)
}
