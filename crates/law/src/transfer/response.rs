//! Gain, delay and time constant, read from a law's step response about the variables' means.
//!
//! With t₁ and t₂ the times at which the response has gone `1 − e^(−1/3)` and `1 − e^(−1)` of its way,
//! the time constant is `1.5·(t₂ − t₁)` and the delay is t₂ less that. This is exact for a first-order
//! stage with a dead time, and is how an engineer reads any other that rises steadily.

use causeway_core::finding::Estimate;

use super::feature::Row;
use super::law::{Law, recall};
use crate::{Doubted, Effect, Frame};

/// The most rows over which a response is followed, beyond its last lag.
const ROWS: usize = 20_000;
/// A response that strays this share of its gain beyond its two ends does not rise steadily.
const OVERSHOOT: f64 = 0.25;
/// The share of its peak from which any other response has started to move.
const MOVED: f64 = 0.1;
/// The least time constant that rows can tell, in rows.
const QUICKEST: f64 = 0.4;
/// The share of a standard deviation by which the weights are moved, to see how the times follow.
const PROBE: f64 = 0.25;

/// A law about the means: `z = Σ ownᵢ·z₋ᵢ + Σ tapsₖ·cause₋ₖ`, with i from 1 and k from 0.
struct Linear {
    own: Vec<f64>,
    taps: Vec<f64>,
}

pub fn effect(frame: Frame, law: &Law, cause: usize) -> Effect {
    let (own_slopes, cause_slopes) = (slopes(frame, law, law.effect), slopes(frame, law, cause));
    let typical = law.scale.floor.map_or(1.0, |_| law.scale.centre.exp());
    let per_z = law.scale.floor.map_or(1.0, |floor| frame.variables[law.effect].1.mean - floor);
    let linear = |weights: &[f64]| {
        let (memory, weights) = weights.split_at(law.order.min(weights.len()));
        let mut own = Vec::from_iter(
            spread(law, weights, &own_slopes).into_iter().skip(1).map(|it| it * per_z),
        );
        own.resize(own.len().max(memory.len()), 0.0);
        own.iter_mut().zip(memory).for_each(|(sum, weight)| *sum += weight);
        Linear { own, taps: spread(law, weights, &cause_slopes) }
    };
    let best = linear(&law.weights);
    if best.taps.iter().all(|&tap| tap == 0.0) {
        return Effect::default();
    }
    let push = Doubted::of(&law.weights, &law.doubts, |it| linear(it).taps.iter().sum());
    let mut leak = Doubted::of(&law.weights, &law.doubts, |it| -linear(it).own.iter().sum::<f64>());
    leak.value += 1.0;
    let response = best.response();
    let gain = push.over(&leak).filter(|_| best.is_settled(&response));

    let moved = |doubt: &[f64], by: f64| {
        let mut weights = law.weights.clone();
        weights.iter_mut().zip(doubt).for_each(|(weight, error)| *weight += by * error);
        linear(&weights).times()
    };
    let is_steady = gain.is_some_and(|gain| {
        let is_within = |x: &f64| (-OVERSHOOT..1.0 + OVERSHOOT).contains(&(x / gain.value));
        gain.low * gain.high > 0.0 && response.iter().all(is_within)
    });
    let times = best.times().filter(|&[_, constant]| is_steady && constant >= QUICKEST.ln());
    let [delay, time_constant] = [0, 1].map(|k| {
        let error = |doubt: &Vec<f64>| {
            Some((moved(doubt, PROBE)?[k] - moved(doubt, -PROBE)?[k]) / (2.0 * PROBE))
        };
        Doubted { value: times?[k], errors: law.doubts.iter().map(error).collect::<Option<_>>()? }
            .estimate()
    });
    let onset = onset(&best, &response);
    let (delay, time_constant) = match delay.zip(time_constant) {
        Some((delay, constant)) => (Some(delay), constant.map(|it| it.exp() * frame.step)),
        None => {
            (onset.map(|row| row as f64).and_then(|row| Estimate::new(row, row - 0.87, row)), None)
        }
    };
    // No delay is known better than the rows are apart.
    let delay = delay.and_then(|Estimate { value, low, high, .. }| {
        let [low, high] = [value - (value - low).hypot(0.5), value + (high - value).hypot(0.5)];
        Estimate::new(value, low, high.max(0.5))?.map(|rows| rows.max(0.0) * frame.step)
    });
    Effect {
        gain: gain.and_then(|gain| gain.map(|it| it * typical)),
        relative_gain: gain.filter(|_| law.scale.floor == Some(0.0)),
        rate: None,
        delay,
        time_constant,
        is_prompt: gain
            .zip(onset)
            .is_some_and(|(gain, row)| (response[row] / gain.value - 1.0).abs() < OVERSHOOT),
    }
}

/// The first row in which a response has moved by a fair part of what the cause's lags give it.
fn onset(linear: &Linear, response: &[f64]) -> Option<usize> {
    let early = &response[..response.len().min(linear.taps.len() + 2)];
    let peak = early.iter().fold(0.0, |peak: f64, x| peak.max(x.abs()));
    early.iter().position(|x| x.abs() >= MOVED * peak)
}

/// Each feature's slope in `variable`, as that moves about its mean at every lag.
fn slopes(frame: Frame, law: &Law, variable: usize) -> Vec<f64> {
    let probe = frame.variables[variable].1.probe().max(f64::MIN_POSITIVE);
    let rows = [probe, -probe].map(|by| {
        let value =
            move |j: usize, _| frame.variables[j].1.mean + if j == variable { by } else { 0.0 };
        Row { value, time: None, run: None }
    });
    law.features
        .iter()
        .map(|it| (it.at(frame, &rows[0]) - it.at(frame, &rows[1])) / (2.0 * probe))
        .collect()
}

/// The weight of each lag, where every feature shares its slope among those that it reads.
fn spread(law: &Law, weights: &[f64], slopes: &[f64]) -> Vec<f64> {
    let mut taps = vec![];
    for ((feature, weight), &slope) in
        law.features.iter().zip(weights).zip(slopes).filter(|it| *it.1 != 0.0)
    {
        let lags = feature.lags();
        taps.resize(taps.len().max(lags.end() + 1), 0.0);
        let share = weight * slope / lags.clone().count() as f64;
        taps[lags].iter_mut().for_each(|tap| *tap += share);
    }
    taps
}

impl Linear {
    fn gain(&self) -> f64 {
        self.taps.iter().sum::<f64>() / (1.0 - self.own.iter().sum::<f64>())
    }

    /// z in each row from that of a unit step on.
    fn rows(&self) -> impl Iterator<Item = f64> {
        let (mut z, mut push) = (vec![0.0], 0.0);
        (0..self.taps.len() + ROWS).map(move |row| {
            push += self.taps.get(row).unwrap_or(&0.0);
            z.push(recall(&self.own, &z) + push);
            z[row + 1]
        })
    }

    /// The rows until it has settled or run away.
    fn response(&self) -> Vec<f64> {
        let mut response = vec![];
        for z in self.rows().take_while(|z| z.is_finite()) {
            response.push(z);
            if response.len().is_power_of_two() && self.is_settled(&response) {
                break;
            }
        }
        response
    }

    fn is_settled(&self, response: &[f64]) -> bool {
        let (early, late) = response.split_at(response.len() / 2);
        let peak = early.iter().fold(0.0, |peak: f64, z| peak.max(z.abs()));
        early.len() > self.taps.len() && late.iter().all(|z| (z - self.gain()).abs() < 0.05 * peak)
    }

    /// The delay in rows, and the logarithm of the time constant.
    fn times(&self) -> Option<[f64; 2]> {
        // How many time constants it has come, which grows in a straight line in the first order.
        let gain = self.gain();
        let mut come = self.rows().map(|z| -(1.0 - z / gain).max(1e-9).ln()).zip(0..);
        let (mut before, mut after) = (0.0, come.next()?);
        let mut reach = |level: f64| {
            while after.0 < level {
                (before, after) = (after.0, come.next()?);
            }
            Some(f64::from(after.1) - (after.0 - level) / (after.0 - before))
        };
        let (first, second) = (reach(1.0 / 3.0)?, reach(1.0)?);
        let constant = 1.5 * (second - first);
        Some([second - constant, constant.ln()])
    }
}

#[test]
fn a_first_order_stage_gives_its_own_dead_time_and_time_constant() {
    for constant in [0.6, 4.0, 300.0_f64] {
        let keep = (-1.0 / constant).exp();
        let stage = Linear { own: vec![keep], taps: vec![0.0, 0.0, 0.0, 0.0, -2.0 * (1.0 - keep)] };
        let [delay, logarithm] = stage.times().unwrap();
        assert!((delay - 3.0).abs() < 1e-6 && (logarithm.exp() / constant - 1.0).abs() < 1e-6);
        assert!((stage.gain() + 2.0).abs() < 1e-9 && stage.is_settled(&stage.response()));
    }
}

#[test]
fn a_swing_that_grows_never_settles_though_it_has_a_fixed_point() {
    let swing = Linear { own: vec![1.5, -1.01], taps: vec![0.0, 1.0] };
    assert!(!swing.is_settled(&swing.response()));
}
