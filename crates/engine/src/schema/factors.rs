//! The part of a result that is particular to hidden factors.

use causeway_core::Graph;
use causeway_factors::{
    self as icren, Agreement, Device, Epoch, Regimes, Rulings, Solution, Verdict,
};
use serde::{Deserialize, Serialize};

/// What stands behind a graph of hidden factors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Factors {
    /// The columns that were used.
    pub columns: Vec<String>,
    /// For each factor, how many standard deviations each column moves with it.
    pub loadings: Vec<Vec<f64>>,
    /// For each factor, its correlation with each column. A result of the first release has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub correlations: Vec<Vec<f64>>,
    /// Whether to believe the result, each factor and each edge. The same holds for these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rulings: Option<Rulings>,
    /// The regimes, if they were inferred.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub regimes: Option<Regimes>,
    /// Whether the labels tell more about the present than the history does.
    pub verdict: Verdict,
    /// How far the other restarts agree, if there were any.
    pub agreement: Option<Agreement>,
    /// The losses of each epoch.
    pub curve: Vec<Epoch>,
    /// What trained it, and why.
    pub device: Device,
    /// The weights and scales.
    pub network: icren::Fitted,
}

impl From<Solution> for Factors {
    fn from(solution: Solution) -> Self {
        Self {
            columns: solution.columns,
            loadings: solution.loadings,
            correlations: solution.correlations,
            rulings: Some(solution.rulings),
            regimes: solution.regimes,
            verdict: solution.verdict,
            agreement: solution.agreement,
            curve: solution.curve,
            device: solution.device,
            network: solution.fitted,
        }
    }
}

impl Factors {
    /// Whether its lists have an entry for each of the factors and edges of `graph`.
    pub(crate) fn describes(&self, Graph { variables, edges, .. }: &Graph) -> bool {
        let is_whole = |table: &[Vec<f64>]| {
            table.len() == variables.len()
                && table.iter().all(|row| row.len() == self.columns.len())
        };
        let sizes = |it: &Rulings| (it.factors.len(), it.edges.len());
        is_whole(&self.loadings)
            && (self.correlations.is_empty() || is_whole(&self.correlations))
            && self.rulings.iter().all(|it| sizes(it) == (variables.len(), edges.len()))
    }
}
