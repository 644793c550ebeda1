//! The periods at which a recording repeats itself, such as a day and a year.

use std::f64::consts::TAU;
use std::ops::Range;

use causeway_core::SortFew;
use rustfft::algorithm::Radix4;
use rustfft::num_complex::Complex64;
use rustfft::{Fft, FftDirection};

use causeway_law::Channel;
use causeway_law::Timeline;
use causeway_law::stats::{mean, median};
use causeway_law::term::Cycle;

/// The most cycles that are offered.
const CYCLES: usize = 6;
/// The fewest repeats of a cycle. Anything slower is a trend.
const REPEATS: f64 = 3.5;
/// How many frequencies are tried for each that the recording can resolve.
const OVERSAMPLING: usize = 4;
/// A line is taken where noise would give one as high in about `exp(−this)` of the recordings.
const SIGNIFICANCE: f64 = 5.0;
/// The longest transform.
const LONGEST: usize = 1 << 18;

/// The periods of the sharp lines in any channel's spectrum, and those `given` that the recording
/// is long and fine enough to show. All are in steps.
pub fn periods(channels: &[Channel], timeline: &Timeline, given: &[f64]) -> Vec<f64> {
    let span = timeline.span();
    let mut lines: Vec<Line> =
        channels.iter().flat_map(|channel| lines(channel, timeline)).collect();
    lines.sort_few_by(|a, b| b.height.total_cmp(&a.height));
    let mut distinct: Vec<Line> = vec![];
    for line in lines {
        if distinct.iter().all(|other| (other.frequency - line.frequency).abs() * span > 1.0) {
            distinct.push(line);
        }
    }
    let given =
        given.iter().map(|period| period.recip()).filter(|it| (1.5 / span..0.4).contains(it));
    let mut frequencies: Vec<f64> = given.collect();
    for line in &distinct {
        let is_harmonic_of = |base: f64| {
            let multiple = (line.frequency / base).round();
            (1.0..=Cycle::HARMONICS as f64).contains(&multiple)
                && (line.frequency - multiple * base).abs() * span < 0.3
        };
        if !frequencies.iter().any(|&base| is_harmonic_of(base)) {
            frequencies.push(line.frequency);
        }
    }
    frequencies.into_iter().take(CYCLES).map(f64::recip).collect()
}

struct Line {
    /// In cycles a step.
    frequency: f64,
    /// Its power over the median of its surroundings.
    height: f64,
}

/// The peaks that noise of a smooth spectrum would seldom give.
fn lines(channel: &Channel, timeline: &Timeline) -> Vec<Line> {
    let (span, samples) = (timeline.span(), flattened(channel, timeline));
    let (power, spacing) = spectrum(&samples, span);
    let resolved = (spacing * span).recip();
    let least = ((samples.len() as f64).ln() + SIGNIFICANCE) / 2f64.ln();
    let reach = |resolutions: f64| (resolutions * resolved) as usize;
    let around =
        |k: usize, width: usize| &power[k.saturating_sub(width)..power.len().min(k + width + 1)];
    let line = |k: usize| {
        around(k, reach(2.5)).iter().all(|&other| other <= power[k]).then_some(())?;
        // On the slope of a steep spectrum a bump towers over one side only.
        let (near, far) = (reach(1.5), reach(12.0).max(k / 8).min(reach(60.0)));
        let sides = [k.saturating_sub(far)..k - near, k + near..(k + far).min(2 * power.len())];
        let level =
            |side: Range<usize>| median(side.map(|i| power[i.min(2 * power.len() - 1 - i)]));
        let height = power[k] / sides.map(level).into_iter().fold(f64::MIN_POSITIVE, f64::max);
        (height > least)
            .then(|| Line { frequency: tuned(k as f64 * spacing, spacing, &samples, span), height })
    };
    (reach(REPEATS)..power.len() * 9 / 10).filter_map(line).collect()
}

/// The power of `samples`, each a time within `span` and a value, and the cycles a step from each frequency to the next.
pub fn spectrum(samples: &[(f64, f64)], span: f64) -> (Vec<f64>, f64) {
    let grain = (span * OVERSAMPLING as f64 / LONGEST as f64).max(1.0);
    let length = (((span / grain) as usize + 1) * OVERSAMPLING).next_power_of_two();
    let mut spectrum = vec![Complex64::ZERO; length];
    for &(time, value) in samples {
        spectrum[(time / grain).round() as usize] += value * taper(time / span);
    }
    Radix4::new(length, FftDirection::Forward).process(&mut spectrum);
    (
        spectrum[..length / 2].iter().map(Complex64::norm_sqr).collect(),
        (length as f64 * grain).recip(),
    )
}

/// The times and values of a channel, less what its last value predicts, so that slow wander does
/// not bury a line.
fn flattened(channel: &Channel, timeline: &Timeline) -> Vec<(f64, f64)> {
    let (memory, time) = (channel.memory(timeline).min(0.95), &timeline.time);
    let rows = timeline.stretches.iter().flat_map(|rows| rows.clone().skip(1));
    let shock = |row: usize| (time[row], channel.values[row] - memory * channel.signal[row - 1]);
    let shocks: Vec<(f64, f64)> = rows.map(shock).filter(|(_, value)| !value.is_nan()).collect();
    let centre = mean(shocks.iter().map(|shock| shock.1));
    shocks.into_iter().map(|(time, value)| (time, value - centre)).collect()
}

/// Hann's window, on 0 to 1.
fn taper(place: f64) -> f64 {
    1.0 - (TAU * place).cos()
}

/// The top of the parabola through the log power about `frequency`, or the nearby frequency whose
/// period is a whole number of steps.
fn tuned(frequency: f64, spacing: f64, samples: &[(f64, f64)], span: f64) -> f64 {
    let [below, at, above] = [-spacing, 0.0, spacing].map(|offset| {
        let wave = |&(time, value): &(f64, f64)| {
            Complex64::from_polar(value * taper(time / span), TAU * (frequency + offset) * time)
        };
        samples.iter().map(wave).sum::<Complex64>().norm_sqr().ln()
    });
    let shift = (above - below) / (2.0 * (2.0 * at - above - below));
    let top = frequency + spacing * if shift.is_finite() { shift.clamp(-1.0, 1.0) } else { 0.0 };
    let whole = top.recip().round().recip();
    if (whole - top).abs() * span < 0.08 && whole * whole * span > 0.5 { whole } else { top }
}
