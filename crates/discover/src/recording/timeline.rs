//! The rows' times, freed of their unit and origin, and the way back from each row into its past.

use std::ops::Range;

use causeway_core::Series;

/// A step this many times the usual one cuts the recording. The factor is not a round one, so that
/// rounding cannot decide the matter on a regular grid.
const CUT: f64 = 5.37;
/// Stamps within this share of a step of a regular grid are on it. It lets months pass as equal.
const JITTER: f64 = 0.11;

pub struct Timeline {
    /// Each row's time since the earliest, in usual steps.
    pub time: Vec<f64>,
    /// The usual step, in the recording's unit.
    pub step: f64,
    /// The unbroken ranges of rows. No law reaches from one into another.
    pub stretches: Vec<Range<usize>>,
    pub runs: Vec<Range<usize>>,
}

/// Where each row's past lies, a fixed time earlier: a row, and the share of the way to the next.
/// Before the start of a stretch it is the start.
pub struct Past(Vec<(u32, f32)>);

impl Timeline {
    pub fn new(series: &Series) -> Self {
        let step = series.even_step();
        let origin = series.time.iter().copied().fold(f64::INFINITY, f64::min);
        let is_on_grid = |steps: f64| steps > 0.5 && (steps - steps.round()).abs() < JITTER;
        let off_grid = series.steps().filter(|&it| !is_on_grid(it / step)).count();
        let grain = if 20 * off_grid <= series.rows() { 1.0 } else { 1.0 / 1024.0 };
        let snapped = |span: f64| (span / step / grain).round() * grain;

        let mut time = Vec::with_capacity(series.rows());
        for stamps in series.runs.iter().map(|run| &series.time[run.rows.clone()]) {
            time.push(snapped(stamps[0] - origin));
            for pair in stamps.windows(2) {
                time.push(time[time.len() - 1] + snapped(pair[1] - pair[0]).max(grain));
            }
        }
        let runs: Vec<_> = series.runs.iter().map(|run| run.rows.clone()).collect();
        let mut stretches = vec![];
        for run in &runs {
            let cuts = run.clone().skip(1).filter(|&row| time[row] - time[row - 1] > CUT);
            let mut start = run.start;
            stretches
                .extend(cuts.chain([run.end]).map(|end| std::mem::replace(&mut start, end)..end));
        }
        Self { time, step, stretches, runs }
    }

    pub fn rows(&self) -> usize {
        self.time.len()
    }

    /// The time from the earliest row to the latest.
    pub fn span(&self) -> f64 {
        self.time.iter().copied().fold(1.0, f64::max)
    }

    /// The length of the stretch that a row typically lies in.
    pub fn usual_stretch(&self) -> usize {
        self.stretches
            .iter()
            .map(|rows| rows.len().pow(2) as u64)
            .sum::<u64>()
            .div_ceil(self.rows() as u64) as usize
    }

    /// Each row's past, `delay` steps earlier.
    pub fn past(&self, delay: f64) -> Past {
        let mut places = Vec::with_capacity(self.rows());
        for rows in &self.stretches {
            let mut earlier = rows.start;
            for row in rows.clone() {
                let then = self.time[row] - delay;
                while earlier < row && self.time[earlier + 1] <= then {
                    earlier += 1;
                }
                let beyond = then - self.time[earlier];
                let share = if beyond > 0.0 {
                    beyond / (self.time[earlier + 1] - self.time[earlier])
                } else {
                    0.0
                };
                places.push((earlier as u32, share as f32));
            }
        }
        Past(places)
    }
}

impl Past {
    /// `signal` as it was then.
    pub fn of(&self, signal: &[f64]) -> Vec<f64> {
        let at = |&(row, share): &(u32, f32)| {
            let before = signal[row as usize];
            if share > 0.0 {
                before + f64::from(share) * (signal[row as usize + 1] - before)
            } else {
                before
            }
        };
        self.0.iter().map(at).collect()
    }

    /// The transpose of [`of`](Self::of): each of `values` is put back to then.
    pub fn transposed(&self, values: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; values.len() + 1];
        for (&(row, share), value) in self.0.iter().zip(values) {
            sums[row as usize] += (1.0 - f64::from(share)) * value;
            sums[row as usize + 1] += f64::from(share) * value;
        }
        sums.truncate(values.len());
        sums
    }

    /// The transpose of [`mean_until`](Self::mean_until).
    pub fn spread_until(&self, later: &Self, values: &[f64]) -> Vec<f64> {
        let mut changes = vec![0.0; values.len() + 1];
        for ((&(first, _), &(last, _)), value) in self.0.iter().zip(&later.0).zip(values) {
            let each = value / f64::from(last + 1 - first);
            changes[first as usize] += each;
            changes[last as usize + 1] -= each;
        }
        changes.truncate(values.len());
        (1..changes.len()).for_each(|row| changes[row] += changes[row - 1]);
        changes
    }

    /// The mean of `signal` from then until a `later` past.
    pub fn mean_until(&self, later: &Self, signal: &[f64]) -> Vec<f64> {
        let mut sums = Vec::with_capacity(signal.len() + 1);
        sums.push(0.0);
        signal.iter().for_each(|value| sums.push(sums[sums.len() - 1] + value));
        let between = |(&(first, _), &(last, _)): (&(u32, f32), &(u32, f32))| {
            (sums[last as usize + 1] - sums[first as usize]) / f64::from(last + 1 - first)
        };
        self.0.iter().zip(&later.0).map(between).collect()
    }
}
