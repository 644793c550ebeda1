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
}

impl Edge {
    /// An edge of a continuous-time system.
    pub fn new(cause: impl Into<String>, effect: impl Into<String>, score: f64) -> Self {
        Self { cause: cause.into(), effect: effect.into(), lag: None, score }
    }

    /// Whether a variable drives itself.
    pub fn is_loop(&self) -> bool {
        self.cause == self.effect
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
        self.edges.iter().any(|known| known.key() == edge.key())
    }
}
