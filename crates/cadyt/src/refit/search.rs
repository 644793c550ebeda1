//! The search for the system whose trajectory describes the recording in the fewest bits.
//!
//! The slack falls in stages, from following each step of the data to following the laws alone. At
//! each, every variable in turn tries the best few of its [`Subsets`].

use std::cell::Cell;
use std::collections::BTreeMap;

use super::fit::{Fit, Tangent};
use super::prices::Prices;
use super::subsets::Subsets;
use super::term::{Key, Term};
use super::track::Track;
use causeway_core::SortFew;

/// At the last, the data correct a run over some hundreds of steps.
pub const SLACKS: [f64; 4] = [1.0, 0.03, 1e-3, 1e-5];
/// The most turns of each variable at one slack.
const SWEEPS: usize = 3;
/// The width of the beam, and how many of its laws are considered and are fitted in one turn.
const WIDTH: usize = 15;
const CONSIDERED: usize = 8;
const FITTED: usize = 2;
/// A law is fitted only if its estimate is within this many bits of the present law's.
const MARGIN: f64 = 2.0;
/// A search gives up when a stage misses the recording by so many standard deviations.
const LOST: f64 = 0.1;
/// The most Gauss–Newton steps of a law on trial, and of the present laws.
const STEPS: (usize, usize) = (10, 20);
/// A fit has settled when a step changes its code by less.
const SETTLED: f64 = 0.3;
/// A law that has been tried is tried again once the system's code has fallen by this much.
const PROGRESS: f64 = 30.0;

pub struct Search<'a> {
    pub track: &'a Track,
    /// For each variable, the terms on offer and the price of each input.
    pub offers: Vec<(Vec<Term>, Prices)>,
    /// For each variable, where its noise might vanish.
    pub zeros: Vec<Vec<f64>>,
    /// In evaluations of a feature.
    pub work: Cell<usize>,
}

/// The laws that were fitted at this slack, each with the code that it had to beat.
type Tried = BTreeMap<(usize, Vec<Key>), f64>;

impl Search<'_> {
    /// Takes `fit` through these `slacks`, of which the first `idle` only fit the terms that it has,
    /// with about so much `work`.
    pub fn run(&self, mut fit: Fit, slacks: &[f64], idle: usize, work: usize) -> Option<Fit> {
        let start = self.work.get();
        for (law, (_, prices)) in fit.laws.iter_mut().zip(&self.offers) {
            law.retain(|term| prices.allows(term));
        }
        for (stage, &slack) in slacks.iter().enumerate() {
            let limit =
                start + work * (stage + 1).saturating_sub(idle) / (slacks.len() - idle).max(1);
            fit.noise.slack = slack;
            fit = self.settle(fit, f64::INFINITY, 1.0)?;
            let mut tried = Tried::new();
            for _ in 0..SWEEPS {
                if stage > 0
                    && stage >= idle
                    && fit.noise.reshape(self.track, &fit.path, &self.zeros)
                {
                    fit = self.settle(fit, f64::INFINITY, 1.0)?;
                }
                let mut has_changed = false;
                for target in self.track.turns().into_iter().take_while(|_| self.work.get() < limit)
                {
                    if let Some(better) = self.revise(&fit, target, &mut tried) {
                        (fit, has_changed) = (better, true);
                    }
                }
                if !has_changed {
                    break;
                }
            }
            if stage >= idle && !fit.follows(LOST) {
                return None;
            }
        }
        Some(fit)
    }

    /// The whole code of `fit`, with its likelihood raised to the power `tempering`.
    pub fn bits(&self, fit: &Fit, tempering: f64) -> f64 {
        let naming = |(law, (_, prices)): (&Vec<Term>, &(Vec<Term>, Prices))| {
            let inputs = law.iter().fold(0, |inputs, term| inputs | term.inputs());
            prices.of(inputs) + law.iter().map(|term| term.bits).sum::<f64>()
        };
        let naming: f64 = fit.laws.iter().zip(&self.offers).map(naming).sum();
        tempering * fit.data_bits + fit.weight_bits + naming
    }

    pub fn subsets(&self, tangent: &Tangent, target: usize) -> Option<Subsets> {
        let terms = &self.offers[target].0;
        self.work.update(|work| work + 2 * terms.len() * tangent.filter.flow.size());
        Subsets::new(tangent, target, terms, tangent.fit.tempering())
    }

    /// A shorter fit with another law for `target`, if one is found.
    fn revise(&self, fit: &Fit, target: usize, tried: &mut Tried) -> Option<Fit> {
        let (tangent, prices) = (self.tangent(fit)?, &self.offers[target].1);
        let (subsets, tempering) = (self.subsets(&tangent, target)?, fit.tempering());
        let (present, hopeless) = (self.bits(fit, tempering), subsets.own_bits(prices) + MARGIN);
        let key = |law: &[Term]| {
            let mut keys = Vec::from_iter(law.iter().map(Term::key));
            keys.sort_few_by(Ord::cmp);
            (target, keys)
        };
        let plain = self.bits(fit, 1.0);
        tried.insert(key(&fit.laws[target]), plain);
        let proposals = subsets.proposals(prices, WIDTH);
        let laws = proposals
            .iter()
            .take_while(|it| it.bits < hopeless)
            .take(CONSIDERED)
            .map(|it| subsets.terms(it));
        let is_untried = |law: &Vec<Term>| {
            let is_untried = tried.get(&key(law)).is_none_or(|&bits| plain < bits - PROGRESS);
            is_untried.then(|| tried.insert(key(law), plain)).is_some()
        };
        let (mut best, mut bar) = (None, present - SETTLED);
        for law in laws.filter(is_untried).take(FITTED) {
            let trial = tangent.step(Some((target, &law)));
            let trial = trial.and_then(|trial| self.settle(trial, bar, tempering));
            if let Some(trial) = trial.filter(|trial| self.bits(trial, tempering) < bar) {
                (bar, best) = (self.bits(&trial, tempering) - SETTLED, Some(trial));
            }
        }
        best
    }

    /// Steps until the code settles, or is plainly not going to get under `bar`.
    fn settle(&self, fit: Fit, bar: f64, tempering: f64) -> Option<Fit> {
        let mut fit = self.tangent(&fit)?.step(None)?;
        let steps = if bar.is_finite() { STEPS.0 } else { STEPS.1 };
        for left in (0..steps).rev() {
            let mut next = self.tangent(&fit)?.step(None)?;
            let [before, after] = [&fit, &next].map(|it| self.bits(it, tempering));
            let change = (after - before).abs();
            if change < SETTLED || after > bar + 3.0 * change {
                return Some(next);
            }
            if left == 0 {
                // A step's own forecast of its code may be too hopeful.
                next.data_bits = next.data_bits.max(fit.data_bits);
            }
            fit = next;
        }
        Some(fit)
    }

    fn tangent<'a>(&'a self, fit: &'a Fit) -> Option<Tangent<'a>> {
        /// The work of the filter at a node, in features.
        const FILTER: usize = 12;
        let tangent = Tangent::new(self.track, fit)?;
        let features: usize = tangent.columns.iter().map(Vec::len).sum();
        self.work.update(|work| work + (FILTER + 2 * features) * tangent.filter.flow.size());
        Some(tangent)
    }
}
