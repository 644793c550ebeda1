use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// What a user knows of a graph before any method runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Knowledge {
    /// Edges that exist.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub required: BTreeSet<Pair>,
    /// Edges that do not.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub forbidden: BTreeSet<Pair>,
    /// Variables that nothing in the recording drives, such as a set point or the weather.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub inputs: BTreeSet<String>,
}

/// The two ends of an edge.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pair {
    /// The variable that drives.
    pub cause: String,
    /// The variable that is driven.
    pub effect: String,
}

/// Why some knowledge cannot be applied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum KnowledgeError {
    #[error(
        "“{name}” is in a known edge or input, but it is not among the variables ({variables}); correct the name"
    )]
    Unknown { name: String, variables: String },
    #[error("“{}” → “{}” is required, but it is also forbidden or leads into an input; drop one of the two", .0.cause, .0.effect)]
    Contradiction(Pair),
}

impl Pair {
    /// `cause → effect`
    pub fn new(cause: impl Into<String>, effect: impl Into<String>) -> Self {
        Self { cause: cause.into(), effect: effect.into() }
    }
}

impl Knowledge {
    /// Whether nothing is known.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether `edge` may be in the graph.
    pub fn allows(&self, edge: &Pair) -> bool {
        !self.forbidden.contains(edge) && !self.inputs.contains(&edge.effect)
    }

    /// Forgets all that mentions a variable which `exists` denies.
    pub fn retain(&mut self, exists: impl Fn(&str) -> bool) {
        for edges in [&mut self.required, &mut self.forbidden] {
            edges.retain(|edge| exists(&edge.cause) && exists(&edge.effect));
        }
        self.inputs.retain(|name| exists(name));
    }

    /// Checks that it speaks only of `variables`, and agrees with itself.
    pub fn check(&self, variables: &[String]) -> Result<(), KnowledgeError> {
        let ends = self
            .required
            .iter()
            .chain(&self.forbidden)
            .flat_map(|edge| [&edge.cause, &edge.effect]);
        if let Some(name) = ends.chain(&self.inputs).find(|name| !variables.contains(name)) {
            return Err(KnowledgeError::Unknown {
                name: name.clone(),
                variables: variables.join(", "),
            });
        }
        match self.required.iter().find(|edge| !self.allows(edge)) {
            Some(edge) => Err(KnowledgeError::Contradiction(edge.clone())),
            None => Ok(()),
        }
    }
}
