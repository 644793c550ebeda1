//! Gain, delay and time constant, read from a law's step response about the variables' means.
//!
//! With t₁ and t₂ the times at which the response has gone `1 − e^(−1/3)` and `1 − e^(−1)` of its way,
//! the time constant is `1.5·(t₂ − t₁)` and the delay is t₂ less that. This is exact for a first-order
//! stage with a dead time. Any response that is unlike one has its delay where it starts to move.

use causeway_core::finding::Estimate;

use super::laws::Model;
use super::runner::recall;
use crate::effect::{Doubted, Effect};
use crate::law::Law;
use crate::table::Order;
use crate::term::{Moment, Reading, Term};

/// The most rows over which a response is followed, beyond its last lag.
const ROWS: usize = 20_000;
/// A response that goes this share of its gain beyond where it settles has no time constant.
const OVERSHOOT: f64 = 0.25;
/// The share of its size by which a response has plainly moved.
const MOVED: f64 = 0.08;
/// The least time constant that rows can tell, in rows.
const QUICKEST: f64 = 0.4;
/// The share of a standard deviation by which the weights are moved, to see how the times follow.
const PROBE: f64 = 0.25;

/// A law about the means: `z = Σ ownᵢ·z₋ᵢ + Σ tapsₖ·cause₋ₖ`, with i from 1 and k from 0.
struct Linear {
    own: Vec<f64>,
    taps: Vec<f64>,
}

/// Each reading of one variable: its term's place among the weights, and the slope of that term in it.
pub type Slopes<'a> = Vec<(usize, &'a Reading, f64)>;

pub fn effect(model: &Model, law: &Law, cause: usize) -> Effect {
    let (own, of_cause) = (slopes(model, law, law.effect), slopes(model, law, cause));
    let linear = |weights: &[f64]| Linear::new(law, weights, &own, &of_cause);
    let (best, doubts) = (linear(&law.weights), &law.spread.doubts);
    if best.taps.iter().all(|&tap| tap == 0.0) {
        return Effect::default();
    }
    let moved = |doubt: &[f64], by: f64| {
        let mut weights = law.weights.clone();
        weights.iter_mut().zip(doubt).for_each(|(weight, error)| *weight += by * error);
        linear(&weights)
    };
    let sides = Vec::from_iter(doubts.iter().map(|it| [moved(it, PROBE), moved(it, -PROBE)]));
    let doubted = |number: &dyn Fn(&Linear) -> Option<f64>| {
        let error =
            |[above, below]: &[Linear; 2]| Some((number(above)? - number(below)?) / (2.0 * PROBE));
        Some(Doubted {
            value: number(&best)?,
            errors: sides.iter().map(error).collect::<Option<_>>()?,
        })
    };

    let response = best.response();
    let push = doubted(&|it| Some(it.taps.iter().sum()));
    let leak = doubted(&|it| Some(1.0 - it.own.iter().sum::<f64>()));
    let gain = push
        .zip(leak)
        .and_then(|(push, leak)| push.over(&leak))
        .filter(|_| best.is_settled(&response));
    let clear = gain.filter(|it| it.low * it.high > 0.0).map(|it| it.value);
    let is_within = |low: f64, high: f64| {
        clear.is_some_and(|gain| response.iter().all(|z| (low..high).contains(&(z / gain))))
    };

    // A cause that acts within the row has no delay, however slowly it starts.
    let is_instant = best.taps[0] != 0.0;
    let onset = if is_instant { Some(0) } else { best.onset(&response) };
    let is_stage = !is_instant && best.is_first_order(&response);
    let given = onset.filter(|_| !is_stage).map(|row| row.saturating_sub(1) as f64);
    let is_rising = is_within(f64::NEG_INFINITY, 1.0 + OVERSHOOT)
        && best.times(given).is_some_and(|it| it[1] >= QUICKEST.ln());
    let time =
        |k: usize| is_rising.then(|| doubted(&|it| Some(it.times(given)?[k]))?.estimate())?;
    let rising = time(0).zip(time(1));
    let delay = match rising {
        // With one weight for the cause, the delay is only known to the nearest row.
        Some((Estimate { value, low, high, .. }, _)) if !is_stage || of_cause.len() == 1 => {
            Estimate::new(
                value,
                value - (value - low).hypot(0.45),
                value + (high - value).hypot(0.45),
            )
        }
        Some((delay, _)) => Some(delay),
        None => {
            onset.and_then(|row| Estimate::new(row as f64, row as f64 - 1.0, (row as f64).max(0.5)))
        }
    };

    let [from, to] = [cause, law.effect].map(|j| model.units[j].scale);
    let (extent, gain) = (
        model.variables[law.effect].1,
        gain.and_then(|it| it.map(|z| z * law.transform.size() * to / from)),
    );
    let is_relative = !law.transform.is_plain() && to > 0.0 && extent.low > 0.0;
    Effect {
        gain,
        relative_gain: gain.filter(|_| is_relative).and_then(|it| it.map(|it| it / extent.mean)),
        delay: delay.and_then(|it| it.map(|rows| rows.max(0.0) * model.step)),
        time_constant: rising.and_then(|it| it.1.map(|it| it.exp() * model.step)),
        is_prompt: onset.is_some_and(|row| {
            gain.is_some() && (response[row] / best.gain() - 1.0).abs() < OVERSHOOT
        }),
        dips: clear.is_some() && !is_within(-MOVED, f64::INFINITY),
        onset: match rising {
            Some((delay, _)) if is_stage => Some(delay.value.round().max(0.0) as usize + 1),
            _ => onset,
        },
        ..Effect::default()
    }
}

/// As `variable` moves about its mean.
pub fn slopes<'a>(model: &Model, law: &'a Law, variable: usize) -> Slopes<'a> {
    let centre =
        |j: usize| model.variables.get(j).map_or(0.0, |it| model.units[j].standard(it.1.mean));
    let probe = (model.variables[variable].1.probe() / model.units[variable].scale.abs()).max(1e-9);
    let at = |term: &Term, moved: usize, by: f64| {
        let read = |(k, it): (usize, &Reading)| {
            let value = centre(it.variable) + if k == moved { by } else { 0.0 };
            it.transform.of(value, value)
        };
        term.shape
            .kind()
            .at(&Vec::from_iter(term.readings.iter().enumerate().map(read)), Moment::default())
    };
    let mut slopes = vec![];
    for (place, term) in (law.order as usize..).zip(law.terms()) {
        for (k, reading) in term.readings.iter().enumerate().filter(|it| it.1.variable == variable)
        {
            let slope = (at(term, k, probe) - at(term, k, -probe)) / (2.0 * probe);
            // The law's own past is on its own scale, where the slope is 1.
            slopes.push(match variable == law.effect {
                true if term.as_straight().is_some_and(|it| it.transform == law.transform) => {
                    (place, reading, 1.0)
                }
                true => (place, reading, slope * law.transform.size()),
                false => (place, reading, slope),
            });
        }
    }
    slopes
}

/// The weight of each lag up to the `least` or beyond, where each reading shares its slope among its own.
pub fn taps(weights: &[f64], slopes: &Slopes, least: usize) -> Vec<f64> {
    let mut taps = vec![0.0; slopes.iter().map(|it| it.1.lags.last).fold(least, usize::max) + 1];
    for &(place, Reading { lags, .. }, slope) in slopes {
        let share = weights[place] * slope / lags.count() as f64;
        taps[lags.first..=lags.last].iter_mut().for_each(|tap| *tap += share);
    }
    taps
}

impl Linear {
    fn new(law: &Law, weights: &[f64], own: &Slopes, of_cause: &Slopes) -> Self {
        let (stride, kept) =
            (law.spread.stride, if law.order == Order::Second { 1.0 + weights[1] } else { 0.0 });
        let mut own = taps(weights, own, 2 * stride);
        own[stride] += 1.0 + weights[0] + kept;
        own[2 * stride] -= kept;
        Self { own: own.split_off(1), taps: taps(weights, of_cause, 0) }
    }

    fn gain(&self) -> f64 {
        self.taps.iter().sum::<f64>() / (1.0 - self.own.iter().sum::<f64>())
    }

    /// z in each row from that of a unit step on.
    fn rows(&self) -> impl Iterator<Item = f64> {
        let (mut z, mut push) = (vec![], 0.0);
        (0..self.taps.len() + ROWS).map(move |row| {
            push += self.taps.get(row).unwrap_or(&0.0);
            z.push(recall(&self.own, z.iter().rev().copied()) + push);
            z[row]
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

    /// The delay in rows, and the logarithm of the time constant. They are those of a first-order
    /// stage, unless the delay is `given`.
    fn times(&self, given: Option<f64>) -> Option<[f64; 2]> {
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
        let constant = given.map_or(1.5 * (second - first), |delay| second - delay);
        Some([second - constant, constant.ln()])
    }

    /// Whether `response` stays close to that of the first-order stage which stands for it.
    fn is_first_order(&self, response: &[f64]) -> bool {
        self.times(None).is_some_and(|[delay, logarithm]| {
            let stage = |row: usize| -(-(row as f64 - delay).max(0.0) / logarithm.exp()).exp_m1();
            response.iter().enumerate().all(|(row, z)| (z / self.gain() - stage(row)).abs() < MOVED)
        })
    }

    /// The first row in which `response` has moved by a fair part of what the cause's lags give it.
    fn onset(&self, response: &[f64]) -> Option<usize> {
        let early = &response[..response.len().min(self.taps.len() + 2)];
        let peak = early.iter().fold(0.0, |peak: f64, x| peak.max(x.abs()));
        early.iter().position(|x| x.abs() >= MOVED * peak)
    }
}

#[test]
fn a_first_order_stage_gives_its_own_dead_time_and_time_constant() {
    for constant in [0.6, 4.0, 300.0_f64] {
        let keep = (-1.0 / constant).exp();
        let stage = Linear { own: vec![keep], taps: vec![0.0, 0.0, 0.0, 0.0, -2.0 * (1.0 - keep)] };
        let [delay, logarithm] = stage.times(None).unwrap();
        assert!((delay - 3.0).abs() < 1e-6 && (logarithm.exp() / constant - 1.0).abs() < 1e-6);
        assert!((stage.gain() + 2.0).abs() < 1e-9 && stage.is_settled(&stage.response()));
    }
}

#[test]
fn a_swing_that_grows_never_settles_though_it_has_a_fixed_point() {
    let swing = Linear { own: vec![1.5, -1.01], taps: vec![0.0, 1.0] };
    assert!(!swing.is_settled(&swing.response()));
}
