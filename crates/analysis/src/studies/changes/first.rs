//! Each variable's first break, by whichever test suits it.

use causeway_core::Variable;
use causeway_law::noise::Noise;
use causeway_law::stats::{mean, present};
use causeway_law::term::{Reading, Term};
use causeway_law::{Law, Transform};

use super::breaks::{self, Break, LEAST_AFTER, MOST, SURE, Target};
use super::bursts;
use super::spells::Spells;
use crate::studies::Equations;

/// The earlier values that a variable is foretold from, if the graph gives it no law.
const OWN_PAST: usize = 4;
/// The nats by which a variable's steps must be shorter as shares of it, to be taken so.
const RELATIVE: f64 = 3.0;

/// Those after the `normal` rows, and the variables that were tested.
pub fn breaks(equations: &Equations, normal: usize) -> (Vec<Break>, Vec<usize>) {
    let (variables, rows) = (&equations.series.variables, equations.series.rows());
    let spells = Vec::from_iter(
        variables.iter().enumerate().map(|(j, it)| Spells::new(j, &it.values, normal)),
    );
    let relative = Vec::from_iter(variables.iter().map(|it| is_relative(&it.values)));
    let law = |j: usize| {
        let past = (2..=OWN_PAST).map(|lag| Term::straight(Reading::plain(j, lag)));
        let found = equations.laws.iter().find(|law| law.effect == j).cloned();
        let law = found.or_else(|| (!spells[j].is_stepped).then(|| Law::of_terms(j, past)))?;
        Some(of_logarithms(equations, law, &relative))
    };
    let laws = Vec::from_iter((0..variables.len()).filter_map(law));

    let naming = (variables.len() as f64).log2();
    let sudden = |j: usize| {
        let law = laws.iter().find(|law| law.effect == j);
        let burst = law.and_then(|law| bursts::first(equations, law, normal, naming));
        let burst = burst.map(|it| settled(it, &variables[j].values));
        // What has causes steps as those do, and only its law can break.
        let is_driven = law.is_some_and(|law| !law.causes().is_empty());
        let of_spells =
            (!is_driven || !spells[j].is_stepped).then(|| spells[j].first(naming + 2.0));
        let both = Vec::from_iter(burst.into_iter().chain(of_spells.flatten()));
        let first = both.iter().min_by_key(|it| it.rows[1])?.clone();
        Some(Break {
            bits: both
                .iter()
                .filter(|it| it.rows[0] <= first.rows[1])
                .map(|it| it.bits)
                .fold(0.0, f64::max),
            ..first
        })
    };
    let sudden = Vec::from_iter((0..variables.len()).map(sudden));
    let sure = sudden.iter().flatten().filter(|it| it.bits >= SURE && it.target != Target::Pace);
    let (lasting, mut tested) =
        breaks::all(equations, &laws, normal, sure.map(|it| it.rows[0]).fold(rows, usize::min));
    tested.extend(Vec::from_iter(
        (0..variables.len()).filter(|j| spells[*j].is_stepped && !tested.contains(j)),
    ));

    let first = |(j, sudden): (usize, Option<Break>)| match (
        lasting.iter().find(|it| it.variable == j).cloned(),
        sudden,
    ) {
        (Some(lasting), Some(sudden)) => Some(earlier(lasting, sudden, rows)),
        (lasting, sudden) => lasting.or(sudden),
    };
    (sudden.into_iter().enumerate().filter_map(first).collect(), tested)
}

/// A step often begins with a burst, which then times it, and a drift never does. In the last of
/// all the `rows` only a burst can be timed.
fn earlier(lasting: Break, sudden: Break, rows: usize) -> Break {
    let (is_late, bits) = (sudden.row + LEAST_AFTER > rows, lasting.bits.max(sudden.bits));
    match sudden.target {
        _ if sudden.rows[0] > lasting.rows[1] + if is_late { LEAST_AFTER } else { 0 } => lasting,
        Target::Burst(last)
            if !is_late && last.is_none_or(|it| it + OWN_PAST >= lasting.rows[0]) =>
        {
            let target =
                if lasting.target == Target::Drift { Target::Level } else { lasting.target };
            Break { target, bits, ..sudden }
        }
        _ => Break { bits, ..sudden },
    }
}

/// A `burst` after which the `values` stay far from all their earlier ones is a step of their level.
fn settled(burst: Break, values: &[f64]) -> Break {
    let earlier = Variable { name: String::new(), values: values[..burst.row].to_vec() };
    let Some((low, high)) = earlier.range() else { return burst };
    let later = present(&values[burst.rows[1]..]).take(2 * LEAST_AFTER);
    let far = later.filter(|value| (value - high).max(low - value) > high - low).count();
    if far < 2 * LEAST_AFTER { burst } else { Break { target: Target::Level, bits: MOST, ..burst } }
}

/// Whether `values` move in proportion to their size, as a price does.
fn is_relative(values: &[f64]) -> bool {
    let pairs = || values.windows(2).filter(|it| !(it[0] + it[1]).is_nan());
    let size = |step: fn(&[f64]) -> f64| mean(pairs().map(|it| step(it).abs())).ln();
    let saved = size(|it| it[1] - it[0])
        - size(|it| (it[1] / it[0]).ln())
        - mean(pairs().map(|it| (it[0] * it[1]).ln() / 2.0));
    present(values).all(|it| it > 0.0) && saved * pairs().count() as f64 > RELATIVE
}

/// `law` in the logarithms of the `relative` variables, if its own is one. A plain law keeps to its
/// form where some cause is not.
fn of_logarithms(equations: &Equations, mut law: Law, relative: &[bool]) -> Law {
    let is_suited = !law.transform.is_plain() || law.causes().into_iter().all(|j| relative[j]);
    if relative[law.effect] && law.events.is_none() && is_suited {
        let logarithm = |j: usize| Transform::Logarithm {
            floor: equations.table.channels[j].unit.standard(0.0),
            least: f64::MIN,
        };
        law.parts.iter_mut().for_each(|part| {
            part.terms.retain(|term| {
                term.as_straight().is_some() || !term.variables().any(|j| relative[j])
            })
        });
        law.parts.retain(|part| !part.terms.is_empty());
        law.readings_mut()
            .filter(|it| relative[it.variable])
            .for_each(|it| it.transform = logarithm(it.variable));
        (law.transform, law.noise) = (logarithm(law.effect), Noise::Process);
    }
    law
}
