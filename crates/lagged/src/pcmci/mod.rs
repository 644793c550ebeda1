//! PCMCI+, in three stages.
//!
//! [`parents`] finds each variable's lagged conditions. [`skeleton`] then tests every remaining
//! link given the conditions of *both* its ends, which takes the autocorrelation out of the test.
//! [`orientation`] directs the same-time links, as far as the independences allow.

mod dependence;
mod independence;
mod orientation;
mod parents;
mod rcot;
mod skeleton;

use std::collections::BTreeMap;

use causeway_core::description::{Declaration, Setting, Unit};
use causeway_core::{Answer, Description, Family, settings};

use crate::estimator::{ALPHA, Estimator, LAGS, Missing, NO_HIDDEN_CAUSE, STATIONARY, Strength};
use crate::fdr;
use crate::link::{Estimate, Estimates, Link, Node};
use crate::prior::Prior;
use crate::table::{MAX_VARIABLES, Table};
use dependence::Dependence;
pub use independence::Test;
use independence::Tester;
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
    weakest: BTreeMap<Link, Dependence>,
}

settings! {
    /// The settings of PCMCI+.
    #[derive(Copy)]
    pub struct Pcmci {
        /// How many rows back a cause may lie.
        pub lags: Option<usize> = None => LAGS,
        /// The level of every test.
        pub alpha: f64 = 0.01 => ALPHA,
        /// The test of conditional independence.
        pub test: Test = Test::Parcorr => Setting::choice("Test", Test::CHOICES),
        /// The share of the edges that chance may give. At 1 the method is as it was published.
        #[serde(default = "fdr::none")]
        pub fdr: f64 = fdr::USUAL => fdr::SETTING,
    }
}

impl Pcmci {
    /// What it is, and what it assumes.
    pub const DESCRIPTION: Description = Declaration {
        title: "PCMCI+",
        summary: "Lagged effects, by tests of independence",
        worker: Family::Lagged,
        answer: Answer::Lagged,
        has_equations: false,
        unit: Unit::LogP,
        assumptions: &[
            NO_HIDDEN_CAUSE,
            STATIONARY,
            ("Effects are linear.", "Only its nonlinear test sees others."),
        ],
        citation: Some(
            "J. Runge. Discovering Contemporaneous and Lagged Causal Relations in Autocorrelated \
             Nonlinear Time Series Datasets. UAI 2020.",
        ),
        max_variables: Some(MAX_VARIABLES),
        max_rows: None,
        settings: Self::SETTINGS,
    }
    .into_description();
}

impl Estimator for Pcmci {
    fn lags(&self) -> Option<usize> {
        self.lags
    }

    fn fdr(&self) -> f64 {
        self.fdr
    }

    /// It also conditions on the causes of a cause, unless the runs are so short that this would
    /// cost a third of the windows.
    fn reach(&self, table: &Table, lags: usize) -> usize {
        let windows = |reach| table.all_windows(reach).count();
        if 3 * windows(2 * lags) > 2 * windows(lags) { 2 * lags } else { lags }
    }

    fn missing(&self) -> Missing {
        Missing::DroppedByTest
    }

    fn strength(&self) -> Strength {
        match self.test {
            Test::Parcorr => Strength::Correlation,
            Test::Rcot => Strength::Dependence,
        }
    }

    fn estimate(
        &self,
        table: &Table,
        lags: usize,
        prior: &Prior,
        progress: &dyn Fn(f64),
    ) -> Estimates {
        let (tester, d) = (Tester::new(table, self.reach(table, lags), self.test), table.width());
        let mut search = Search {
            tester,
            variables: d,
            lags,
            alpha: self.alpha,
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
        let estimate = |(&link, dependence): (&Link, &Dependence)| {
            let (score, linked) = (dependence.support(), skeleton.contains(link));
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
                p: dependence.p,
                strength: dependence.correlation,
                chosen,
                oriented,
            }
        };
        Estimates {
            links: search.weakest.iter().map(estimate).collect(),
            warnings: search.tester.shortcuts().chain(arrows.conflicts(&table.names)).collect(),
        }
    }
}

impl Search<'_> {
    /// Keeps `dependence` if it is the least significant of `link`, and says whether that rules the link out.
    fn refutes(&mut self, link: Link, dependence: Dependence) -> bool {
        for link in [link].into_iter().chain(link.reversed()) {
            let weakest = self.weakest.entry(link).or_insert(dependence);
            if dependence.support() <= weakest.support() {
                *weakest = dependence;
            }
        }
        dependence.p > self.alpha && !self.prior.forces(link)
    }
}
