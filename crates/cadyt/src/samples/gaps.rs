//! Which rows can be used: short holes are bridged, and long gaps cut the recording.

use std::ops::Range;

use causeway_core::{Series, Variable};

use crate::rule::lagrange;

/// An interval is a gap when it is this many times a variable's median interval. The factor is
/// not a round one, so that rounding cannot decide the matter on a regular grid.
const GAP: f64 = 5.37;

/// A variable at every row that is not in one of its gaps.
pub struct Bridged {
    /// Measured or interpolated; NaN in a gap.
    pub values: Vec<f64>,
    /// Whether the variable is known all the way from each row to the next.
    continues: Vec<bool>,
}

impl Bridged {
    pub fn new(series: &Series, variable: &Variable) -> Self {
        let time = &series.time;
        let measured: Vec<Vec<usize>> = (series.runs.iter())
            .map(|run| run.rows.clone().filter(|&row| !variable.values[row].is_nan()).collect())
            .collect();
        let pairs = measured.iter().flat_map(|rows| rows.windows(2));
        let longest = GAP * median(pairs.map(|pair| time[pair[1]] - time[pair[0]]).collect());

        let mut bridged =
            Self { values: variable.values.clone(), continues: vec![false; time.len()] };
        for rows in &measured {
            for unbroken in rows.chunk_by(|&a, &b| time[b] - time[a] <= longest) {
                bridged.fill(time, unbroken);
            }
        }
        bridged
    }

    /// Fills the rows between `measured` ones with the cubic through the nearest four.
    fn fill(&mut self, time: &[f64], measured: &[usize]) {
        for (i, pair) in measured.windows(2).enumerate() {
            self.continues[pair[0]..pair[1]].fill(true);
            let near = &measured[i.saturating_sub(1)..measured.len().min(i + 3)];
            for row in pair[0] + 1..pair[1] {
                let nodes: Vec<f64> = near.iter().map(|&k| time[k] - time[row]).collect();
                let share = |(k, &at): (usize, &usize)| lagrange(&nodes, k, 0.0) * self.values[at];
                self.values[row] = near.iter().enumerate().map(share).sum();
            }
        }
    }
}

/// The longest ranges of two or more rows through which every variable continues.
pub fn stretches(variables: &[Bridged], rows: usize) -> Vec<Range<usize>> {
    let ends = (0..rows).filter(|&row| !variables.iter().all(|variable| variable.continues[row]));
    let ranges = ends.scan(0, |start, last| Some(std::mem::replace(start, last + 1)..last + 1));
    ranges.filter(|range| range.len() > 1).collect()
}

/// The upper median, or 0 of nothing.
fn median(mut values: Vec<f64>) -> f64 {
    match values.len() {
        0 => 0.0,
        n => *values.select_nth_unstable_by(n / 2, f64::total_cmp).1,
    }
}

#[cfg(test)]
mod tests {
    use causeway_core::SeriesParts;

    use super::*;

    fn cubic_without(missing: impl Fn(usize) -> bool) -> (Bridged, Vec<Range<usize>>) {
        let values = (0..30).map(|i| if missing(i) { f64::NAN } else { (i as f64).powi(3) });
        let variable = Variable { name: "x".into(), values: values.collect() };
        let time = (0..30).map(f64::from).collect();
        let series = Series::new(SeriesParts::single_run(time, vec![variable])).unwrap();
        let bridged = [Bridged::new(&series, &series.variables[0])];
        let stretches = stretches(&bridged, 30);
        let [bridged] = bridged;
        (bridged, stretches)
    }

    #[test]
    fn a_short_hole_is_bridged() {
        let (bridged, stretches) = cubic_without(|i| i == 10 || i == 11);
        assert!((bridged.values[10] - 1000.0).abs() < 1e-9);
        assert_eq!((stretches.len(), stretches[0].len()), (1, 30));
    }

    #[test]
    fn nothing_is_invented_in_a_long_gap_or_past_the_ends() {
        let (bridged, stretches) = cubic_without(|i| i == 0 || (10..20).contains(&i));
        assert!(bridged.values[0].is_nan() && bridged.values[15].is_nan());
        assert_eq!(stretches, [1..10, 20..30]);
    }
}
