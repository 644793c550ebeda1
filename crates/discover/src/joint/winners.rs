//! Which entry wins each variable's contest.
//!
//! A motion without process noise is a function of time, and of any other such motion shifted in
//! time. So cycles and delays describe it about as shortly as its true equation does. Where the
//! variables together speak for a system of equations, each is given a start: half of one, and
//! another whole if it accounts for its variable.

use causeway_core::SortFew;

use crate::contest::{Contest, Entry};
use crate::search::tempered;

/// The share of a variable's changes from which its recorded causes alone explain it.
const FULL: f64 = 0.95;
/// That start, in bits a step. It is also the most that one variable adds to the case for a system, or takes from it.
const START: f64 = 0.3;
/// The bits a step that make that case.
const SYSTEM: f64 = 0.1;

/// Each contest's entries, the winner first.
pub fn ranked<'a>(contests: &[&'a Contest]) -> Vec<Vec<&'a Entry>> {
    // Whatever follows a cause that chance moves is no function of time.
    let is_chance = |it: &&&Contest| it.entries.iter().all(|entry| entry.rate.is_none());
    let by_chance = Vec::from_iter(contests.iter().filter(is_chance).map(|it| it.target));
    let is_closed =
        |entry: &Entry| entry.rate.is_some() && !entry.causes.iter().any(|j| by_chance.contains(j));
    let is_system =
        contests.iter().filter_map(|contest| vote(contest, is_closed)).sum::<f64>() > SYSTEM;
    let rank = |contest: &&'a Contest| {
        let price = |entry: &Entry| {
            let start =
                if is_system && is_closed(entry) { start(entry) + START / 2.0 } else { 0.0 };
            entry.bits / tempered(contest.steps) - start
        };
        let mut entries: Vec<&Entry> = contest.entries.iter().collect();
        entries.sort_few_by(|a, b| price(a).total_cmp(&price(b)));
        entries
    };
    contests.iter().map(rank).collect()
}

/// A law of the rate has one if it leaves little but the sensor's noise, or its causes explain nearly all.
fn start(entry: &Entry) -> f64 {
    let accounts =
        |law: &causeway_cadyt::Law| entry.is_exact || law.explained > FULL && !entry.has_time();
    if entry.rate.as_ref().is_some_and(accounts) { START } else { 0.0 }
}

/// The bits a step by which a variable's causes are better told by a law of the rate. A free
/// oscillator's own equation is the one rival that has a start too.
fn vote(contest: &Contest, is_closed: impl Fn(&Entry) -> bool) -> Option<f64> {
    let weight = tempered(contest.steps);
    let rate = contest.entries.iter().find(|entry| is_closed(entry) && !entry.causes.is_empty())?;
    let price = |entry: &Entry| {
        entry.bits / weight - if entry.is_exact && entry.causes.is_empty() { START } else { 0.0 }
    };
    let best = contest
        .entries
        .iter()
        .filter(|entry| entry.rate.is_none())
        .map(price)
        .fold(f64::INFINITY, f64::min);
    Some((best - rate.bits / weight + start(rate)).clamp(-START, START))
}
