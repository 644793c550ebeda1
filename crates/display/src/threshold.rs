//! The slider that draws more or fewer edges than a method chose.

use causeway_core::description::Unit;
use causeway_core::digits::chance;
use causeway_core::{Finding, SortFew};
use causeway_engine::Outcome;
use serde::{Deserialize, Serialize};

/// How many edges beyond the chosen ones it can add.
const SPARE: usize = 20;

/// The least that an edge must have to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Threshold {
    /// In the method's own unit.
    Score(f64),
    /// For a method that measures that.
    Probability {
        /// From 0 to 1.
        probability: f64,
    },
}

/// What each place of the slider means. They are counted from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    /// The best pairs' distinct scores, of which the n-th is the least that place n draws. Without
    /// them, a place is a probability in per cent.
    scores: Option<Vec<f64>>,
    /// The place that is nearest to the method's own choice.
    chosen: usize,
}

impl Threshold {
    /// The findings of `outcome` that pass it.
    pub fn findings(self, outcome: &Outcome) -> Vec<Finding> {
        match self {
            Self::Score(least) => outcome.findings_from(least),
            Self::Probability { probability } => outcome.findings_likelier(probability),
        }
    }

    /// In words, where scores are in `unit`.
    pub fn show(self, unit: Unit) -> String {
        match self {
            Self::Score(least) => unit.show_from(least),
            Self::Probability { probability } => format!("at least {} likely", chance(probability)),
        }
    }
}

impl Scale {
    /// `None` if `outcome` leaves nothing to choose between. A required edge is drawn at every place.
    pub fn new(outcome: &Outcome) -> Option<Self> {
        let free = outcome.findings.iter().filter(|it| !it.required);
        if outcome.graph.candidates.iter().any(|it| it.probability.is_some()) {
            // The arrows of a control loop are drawn for its form, however likely they are.
            let free = free.filter(|it| it.control.is_none());
            let least = free.filter_map(|it| it.probability).reduce(f64::min).unwrap_or(0.5);
            return Some(Self { scores: None, chosen: ((100.0 * least) as usize).clamp(1, 99) });
        }
        let open = outcome.findings_from(f64::NEG_INFINITY).into_iter().filter(|it| !it.required);
        let (mut scores, chosen) = (Vec::from_iter(open.map(|it| it.score)), free.count());
        scores.sort_few_by(|a, b| b.total_cmp(a));
        scores.truncate(chosen + SPARE);
        let chosen = scores[..chosen].chunk_by(PartialEq::eq).count();
        scores.dedup();
        (scores.len() > 1).then_some(Self { scores: Some(scores), chosen })
    }

    /// The slider's name, and the words before and after it.
    pub fn words(&self) -> [&'static str; 3] {
        match self.scores {
            Some(_) => ["Edges to draw, by evidence", "Fewer", "more edges:"],
            None => {
                ["Edges to draw, by their least probability in per cent", "Draw from 1%", "99%:"]
            }
        }
    }

    /// The last place.
    pub fn end(&self) -> usize {
        self.scores.as_ref().map_or(99, Vec::len)
    }

    /// The place of `threshold`, or of the method's choice.
    pub fn place(&self, threshold: Option<Threshold>) -> usize {
        match (threshold, &self.scores) {
            (Some(Threshold::Score(least)), Some(scores)) => {
                scores.iter().filter(|&&score| score >= least).count()
            }
            (Some(Threshold::Probability { probability }), None) => {
                (100.0 * probability).round() as usize
            }
            _ => self.chosen,
        }
    }

    /// The least that is drawn at `place`.
    pub fn threshold(&self, place: usize) -> Option<Threshold> {
        match &self.scores {
            Some(scores) => scores.get(place.checked_sub(1)?).copied().map(Threshold::Score),
            None => Some(Threshold::Probability { probability: place as f64 / 100.0 }),
        }
    }
}

#[cfg(test)]
mod tests {
    use causeway_engine::Method;

    use super::*;
    use crate::fixtures::{shown, springs};

    #[test]
    fn every_step_draws_more_edges_even_where_scores_tie() {
        let mut outcome = springs(Method::default());
        outcome.findings.iter_mut().for_each(|it| it.score = 1e3);
        let scale = Scale::new(&outcome).unwrap();
        assert_eq!(scale.place(None), 1);
        let drawn = |place| shown(&outcome, scale.threshold(place)).findings.len();
        for place in 2..=scale.end() {
            assert_eq!(scale.place(scale.threshold(place)), place);
            assert!(drawn(place) > drawn(place - 1));
        }
        assert_eq!((drawn(scale.end()), scale.threshold(0)), (4 * 4, None));
    }

    #[test]
    fn with_probabilities_a_place_is_the_least_per_cent_that_is_drawn() {
        let mut outcome = springs(Method::auto());
        outcome.findings[0].probability = Some(0.62);
        let spare = outcome.graph.candidates.iter().position(|it| outcome.finding(it).is_none());
        outcome.graph.candidates[spare.unwrap()].probability = Some(0.4);
        let (scale, chosen) = (Scale::new(&outcome).unwrap(), outcome.findings.len());
        let drawn = |place| shown(&outcome, scale.threshold(place)).findings.len();
        assert_eq!([40, 41, 62, 63].map(drawn), [chosen + 1, chosen, chosen, chosen - 1]);
        assert_eq!([scale.place(None), scale.place(scale.threshold(57))], [62, 57]);
        assert_eq!(scale.threshold(57).unwrap().show(Unit::Bits), "at least 57% likely");
    }
}
