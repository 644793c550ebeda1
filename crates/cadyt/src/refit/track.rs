//! The rows that a trajectory is fitted to.

use causeway_core::SortFew;
use nalgebra::{SMatrix, SVector};

use crate::samples::Samples;

/// The most variables. States are padded to this, so that a step allocates nothing.
pub const MOST_VARIABLES: usize = 6;

/// A number for each standardised variable.
pub type State = SVector<f64, MOST_VARIABLES>;
pub type Square = SMatrix<f64, MOST_VARIABLES, MOST_VARIABLES>;
/// The variables, and straight after them the time.
pub type Point = [f64; MOST_VARIABLES + 1];

pub struct Track {
    pub variables: usize,
    pub rows: Vec<Row>,
    /// The root mean square of each variable's rate of change.
    pub speeds: State,
}

pub struct Row {
    pub time: f64,
    pub values: State,
    /// False where the value is interpolated, and in the padding.
    pub measured: [bool; MOST_VARIABLES],
    /// The time to the next row, unless this one ends its stretch.
    pub step: Option<f64>,
}

impl Track {
    pub fn new(samples: &Samples, stretches: &[Vec<usize>]) -> Self {
        let channels = &samples.channels;
        let row = |stretch: &[usize], k: usize| {
            let (sample, time) = (stretch[k], samples.time[stretch[k]]);
            Row {
                time,
                values: State::from_fn(|j, _| channels.get(j).map_or(0.0, |it| it.values[sample])),
                measured: std::array::from_fn(|j| {
                    channels.get(j).is_some_and(|it| it.measured[sample])
                }),
                step: stretch.get(k + 1).map(|&next| samples.time[next] - time),
            }
        };
        let rows: Vec<Row> =
            stretches.iter().flat_map(|it| (0..it.len()).map(move |k| row(it, k))).collect();
        Self { variables: channels.len(), speeds: State::from_fn(|j, _| speed(&rows, j)), rows }
    }

    pub fn point(&self, state: &State, time: f64) -> Point {
        let mut point = [0.0; MOST_VARIABLES + 1];
        point[..MOST_VARIABLES].copy_from_slice(state.as_slice());
        point[self.variables] = time;
        point
    }

    /// The variables from the slowest to the fastest, which is an order that no file's layout decides.
    pub fn turns(&self) -> Vec<usize> {
        let mut turns = Vec::from_iter(0..self.variables);
        turns.sort_few_by(|&a, &b| self.speeds[a].total_cmp(&self.speeds[b]));
        turns
    }

    /// The recorded states.
    pub fn values(&self) -> Vec<State> {
        self.rows.iter().map(|row| row.values).collect()
    }

    /// The row and the variable of each measurement, in the order in which a filter reads them.
    pub fn measurements(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.rows.iter().enumerate().flat_map(|(n, row)| row.variables().map(move |j| (n, j)))
    }
}

impl Row {
    /// Those that are measured.
    pub fn variables(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..MOST_VARIABLES).filter(|&j| self.measured[j])
    }
}

/// Over the shortest span of 2, 4, 8… steps in which the motion outweighs the noise.
fn speed(rows: &[Row], j: usize) -> f64 {
    let over = |span: usize| {
        let stretches = rows.split_inclusive(|row| row.step.is_none());
        let pairs = stretches.flat_map(|it| it.iter().zip(it.iter().skip(span)));
        let [count, moved, lasted] = pairs.fold([0.0; 3], |[n, x, t], (a, b)| {
            [n + 1.0, x + (b.values[j] - a.values[j]).powi(2), t + (b.time - a.time).powi(2)]
        });
        (moved / count, (moved / lasted).sqrt())
    };
    let (jitter, fastest) = over(1);
    let mut spans = (1..7).map(|power| over(1 << power));
    spans.find(|&(moved, _)| moved > 3.0 * jitter).map_or(fastest, |(_, speed)| speed)
}
