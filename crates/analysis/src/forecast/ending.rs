//! The last rows of a run, where those hold a plan and no measurement.

use causeway_core::digits::count;
use causeway_core::{Run, Series, Variable};

use crate::forecast::choices::Recipe;
use crate::forecast::settings::Settings;

/// `series` without the last rows of each run in which half of the targets or more are empty, if
/// there are any such.
pub fn measured(series: &Series, settings: &Settings) -> Option<Series> {
    let is_target =
        |it: &&Variable| settings.targets.is_empty() || settings.targets.contains(&it.name);
    let targets = Vec::from_iter(series.variables.iter().filter(is_target));
    let is_measured = |&row: &usize| {
        2 * targets.iter().filter(|it| !it.values[row].is_nan()).count() > targets.len()
    };
    let end = |Run { rows, .. }: &Run| {
        rows.clone().rfind(is_measured).map_or(rows.end, |row| row + 1)..rows.end
    };
    let ends = Vec::from_iter(series.runs.iter().map(end).filter(|it| !it.is_empty()));
    (settings.recipe == Recipe::General && !ends.is_empty()).then_some(())?;
    let next_end = |row: usize| ends.get(ends.partition_point(|it| it.end <= row));
    series.select(|row| next_end(row).is_none_or(|it| row < it.start))
}

pub fn note(rows: usize) -> String {
    format!(
        "The outlook starts from the last measured row, and leaves out {} after that. To use what they hold, give them as a plan.",
        count(rows, "row")
    )
}
