//! Which entry wins each variable's contest.
//!
//! A motion without process noise is a function of time, and of any other such motion shifted in
//! time. So cycles and delays describe it about as shortly as its true equation does, and an
//! equation that leaves only the sensor's noise is given a start.

use crate::contest::{Contest, Entry};
use crate::stats::tempered;

/// The share of a variable's changes from which its recorded causes alone explain it.
const FULL: f64 = 0.95;
/// What a law of the rate pays outside a system of them, where it is only a linear lag by another name.
const STRAY: f64 = 10.0;
/// The most bits a step that one variable adds to, or takes from, the case for a system, and the
/// bits a step that make that case.
const VOTE: f64 = 0.3;
const SYSTEM: f64 = 0.1;
/// The start of an exact acceleration, in bits a step.
const ACCELERATION: f64 = 0.2;

/// Each contest's entries, the winner first.
pub fn ranked<'a>(contests: &[&'a Contest]) -> Vec<Vec<&'a Entry>> {
    let is_system = contests.iter().filter_map(|contest| vote(contest)).sum::<f64>() > SYSTEM;
    let rank = |contest: &&'a Contest| {
        let weight = tempered(contest.steps);
        let price = |entry: &Entry| match (&entry.rate, is_system) {
            (Some(_), true) => entry.bits - weight * Quality::of(entry).start_in_a_system(),
            (Some(_), false) => entry.bits - weight * Quality::Rough.start() + STRAY,
            (None, false) if entry.is_exact => entry.bits - weight * ACCELERATION,
            (None, _) => entry.bits,
        };
        let mut entries: Vec<&Entry> = contest.entries.iter().collect();
        entries.sort_by(|a, b| price(a).total_cmp(&price(b)));
        entries
    };
    contests.iter().map(rank).collect()
}

/// How well a law of the rate accounts for its variable.
#[derive(Clone, Copy)]
enum Quality {
    /// Recorded causes explain nearly all of its changes.
    Full,
    /// It leaves little but the sensor's noise.
    Exact,
    Rough,
}

impl Quality {
    fn of(entry: &Entry) -> Self {
        match &entry.rate {
            Some(law) if law.explained > FULL && !entry.has_time() => Self::Full,
            _ if entry.is_exact => Self::Exact,
            _ => Self::Rough,
        }
    }

    /// The bits a step by which the law may be longer than its rivals, and still speak for a system.
    fn start(self) -> f64 {
        match self {
            Self::Full => 0.3,
            Self::Exact => 0.2,
            Self::Rough => -0.01,
        }
    }

    /// The same, to win where the other variables obey such laws too.
    fn start_in_a_system(self) -> f64 {
        match self {
            Self::Full => 0.5,
            Self::Exact => 0.3,
            Self::Rough => 0.15,
        }
    }
}

/// The bits a step by which a variable's causes are better told by a law of the rate. A free
/// oscillator's own equation is the one rival that has a start too.
fn vote(contest: &Contest) -> Option<f64> {
    let weight = tempered(contest.steps);
    let rate =
        contest.entries.iter().find(|entry| entry.rate.is_some() && !entry.causes.is_empty())?;
    let price = |entry: &Entry| {
        entry.bits / weight
            - if entry.is_exact && entry.causes.is_empty() { ACCELERATION } else { 0.0 }
    };
    let best = contest
        .entries
        .iter()
        .filter(|entry| entry.rate.is_none())
        .map(price)
        .fold(f64::INFINITY, f64::min);
    Some((best - rate.bits / weight + Quality::of(rate).start()).clamp(-VOTE, VOTE))
}
