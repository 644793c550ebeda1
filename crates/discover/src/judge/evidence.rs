//! What the search for laws says of each pair.

use nalgebra::DMatrix;

use super::clues::Clue;
use super::clues::Values::{Directed, Pair};
use super::doubt::Doubt;
use crate::contest::Entry;
use crate::joint::{Arrow, Joint, Standing};
use crate::search::tempered;

/// The evidence of a cause that was not tried, and the least of any.
const UNTRIED: f64 = -20.0;

/// The clues, and the bits for each arrow in the law that stands.
pub fn clues(joint: &Joint) -> (Vec<Clue>, DMatrix<f64>) {
    let (count, arrows) = (joint.recording.columns.len(), Arrow::all(joint));
    let of_laws = |rest: f64, value: &dyn Fn(&Standing, usize) -> Option<f64>| {
        DMatrix::from_fn(count, count, |cause, effect| {
            joint.standings.get(&effect).and_then(|it| value(it, cause)).unwrap_or(rest)
        })
    };
    let of_arrows = |value: &dyn Fn(&Arrow) -> f64| {
        let mut values = DMatrix::zeros(count, count);
        arrows.iter().for_each(|it| values[(it.cause, it.effect)] = value(it));
        values
    };
    let in_bits = |value: &dyn Fn(&Standing, usize) -> Option<f64>| {
        Directed(of_laws(UNTRIED, value).map(squashed))
    };
    let mut bits = of_laws(UNTRIED, &|it, cause| evidence(it, &it.entry, cause));
    arrows.iter().for_each(|it| bits[(it.cause, it.effect)] = it.bits);

    let steps = of_laws(1.0, &|it, _| Some(tempered(it.contest.steps)));
    let size = bits.zip_map(&steps, |bits, steps| (100.0 * bits.max(0.0) / steps).asinh());
    let affinity = DMatrix::from_fn(count, count, |a, b| {
        squashed(joint.affinities.get(&(a.min(b), a.max(b))).copied().unwrap_or(UNTRIED))
    });
    let driven = DMatrix::from_fn(count, count, |a, b| {
        f64::from(joint.groups.iter().any(|it| it.members.contains(&a) && it.members.contains(&b)))
    });
    let needless =
        of_laws(0.0, &|it, cause| Some(f64::from(joint.is_needless((cause, it.target())))));
    let rivalled = |it: &Standing, cause: usize| {
        Some(f64::from(!it.entry.support.rivals.get(&cause)?.is_empty()))
    };
    let margin = |it: &Arrow| it.link.map_or(0.0, |link| link.margin.min(100.0).asinh());
    let delay = |it: &Arrow| it.delay.map_or(0.0, |steps| (steps as f64).ln());
    let clues = vec![
        Directed(of_arrows(&|_| 1.0)).named("choice", Doubt::Weak),
        Directed(bits.map(squashed)).named("evidence", Doubt::Weak),
        Directed(size).named("size", Doubt::Weak),
        in_bits(&averaged).named("averaged evidence", Doubt::Weak),
        in_bits(&|it, cause| in_each(it, cause).reduce(f64::max))
            .named("most evidence", Doubt::Weak),
        in_bits(&|it, cause| in_each(it, cause).reduce(f64::min))
            .named("least evidence", Doubt::OtherKind),
        Directed(of_laws(0.0, &in_rate).map(squashed)).named("rate's evidence", Doubt::OtherKind),
        Directed(of_arrows(&|it| it.share.unwrap_or(0.0).sqrt())).named("share", Doubt::Minor),
        Directed(of_arrows(&|it| f64::from(it.link.is_some()))).named("link", Doubt::Instant),
        Directed(of_arrows(&margin)).named("margin", Doubt::Instant),
        Pair(affinity).named("affinity", Doubt::Instant),
        Pair(of_arrows(&delay)).named("delay", None),
        Pair(of_arrows(&|it| f64::from(it.is_undone))).named("undone", Doubt::Jolted),
        Pair(of_laws(0.0, &rivalled)).named("rivalled", Doubt::Rival),
        Pair(of_laws(0.0, &as_rival)).named("rival", Doubt::Rival),
        Pair(driven).named("driver", Doubt::Driver),
        Pair(needless).named("delayed driver", Doubt::Driver),
    ];
    (clues, bits)
}

/// Straight near 0, and a logarithm beyond a few bits.
fn squashed(bits: f64) -> f64 {
    (bits.clamp(UNTRIED, 2000.0) / 4.0).asinh()
}

fn evidence(standing: &Standing, entry: &Entry, cause: usize) -> Option<f64> {
    entry.support.evidence.get(&cause).or(standing.contest.screened.get(&cause)).copied()
}

/// Its evidence in the best law of each form.
fn in_each(standing: &Standing, cause: usize) -> impl Iterator<Item = f64> {
    standing.contest.entries.iter().filter_map(move |it| evidence(standing, it, cause))
}

/// `log₂` of the odds of `cause`, where each law counts by `2^−bits`: the best of each form, and the
/// best of that form which differs from it about the cause.
fn averaged(standing: &Standing, cause: usize) -> Option<f64> {
    let side = |sign: f64| {
        let code = |it: &Entry| Some(it.bits + (sign * evidence(standing, it, cause)?).max(0.0));
        let codes = standing.contest.entries.iter().filter_map(code);
        let least = codes.clone().reduce(f64::min)?;
        Some(least - codes.map(|bits| (least - bits).exp2()).sum::<f64>().log2())
    };
    Some(side(1.0)? - side(-1.0)?)
}

/// Its evidence in CaDyT's law, whether or not that was fit to enter.
fn in_rate(standing: &Standing, cause: usize) -> Option<f64> {
    let law = standing.contest.found.as_ref()?.law();
    Some(law.influence(&standing.recording.columns[cause].name)?.bits)
}

/// How nearly it could take the place of a chosen cause, up to 1.
fn as_rival(standing: &Standing, cause: usize) -> Option<f64> {
    let support = &standing.entry.support;
    let replaced = support.rivals.iter().filter(|it| it.1.contains(&cause));
    let bits = replaced.filter_map(|it| support.evidence.get(it.0).copied()).reduce(f64::min)?;
    Some(4.0 / (4.0 + bits.max(0.0)))
}
