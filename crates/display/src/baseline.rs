//! The factors that one of iCReN's baselines found.

use causeway_engine::Outcome;

use crate::factors::by_column;
use crate::table::Table;

/// Each column's correlation with each factor.
pub fn correlations(outcome: &Outcome) -> Option<Table> {
    let encoding = outcome.encoding.as_ref()?;
    let columns = encoding.inputs.iter().map(|scale| &scale.name);
    Some(by_column("Correlation of", columns, &outcome.graph.variables, &encoding.correlations))
}
