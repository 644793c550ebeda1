//! The search for the shortest law: a floating beam, and then a challenge to each cause.

use std::collections::{BTreeMap, BTreeSet};

use super::fit::{Fit, Hypothesis, Problem};
use super::frame::Frame;
use super::sweep::Proposal;
use super::term::{Key, Term};
use super::tune::NEGLIGIBLE;
use crate::rule::Rule;

/// A tuned hypothesis and its code.
#[derive(Clone, Debug)]
pub struct Scored {
    pub hypothesis: Hypothesis,
    pub bits: f64,
}

/// Laws compete for a place in the beam only with laws of as many terms, and those with a smooth
/// term only with each other. A smooth term can imitate much, and would otherwise crowd out the
/// halves of a simple law that is only short when whole.
type Niche = (usize, bool);

struct Search<'a> {
    problem: &'a Problem<'a>,
    free_rule: bool,
    /// Every law that was tuned.
    laws: Vec<Scored>,
    best: usize,
    seen: BTreeSet<Vec<Key>>,
    /// The best laws of each niche, no two with the same parents.
    beams: BTreeMap<Niche, Vec<usize>>,
    expanded: BTreeSet<usize>,
}

/// Every law that the search tuned. For each input it has tried hard both with and without it.
pub fn search(problem: &Problem, rule: Option<Rule>, progress: &dyn Fn(f64)) -> Vec<Scored> {
    let mut search = Search {
        problem,
        free_rule: rule.is_none(),
        laws: vec![],
        best: 0,
        seen: BTreeSet::new(),
        beams: BTreeMap::new(),
        expanded: BTreeSet::new(),
    };
    search.offer(Hypothesis { terms: vec![], priors: vec![], frame: Frame::start(rule) });
    let mut challenged = None;
    while challenged != Some(search.best) {
        while let Some(law) = search.next_in_beam() {
            search.expand(law);
            progress(1.0 - (-(search.expanded.len() as f64) / 40.0).exp());
        }
        challenged = Some(search.best);
        search.challenge();
    }
    search.laws
}

impl Search<'_> {
    /// Tunes a hypothesis that is new, and keeps it.
    fn offer(&mut self, hypothesis: Hypothesis) -> Option<usize> {
        self.seen
            .insert(hypothesis.key())
            .then(|| self.keep(self.problem.tuned(hypothesis, self.free_rule)))
    }

    fn keep(&mut self, Fit { hypothesis, bits, .. }: Fit) -> usize {
        let (law, parents) = (self.laws.len(), hypothesis.parents());
        let niche = (hypothesis.terms.len(), hypothesis.terms.iter().any(|term| term.is_smooth()));
        self.laws.push(Scored { hypothesis, bits });
        if bits < self.laws[self.best].bits - NEGLIGIBLE {
            self.best = law;
        }
        let (laws, beam) = (&self.laws, self.beams.entry(niche).or_default());
        let twin = |&other: &usize| laws[other].hypothesis.parents() == parents;
        if !beam.iter().any(|other| twin(other) && laws[*other].bits < bits + NEGLIGIBLE) {
            beam.retain(|other| !twin(other));
            beam.insert(beam.partition_point(|&other| laws[other].bits <= bits), law);
            beam.truncate(if niche.1 { 2.0 } else { 4.0 } as usize);
        }
        law
    }

    /// The smallest law in the beam that has not been expanded and is not far larger than the best.
    fn next_in_beam(&self) -> Option<usize> {
        let largest = (self.laws[self.best].hypothesis.terms.len() + 1).max(3).min(12);
        let open =
            self.beams.iter().filter(|((size, _), _)| *size <= largest).flat_map(|(_, beam)| beam);
        open.copied().find(|law| !self.expanded.contains(law))
    }

    /// Offers the law less each term, and with each of its most promising additions.
    fn expand(&mut self, law: usize) {
        self.expanded.insert(law);
        let hypothesis = self.laws[law].hypothesis.clone();
        for &term in &hypothesis.terms {
            self.offer(hypothesis.without(|other| other == term));
        }
        let proposals = self.proposals(&hypothesis, |_| true);
        for (smooth, count) in [(false, 4.0), (true, 1.0)] {
            let mut inputs = BTreeSet::new();
            let varied = proposals
                .iter()
                .filter(|p| p.term.is_smooth() == smooth && inputs.insert(p.term.inputs()));
            for proposal in varied.take(count as usize) {
                self.offer(hypothesis.with(proposal.term, proposal.prior));
            }
        }
    }

    /// The `allowed` terms that `hypothesis` lacks, most promising first.
    fn proposals(&self, hypothesis: &Hypothesis, allowed: impl Fn(Term) -> bool) -> Vec<Proposal> {
        let mut proposals = self.problem.sweep(&self.problem.fit(hypothesis.clone()));
        let keys = hypothesis.key();
        proposals.retain(|proposal| allowed(proposal.term) && !keys.contains(&proposal.term.key()));
        proposals
    }

    /// Tries the best law with each input that it lacks, with each term replaced, and without each
    /// input that it has.
    fn challenge(&mut self) {
        let best = self.laws[self.best].hypothesis.clone();
        let proposals = self.proposals(&best, |_| true);
        for &term in &best.terms {
            self.regrow(best.without(|other| other == term), |other| other.key() != term.key());
        }
        for input in 0..self.problem.dictionary.inputs.len() {
            if best.parents().contains(input) {
                self.regrow(best.without(|term| term.reads(input)), |term| !term.reads(input));
            } else if let Some(proposal) =
                proposals.iter().find(|proposal| proposal.term.reads(input))
            {
                self.offer(best.with(proposal.term, proposal.prior));
            }
        }
    }

    /// Adds `allowed` terms to `hypothesis`, one by one, while they pay.
    fn regrow(&mut self, hypothesis: Hypothesis, allowed: impl Fn(Term) -> bool) {
        let mut law = self.keep(self.problem.tuned(hypothesis, self.free_rule));
        for _ in 0..3 {
            let Scored { hypothesis, bits } = self.laws[law].clone();
            let Some(&proposal) = self.proposals(&hypothesis, &allowed).first() else { return };
            law = self.keep(
                self.problem.tuned(hypothesis.with(proposal.term, proposal.prior), self.free_rule),
            );
            if self.laws[law].bits > bits {
                return;
            }
        }
    }
}
