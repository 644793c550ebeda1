//! The laws, made to have just the arrows that the judge draws.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use causeway_core::SortFew;
use nalgebra::DMatrix;

use super::same_time::{Arrows, reaches};
use super::{Joint, Link};

/// Up to this sum of their probabilities, the two ways of a same-time link exclude each other.
const EITHER: f64 = 1.1;
/// Such a link has a direction if that is so many times as likely as the other, and either is
/// likely in itself or has so many bits of the search's for it.
const DIRECTED: f64 = 2.0;
const LIKELY: f64 = 0.6;
const MARGIN: f64 = 1.5;
/// The steps that a law needs for each cause.
const STEPS: usize = 5;

impl Joint<'_> {
    /// Gives each law the causes that it has among the `arrows`, and those that it must have.
    pub fn redraw(&mut self, arrows: &Arrows, probabilities: &DMatrix<f64>) {
        let likelier = |a: &(usize, usize), b: &(usize, usize)| -> Ordering {
            probabilities[*b].total_cmp(&probabilities[*a])
        };
        let mut drawn = Arrows::new();
        for (&effect, standing) in &self.standings {
            let mut own = Vec::from_iter(arrows.iter().copied().filter(|it| it.1 == effect));
            own.sort_few_by(likelier);
            drawn.extend(own.into_iter().take(standing.contest.steps / STEPS));
            drawn.extend(standing.brief.required.iter().map(|&cause| (cause, effect)));
        }

        let is_given = |it: &Link| self.standings[&it.effect].brief.instant.contains(&it.cause);
        let mut links = Vec::from_iter(self.links.iter().copied().filter(is_given));
        let mut within = Arrows::from_iter(links.iter().map(|it| (it.cause, it.effect)));
        let mut order = Vec::from_iter(drawn.iter().copied());
        order.sort_few_by(likelier);
        for (cause, effect) in order {
            let back = (effect, cause);
            let (probability, reverse) = (probabilities[(cause, effect)], probabilities[back]);
            let is_settled = within.contains(&(cause, effect)) || reaches(&within, effect, cause);
            let Some(link) = self.shared(cause, effect).filter(|_| !is_settled) else { continue };
            let is_delayed = |(cause, effect)| self.standings[&effect].delay(cause).is_some();
            let is_required =
                |(cause, effect)| self.standings[&effect].brief.required.contains(&cause);
            // A delayed arrow leaves the link to its reverse, if that is drawn and has it.
            let is_taken = link.cause == effect && drawn.contains(&back);
            if is_taken && (is_delayed((cause, effect)) || is_required(back)) {
                continue;
            }
            let is_either = probability + reverse < EITHER;
            if is_either && !is_delayed(back) && !is_required(back) {
                drawn.remove(&back);
            }
            let is_backed = probability > LIKELY || link.cause == cause && link.margin >= MARGIN;
            let is_directed = drawn.contains(&back)
                || is_required((cause, effect))
                || self.standings.get(&cause).is_some_and(|it| !it.brief.allowed.contains(&effect))
                || is_backed && probability > DIRECTED * reverse;
            within.insert((cause, effect));
            links.push(Link { cause, effect, is_directed, ..link });
        }

        for (&effect, standing) in &mut self.standings {
            let into = |arrows: &Arrows| {
                Vec::from_iter(arrows.iter().filter(|it| it.1 == effect).map(|it| it.0))
            };
            let before = self.links.iter().filter(|it| it.effect == effect).map(|it| it.cause);
            let (causes, instant) = (into(&drawn), into(&within));
            if causes != standing.entry.causes || !BTreeSet::from_iter(before).iter().eq(&instant) {
                standing.confine(causes, instant);
            }
        }
        self.links = links;
    }

    /// The same-time link between two variables, either way round: the one that they have, or one
    /// that nearly pays, and would tell more than a delayed effect.
    fn shared(&self, cause: usize, effect: usize) -> Option<Link> {
        self.link(cause, effect).or(self.link(effect, cause)).or_else(|| {
            let bits = *self.affinities.get(&(cause.min(effect), cause.max(effect)))?;
            let delayed = self.standings[&effect].entry.support.evidence.get(&cause);
            let link = Link { cause, effect, bits, margin: 0.0, is_directed: false };
            (bits > super::LIKELY && delayed.is_none_or(|&it| it < bits.min(0.0))).then_some(link)
        })
    }
}
