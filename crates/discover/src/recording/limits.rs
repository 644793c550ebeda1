//! Columns from which no method could tell what drives what.

use std::f64::consts::TAU;

use causeway_core::Clock;
use causeway_law::stats::{autocorrelation, correlation, median, present};
use causeway_law::{Channel, Timeline};

use super::channel::Column;
use super::cycles::spectrum;
use super::sensor::Quirk;

/// The correlation of successive changes below which rows are unrelated. White noise has −0.5.
const UNRELATED: f64 = -0.38;
/// The share of a tone's variance that its one frequency has.
const PURE: f64 = 0.99;
/// The decibels that a filter takes off within an octave, and how many times the fall of the octave before that is.
const CLIFF: (f64, f64) = (30.0, 3.0);
/// The lowest frequency that is looked at, in cycles of the recording.
const LOWEST: f64 = 8.0;

/// Marks them, among `channels` that have no blur and may have these `periods`.
pub fn mark(
    columns: &mut [Column],
    channels: &[Channel],
    (timeline, clock): (&Timeline, Clock),
    periods: &[f64],
) {
    let is_shuffled = channels.iter().all(|it| is_sorted(it) || is_unrelated(it));
    for (column, channel) in columns.iter_mut().zip(channels).filter(|it| !it.1.is_discrete()) {
        column.quirks.extend(match () {
            () if clock == Clock::Rows && is_shuffled && is_sorted(channel) => Some(Quirk::Sorted),
            () if periods.iter().any(|&period| is_tone(channel, timeline, period)) => {
                Some(Quirk::Tone)
            }
            () => is_filtered(channel, timeline).then_some(Quirk::Filtered),
        });
    }
}

fn is_sorted(channel: &Channel) -> bool {
    present(&channel.values).is_sorted() || present(&channel.values).is_sorted_by(|a, b| a >= b)
}

fn is_unrelated(channel: &Channel) -> bool {
    autocorrelation(&Vec::from_iter(channel.values.windows(2).map(|it| it[1] - it[0])), 1)
        < UNRELATED
}

fn is_tone(channel: &Channel, timeline: &Timeline, period: f64) -> bool {
    let waves =
        |wave: fn(f64) -> f64| timeline.time.iter().map(move |time| wave(TAU * time / period));
    let [s, c] =
        [f64::sin, f64::cos].map(|it| correlation(channel.values.iter().copied().zip(waves(it))));
    // The two are correlated where the rows do not cover whole periods evenly.
    let r = correlation(waves(f64::sin).zip(waves(f64::cos)));
    channel.memory(timeline) > 0.5 && s * s + c * c - 2.0 * s * c * r > PURE * (1.0 - r * r)
}

/// Whether its spectrum runs fairly level and then falls off a cliff. That of a smooth motion steepens by degrees.
fn is_filtered(channel: &Channel, timeline: &Timeline) -> bool {
    let Some(rows) = timeline.stretches.iter().max_by_key(|it| it.len()) else { return false };
    let samples =
        Vec::from_iter((0..).map(f64::from).zip(channel.signal[rows.clone()].iter().copied()));
    let (power, spacing) = spectrum(&samples, rows.len() as f64);
    // Bands of half an octave, from the top.
    let ends = (0..).map(|k| (power.len() as f64 * 0.5_f64.powf(f64::from(k) / 2.0)) as usize);
    let ends =
        Vec::from_iter(ends.take_while(|&end| end as f64 * spacing * rows.len() as f64 > LOWEST));
    let levels = Vec::from_iter(
        ends.windows(2).map(|it| 10.0 * median(power[it[1]..it[0]].iter().copied()).log10()),
    );
    let top = levels.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    levels.windows(5).any(|it| {
        let (cliff, before) = (it[2] - it[0], it[4] - it[2]);
        cliff > CLIFF.0 && cliff > CLIFF.1 * before.abs() && top - it[2] < CLIFF.0
    })
}
