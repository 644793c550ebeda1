//! The mean of each period.

use std::ops::Range;

use crate::{Clock, Labels, Offset, Run, Series, SeriesParts, Variable};

use crate::prepare::angle::Circle;
use crate::prepare::{Error, Period};

/// A row for each period that has any, at the period's start and with its first row's label. A mean
/// of under half the variable's usual number of values is missing: a night alone is no day's mean.
///
/// Periods are those of local time. Hours stay moments, so that the one which summer time repeats is
/// two rows. Longer periods become local dates, which are evenly spaced.
pub(crate) fn average(series: &Series, per: Period) -> Result<SeriesParts, Error> {
    per.check(series.clock)?;
    if series.usual_step() > 1.1 * per.length() {
        return Err(Error::TooCoarse(per.noun()));
    }
    let kept_offset =
        |row| if per.length() > Period::Hour.length() { 0 } else { series.offset(row) };
    let (mut periods, mut time, mut runs): (Vec<Range<usize>>, _, _) = (vec![], vec![], vec![]);
    for Run { name, rows } in &series.runs {
        let first = periods.len();
        for row in rows.clone() {
            let start = per.start(series.local_time(row)) - f64::from(kept_offset(row));
            match periods[first..].last_mut() {
                Some(period) if time.last() >= Some(&start) => period.end = row + 1,
                _ => {
                    periods.push(row..row + 1);
                    time.push(start);
                }
            }
        }
        runs.push(Run { name: name.clone(), rows: first..periods.len() });
    }
    let labels = series.labels.as_ref().map(|Labels { names, of_row }| Labels {
        names: names.clone(),
        of_row: periods.iter().map(|rows| of_row[rows.start]).collect(),
    });
    Ok(SeriesParts {
        // The times are still those of the rows that were read, and no longer count these.
        clock: if series.clock == Clock::Rows { Clock::Number } else { series.clock },
        time_unit: series.time_unit,
        time,
        variables: series.variables.iter().map(|variable| means(variable, &periods)).collect(),
        runs,
        labels,
        input_rows: None,
        words: Default::default(),
        offsets: Offset::changes(periods.iter().map(|rows| kept_offset(rows.start))),
    })
}

fn means(variable: &Variable, periods: &[Range<usize>]) -> Variable {
    let present =
        |rows: &Range<usize>| variable.values[rows.clone()].iter().filter(|x| !x.is_nan());
    let mut counts =
        Vec::from_iter(periods.iter().map(|rows| present(rows).count()).filter(|&n| n > 0));
    counts.sort_unstable();
    let usual = counts.get(counts.len() / 2).copied().unwrap_or(1);
    let circle = Circle::of(variable);
    let mean = |rows| match (present(rows).count(), circle) {
        (count, _) if 2 * count < usual => f64::NAN,
        (_, Some(circle)) => circle.mean(present(rows).copied()),
        (count, None) => present(rows).sum::<f64>() / count as f64,
    };
    Variable { name: variable.name.clone(), values: periods.iter().map(mean).collect() }
}
