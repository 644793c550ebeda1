//! How much likelier a cause makes events, with the other causes at their means.

use super::laws::Model;
use super::response::{Slopes, slopes, taps};
use crate::effect::{Doubted, Effect, Likelier};
use crate::law::Law;
use crate::noise::Events;
use crate::term::{Moment, Reading, Term};

/// The share of its greatest weight down to which a cause still acts.
const FADED: f64 = 0.2;

/// A cause that comes in pulses is given one, and any other is held a unit higher.
pub fn effect(model: &Model, (law, events): (&Law, Events), cause: usize) -> Effect {
    let (of_cause, unit): (Slopes, _) = (slopes(model, law, cause), model.units[cause]);
    let best = taps(&law.weights, &of_cause, 0);
    let peak =
        (0..best.len()).max_by(|&a, &b| best[a].abs().total_cmp(&best[b].abs())).unwrap_or(0);
    if best[peak] == 0.0 {
        return Effect::default();
    }
    let push = |weights: &[f64]| {
        let weights = [weights, &vec![0.0; law.weights.len() - weights.len()]].concat();
        match unit.pulse {
            Some(pulse) => once(model, law, &weights, (cause, peak), pulse),
            None => taps(&weights, &of_cause, 0).iter().sum::<f64>() / unit.scale,
        }
    };
    let rest = at_rest(model, law, events);
    let ratio = |push: f64| events.mean(rest + push) / events.mean(rest);
    let acts = |lag: &usize| best[*lag].abs() >= FADED * best[peak].abs();
    let ends =
        [(0..best.len()).find(acts), (0..best.len()).rfind(acts)].map(|it| it.unwrap_or(peak));
    let ratio =
        Doubted::of(&law.weights, &law.spread.doubts, push).estimate().and_then(|it| it.map(ratio));
    let likelier = ratio.map(|ratio| Likelier {
        ratio,
        window: ends.map(|lag| lag as f64 * model.step),
        is_of_pulse: unit.pulse.is_some(),
        is_rate: events.shape.is_some(),
        is_turned: model.units[law.effect].scale < 0.0,
    });
    Effect { likelier, onset: Some(ends[0]), ..Effect::default() }
}

/// The standard value of `variable` where nothing happens.
fn usual(model: &Model, variable: usize) -> f64 {
    let Some((_, extent)) = model.variables.get(variable) else { return 0.0 };
    let unit = model.units[variable];
    let lowest = unit.standard(extent.low).min(unit.standard(extent.high));
    if unit.pulse.is_some() { lowest } else { unit.standard(extent.mean) }
}

fn sum(law: &Law, weights: &[f64], read: impl Fn(&Reading) -> f64) -> f64 {
    let at = |term: &Term| {
        term.shape.kind().at(&Vec::from_iter(term.readings.iter().map(&read)), Moment::default())
    };
    law.terms().zip(&weights[1..]).map(|(term, weight)| weight * at(term)).sum()
}

/// η, while the effect is off and its causes are as usual.
fn at_rest(model: &Model, law: &Law, events: Events) -> f64 {
    let read = |it: &Reading| {
        let value = if it.variable == law.effect { events.none } else { usual(model, it.variable) };
        it.transform.of(value, value)
    };
    law.weights[0] * law.transform.of(events.none, events.none) + sum(law, &law.weights, read)
}

/// What one `pulse` of a cause adds to η, so many steps on.
fn once(
    model: &Model,
    law: &Law,
    weights: &[f64],
    (cause, lag): (usize, usize),
    pulse: f64,
) -> f64 {
    let [without, with] = [0.0, pulse].map(|by| {
        sum(law, weights, |it| {
            let value = usual(model, it.variable);
            let is_hit = it.variable == cause && (it.lags.first..=it.lags.last).contains(&lag);
            let [calm, hit] = [0.0, by].map(|by| it.transform.of(value + by, value));
            calm + if is_hit { (hit - calm) / it.lags.count() as f64 } else { 0.0 }
        })
    });
    with - without
}
