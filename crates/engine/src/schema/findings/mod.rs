//! An outcome's findings, made from its edges and its model.

mod effects;
mod lags;
mod rates;

use causeway_core::digits::count;
use causeway_core::{Edge, Finding, Pair};

use crate::schema::{Fitted, Outcome};

impl Outcome {
    /// Makes a finding of each ordered pair that has an edge, unless the method made its own, and
    /// gives each the numbers of its effect.
    /// Every result that is assembled or opened has been through this.
    pub fn fill_findings(&mut self) {
        self.make_findings();
        self.add_effects();
    }

    /// The first half of that, which runs no model.
    pub(crate) fn make_findings(&mut self) {
        if self.findings.is_empty() {
            let mut findings = Finding::of_edges(&self.graph.edges);
            findings.iter_mut().for_each(|finding| self.explain(finding));
            self.findings = findings;
        }
    }

    /// The finding that `edge` belongs to, if the method chose any edge of its pair.
    pub fn finding(&self, edge: &Edge) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.covers(edge))
    }

    /// The findings if the bar for an edge's score were `least`, with no new fit. A pair that the
    /// method did not choose is [rejected](Finding::rejected), and a required one always stays.
    pub fn findings_from(&self, least: f64) -> Vec<Finding> {
        self.findings_where(&|score, _| score >= least)
    }

    /// The same for a bar on the probability. A finding that has none stays.
    pub fn findings_likelier(&self, least: f64) -> Vec<Finding> {
        self.findings_where(&|_, probability| probability.is_none_or(|it| it >= least))
    }

    fn findings_where(&self, passes: &dyn Fn(f64, Option<f64>) -> bool) -> Vec<Finding> {
        let kept =
            self.findings.iter().filter(|it| it.required || passes(it.score, it.probability));
        // A link with no direction stands for the reverse arrow too, where the two share a probability.
        let is_linked = |edge: &Edge| {
            let mut links = kept.clone().filter(|it| !it.oriented && it.probability.is_some());
            links.any(|it| (&it.effect, &it.cause) == (&edge.cause, &edge.effect))
        };
        let is_added = |edge: &&Edge| {
            passes(edge.score, edge.probability) && self.finding(edge).is_none() && !is_linked(edge)
        };
        let mut added = Finding::of_edges(self.graph.candidates.iter().filter(is_added));
        for finding in &mut added {
            finding.rejected = true;
            finding.sentence =
                "The method did not choose this edge, so it fitted no effect for it.".to_owned();
        }
        kept.cloned().chain(added).collect()
    }

    /// Adds what the user and the model know of `finding`.
    fn explain(&self, finding: &mut Finding) {
        finding.required =
            self.knowledge.required.contains(&Pair::new(&finding.cause, &finding.effect));
        let edges = &self.graph.edges;
        match &self.model {
            Fitted::Dynamics(dynamics) => rates::explain(finding, dynamics),
            Fitted::Lagged(lagged) => {
                lags::explain(finding, edges, &lagged.effects, self.settings.description().unit);
            }
            Fitted::Factors(factors) => {
                lags::explain_slopes(finding, edges, Some(factors));
            }
            Fitted::Baseline(_) => lags::explain_slopes(finding, edges, None),
            Fitted::Comparison(_) if finding.required => {
                finding.sentence = format!("{}, as you required.", finding.claim());
            }
            Fitted::Comparison(comparison) => {
                let methods = count(comparison.results.len(), "method");
                finding.sentence =
                    format!("{}, according to {} of {methods}.", finding.claim(), finding.score);
            }
            Fitted::Laws(_) | Fitted::Pooled => {}
            Fitted::Forecast(_) | Fitted::Nothing => {}
        }
    }
}
