//! Changes in words.

use causeway_core::Clock;
use causeway_core::digits::{count, number, rounded};

use super::{Aspect, Change, Changes};
use crate::studies::wording::{moment, some};

/// `size` is that of the change's [`Break`](super::breaks::Break).
pub fn sentence(change: &Change, size: f64, clock: Clock) -> String {
    let Change { variable, time, run, aspect, after, .. } = change;
    let times = |size: f64| number(rounded(size, 2));
    let what = match aspect {
        Aspect::Level => format!(
            "it is pushed {} in every row, by {} times its noise",
            if size > 0.0 { "up" } else { "down" },
            times(size.abs())
        ),
        Aspect::Memory => "it answers its own past differently".to_owned(),
        Aspect::Cause(cause) => format!("it answers {cause} differently"),
        Aspect::Noise => format!("what its law cannot explain is {} times as large", times(size)),
        Aspect::Range => format!("it goes to {}, far beyond all its normal values", number(size)),
    };
    let run = run.as_ref().map(|run| format!(" of run {run}")).unwrap_or_default();
    let after =
        after.as_ref().map(|it| format!(" It lies downstream of {it}, and may only follow it."));
    let (when, after) = (moment(*time, clock), after.unwrap_or_default());
    match aspect {
        Aspect::Range => format!("{variable} departs at {when}{run}: {what}.{after}"),
        _ => format!("The law of {variable} breaks at {when}{run}: from then on {what}.{after}"),
    }
}

pub fn summary(found: &Changes, tested: usize) -> Vec<String> {
    let Changes { changes, followers, untested, .. } = found;
    let mut sentences = match &changes[..] {
        [] if tested == 0 => vec!["No law could be tested.".to_owned()],
        [] => vec![
            "No change was found.".to_owned(),
            format!("The laws of {} hold throughout.", count(tested, "variable")),
        ],
        [first, ..] => {
            vec![format!("The likeliest origin is {}.", first.variable), first.sentence.clone()]
        }
    };
    let later = |is_origin: bool| {
        changes
            .iter()
            .skip(1)
            .filter(move |it| it.after.is_none() == is_origin)
            .map(|it| &it.variable)
    };
    let lists = [
        ("Other laws that break, with no broken law upstream", some(later(true))),
        ("Laws that break downstream of another", some(later(false))),
        ("Merely following, with laws that hold", some(followers.iter().map(|it| &it.variable))),
        ("Not tested, for want of a law", some(untested.iter())),
    ];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    sentences.extend(lists.map(|(what, names)| format!("{what}: {names}.")));
    sentences
}
