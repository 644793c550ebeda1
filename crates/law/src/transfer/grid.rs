//! A recording on an even grid of time.

use std::ops::Range;

use causeway_core::{Run, Series, Variable};

use crate::Profile;

/// A step this many times the usual one cuts the recording. The factor is not a round one, so that
/// rounding cannot decide the matter on a regular grid.
const CUT: f64 = 5.37;
/// A value is guessed well enough within so many of its variable's usual intervals of a measurement.
const NEAR: f64 = 2.7;

pub struct Grid {
    pub time: Vec<f64>,
    /// The unbroken ranges of its rows, each with the number of its run.
    pub stretches: Vec<(Range<usize>, usize)>,
    pub columns: Vec<Column>,
}

#[derive(Default)]
pub struct Column {
    /// On straight lines between the measurements; NaN in a stretch that has none.
    pub values: Vec<f64>,
    /// Whether a measurement lies within half a step.
    pub is_measured: Vec<bool>,
    /// Whether one lies near enough for the value to serve as a cause.
    pub is_known: Vec<bool>,
}

/// The ranges of rows of `series` that no change of run and no long pause breaks.
pub fn stretches(series: &Series) -> Vec<Range<usize>> {
    let longest = CUT * series.usual_step();
    let of_run = |Run { rows, .. }: &Run| {
        let cuts =
            rows.clone().skip(1).filter(|&row| series.time[row] - series.time[row - 1] > longest);
        let mut start = rows.start;
        Vec::from_iter(cuts.chain([rows.end]).map(|end| std::mem::replace(&mut start, end)..end))
    };
    series.runs.iter().flat_map(of_run).collect()
}

impl Grid {
    pub fn new(series: &Series, step: f64) -> Self {
        let columns = series.variables.iter().map(|_| Column::default()).collect();
        let mut grid = Self { time: vec![], stretches: vec![], columns };
        for rows in stretches(series) {
            let (time, start) = (&series.time[rows.clone()], grid.time.len());
            let steps = ((time[time.len() - 1] - time[0]) / step).round() as usize;
            let since: Vec<f64> = (0..=steps).map(|k| k as f64 * step).collect();
            grid.time.extend(since.iter().map(|since| time[0] + since));
            let run = series.runs.partition_point(|run| run.rows.end <= rows.start);
            grid.stretches.push((start..grid.time.len(), run));
            for (column, Variable { values, .. }) in grid.columns.iter_mut().zip(&series.variables)
            {
                let points = time.iter().zip(&values[rows.clone()]).map(|(t, &x)| (t - time[0], x));
                column.extend(Profile::new(points), &since, step);
            }
        }
        grid
    }

    /// Each row's number, with the stretch that it lies in and that one's run.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &Range<usize>, usize)> {
        self.stretches.iter().flat_map(|(rows, run)| rows.clone().map(move |row| (row, rows, *run)))
    }
}

impl Column {
    fn extend(&mut self, profile: Option<Profile>, times: &[f64], step: f64) {
        let points = profile.as_ref().map_or(&[][..], Profile::points);
        let mut intervals: Vec<f64> = points.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
        intervals.sort_unstable_by(f64::total_cmp);
        let interval = intervals.get(intervals.len() / 2).map_or(step, |it| it.max(step));
        for &time in times {
            let distance = profile.as_ref().map_or(f64::INFINITY, |it| it.distance(time));
            self.values.push(profile.as_ref().map_or(f64::NAN, |it| it.at(time)));
            self.is_measured.push(distance < 0.51 * step);
            self.is_known.push(distance < NEAR * interval);
        }
    }
}
