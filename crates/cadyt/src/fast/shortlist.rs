//! What a search leaves for a fit to the trajectory to choose among.

use std::collections::BTreeSet;

use causeway_core::SortFew;
use serde::{Deserialize, Serialize};

use super::fit::Objective;
use super::hypothesis::{Hypothesis, Ranking};
use super::term::Term;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shortlist {
    /// The terms of the best law.
    pub best: Vec<Term>,
    /// Those, the terms of the best law with each input and without it, and some promising waves.
    pub finalists: Vec<Term>,
}

impl Shortlist {
    /// A fit can only polish a frequency, so each input's best wave is listed: alone, beside the
    /// `best` law, and in place of each of its terms.
    pub fn new(objective: &Objective, ranking: &Ranking, best: Hypothesis) -> Self {
        let waves = |law: Hypothesis| {
            let (mut proposals, mut inputs) =
                (objective.sweep(&objective.fit(law)), BTreeSet::new());
            proposals.sort_few_by(|a, b| a.bits.total_cmp(&b.bits));
            let terms = proposals.into_iter().map(|proposal| proposal.term);
            terms.filter(move |term| matches!(*term, Term::Wave(j, _) if inputs.insert(j)))
        };
        let lesser = best.terms.iter().map(|&term| best.without(|other| other == term));
        let laws = [best.without(|_| true), best.clone()].into_iter().chain(lesser);
        let finalists = ranking.finalists().into_iter().flat_map(|it| &it.hypothesis.terms);
        let finalists =
            best.terms.iter().chain(finalists).copied().chain(laws.flat_map(waves)).collect();
        Self { finalists, best: best.terms }
    }
}
