//! Several methods on the same data, and where they agree.

use causeway_core::description::{Declaration, Setting, Settings, Unit, Value};
use causeway_core::{Answer, Ballot, Description, Edge, Family, Graph, WarningKind};
use causeway_lagged::{Dynotears, Pcmci, Varlingam};
use serde::{Deserialize, Serialize};

use crate::schema::{Fitted, Method, Outcome};

const MAX_METHODS: usize = 16;

pub const DESCRIPTION: Description = Declaration {
    title: "Compare methods",
    summary: "Several methods on the same data, and where they agree",
    worker: Family::Several,
    answer: Answer::Comparison,
    has_equations: false,
    unit: Unit::Votes,
    assumptions: &[(
        "Methods with different assumptions seldom make the same mistake.",
        "A hidden common cause, a shared trend or a shared season misleads them all alike.",
    )],
    citation: None,
    max_variables: None,
    max_rows: None,
    settings: &[],
}
.into_description();

/// The methods to compare, each with its own settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Panel {
    /// By default CaDyT, PCMCI+, VARLiNGAM and DYNOTEARS.
    pub methods: Vec<Method>,
}

/// Why some methods cannot be compared.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum PanelError {
    #[error("the comparison has {0} methods; name from 1 to {MAX_METHODS}")]
    Size(usize),
    #[error(
        "{0} finds no graph of its own among the columns, so it cannot be compared; leave it out"
    )]
    NoGraph(&'static str),
}

/// What a comparison found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The result of each method that ran, in the panel's order.
    pub results: Vec<Outcome>,
    /// The methods that did not run.
    pub refusals: Vec<Refusal>,
    /// Every edge that any result has, the most agreed first, with a vote for each result.
    pub ballots: Vec<Ballot>,
}

/// A method of a comparison that did not run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Refusal {
    /// The method.
    pub method: Method,
    /// Why not, and what to do.
    pub reason: String,
}

impl Panel {
    /// A comparison of `methods`.
    pub fn new(methods: impl IntoIterator<Item = Method>) -> Self {
        Self { methods: methods.into_iter().collect() }
    }

    /// Checks that there are some methods, and that each finds a graph of the columns.
    pub fn check(&self) -> Result<(), PanelError> {
        if !(1..=MAX_METHODS).contains(&self.methods.len()) {
            return Err(PanelError::Size(self.methods.len()));
        }
        let votes = |answer: Answer| answer.is_of_columns() && answer != Answer::Comparison;
        let unfit = self.methods.iter().find(|method| !votes(method.description().answer));
        unfit.map_or(Ok(()), |method| Err(PanelError::NoGraph(method.name())))
    }

    /// The outcome of the methods that have answered, which may be only some. A method is a job of
    /// its own, with the comparison's data and knowledge, so each can run in its own worker.
    pub fn outcome(&self, answers: impl IntoIterator<Item = Result<Outcome, Refusal>>) -> Outcome {
        let (mut results, mut refusals) = (vec![], vec![]);
        for answer in answers {
            match answer {
                Ok(result) => results.push(result),
                Err(refusal) => refusals.push(refusal),
            }
        }
        let ballots = Ballot::all(&Vec::from_iter(results.iter().map(|result| &result.graph)));
        let edge = |it: &Ballot| Edge::new(&it.cause, &it.effect, it.agreeing() as f64);
        let has_majority = |it: &&Ballot| 2 * it.agreeing() > results.len();
        let graph = Graph {
            variables: results.first().map(|it| it.graph.variables.clone()).unwrap_or_default(),
            edges: ballots.iter().filter(has_majority).map(edge).collect(),
            candidates: ballots.iter().map(edge).collect(),
        };

        let mut outcome = Outcome::new(Method::Compare(self.clone()), graph, Fitted::Nothing);
        if let Some((first, others)) = results.split_first() {
            outcome.knowledge = first.knowledge.clone();
            outcome.preparation = first.preparation.clone();
            outcome.warnings = first.warnings.clone();
            outcome.warnings.retain(|it| others.iter().all(|other| other.warnings.contains(it)));
        }
        outcome.warnings.extend(refusals.iter().map(|Refusal { method, reason }| {
            WarningKind::MethodRefused.saying(format!("{} did not run: {reason}", method.name()))
        }));
        outcome.seconds = results.iter().map(|result| result.seconds).sum();
        outcome.model = Fitted::Comparison(Box::new(Comparison { results, refusals, ballots }));
        outcome.make_findings();
        outcome
    }
}

impl Default for Panel {
    fn default() -> Self {
        Self::new([
            Method::default(),
            Method::Pcmci(Pcmci::default()),
            Method::Varlingam(Varlingam::default()),
            Method::Dynotears(Dynotears::default()),
        ])
    }
}

/// A comparison has no settings but those of its methods.
impl Settings for Panel {
    fn table(&self) -> &'static [Setting] {
        &[]
    }

    fn get(&self, _: &str) -> Option<Value> {
        None
    }

    fn put(&mut self, _: &str, _: Value) -> Option<()> {
        None
    }
}

impl Refusal {
    /// `method` did not run, for this `reason`.
    pub fn new(method: Method, reason: impl ToString) -> Self {
        Self { method, reason: reason.to_string() }
    }
}

impl Comparison {
    pub(crate) fn is_whole(&self) -> bool {
        self.ballots.iter().all(|ballot| ballot.votes.len() == self.results.len())
    }
}

impl Outcome {
    /// The methods' own results and votes, if it is a comparison.
    pub fn comparison(&self) -> Option<&Comparison> {
        if let Fitted::Comparison(comparison) = &self.model { Some(comparison) } else { None }
    }
}
