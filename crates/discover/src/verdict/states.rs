//! The arrows of a column of words.

use causeway_core::digits::{list, number};
use causeway_law::term::{Moment, Shape, Term};

use crate::joint::Arrow;
use crate::joint::Standing;

/// The sentence of `arrow`, if either of its ends has more than two words. Those have no order, so it has no gain.
pub fn sentence(arrow: &Arrow, standing: &Standing) -> Option<String> {
    let recording = standing.recording;
    let [cause, effect] = [arrow.cause, arrow.effect].map(|j| &recording.columns[j].name);
    let words = |name: &String| recording.series.words.get(name).filter(|it| it.len() > 2);
    if words(effect).is_some() {
        return Some(format!("{cause} tells when {effect} changes, and to what."));
    }
    let words = words(cause)?;
    let settled =
        Option::<Vec<f64>>::from_iter((0..words.len()).map(|word| settled(arrow, standing, word)));
    let Some(levels) = settled else {
        return Some(format!("{effect} depends on the state of {cause}."));
    };
    let against = |(word, level): (&String, &f64)| {
        let way = if *level < levels[0] { "lower" } else { "higher" };
        format!("{} {way} under “{word}”", number((level - levels[0]).abs()))
    };
    let others = list(words.iter().zip(&levels).skip(1).map(against));
    Some(format!("Against {cause} “{}”, {effect} settles {others}.", words[0]))
}

/// What the cause's `word` adds to the effect in the end, if it acts by itself and on a plain scale.
fn settled(arrow: &Arrow, standing: &Standing, word: usize) -> Option<f64> {
    let law = &standing.fit.as_ref()?.law;
    let [from, to] = [arrow.cause, arrow.effect].map(|j| standing.recording.table.channels[j].unit);
    let (value, leak) = (from.standard(word as f64), law.leak());
    let at = |(term, weight): (&Term, f64)| match term.readings[..] {
        [only] => Some(
            weight * term.shape.kind().at(&[only.transform.of(value, value)], Moment::default()),
        ),
        _ => None,
    };
    // Shifts and weekdays come round with the clock, which then takes a part of their effect.
    let has_cycle = law.terms().any(|it| matches!(it.shape, Shape::Cycle(_)));
    let push: Option<f64> = law.weighted().filter(|it| it.0.reads(arrow.cause)).map(at).sum();
    (law.transform.is_plain() && law.events.is_none() && !has_cycle && leak > 0.01)
        .then_some(push? * to.scale / leak)
}
