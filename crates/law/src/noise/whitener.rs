//! The covariance of the steps' errors, and its O(N) whitening.
//!
//! Once a disturbance's memory is taken out, the covariance has bandwidth 2, and so has its
//! Cholesky factor L.

use super::form::Noise;
use crate::table::{Grid, Order, Steps};

/// The variance of a step that tells nothing, as it needs a past that was not recorded.
const UNKNOWN: f64 = 1e6;

pub struct Whitener {
    /// Each row of the factor: two entries left of the diagonal, and the diagonal's reciprocal.
    rows: Vec<[f64; 3]>,
    memory: [f64; 2],
    is_diagonal: bool,
}

impl Whitener {
    /// For a law with these `own` weights on the variable's value and on its speed.
    pub fn new(steps: &Steps, grid: &Grid, noise: Noise, own: [f64; 2]) -> Self {
        let &Grid { order, ref gains, ref exposures } = grid;
        let (process, sensor, memory) = (noise.process(), 1.0 - noise.process(), noise.memory());
        let unknown = usize::from(order == Order::Second) + usize::from(memory != [0.0; 2]);
        let mut rows: Vec<[f64; 3]> = Vec::with_capacity(gains.len());
        let (mut last_a1, mut alike) = (0.0, 0);
        for (i, step) in steps.all.iter().enumerate() {
            // On even steps the rows soon repeat.
            let is_even = step.linked > 3 && step.duration == steps.all[i - 1].duration;
            alike = if is_even { alike + 1 } else { 0 };
            if alike > 3 && (rows[i - 1][2] - rows[i - 3][2]).abs() < 1e-14 {
                rows.push(rows[i - 1]);
                continue;
            }
            let coasting = steps.previous(i).filter(|_| order == Order::Second);
            let a2 =
                coasting.map_or(0.0, |last| -(step.duration + gains[i] * own[1]) / last.duration);
            let a1 = 1.0 + gains[i] * own[0] - a2;
            let mut variance = process * exposures[i] + sensor * (1.0 + a1 * a1 + a2 * a2);
            if step.linked < unknown {
                variance += UNKNOWN;
            }
            // A white force moves the position in two successive steps.
            let shared =
                coasting.map_or(0.0, |_| process * exposures[i].min(exposures[i - 1]) / 4.0);
            let far = if step.linked > 1 { -sensor * a2 * rows[i - 2][2] } else { 0.0 };
            let near = match rows.last().filter(|_| step.linked > 0) {
                Some([_, near, pivot]) => {
                    (shared + sensor * (a2 * last_a1 - a1) - far * near) * pivot
                }
                None => 0.0,
            };
            rows.push([far, near, (variance - near * near - far * far).max(1e-12).sqrt().recip()]);
            last_a1 = a1;
        }
        Self { rows, memory, is_diagonal: sensor == 0.0 && order == Order::First }
    }

    /// `e ← L⁻¹ u`, where `u = e − c·e₋ − d·u₋`, for each column of `cells`.
    pub fn apply(&self, cells: &mut [f64]) {
        let length = self.rows.len().max(1);
        if self.is_diagonal {
            for column in cells.chunks_exact_mut(length) {
                column.iter_mut().zip(&self.rows).for_each(|(error, row)| *error *= row[2]);
            }
            return;
        }
        // Each row waits for the last, so several columns at once take hardly longer than one.
        let mut fours = cells.chunks_exact_mut(4 * length);
        fours.by_ref().for_each(|columns| self.apply_to::<4>(columns));
        fours.into_remainder().chunks_exact_mut(length).for_each(|it| self.apply_to::<1>(it));
    }

    fn apply_to<const N: usize>(&self, cells: &mut [f64]) {
        let (length, [c, d]) = (self.rows.len(), self.memory);
        let (mut given, mut white) = ([[0.0; 2]; N], [[0.0; 2]; N]);
        for (i, &[far, near, pivot]) in self.rows.iter().enumerate() {
            for k in 0..N {
                let cell = &mut cells[k * length + i];
                given[k] = [*cell, *cell - c * given[k][0] - d * given[k][1]];
                *cell = (given[k][1] - far * white[k][1]) * pivot - near * pivot * white[k][0];
                white[k] = [*cell, white[k][0]];
            }
        }
    }

    /// The standard deviation of each step's error, given the earlier ones, for shocks of size 1.
    pub fn scales(&self) -> impl Iterator<Item = f64> {
        self.rows.iter().map(|[.., pivot]| pivot.recip())
    }

    /// Where the factor settles on usual steps: an error's weights on the last three shocks, and the size of its own.
    pub fn settled(order: Order, noise: Noise, own: [f64; 2]) -> ([f64; 3], f64) {
        let steps = Steps::even(400);
        let rows = Self::new(&steps, &steps.grid(order), noise, own).rows;
        let ([far, near, pivot], [_, d]) = (rows[rows.len() - 1], noise.memory());
        ([near * pivot + d, (far + d * near) * pivot, d * far * pivot], pivot.recip())
    }
}

#[test]
fn it_whitens_the_errors_of_a_disturbance_and_of_a_sensor() {
    use crate::system::{Chance, Draw};

    let (steps, own) = (Steps::even(20_000), [-0.1, 0.0]);
    for noise in [Noise::Disturbance([0.9, -0.3]), Noise::Sensor(0.2)] {
        let (mut chance, mut v, [c, d]) = (Chance::new(Draw::Noisy(1)), [0.0; 3], noise.memory());
        let error = |_| {
            let shock = chance.noise((1.0 - noise.process()).sqrt());
            v = [c * v[0] + shock + d * v[2], v[0], shock];
            chance.noise(noise.process().sqrt()) + v[0] - 0.9 * v[1]
        };
        let mut errors = Vec::from_iter((0..20_000).map(error));
        Whitener::new(&steps, &steps.grid(Order::First), noise, own).apply(&mut errors);
        let square = crate::stats::mean(errors.iter().map(|it| it * it));
        let is_white = (1..5).all(|lag| crate::stats::autocorrelation(&errors, lag).abs() < 0.025);
        assert!(is_white && (square - 1.0).abs() < 0.03, "{noise:?}: {square}");
    }
}
