//! A series thinned to what a plot can show.

use causeway_core::{Clock, Run, Series, Variable};
use causeway_core::{Tick, Timing};
use serde::{Deserialize, Serialize};

/// A trace keeps the lowest and the highest point of each of this many upright slices.
const SLICES: f64 = 300.0;

/// A recording, for plotting. Runs lie side by side, each as wide as it has rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    /// The number of rows.
    pub rows: usize,
    /// The number of runs.
    pub runs: usize,
    /// What time counts.
    pub clock: Clock,
    /// The unit of those times, where they are numbers whose heading names one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_unit: Option<Tick>,
    /// The first run's first time, and the last run's last.
    pub span: (f64, f64),
    /// The usual time from one row to the next.
    pub step: f64,
    /// Each run's name, and the position and the time of its start and its end. Too many runs count as one.
    pub ends: Vec<(String, [(f64, f64); 2])>,
    /// Each variable's name and trace.
    pub traces: Vec<(String, Trace)>,
}

/// One column, thinned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    /// The least and the greatest value, if there is any.
    pub range: Option<(f64, f64)>,
    /// A line for each run, of values against a position from 0 to 1.
    pub lines: Vec<Vec<(f64, f64)>>,
}

impl Sketch {
    /// What its times count.
    pub fn timing(&self) -> Timing {
        Timing { clock: self.clock, unit: self.time_unit }
    }

    /// Thins a series that has at least one row.
    pub fn new(series: &Series) -> Self {
        Self::of(series, series.variables.iter())
    }

    /// The same under a first trace of the labels' numbers, which has this `name`.
    pub fn with_labels(series: &Series, name: &str) -> Self {
        let numbers = series.labels.as_ref().map(|labels| Variable {
            name: name.to_owned(),
            values: labels.of_row.iter().map(|&label| f64::from(label + 1)).collect(),
        });
        Self::of(series, numbers.iter().chain(&series.variables))
    }

    fn of<'a>(series: &Series, variables: impl Iterator<Item = &'a Variable>) -> Self {
        let (rows, time) = (series.rows(), &series.time);
        let position = |run: &Run, row: usize| {
            let (first, last) = (time[run.rows.start], time[run.rows.end - 1]);
            let share = if last > first { (time[row] - first) / (last - first) } else { 0.0 };
            (run.rows.start as f64 + share * run.rows.len() as f64) / rows as f64
        };
        let traces = variables.map(|variable| {
            let point = |run, row| (position(run, row), variable.values[row]);
            let runs =
                series.runs.iter().map(|run| run.rows.clone().map(move |row| point(run, row)));
            let trace = if series.runs.len() as f64 > SLICES {
                Trace::new([runs.flatten()])
            } else {
                Trace::new(runs)
            };
            (variable.name.clone(), trace)
        });
        let (runs, span) = (series.runs.len(), (time[0], time[rows - 1]));
        let ends = |run: &Run| {
            [run.rows.start, run.rows.end - 1].map(|row| (position(run, row), time[row]))
        };
        let ends = match runs as f64 > SLICES {
            true => vec![(String::new(), [(0.0, span.0), (1.0, span.1)])],
            false => series.runs.iter().map(|run| (run.name.clone(), ends(run))).collect(),
        };
        let (clock, step) = (series.clock, series.usual_step());
        Self {
            rows,
            runs,
            clock,
            time_unit: series.time_unit,
            span,
            step,
            ends,
            traces: traces.collect(),
        }
    }

    /// That of the variable `name`.
    pub fn trace(&self, name: &str) -> Option<&Trace> {
        Some(&self.traces.iter().find(|it| it.0 == name)?.1)
    }

    /// The time at a `position` from 0 to 1, in whole steps from the start of its run.
    pub fn time_at(&self, position: f64) -> f64 {
        let run = self.ends.iter().map(|it| &it.1).rfind(|[start, _]| start.0 <= position);
        let Some(&[(from, start), (to, end)]) = run.filter(|[a, b]| a.0 < b.0) else {
            return self.span.0;
        };
        let steps = (position - from) / (to - from) * (end - start) / self.step;
        (start + steps.round() * self.step).min(end)
    }

    /// The position of `time` in this `run`, or else in the first that reaches it.
    pub fn position_of(&self, run: Option<&str>, time: f64) -> f64 {
        let runs = self.ends.iter().filter(|it| run.is_none_or(|name| it.0 == name));
        let run = runs.map(|it| &it.1).find(|[_, end]| end.1 >= time);
        run.map_or(1.0, |&[(from, start), (to, end)]| {
            from + (to - from) * ((time - start) / (end - start)).max(0.0)
        })
    }

    /// The variables' names.
    pub fn names(&self) -> Vec<String> {
        self.traces.iter().map(|(name, _)| name.clone()).collect()
    }
}

impl Trace {
    /// The share of its range that a plot leaves free above and below.
    pub(crate) const MARGIN: f64 = 0.06;

    /// Thins lines whose positions rise. Points without a value are skipped.
    pub fn new(lines: impl IntoIterator<Item = impl Iterator<Item = (f64, f64)>>) -> Self {
        let lines: Vec<_> = lines.into_iter().map(extremes).collect();
        let values = || lines.iter().flatten().map(|&(_, value)| value);
        Self { range: values().reduce(f64::min).zip(values().reduce(f64::max)), lines }
    }
}

fn extremes(points: impl Iterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    let slice = |(position, _): (f64, f64)| (position * SLICES) as u32;
    let mut points = points.filter(|(_, value)| !value.is_nan()).peekable();
    let mut kept = vec![];
    while let Some(first) = points.next() {
        let (mut low, mut high) = (first, first);
        while let Some(point) = points.next_if(|&point| slice(point) == slice(first)) {
            low = if point.1 < low.1 { point } else { low };
            high = if point.1 > high.1 { point } else { high };
        }
        kept.extend(if low.0 < high.0 { [low, high] } else { [high, low] });
    }
    kept.dedup();
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trace_of_a_million_points_is_small_and_keeps_a_spike() {
        let value = |i| if i == 123_456 { 9.0 } else { f64::from(i % 2) };
        let trace = Trace::new([(0..1_000_000).map(|i| (f64::from(i) / 1e6, value(i)))]);
        assert!(trace.lines[0].len() <= 600 && trace.lines[0].contains(&(0.123_456, 9.0)));
    }

    #[test]
    fn a_time_is_found_at_its_position_in_any_run() {
        let time = Vec::from_iter((0..300).map(|row| f64::from(row + row / 200 * 1000)));
        let mut parts = causeway_core::SeriesParts::single_run(time, vec![]);
        parts.runs = [0..200, 200..300].map(|rows| Run { name: String::new(), rows }).into();
        let sketch = Sketch::new(&Series::new(parts).unwrap());
        let times = [0.0, 57.0, 1200.0, 1299.0];
        assert_eq!(times.map(|it| sketch.time_at(sketch.position_of(None, it))), times);
    }

    #[test]
    fn gaps_are_skipped_and_an_empty_column_has_no_range() {
        let range = |values: [f64; 3]| Trace::new([[0.0, 0.5, 1.0].into_iter().zip(values)]).range;
        assert_eq!([range([f64::NAN, 3.0, 2.0]), range([f64::NAN; 3])], [Some((2.0, 3.0)), None]);
    }
}
