//! The places of the slider that draws more or fewer edges than a method chose.

use causeway_engine::Outcome;

/// How many edges beyond the chosen ones it can add.
const SPARE: usize = 20;

/// The best pairs' distinct scores. At place n, counted from 1, the n-th is the least that is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    scores: Vec<f64>,
    /// The place that is nearest to the method's own choice.
    chosen: usize,
}

impl Scale {
    /// `None` if `outcome` leaves nothing to choose between. A required edge is drawn at every place.
    pub fn new(outcome: &Outcome) -> Option<Self> {
        let open = outcome.findings_from(f64::NEG_INFINITY).into_iter().filter(|it| !it.required);
        let mut scores: Vec<f64> = open.map(|finding| finding.score).collect();
        let chosen = outcome.findings.iter().filter(|it| !it.required).count();
        scores.sort_by(|a, b| b.total_cmp(a));
        scores.truncate(chosen + SPARE);
        let chosen = scores[..chosen].chunk_by(PartialEq::eq).count();
        scores.dedup();
        (scores.len() > 1).then_some(Self { scores, chosen })
    }

    /// The last place.
    pub fn end(&self) -> usize {
        self.scores.len()
    }

    /// The place of `threshold`, or of the method's choice.
    pub fn place(&self, threshold: Option<f64>) -> usize {
        let passing = |least| self.scores.iter().filter(|&&score| score >= least).count();
        threshold.map_or(self.chosen, passing)
    }

    /// The least score that is drawn at `place`.
    pub fn threshold(&self, place: usize) -> Option<f64> {
        self.scores.get(place.checked_sub(1)?).copied()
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
}
