//! Steps that leave some rows out. Those that are kept keep their times, so that no method takes
//! the rows on either side of a gap for neighbours.

use crate::{Clock, Labels, Series, SeriesParts, rejoined};
use chrono::Datelike;

use crate::prepare::angle::Circle;
use crate::prepare::{Error, columns, period};

/// The rows that `keep` accepts, with their labels and their places in the input.
fn select(series: &Series, keep: impl Fn(usize) -> bool) -> Result<SeriesParts, Error> {
    let kept = || (0..series.rows()).filter(|&row| keep(row));
    let labels = series.labels.as_ref().map(|Labels { names, of_row }| Labels {
        names: names.clone(),
        of_row: kept().map(|row| of_row[row]).collect(),
    });
    let input_rows = series.input_rows.as_ref().map(|order| kept().map(|row| order[row]).collect());
    Ok(SeriesParts {
        labels,
        input_rows,
        ..series.select(&keep).ok_or(Error::NoRows)?.into_parts()
    })
}

pub(crate) fn labels(series: Series, keep: &[String]) -> Result<SeriesParts, Error> {
    let Labels { names, of_row } = series.labels.as_ref().ok_or(Error::NoLabels)?;
    let keep = rejoined(keep, names);
    if let Some(wanted) = keep.iter().find(|label| !names.contains(label)) {
        let known = names[..names.len().min(20)].join(", ");
        return Err(Error::UnknownLabel { wanted: wanted.clone(), known });
    }
    select(&series, |row| keep.contains(&names[of_row[row] as usize]))
}

pub(crate) fn months(series: Series, keep: &[u32]) -> Result<SeriesParts, Error> {
    if series.clock != Clock::Calendar {
        return Err(Error::NoMonths);
    } else if let Some(&month) = keep.iter().find(|month| !(1..=12).contains(*month)) {
        return Err(Error::NotAMonth(month));
    }
    select(&series, |row| {
        period::date(series.local_time(row)).is_some_and(|day| keep.contains(&day.month()))
    })
}

/// The first row of a run has no row before it, and is left out. The change over a gap is missing,
/// and that of an angle is the shorter way round.
pub(crate) fn differences(series: Series, wanted: &[String]) -> Result<SeriesParts, Error> {
    let wanted = rejoined(wanted, &series.names());
    let (found, streaks) = (columns::find(&series, &wanted)?, series.streaks([]));
    let mut is_first = vec![false; series.rows()];
    series.runs.iter().for_each(|run| is_first[run.rows.start] = true);
    let mut parts = series.into_parts();
    for i in found {
        let variable = &mut parts.variables[i];
        let (values, circle) = (&variable.values, Circle::of(variable));
        let change =
            |row: usize| if streaks[row] > 1 { values[row] - values[row - 1] } else { f64::NAN };
        let shorter = |change| circle.map_or(change, |circle| circle.shorter(change));
        variable.values = (0..values.len()).map(change).map(shorter).collect();
        variable.name = format!("change in {}", variable.name);
    }
    select(&Series::new(parts)?, |row| !is_first[row])
}
