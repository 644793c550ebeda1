//! The winner's forecast past the end of each run, and its band.

use causeway_core::digits::{count, list};
use causeway_core::{Run, Series};
use causeway_factors::learning::Rows;

use crate::forecast::report::{Course, Outlook};
use crate::forecast::tables::Tables;

/// The share of the values that the band is to hold.
const LEVEL: f64 = 0.9;
/// The margin of a target that validation never saw, in its standard deviations.
const UNKNOWN: f32 = 1.645;
/// The most runs that a note names.
const NAMED: usize = 3;

/// The runs that can be carried on.
pub fn runs(tables: &Tables) -> impl Iterator<Item = &Run> {
    tables.filled.runs.iter().filter(|run| tables.streak(run.rows.end - 1) > 0)
}

/// The outlook of each of [`runs`], from its row of `changes`.
pub fn outlooks(tables: &Tables, changes: &Rows) -> Vec<Outlook> {
    let (series, targets) = (&tables.filled, tables.scales.len());
    let outlook = |(Run { name, rows }, changes): (&Run, &[f32])| {
        let now = rows.end - 1;
        let values = |i: usize| {
            let values = changes[i..].iter().step_by(targets).map(|&it| tables.value(i, now, it));
            values.map(|it| tables.bounds[i].nearest(it)).collect()
        };
        let course = Course {
            time: tables.calendar.after(series, now).take(tables.reach.horizon).collect(),
            values: (0..targets).map(values).collect(),
        };
        Outlook { run: name.clone(), course }
    };
    runs(tables).zip(changes.cells().chunks(changes.width())).map(outlook).collect()
}

/// What was done about the runs whose last rows are not whole in `columns`.
pub fn notes(tables: &Tables, columns: &Series) -> impl Iterator<Item = String> {
    let (whole, history) = (tables.calendar.streaks(columns), tables.reach.history);
    let named = |is_so: &dyn Fn(usize) -> bool| {
        let names = columns.runs.iter().filter(|run| is_so(run.rows.end - 1));
        match Vec::from_iter(names.map(|run| format!("“{}”", run.name))) {
            names if names.is_empty() => None,
            _ if columns.runs.len() == 1 => Some("the recording".to_owned()),
            names if names.len() > NAMED => Some(count(names.len(), "run")),
            names => Some(list(names)),
        }
    };
    let patched = named(&|last| whole[last] < history.min(tables.streak(last))).map(|runs| {
        format!(
            "Some values are missing from the last {} of {runs}. The outlook takes the nearest \
             earlier value for each, or else the first.",
            count(history, "row")
        )
    });
    let short = named(&|last| (1..history).contains(&tables.streak(last))).map(|runs| {
        format!(
            "Fewer than {} end {runs} with no gap in time. The outlook takes the first of them for \
             those before.",
            count(history, "row")
        )
    });
    let lost = named(&|last| tables.streak(last) == 0)
        .map(|runs| format!("There is no outlook for {runs}, where some column has no value."));
    [patched, short, lost].into_iter().flatten()
}

/// For each number of a forecast, the size of error that [`LEVEL`] of the later ones stay within, if
/// they are like these `n`: the ⌈(n + 1)·LEVEL⌉-th least, as in split conformal prediction.
pub fn margins(truth: &Rows, said: &Rows) -> Vec<f32> {
    let margin = |k: usize| {
        let miss = |row: usize| (said.span(row, 1)[k] - truth.span(row, 1)[k]).abs();
        let mut misses = Vec::from_iter((0..truth.count()).map(miss).filter(|it| !it.is_nan()));
        let rank = (((misses.len() + 1) as f64 * LEVEL).ceil() as usize).min(misses.len());
        rank.checked_sub(1)
            .map_or(UNKNOWN, |rank| *misses.select_nth_unstable_by(rank, f32::total_cmp).1)
    };
    (0..truth.width()).map(margin).collect()
}

/// The share of the `truth` that lies within the `margins` of what was `said`.
pub fn coverage(truth: &Rows, said: &Rows, margins: &[f32]) -> f64 {
    let cells = truth.cells().iter().zip(said.cells()).zip(margins.iter().cycle());
    let held = cells.filter(|((truth, said), margin)| (*said - *truth).abs() <= **margin);
    held.count() as f64 / truth.cells().iter().filter(|it| !it.is_nan()).count().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::forecast::reach::Reach;
    use crate::forecast::tables::tests::tables;

    #[test]
    fn a_short_history_is_not_called_missing() {
        let tables = tables(&[1.0, 2.0], Reach { history: 3, horizon: 1 });
        let notes = Vec::from_iter(notes(&tables, &tables.filled));
        assert!(matches!(&notes[..], [note] if note.starts_with("Fewer than 3 rows")), "{notes:?}");
    }

    #[test]
    fn each_number_of_a_forecast_has_its_own_margin() {
        let truth =
            Rows::new(2, (1..=99u8).flat_map(|i| [f32::from(i), -2.0 * f32::from(i)]).collect());
        let said = Rows::new(2, vec![0.0; 198]);
        assert_eq!(margins(&truth, &said), [90.0, 180.0]);
        assert_eq!(coverage(&truth, &said, &[90.0, 180.0]), 90.0 / 99.0);
    }
}
