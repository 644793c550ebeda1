//! Where time stalls or turns back, and what the user says to do there.

use causeway_core::SortFew;
use causeway_core::digits::count;

use super::{RunRows, Timeline};
use crate::error::excerpt;
use crate::table::Table;
use crate::{Backsteps, Column, Error, Fault, Question};

impl Timeline {
    /// Makes time rise within each run, or asks how.
    pub(super) fn settle_backsteps(
        &mut self,
        table: &Table,
        column: &Column,
        way: Option<Backsteps>,
    ) -> Result<(), Error> {
        let time = |row: &u32| self.time[*row as usize];
        let mut pairs = self.runs.iter().flat_map(|run| run.rows.windows(2));
        let Some(pair) = pairs.find(|pair| time(&pair[1]) <= time(&pair[0])) else { return Ok(()) };
        let rows = [pair[0].min(pair[1]), pair[0].max(pair[1])].map(|row| row as usize);
        let Some(way) = way else {
            let [from, to] = rows.map(|row| excerpt(&column.cell(row).to_string()));
            let question = Question::Backstep { column: column.name().to_owned(), from, to };
            return Err(table.error_in(rows[1], Fault::Open(question)));
        };
        let (before, name) = (self.order().count(), column.name());
        if way == Backsteps::Runs {
            let cut = |run: &RunRows| {
                let stretches = (1..).zip(run.rows.chunk_by(|a, b| time(a) < time(b)));
                Vec::from_iter(stretches.map(|(n, rows)| RunRows {
                    name: format!("{} ({n})", run.name),
                    rows: rows.to_vec(),
                }))
            };
            self.runs = self.runs.iter().flat_map(cut).collect();
            self.notes.push(format!("A new run starts wherever “{name}” does not advance."));
            return Ok(());
        }
        for run in &mut self.runs {
            if way == Backsteps::Sort {
                run.rows.sort_few_by(|a, b| time(a).total_cmp(&time(b)));
            }
            run.rows.dedup_by(|later, kept| time(later) <= time(kept));
        }
        let dropped = before - self.order().count();
        self.notes
            .extend((way == Backsteps::Sort).then(|| format!("The rows are sorted by “{name}”.")));
        self.notes.extend((dropped > 0).then(|| {
            format!("Left out, as “{name}” does not advance there: {}.", count(dropped, "row"))
        }));
        Ok(())
    }
}
