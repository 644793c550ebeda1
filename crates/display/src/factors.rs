//! What every front says of hidden factors.

use causeway_core::SortFew;
use causeway_core::digits::percent;
use causeway_engine::{Factors, Fitted, Outcome};
use causeway_factors::{Belief, Verdict};

use crate::table::Table;

/// A factor is said to be like the columns that it correlates with this much, and half as much as its best.
const ALIKE: f64 = 0.4;

/// Whether the verdict on the factors of `outcome` is yes.
pub fn are_identified(outcome: &Outcome) -> bool {
    let Fitted::Factors(factors) = &outcome.model else { return false };
    factors.rulings.as_ref().is_some_and(|it| it.overall.answer == Belief::Yes)
}

/// What describes each factor (the row) by each column, and its name. A stored result may have
/// only loadings.
pub fn likeness(factors: &Factors) -> (&[Vec<f64>], &'static str) {
    match factors.correlations.is_empty() {
        true => (&factors.loadings, "Standard deviations that each column moves with each factor"),
        false => (&factors.correlations, "Correlation of each column with each factor"),
    }
}

/// That as a table, with a row for each column.
pub fn columns(names: &[String], factors: &Factors) -> Table {
    by_column("Column", factors.columns.iter(), names, likeness(factors).0)
}

/// `figures` has a row for each of the `factors`, and the table one for each of the `columns`.
pub(crate) fn by_column<'a>(
    corner: &str,
    columns: impl Iterator<Item = &'a String>,
    factors: &[String],
    figures: &[Vec<f64>],
) -> Table {
    let row = |(i, column): (usize, &String)| {
        let cells = figures.iter().map(|of_factor| format!("{:+.2}", of_factor[i]));
        [column.clone()].into_iter().chain(cells).collect()
    };
    let header = [corner].into_iter().chain(factors.iter().map(String::as_str));
    Table::new(header, columns.enumerate().map(row))
}

/// For each factor, whether it is identified and why, and the columns that it is most like.
pub fn rulings(names: &[String], factors: &Factors) -> Option<Table> {
    let each = names.iter().zip(&factors.rulings.as_ref()?.factors).zip(&factors.correlations);
    let rows = each.map(|((name, ruling), correlations)| {
        let like = most_like(&factors.columns, correlations);
        vec![name.clone(), ruling.answer.to_string(), ruling.sentence(), like]
    });
    Some(Table::new(["Factor", "Identified?", "Why", "Most like"], rows))
}

fn most_like(columns: &[String], correlations: &[f64]) -> String {
    let mut ranked = Vec::from_iter(columns.iter().zip(correlations));
    ranked.sort_few_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let least = ranked.first().map_or(ALIKE, |(_, best)| ALIKE.max(best.abs() / 2.0));
    let alike = ranked.iter().take(3).filter(|(_, it)| it.abs() >= least);
    let alike = Vec::from_iter(alike.map(|(name, it)| format!("{name} ({it:+.2})")));
    if alike.is_empty() { "no single column".to_owned() } else { alike.join(", ") }
}

/// How often the labels are told rightly, as a sentence.
pub fn accuracy(verdict: &Verdict) -> String {
    let [accuracy, history, chance] =
        [verdict.accuracy, verdict.history_accuracy, verdict.chance].map(percent);
    format!(
        "Held-out conditions are told rightly in {accuracy} of cases, against {history} from the \
         past alone and {chance} by guessing."
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_factor_is_like_its_strongest_columns_or_none() {
        let columns = ["a", "b", "c"].map(String::from);
        assert_eq!(super::most_like(&columns, &[0.5, -0.95, 0.45]), "b (-0.95), a (+0.50)");
        assert_eq!(super::most_like(&columns, &[0.25, 0.03, -0.1]), "no single column");
    }
}
