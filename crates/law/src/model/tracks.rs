//! The recent past of every variable, in many runs at once.

use crate::table::Transform;
use crate::term::Reading;

/// Rows count from 1, and only the last few are kept.
pub struct Tracks {
    rows: usize,
    runs: usize,
    /// Each variable's values.
    values: Vec<Vec<f64>>,
    /// For each variable, the running sums of each transform that is read of it.
    sums: Vec<Vec<(Transform, Vec<f64>)>>,
}

impl Tracks {
    /// For so many `variables` and `runs`, and for `readings` that go up to `reach` rows back.
    pub fn new(
        variables: usize,
        runs: usize,
        reach: usize,
        readings: impl Iterator<Item = Reading>,
    ) -> Self {
        let (rows, mut sums) = (reach + 2, vec![Vec::new(); variables]);
        for Reading { variable, transform, .. } in readings {
            if sums[variable].iter().all(|&(known, _)| known != transform) {
                sums[variable].push((transform, vec![0.0; rows * runs]));
            }
        }
        Self { rows, runs, values: vec![vec![0.0; 2 * runs]; variables], sums }
    }

    /// Gives `variable` its `value` in each run. `row` is the last or the next.
    pub fn set(&mut self, variable: usize, row: usize, value: impl Fn(usize) -> f64) {
        let [now, before] = [row, row - 1].map(|row| self.start(row));
        let (values, runs) = (&mut self.values[variable], self.runs);
        let [own, last] = [row, row - 1].map(|row| row % 2 * runs);
        (0..runs).for_each(|run| values[own + run] = value(run));
        for (transform, sums) in &mut self.sums[variable] {
            for run in 0..runs {
                sums[now + run] =
                    sums[before + run] + transform.of(values[own + run], values[last + run]);
            }
        }
    }

    /// `variable` in each run, in the last `row` or the one before.
    pub fn values(&self, variable: usize, row: usize) -> &[f64] {
        &self.values[variable][row % 2 * self.runs..][..self.runs]
    }

    /// `reading` in each run, for an effect in `row`.
    pub fn read(&self, reading: &Reading, row: usize) -> impl Iterator<Item = f64> + use<'_> {
        let &Reading { variable, lags, transform } = reading;
        let known = self.sums[variable].iter().find(|it| it.0 == transform);
        let sums = &known.expect("every reading has its sums").1;
        let [later, earlier] =
            [lags.first, lags.last + 1].map(|lag| &sums[self.start(row - lag)..][..self.runs]);
        let share = (lags.count() as f64).recip();
        later.iter().zip(earlier).map(move |(later, earlier)| share * (later - earlier))
    }

    fn start(&self, row: usize) -> usize {
        row % self.rows * self.runs
    }
}
