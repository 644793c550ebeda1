//! Changes in words.

use causeway_core::Clock;
use causeway_core::digits::{count, number};

use super::{Aspect, Change, Changes};
use crate::studies::wording::{moment, some};

/// The variable has this `value` in the change's first row.
pub fn sentence(change: &Change, value: f64, clock: Clock) -> String {
    let Change { variable, time, run, aspect, after, until, .. } = change;
    let size = change.size.unwrap_or_default();
    let (by, way) = (number(size.abs()), if size < 0.0 { "lower" } else { "higher" });
    let what = match aspect {
        Aspect::Level => format!("it is pushed to another level, and lies {by} {way} on average"),
        Aspect::Memory => "it answers its own past differently".to_owned(),
        Aspect::Cause(cause) => format!("it answers {cause} differently"),
        Aspect::Drift => format!("it drifts, and ends {by} {way}"),
        Aspect::Noise => format!(
            "its noise differs, and its usual move in a row is {by} {}",
            if size < 0.0 { "less" } else { "more" }
        ),
        Aspect::Brief => {
            let end = match until {
                None => ", and is not yet seen to be back".to_owned(),
                Some(until) if until == time => " for one row".to_owned(),
                Some(until) => format!(", until {}", moment(*until, clock)),
            };
            format!("it goes {by} {way} than it was{end}")
        }
        Aspect::Range => format!("it goes to {}, far beyond all its earlier values", number(value)),
        Aspect::Stall => format!("it stays at {} for far longer than it ever did", number(value)),
        Aspect::Pace => "it begins to step at another pace".to_owned(),
    };
    let run = run.as_ref().map(|run| format!(" of run {run}")).unwrap_or_default();
    let after =
        after.as_ref().map(|it| format!(" It lies downstream of {it}, and may only follow it."));
    let (when, after) = (moment(*time, clock), after.unwrap_or_default());
    match aspect {
        Aspect::Brief | Aspect::Range | Aspect::Stall | Aspect::Pace => {
            format!("{variable} departs at {when}{run}: {what}.{after}")
        }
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
        ("Not tested, for want of values", some(untested.iter())),
    ];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    sentences.extend(lists.map(|(what, names)| format!("{what}: {names}.")));
    sentences
}
