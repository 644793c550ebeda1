use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A possible influence of one variable on another, with the support that a method found for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    /// The variable that drives.
    pub cause: String,
    /// The variable that is driven.
    pub effect: String,
    /// The delay in samples: `None` in continuous time, 0 for a same-time edge.
    pub lag: Option<usize>,
    /// Higher is more support. The unit is the method's own.
    #[serde(default)]
    pub score: f64,
    /// If not, the two are linked at the same time, and either may be the cause.
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub oriented: bool,
    /// That the cause drives the effect at some lag, if the method measures it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probability: Option<f64>,
}

fn yes() -> bool {
    true
}

impl Edge {
    /// An edge of a continuous-time system.
    pub fn new(cause: impl Into<String>, effect: impl Into<String>, score: f64) -> Self {
        let (cause, effect) = (cause.into(), effect.into());
        Self { cause, effect, lag: None, score, oriented: true, probability: None }
    }

    /// Whether a variable drives itself.
    pub fn is_loop(&self) -> bool {
        self.cause == self.effect
    }

    /// Whether it stands for the `known` edge: at any lag if that has none, and either way round if
    /// it is not oriented itself.
    pub fn answers_to(&self, known: &Self) -> bool {
        let ends = (&known.cause, &known.effect);
        (known.lag.is_none() || known.lag == self.lag)
            && ((&self.cause, &self.effect) == ends
                || !self.oriented && (&self.effect, &self.cause) == ends)
    }

    /// What ranks it among the others of its method: its probability, or else its score.
    pub fn support(&self) -> f64 {
        self.probability.unwrap_or(self.score)
    }

    /// What identifies the edge within a graph: its cause, effect and lag.
    pub fn key(&self) -> (&str, &str, Option<usize>) {
        (&self.cause, &self.effect, self.lag)
    }
}

/// What a method concluded about a set of variables.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    /// The nodes.
    pub variables: Vec<String>,
    /// The chosen edges, self-edges included.
    pub edges: Vec<Edge>,
    /// Every possible edge, chosen or not.
    pub candidates: Vec<Edge>,
}

impl Graph {
    /// The graph without its lags: one edge, with the best score, wherever there is any. An
    /// unoriented edge becomes one each way.
    pub fn collapsed(&self) -> Self {
        let collapse = |edges: &[Edge]| {
            let mut best: BTreeMap<(&str, &str), Edge> = BTreeMap::new();
            for &Edge { ref cause, ref effect, score, oriented, probability, .. } in edges {
                let reverse = (!oriented).then_some((&**effect, &**cause));
                for ends in [(&**cause, &**effect)].into_iter().chain(reverse) {
                    let first = || Edge { probability, ..Edge::new(ends.0, ends.1, score) };
                    let edge = best.entry(ends).or_insert_with(first);
                    edge.score = edge.score.max(score);
                }
            }
            best.into_values().collect()
        };
        Self {
            variables: self.variables.clone(),
            edges: collapse(&self.edges),
            candidates: collapse(&self.candidates),
        }
    }
}

/// The known graph of a system. Methods never see it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Truth {
    /// The nodes.
    pub variables: Vec<String>,
    /// The true edges, self-edges included, each with a score of 1.
    pub edges: Vec<Edge>,
}

impl Truth {
    /// Whether `edge` is a true edge, whatever its score.
    pub fn contains(&self, edge: &Edge) -> bool {
        self.edges.iter().any(|known| edge.answers_to(known))
    }
}
