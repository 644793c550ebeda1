//! Lorenz's method of analogues: what followed the likest histories of the same run follows again.
//! It learns nothing from other runs, so a new subject with a rhythm of its own does not mislead it.

use causeway_factors::learning::Rows;

use crate::forecast::tables::Tables;

/// How many analogues are averaged.
const NEAREST: usize = 3;
/// How many rows back they are sought, and the most cells that one search compares.
const FARTHEST: usize = 1000;
const MOST_CELLS: usize = 200_000;

pub fn forecast(tables: &Tables, origins: &[usize]) -> Rows {
    let rows = origins.iter().flat_map(|&now| changes(tables, now));
    Rows::new(tables.outputs(), rows.collect())
}

/// With an analogue `p` rows back, `y[t + h] − y[t] = y[t − p + h] − y[t − p]`. Beyond `h = p` the
/// same `p` rows repeat.
fn changes(tables: &Tables, now: usize) -> Vec<f32> {
    let (targets, mut sum) = (&tables.targets, vec![0.0; tables.outputs()]);
    let periods = periods(tables, now);
    for &period in &periods {
        let start = targets.span(now - period, 1);
        for (ahead, sum) in sum.chunks_mut(targets.width()).enumerate() {
            let later = targets.span(now - period + 1 + ahead % period, 1);
            for (sum, (later, start)) in sum.iter_mut().zip(later.iter().zip(start)) {
                *sum += (later - start) / periods.len() as f32;
            }
        }
    }
    sum
}

/// How far back the likest histories lie. None overlaps the present one, which its neighbour would
/// always resemble most.
fn periods(tables: &Tables, now: usize) -> Vec<usize> {
    let length = tables.reach.history;
    let history = |last: usize| tables.columns.span(last + 1 - length, length);
    let farthest = tables.streak(now).saturating_sub(length);
    let farthest = farthest.min(FARTHEST).min(MOST_CELLS / (length * tables.columns.width()));
    let distance = |period: usize| {
        history(now).iter().zip(history(now - period)).map(|(a, b)| (a - b).powi(2)).sum::<f32>()
    };
    let mut ranked = Vec::from_iter((length..=farthest).map(|period| (distance(period), period)));
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().take(NEAREST).map(|(_, period)| period).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::forecast::reach::Reach;
    use crate::forecast::tables::tests::tables;

    #[test]
    fn a_rhythm_goes_on_past_its_period_and_a_run_without_a_past_stays() {
        let values = Vec::from_iter((0..60).map(|row| [0.0, 3.0, 1.0, 4.0, 1.0][row % 5]));
        let tables = tables(&values, Reach { history: 3, horizon: 20 });
        let (said, truth) = (forecast(&tables, &[22]), tables.changes(&[22]));
        assert!(said.cells().iter().zip(truth.cells()).all(|(a, b)| (a - b).abs() < 1e-5));
        assert!(forecast(&tables, &[3]).cells().iter().all(|&change| change == 0.0));
    }
}
