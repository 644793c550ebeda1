//! Named moments and spans, as a column.

use std::sync::Arc;

use crate::cells::Cells;
use crate::table::Table;
use crate::{Column, MAX_BYTES};

/// How many events that overlap name a row. Those are the latest to begin.
const MAX_AT_ONCE: usize = 8;

pub(super) struct Event {
    pub onset: f64,
    /// In seconds, which are 0 for a moment.
    pub duration: f64,
    pub name: String,
}

/// Adds a column `event` to `table`, whose first column is its time, if any of the `events` falls
/// within that. Each is put in the row nearest its onset, and in the rest up to the one nearest its end.
pub(super) fn add(table: &mut Table, events: impl Iterator<Item = Event>) {
    let (time, rows) = (&table.columns[0].cells, table.rows());
    let half_step = if rows > 1 { (time.value(1) - time.value(0)) / 2.0 } else { 0.0 };
    let is_seen = |it: &Event| it.onset + it.duration >= time.value(0) - half_step;
    let mut events = Vec::from_iter(events.filter(is_seen));
    events.sort_by(|a, b| a.onset.total_cmp(&b.onset));

    // A span's name is written once, and its rows point to that.
    let (mut events, mut open) = (events.iter().peekable(), Vec::<&Event>::new());
    let (mut names, mut starts) = (String::new(), vec![(0, 0)]);
    for row in 0..rows {
        let (edge, before) = (time.value(row) + half_step, open.len());
        open.retain(|it| it.onset + it.duration >= edge);
        let kept = open.len();
        open.extend(std::iter::from_fn(|| events.next_if(|it| it.onset < edge)));
        if (kept < before || kept < open.len()) && names.len() < MAX_BYTES {
            open.drain(..open.len().saturating_sub(MAX_AT_ONCE));
            starts.push((row, names.len()));
            names += &Vec::from_iter(open.iter().map(|it| it.name.as_str())).join(" + ");
        }
    }
    if !names.is_empty() {
        starts.push((rows, names.len()));
        let names = Arc::new(names);
        let mut cells = Cells::within(&names, rows);
        for pair in starts.windows(2) {
            (pair[0].0..pair[1].0).for_each(|_| cells.push(&names[pair[0].1..pair[1].1].into()));
        }
        table.extend([Column::new("event", cells)]);
    }
}
