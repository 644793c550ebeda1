//! PCMCI+, in three stages.
//!
//! [`parents`] finds each variable's lagged conditions. [`skeleton`] then tests every remaining
//! link given the conditions of *both* its ends, which takes the autocorrelation out of the test.
//! [`orientation`] directs the same-time links, as far as the independences allow.

mod independence;
mod orientation;
mod parents;
mod rcot;
mod skeleton;

use std::collections::BTreeMap;

use crate::link::{Estimate, Link, Node};
use crate::{Pcmci, Prior, Table};
use independence::{Tester, Verdict};
use orientation::Arrows;

/// A search under way.
struct Search<'a> {
    tester: Tester<'a>,
    variables: usize,
    lags: usize,
    alpha: f64,
    prior: &'a Prior,
    /// Each variable's lagged conditions, the strongest first.
    parents: Vec<Vec<Node>>,
    /// Each link's least significant test so far.
    weakest: BTreeMap<Link, Verdict>,
}

pub fn run(
    table: &Table,
    lags: usize,
    settings: Pcmci,
    prior: &Prior,
    progress: &dyn Fn(f64),
) -> Vec<Estimate> {
    let (tester, d) = (Tester::new(table, 2 * lags, settings.test), table.width());
    let mut search = Search {
        tester,
        variables: d,
        lags,
        alpha: settings.alpha,
        prior,
        parents: vec![],
        weakest: BTreeMap::new(),
    };
    for effect in 0..d {
        let parents = search.lagged_conditions(effect);
        search.parents.push(parents);
        progress(0.6 * (effect + 1) as f64 / d as f64);
    }
    let skeleton = search.skeleton();
    progress(0.9);
    let arrows = Arrows::new(&search, &skeleton);
    let estimate = |(&link, verdict): (&Link, &Verdict)| {
        let (score, linked) = (verdict.support(), skeleton.contains(link));
        let (chosen, oriented) = match link.reversed() {
            Some(reverse) if linked && arrows.points(link) == arrows.points(reverse) => {
                (link < reverse, false)
            }
            Some(_) => (linked && arrows.points(link), true),
            None => (linked, true),
        };
        // The other direction of a same-time edge has no support of its own.
        Estimate {
            link,
            score: if linked && !chosen { 0.0 } else { score },
            strength: verdict.correlation,
            chosen,
            oriented,
        }
    };
    search.weakest.iter().map(estimate).collect()
}

impl Search<'_> {
    /// Keeps `verdict` if it is the least significant of `link`, and says whether that rules the link out.
    fn refutes(&mut self, link: Link, verdict: Verdict) -> bool {
        for link in [link].into_iter().chain(link.reversed()) {
            let weakest = self.weakest.entry(link).or_insert(verdict);
            if verdict.support() <= weakest.support() {
                *weakest = verdict;
            }
        }
        verdict.p > self.alpha && !self.prior.forces(link)
    }
}
