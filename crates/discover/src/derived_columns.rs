//! A warning, for the methods that do not allow for them, of columns that are worked out from others.

use causeway_core::digits::list;
use causeway_core::{Series, SortFew, Warning, WarningKind};

use crate::error::check_series;
use crate::recording::{Quirk, columns};

/// A warning for each column that is worked out from two or more others.
pub fn derived_columns(series: &Series) -> Vec<Warning> {
    if check_series(series).is_err() {
        return vec![];
    }
    let mut columns = columns(series);
    columns.sort_few_by_key(|column| column.place);
    let warning = |name: &str, quirk: &Quirk| {
        let (how, parts) = match quirk {
            Quirk::Sum { parts } if parts.len() > 1 => ("a weighted sum", parts),
            Quirk::Product { parts } => ("the product", parts),
            _ => return None,
        };
        Some(WarningKind::DerivedColumn.saying(format!(
            "“{name}” is {how} of {}, so any of them may get the others' edges. Leave out the one that \
             was worked out.",
            list(parts.iter().map(|part| format!("“{part}”"))),
        )))
    };
    columns
        .iter()
        .flat_map(|it| it.quirks.iter().filter_map(|quirk| warning(&it.name, quirk)))
        .collect()
}
