//! The levels of a data frame's index.

use crate::cell::Kind;
use crate::{Column, words};

/// The level that is the time, those that have names, and the run that the rest make.
pub(super) fn columns(mut levels: Vec<Column>, rows: usize) -> Vec<Column> {
    let rank = |&i: &usize| {
        let (level, kind) = (&levels[i], levels[i].kind());
        (matches!(kind, Kind::Date | Kind::Clock), words::names_time(&level.name), kind.is_value())
    };
    let Some(time) = (0..levels.len()).max_by_key(rank) else { return levels };
    let time = levels.remove(time);
    let unnamed = Vec::from_iter(levels.extract_if(.., |it| it.name.is_empty()));
    if !unnamed.is_empty() {
        let name =
            |row| Vec::from_iter(unnamed.iter().map(|it| it.cell(row).to_string())).join(" ");
        levels.push(Column::new("run", (0..rows).map(name).collect()));
    }
    [time].into_iter().chain(levels).collect()
}

/// The parts of a `key` such as `('cold', Timestamp('2024-01-31'))`, which is how pandas writes several
/// levels in JSON.
pub(super) fn of_key(key: &str) -> Option<impl Iterator<Item = &str>> {
    fn bare(part: &str) -> &str {
        let quoted = part.split(['\'', '"']).nth(1);
        quoted.or_else(|| part.split(['(', ')']).nth(1)).unwrap_or(part).trim()
    }
    let (mut is_quoted, mut depth) = (false, 0_isize);
    let parts = key.strip_prefix('(')?.strip_suffix(')')?.split(move |mark| {
        is_quoted ^= matches!(mark, '\'' | '"');
        depth += isize::from(!is_quoted && mark == '(') - isize::from(!is_quoted && mark == ')');
        mark == ',' && !is_quoted && depth == 0
    });
    Some(parts.map(bare))
}
