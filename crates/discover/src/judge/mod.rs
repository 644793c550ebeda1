//! A probability for each arrow.
//!
//! Bits measure chance, but most false arrows come from a wrong law, and no law is right. So the
//! bits are only some of the [`clues`] to a pair: the search's [`evidence`], that of its
//! [`neighbours`], a second opinion from the [`signals`], and the variables' [`traits`]. A
//! [`forest`] weighs them, by [`weights`] from simulated recordings that are far more varied
//! than the laws. [`selection`] then draws the graph.

mod clues;
mod doubt;
mod evidence;
mod forest;
mod neighbours;
mod regression;
mod selection;
mod signals;
mod traits;
mod weights;

use std::collections::BTreeSet;

use causeway_core::digits::rounded;
use causeway_core::finding::Grade;
use nalgebra::DMatrix;

pub use clues::Clues;
pub use doubt::Doubt;

use crate::joint::{Arrow, Joint};
use weights::WEIGHTS;

/// The share of the pairs that are true in the corpus, where a delayed driver has made their edge
/// needless. They are too few for the trees to learn.
const NEEDLESS: f64 = 0.3;
/// A recording that is less likely than this to have any arrow makes each of its own less likely in proportion.
const USUAL: f64 = 0.8;
const DIGITS: usize = 4;

/// What the judge makes of one recording. Every number is a channel's.
pub struct Judgement {
    /// That each row drives each column. It is 0 where no arrow is allowed.
    pub probabilities: DMatrix<f64>,
    /// The arrows of the graph with the best expected F1.
    pub arrows: BTreeSet<(usize, usize)>,
    clues: Clues,
}

impl Judgement {
    pub fn new(joint: &Joint) -> Self {
        let (clues, pairs) = (Clues::new(joint), Vec::from_iter(joint.open_pairs()));
        let levels =
            Vec::from_iter(pairs.iter().map(|it| WEIGHTS.levels(clues.inputs(it.0, it.1))));
        let any = WEIGHTS.recordings.probability(&weights::pooled(&levels));
        let mut probabilities = clues.bits.map(|_| 0.0);
        for (&pair, levels) in pairs.iter().zip(&levels) {
            let most = if joint.is_needless(pair) { NEEDLESS } else { 1.0 };
            let alone = WEIGHTS.pairs.probability(levels).min(most);
            probabilities[pair] = rounded(alone * (any / USUAL).min(1.0), DIGITS);
        }
        let all = Vec::from_iter(pairs.iter().map(|&it| probabilities[it]));
        let least = selection::least(&all, 1.0 - any);
        // A driver's node is drawn in place of the arrows between its followers that it explains.
        let is_drawn = |&pair: &(usize, usize)| {
            probabilities[pair] >= if joint.is_explained(pair) { 0.5 } else { least }
        };
        let arrows = pairs.into_iter().filter(is_drawn).collect();
        Self { probabilities, arrows, clues }
    }

    /// The bits for an arrow in its effect's law.
    pub fn bits(&self, pair: (usize, usize)) -> f64 {
        self.clues.bits[pair]
    }

    /// What costs `arrow` the most: the doubt whose clues would raise its odds furthest, if they
    /// were those of a usual firm arrow.
    pub fn doubt(&self, arrow: &Arrow) -> Doubt {
        let doubts = Vec::from_iter(self.clues.names().map(|it| it.1));
        let levels = WEIGHTS.levels(self.clues.inputs(arrow.cause, arrow.effect));
        let without = |doubt: Doubt| {
            let level = |k: usize| {
                if doubts[k] == Some(doubt) { WEIGHTS.inputs[k].usual } else { levels[k] }
            };
            (doubt, WEIGHTS.pairs.odds(&Vec::from_iter((0..levels.len()).map(level))))
        };
        let raised = BTreeSet::from_iter(doubts.iter().flatten().copied()).into_iter().map(without);
        // Most clues to the evidence are of lagged effects and of plain regressions, which can miss what a law sees.
        match raised.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Doubt::Weak, |it| it.0) {
            Doubt::Weak if Grade::of_bits(arrow.bits) == Grade::Weak => Doubt::Weak,
            Doubt::Weak if arrow.link.is_some() => Doubt::Instant,
            Doubt::Weak if Grade::of_bits(arrow.bits) == Grade::Strong => Doubt::Unconfirmed,
            doubt => doubt,
        }
    }
}
