//! The search for the shortest law: a floating beam, and then a challenge to each cause.

use std::collections::{BTreeMap, BTreeSet};

use super::fit::Objective;
use super::frame::Frame;
use super::hypothesis::{Hypothesis, Ranking, Scored};
use super::sweep::Proposal;
use super::term::{Key, Term};
use super::tune::NEGLIGIBLE;

/// The beam grows laws to at least the first of these sizes, since some causes only show together,
/// and never past the second.
const DEPTH: (usize, usize) = (3, 12);
/// The most terms that may take the place of one that is challenged.
const REGROWTH: usize = 3;

/// Laws compete for a place in the beam only with laws of as many terms, and those with a smooth
/// term only with each other. A smooth term can imitate much, and would otherwise crowd out the
/// halves of a simple law that is only short when whole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Niche {
    size: usize,
    smooth: bool,
}

/// How many laws a niche holds, and how many terms of its kind are tried on each law.
fn width(smooth: bool) -> usize {
    if smooth { 3 } else { 5 }
}

struct Member {
    law: Scored,
    expanded: bool,
}

struct Search<'a> {
    objective: &'a Objective<'a>,
    ranking: Ranking,
    seen: BTreeSet<Vec<Key>>,
    /// The best laws of each niche, best first, and no two with the same parents.
    beams: BTreeMap<Niche, Vec<Member>>,
}

/// The best laws with and without each input.
pub fn search(objective: &Objective, progress: &dyn Fn(f64)) -> Ranking {
    let ranking = Ranking::new(objective.dictionary.inputs.len());
    let mut search = Search { objective, ranking, seen: BTreeSet::new(), beams: BTreeMap::new() };
    search.offer(Hypothesis::constant(Frame::start(objective.rule)));
    // Relaxing back can pass for measurement noise, and no descent leads from the one reading to
    // the other, so both are tried.
    if objective.allows(objective.target) {
        search.expand(
            &Hypothesis::constant(Frame::rough(objective.rule))
                .with(Term::Linear(objective.target), 1.0),
        );
    }
    let mut challenged = f64::INFINITY;
    while search.ranking.best().bits < challenged - NEGLIGIBLE {
        while let Some(hypothesis) = search.next_in_beam() {
            search.expand(&hypothesis);
            // The end is not known beforehand; most searches tune one or two hundred laws.
            progress(1.0 - (-(search.seen.len() as f64) / 120.0).exp());
        }
        challenged = search.ranking.best().bits;
        search.challenge();
    }
    search.ranking
}

impl Search<'_> {
    /// Scores a hypothesis, if it is new.
    fn offer(&mut self, hypothesis: Hypothesis) {
        if self.seen.insert(hypothesis.key()) {
            self.score(hypothesis);
        }
    }

    /// Tunes a hypothesis, and enters it in the ranking and in its beam.
    fn score(&mut self, hypothesis: Hypothesis) -> Scored {
        let law = self.objective.tuned(hypothesis);
        self.ranking.enter(law.clone());
        let (terms, parents) = (&law.hypothesis.terms, law.hypothesis.parents());
        let niche = Niche { size: terms.len(), smooth: terms.iter().any(|term| term.is_smooth()) };
        let beam = self.beams.entry(niche).or_default();
        let is_twin = |member: &Member| member.law.hypothesis.parents() == parents;
        if !beam.iter().any(|member| is_twin(member) && member.law.bits < law.bits + NEGLIGIBLE) {
            beam.retain(|member| !is_twin(member));
            let place = beam.partition_point(|member| member.law.bits <= law.bits);
            beam.insert(place, Member { law: law.clone(), expanded: false });
            beam.truncate(width(niche.smooth));
        }
        law
    }

    /// The smallest law in the beam that is yet to be expanded, unless it is far larger than the best.
    fn next_in_beam(&mut self) -> Option<Hypothesis> {
        let largest = (self.ranking.best().hypothesis.terms.len() + 1).clamp(DEPTH.0, DEPTH.1);
        let open = self.beams.iter_mut().filter(|(niche, _)| niche.size <= largest);
        let member = open.flat_map(|(_, beam)| beam).find(|member| !member.expanded)?;
        member.expanded = true;
        Some(member.law.hypothesis.clone())
    }

    /// Offers the law less each term, and with the most promising term of several inputs.
    fn expand(&mut self, hypothesis: &Hypothesis) {
        for &term in &hypothesis.terms {
            self.offer(hypothesis.without(|other| other == term));
        }
        let proposals = self.proposals(hypothesis);
        for smooth in [false, true] {
            let mut inputs = BTreeSet::new();
            let is_next = |proposal: &&Proposal| {
                proposal.term.is_smooth() == smooth && inputs.insert(proposal.term.inputs())
            };
            for proposal in proposals.iter().filter(is_next).take(width(smooth)) {
                self.offer(hypothesis.with(proposal.term, proposal.prior));
            }
        }
    }

    /// The allowed terms that `hypothesis` lacks, most promising first.
    fn proposals(&self, hypothesis: &Hypothesis) -> Vec<Proposal> {
        let fit = self.objective.fit(hypothesis.clone());
        let mut proposals = self.objective.sweep(&fit);
        proposals.extend(self.objective.forcing(&fit));
        let keys = hypothesis.key();
        proposals.retain(|proposal| !keys.contains(&proposal.term.key()));
        proposals.sort_by(|a, b| a.bits.total_cmp(&b.bits));
        proposals
    }

    /// Tries the best law with each term replaced, as a polynomial, without each input that it has, and with each
    /// input that it lacks.
    fn challenge(&mut self) {
        let best = self.ranking.best().hypothesis.clone();
        let proposals = self.proposals(&best);
        for &term in &best.terms {
            self.regrow(&best, |other| other.key() == term.key());
        }
        if let Some(plain) = self.objective.quadratic(&best) {
            self.offer(plain.hypothesis);
        }
        for input in 0..self.objective.dictionary.inputs.len() {
            if best.parents().contains(input) {
                self.regrow(&best, |term| term.reads(input));
            } else if let Some(proposal) =
                proposals.iter().find(|proposal| proposal.term.reads(input))
            {
                self.offer(best.with(proposal.term, proposal.prior));
            }
        }
    }

    /// Drops the `banned` terms, and then adds others one by one while they pay.
    fn regrow(&mut self, hypothesis: &Hypothesis, banned: impl Fn(Term) -> bool) {
        let mut law = self.score(hypothesis.without(&banned));
        for _ in 0..REGROWTH {
            let proposals = self.proposals(&law.hypothesis);
            let Some(proposal) = proposals.iter().find(|proposal| !banned(proposal.term)) else {
                return;
            };
            let larger = self.score(law.hypothesis.with(proposal.term, proposal.prior));
            if larger.bits > law.bits || larger.hypothesis.terms.len() > DEPTH.1 {
                return;
            }
            law = larger;
        }
    }
}
