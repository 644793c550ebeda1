//! The rows' times, freed of their unit and origin, and the way back from each row into its past.

use std::ops::Range;

use causeway_core::{Run, Series};
use serde::{Deserialize, Serialize};

/// A step this many times the usual one cuts the recording. The factor is not a round one, so that
/// rounding cannot decide the matter on a regular grid.
pub const CUT: f64 = 5.37;
/// Stamps within this share of a step of a regular grid are on it. It lets months pass as equal.
const JITTER: f64 = 0.11;

/// The times of a recording's rows.
pub struct Timeline {
    /// Each row's time since the origin, in steps.
    pub time: Vec<f64>,
    /// The time that is 0, in the recording's unit.
    pub origin: f64,
    /// The usual step, in the recording's unit.
    pub step: f64,
    /// The unbroken ranges of rows. No law reaches from one into another.
    pub stretches: Vec<Range<usize>>,
    /// The rows of each run.
    pub runs: Vec<Range<usize>>,
    /// Whether the rows of every stretch are one step apart.
    is_even: bool,
}

/// From `first` to `last` steps before an effect. Lag 0 is the effect's own row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lags {
    /// The shortest.
    pub first: usize,
    /// The longest.
    pub last: usize,
}

impl Lags {
    /// Only this one.
    pub fn at(lag: usize) -> Self {
        Self { first: lag, last: lag }
    }

    /// How many there are.
    pub fn count(self) -> usize {
        self.last + 1 - self.first
    }
}

/// The ranges of rows of `series` that no change of run and no long pause breaks.
pub fn stretches(series: &Series) -> Vec<Range<usize>> {
    cut(&series.runs, &series.time, series.usual_step())
}

fn cut(runs: &[Run], time: &[f64], step: f64) -> Vec<Range<usize>> {
    let of_run = |Run { rows, .. }: &Run| {
        let cuts = rows.clone().skip(1).filter(|&row| time[row] - time[row - 1] > CUT * step);
        let mut start = rows.start;
        Vec::from_iter(cuts.chain([rows.end]).map(|end| std::mem::replace(&mut start, end)..end))
    };
    runs.iter().flat_map(of_run).collect()
}

impl Timeline {
    /// In the usual steps of `series`, from its earliest time.
    pub fn new(series: &Series) -> Self {
        let origin = series.time.iter().copied().fold(f64::INFINITY, f64::min);
        Self::counting(series, origin, series.even_step())
    }

    /// In steps of this length, from `origin`.
    pub fn counting(series: &Series, origin: f64, step: f64) -> Self {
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
        let stretches = cut(&series.runs, &time, (series.usual_step() / step).round().max(1.0));
        let mut pairs = stretches.iter().flat_map(|rows| time[rows.clone()].windows(2));
        let is_even = pairs.all(|pair| pair[1] - pair[0] == 1.0);
        let runs = series.runs.iter().map(|run| run.rows.clone()).collect();
        Self { time, origin, step, stretches, runs, is_even }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.time.len()
    }

    /// The time from the origin to the latest row.
    pub fn span(&self) -> f64 {
        self.time.iter().copied().fold(1.0, f64::max)
    }

    /// The length of the stretch that a row typically lies in.
    pub fn usual_stretch(&self) -> usize {
        let squares = self.stretches.iter().map(|rows| (rows.len() as u64).pow(2));
        squares.sum::<u64>().div_ceil(self.rows() as u64) as usize
    }

    /// The mean of `signal` over `lags`, for the step that begins in each row. Before a stretch
    /// the signal is taken to have been at rest.
    pub fn delayed(&self, signal: &[f64], lags: Lags) -> Vec<f64> {
        let mut values = Vec::with_capacity(signal.len());
        if lags.first == 0 {
            values.extend(signal[1..].iter().chain(signal.last()));
        } else if lags.first < lags.last {
            let mut sums = vec![0.0; signal.len() + 1];
            (0..signal.len()).for_each(|row| sums[row + 1] = sums[row] + signal[row]);
            let mean = |rows: Range<usize>| (sums[rows.end] - sums[rows.start]) / rows.len() as f64;
            if !self.is_even {
                return self.windows(lags).map(mean).collect();
            }
            for rows in &self.stretches {
                let whole = (rows.start + lags.last - 1).min(rows.end);
                let early = |row: usize| {
                    rows.start..(row + 2).saturating_sub(lags.first).max(rows.start + 1)
                };
                values.extend((rows.start..whole).map(early).map(mean));
                let (ends, share) =
                    (sums[rows.start..].windows(lags.count() + 1), (lags.count() as f64).recip());
                values.extend(
                    ends.take(rows.end - whole).map(|it| share * (it[lags.count()] - it[0])),
                );
            }
        } else if self.is_even {
            for rows in &self.stretches {
                let early = (lags.first - 1).min(rows.len());
                values.resize(rows.start + early, signal[rows.start]);
                values.extend(&signal[rows.start..rows.end - early]);
            }
        } else {
            let at = |(row, share): (usize, f64)| match share > 0.0 {
                true => signal[row] + share * (signal[row + 1] - signal[row]),
                false => signal[row],
            };
            values.extend(self.places(lags.first).into_iter().map(at));
        }
        values
    }

    /// The transpose of that map, for lags from 1 on: each of `values` is put back to then.
    pub fn transposed(&self, values: &[f64], lags: Lags) -> Vec<f64> {
        let mut sums = vec![0.0; values.len() + 1];
        if lags.first == lags.last {
            for ((row, share), value) in self.places(lags.first).into_iter().zip(values) {
                sums[row] += (1.0 - share) * value;
                sums[row + 1] += share * value;
            }
        } else {
            for (rows, value) in self.windows(lags).zip(values) {
                sums[rows.start] += value / rows.len() as f64;
                sums[rows.end] -= value / rows.len() as f64;
            }
            (1..sums.len()).for_each(|row| sums[row] += sums[row - 1]);
        }
        sums.truncate(values.len());
        sums
    }

    fn windows(&self, lags: Lags) -> impl Iterator<Item = Range<usize>> {
        let ends = self.places(lags.last).into_iter().zip(self.places(lags.first));
        ends.map(|((first, _), (last, _))| first..last + 1)
    }

    /// Where `lag` lies from each row: a row, and the share of the way to the next.
    fn places(&self, lag: usize) -> Vec<(usize, f64)> {
        let (time, mut places) = (&self.time, Vec::with_capacity(self.rows()));
        for rows in &self.stretches {
            let mut earlier = rows.start;
            let place = |row: usize| {
                if self.is_even {
                    return ((row + 1).saturating_sub(lag).max(rows.start), 0.0);
                }
                let then = time[row] + 1.0 - lag as f64;
                while earlier < row && time[earlier + 1] <= then {
                    earlier += 1;
                }
                match then - time[earlier] {
                    beyond if beyond > 0.0 => {
                        (earlier, beyond / (time[earlier + 1] - time[earlier]))
                    }
                    _ => (earlier, 0.0),
                }
            };
            places.extend(rows.clone().map(place));
        }
        places
    }
}

#[test]
fn a_delay_and_its_transpose_give_the_same_products_on_even_and_uneven_rows() {
    let wave = |speed: f64| Vec::from_iter((0..90).map(|i| (speed * f64::from(i * i)).sin()));
    let dot = |a: Vec<f64>, b: Vec<f64>| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    for jitter in [0.0, 0.4] {
        let time =
            wave(0.7).into_iter().zip(0..).map(|(x, i)| f64::from(i + i / 50 * 9) + jitter * x);
        let timeline = Timeline::new(&Series::from_rows(time, ["x"], [[0.0]; 90]).unwrap());
        assert_eq!((timeline.is_even, timeline.stretches.len()), (jitter == 0.0, 2));
        for lags in [Lags::at(1), Lags::at(7), Lags::at(60), Lags { first: 3, last: 11 }] {
            let forward = dot(timeline.delayed(&wave(0.1), lags), wave(0.2));
            assert!((forward - dot(wave(0.1), timeline.transposed(&wave(0.2), lags))).abs() < 1e-9);
        }
    }
}
