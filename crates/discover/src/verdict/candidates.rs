//! A score for every edge that was tried, chosen or not.

use nalgebra::DMatrix;

use super::arrow::Arrow;
use crate::joint::Joint;
use crate::recording::Recording;
use causeway_law::stats::correlations;

/// The bits that an edge which was not chosen gains for each bit by which its cause leads its effect.
const LEADS: f64 = 20.0;
/// The steps by which a lead is sought.
const DELAYS: [usize; 5] = [1, 2, 4, 8, 16];

pub struct Candidates<'a> {
    joint: &'a Joint<'a>,
    arrows: &'a [Arrow],
    promises: DMatrix<f64>,
}

impl<'a> Candidates<'a> {
    pub fn new(recording: &Recording, joint: &'a Joint, arrows: &'a [Arrow]) -> Self {
        Self { joint, arrows, promises: promises(recording) }
    }

    /// The evidence of a chosen edge. Any other gets the most that it had under any kind of law or
    /// as a same-time link, with its [promise](promises), bent so that it stays below 0.
    pub fn score(&self, cause: usize, effect: usize) -> f64 {
        let find = |ends| self.arrows.iter().find(|it| (it.cause, it.effect) == ends);
        if let Some(arrow) = find((cause, effect)) {
            return arrow.bits;
        }
        let standing = &self.joint.standings[&effect];
        let same_time = match self.joint.link(effect, cause) {
            Some(reverse) => Some(reverse.bits.min(0.0) - reverse.margin.min(10.0)),
            None => self.joint.affinities.get(&(cause.min(effect), cause.max(effect))).copied(),
        };
        let entries = standing.losers.iter().copied().chain([&standing.entry]);
        let delayed = entries.filter_map(|entry| entry.support.evidence.get(&cause).copied());
        let screened = standing.contest.screened.get(&cause).copied();
        let best = delayed.chain(screened).chain(same_time).fold(-1e3, f64::max)
            + self.promises[(cause, effect)];
        (best - best.hypot(4.0)) / 2.0
    }
}

/// Among edges that no law pays for, the evidence is mostly chance. The true ones more often
/// have their cause ahead. Each row is a cause.
fn promises(recording: &Recording) -> DMatrix<f64> {
    let signals: Vec<&[f64]> = recording.table.channels.iter().map(|it| &it.signal[..]).collect();
    let longest = (recording.table.timeline.usual_stretch() / 12).max(1);
    let mut leads = DMatrix::zeros(signals.len(), signals.len());
    for delay in DELAYS.into_iter().filter(|&delay| delay <= longest) {
        let bits = |r: f64| -(1.0 - (r * r).min(0.999)).log2() / 2.0;
        leads = leads.sup(&correlations(&signals, delay).map(bits));
    }
    LEADS * (&leads - leads.transpose())
}
