//! The graph that is on the screen, whether a fit is about to begin, under way or done.

use causeway_core::description::Unit;
use causeway_core::digits::duration;
use causeway_core::finding::Driver;
use causeway_core::{Answer, Edge, Finding, Graph, SortFew, Truth};
use causeway_engine::{Fitted, Outcome};
use causeway_factors::{Matching, View};

use crate::drawing::{Form, Node, NodeKind};
use crate::threshold::Threshold;
use crate::view::Pick;

/// Beyond so many variables, or arrows between them, a matrix is easier to read.
const READABLE: (usize, usize) = (30, 60);
/// Beyond so many, arrows are not offered.
const DRAWABLE: (usize, usize) = (64, 400);

/// All that is known of a fit at one moment.
#[derive(Clone, Debug, Default)]
pub struct Snapshot<'a> {
    /// The recording's variables.
    pub columns: Vec<String>,
    /// A simulation's true graph.
    pub truth: Option<&'a Truth>,
    /// What a model in training has learned.
    pub training: Option<&'a View>,
    /// The outcome of the tasks that are finished.
    pub outcome: Option<&'a Outcome>,
    /// Whether that is all of them.
    pub is_done: bool,
}

/// The one source of the table of edges, the cards and the pictures.
#[derive(Clone, Debug, PartialEq)]
pub struct ShownGraph {
    /// The variables.
    pub nodes: Vec<Node>,
    /// The best supported first, and self-edges last.
    pub findings: Vec<Finding>,
    /// The least that they have, where the user has overruled the method's choice.
    pub threshold: Option<Threshold>,
    /// The unrecorded things that drive several variables.
    pub drivers: Vec<Driver>,
    /// The time that a lag of one stands for.
    pub step: String,
    /// The same in the time column's unit.
    pub step_length: f64,
    /// Whether they come from whole laws. Those have no edge for a variable's own past, and a delay
    /// that no single lag tells.
    pub is_of_laws: bool,
    /// What their scores measure.
    pub unit: Unit,
    /// A simulation's true graph. A true factor goes by the name of the learned one that it pairs with.
    pub truth: Option<Truth>,
    /// Whether no more findings will come.
    pub is_done: bool,
}

impl<'a> Snapshot<'a> {
    /// A finished fit, of which only the `outcome` is known.
    pub fn of(outcome: &'a Outcome) -> Self {
        Self { outcome: Some(outcome), is_done: true, ..Self::default() }
    }

    /// The graph so far: the outcome's, or else that of the model in training.
    pub fn graph(&self) -> Option<&'a Graph> {
        self.outcome.map(|it| &it.graph).or(self.training.map(|it| &it.graph))
    }

    /// How the learned factors pair off with a simulation's true ones.
    pub fn matching(&self) -> Option<&'a Matching> {
        match self.outcome {
            Some(outcome) => Some(&outcome.recovery.as_ref()?.matching),
            None => self.training?.matching.as_ref(),
        }
    }

    fn findings(&self, threshold: Option<Threshold>) -> Vec<Finding> {
        match (self.outcome, threshold) {
            (Some(outcome), Some(least)) => least.findings(outcome),
            (Some(outcome), None) => outcome.findings.clone(),
            (None, _) => Finding::of_edges(self.training.iter().flat_map(|it| &it.graph.edges)),
        }
    }

    fn node(&self, name: &String) -> Node {
        let has_law = |outcome: &Outcome| match &outcome.model {
            Fitted::Laws(laws) => laws.laws.iter().any(|law| law.effect == *name),
            _ => outcome.dynamics().is_some_and(|it| it.law(name).is_some()),
        };
        let is_known = self.is_done || self.outcome.is_some_and(has_law);
        let mut driven_by_time = self.outcome.iter().flat_map(|it| &it.driven_by_time);
        Node {
            name: name.clone(),
            kind: if is_known { NodeKind::Variable } else { NodeKind::Pending },
            timed: driven_by_time.any(|it| it.effect == *name),
        }
    }
}

impl ShownGraph {
    /// The method's findings, or with a `threshold` those of every candidate that passes it.
    pub fn new(fit: &Snapshot, threshold: Option<Threshold>) -> Self {
        let names = fit.graph().map_or(&fit.columns, |graph| &graph.variables);
        let mut findings = fit.findings(threshold);
        // Firm arrows differ little in probability, so their evidence orders them.
        let likely = |it: &Finding| it.probability.map_or(0.0, |it| it.min(Finding::FIRM));
        findings.sort_few_by(|a, b| {
            let by_support = likely(b).total_cmp(&likely(a)).then(b.score.total_cmp(&a.score));
            a.is_loop().cmp(&b.is_loop()).then(by_support)
        });
        let sample = fit.outcome.and_then(|it| it.sample.as_ref());
        Self {
            nodes: names.iter().map(|name| fit.node(name)).collect(),
            findings,
            threshold,
            drivers: fit.outcome.map(|it| it.drivers.clone()).unwrap_or_default(),
            step: sample.map_or("1 row".to_owned(), |it| duration(it.step, it.timing())),
            step_length: sample.map_or(1.0, |it| it.step),
            is_of_laws: fit
                .outcome
                .is_some_and(|it| it.settings.description().answer == Answer::Laws),
            unit: fit.outcome.map_or(Unit::Coefficient, |it| it.settings.description().unit),
            truth: fit.truth.map(|truth| match fit.matching() {
                Some(matching) => renamed(truth, &matching.learned, names),
                None => truth.clone(),
            }),
            is_done: fit.is_done,
        }
    }

    /// The variables' names.
    pub fn names(&self) -> Vec<String> {
        self.nodes.iter().map(|node| node.name.clone()).collect()
    }

    /// The `picked` finding if that is shown, or else the best. A picked variable has none.
    pub fn selected(&self, picked: Option<&Pick>) -> Option<&Finding> {
        let own = match picked {
            Some(Pick::Variable(name)) if self.nodes.iter().any(|it| it.name == *name) => {
                return None;
            }
            Some(Pick::Edge(pair)) => self
                .findings
                .iter()
                .find(|it| (&it.cause, &it.effect) == (&pair.cause, &pair.effect)),
            _ => None,
        };
        own.or(self.findings.first())
    }

    /// The findings between `variable` and another, under a heading for each way that it has any.
    pub fn around(&self, variable: &str) -> Vec<(&'static str, Vec<Finding>)> {
        let those = |oriented: bool, is_end: &dyn Fn(&Finding) -> bool| {
            let between =
                self.findings.iter().filter(|it| !it.is_loop() && it.oriented == oriented);
            Vec::from_iter(between.filter(|it| is_end(it)).cloned())
        };
        let ways = [
            ("Causes", those(true, &|it| it.effect == variable)),
            ("Effects", those(true, &|it| it.cause == variable)),
            (
                "Linked, either way",
                those(false, &|it| it.cause == variable || it.effect == variable),
            ),
        ];
        ways.into_iter().filter(|(_, findings)| !findings.is_empty()).collect()
    }

    /// How many rows after its cause a whole law's `finding` acts, as its row of the table says: its
    /// first lag that is within a row of its delay, or else that delay.
    pub(crate) fn law_lag(&self, finding: &Finding) -> usize {
        let delay = finding.delay.map(|it| (it.value / self.step_length).max(0.0));
        let is_near = |&lag: &usize| delay.is_none_or(|rows| (lag as f64 - rows).abs() <= 1.0);
        let own = finding.telling_lags().map(|it| it.lag).find(is_near);
        own.unwrap_or(delay.unwrap_or(0.0).round() as usize)
    }

    /// The ways in which it can be drawn.
    pub fn forms(&self) -> Vec<Form> {
        let has_lags = self.findings.iter().any(|finding| match self.is_of_laws {
            true => self.law_lag(finding) > 0,
            false => finding.lags.iter().any(|it| it.lag > 0),
        });
        let arrows = self.is_within(DRAWABLE);
        let forms =
            [(arrows, Form::Collapsed), (arrows && has_lags, Form::Unrolled), (true, Form::Matrix)];
        forms.into_iter().filter_map(|(is_offered, form)| is_offered.then_some(form)).collect()
    }

    /// The form that was `asked` for if it has that, or else the one that suits it.
    pub fn form(&self, asked: Option<Form>) -> Form {
        let suited = if self.is_within(READABLE) { Form::Collapsed } else { Form::Matrix };
        asked.filter(|form| self.forms().contains(form)).unwrap_or(suited)
    }

    fn is_within(&self, (variables, arrows): (usize, usize)) -> bool {
        self.nodes.len() <= variables
            && self.findings.iter().filter(|it| !it.is_loop()).count() <= arrows
    }

    /// Whether `edge` is known not to exist.
    pub fn is_false(&self, edge: &Edge) -> bool {
        self.truth.as_ref().is_some_and(|truth| !truth.contains(edge))
    }

    pub(crate) fn true_edges(&self) -> &[Edge] {
        self.truth.as_ref().map_or(&[], |truth| &truth.edges)
    }
}

/// `truth` among the learned factors `names`, where true factor i pairs with `partners[i]`.
fn renamed(truth: &Truth, partners: &[Option<usize>], names: &[String]) -> Truth {
    let partner = |name: &String| {
        let learned = partners.get(truth.variables.iter().position(|it| it == name)?)?;
        names.get((*learned)?).cloned()
    };
    let renamed = |edge: &Edge| {
        Some(Edge { cause: partner(&edge.cause)?, effect: partner(&edge.effect)?, ..*edge })
    };
    Truth { edges: truth.edges.iter().filter_map(renamed).collect(), variables: names.to_vec() }
}

#[cfg(test)]
mod tests {
    use causeway_core::Pair;
    use causeway_engine::Method;

    use super::*;
    use crate::fixtures::{graph_of, shown, springs};
    use crate::threshold::Scale;

    #[test]
    fn the_slider_adds_rejected_findings_and_changes_none_of_the_chosen() {
        let outcome = springs(Method::default());
        let chosen = shown(&outcome, None).findings;
        let scale = Scale::new(&outcome).unwrap();
        let threshold = scale.threshold(scale.place(None) + 1);
        let more = shown(&outcome, threshold).findings;
        let (added, kept): (Vec<_>, Vec<_>) = more.into_iter().partition(|it| it.rejected);
        assert!(kept == chosen && !added.is_empty());
    }

    #[test]
    fn a_pick_that_the_slider_hides_gives_way_to_the_best_edge() {
        let outcome = springs(Method::default());
        let all = shown(&outcome, None);
        let (best, last) = (&all.findings[0], all.findings.last().unwrap());
        let picked = Pick::Edge(Pair::new(&last.cause, &last.effect));
        assert_eq!(all.selected(Some(&picked)), Some(last));
        assert_eq!(
            shown(&outcome, Some(Threshold::Score(best.score))).selected(Some(&picked)),
            Some(best)
        );
    }

    #[test]
    fn before_any_outcome_the_columns_are_pending_nodes() {
        let graph =
            ShownGraph::new(&Snapshot { columns: vec!["a".into()], ..Snapshot::default() }, None);
        assert_eq!(graph.nodes, [Node { name: "a".into(), kind: NodeKind::Pending, timed: false }]);
    }

    #[test]
    fn true_factors_take_their_partners_names_and_one_without_loses_its_edges() {
        let names = ["z1", "z2", "z3"].map(String::from);
        let edges = vec![Edge::new("z1", "z2", 1.0), Edge::new("z2", "z3", 1.0)];
        let truth = Truth { variables: names.to_vec(), edges };
        let renamed = renamed(&truth, &[Some(1), Some(0), None], &names[..2]);
        assert_eq!(renamed.edges, [Edge::new("z2", "z1", 1.0)]);
    }

    #[test]
    fn a_matrix_takes_over_where_arrows_cannot_be_read() {
        let graph = |count: usize| graph_of(&Vec::from_iter(0..count), &[Edge::new("0", "1", 1.0)]);
        let forms = |count| {
            [None, Some(Form::Collapsed), Some(Form::Unrolled)].map(|it| graph(count).form(it))
        };
        assert_eq!(forms(20), [Form::Collapsed; 3]);
        assert_eq!(forms(42), [Form::Matrix, Form::Collapsed, Form::Matrix]);
        assert_eq!(forms(200), [Form::Matrix; 3]);
    }
}
