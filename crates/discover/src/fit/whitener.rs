//! The covariance of the steps' errors under a noisy sensor, and its O(N) whitening.
//!
//! The error of a step is `w + ε − a₁·ε₋ − a₂·ε₋₋`. Process noise w has a share κ of the variance,
//! and the sensor's noise ε the rest; the `a` are the law's own weights on the last two values. The
//! covariance has bandwidth 2, and so has its Cholesky factor.

use serde::{Deserialize, Serialize};

use super::steps::{Grid, Order, Steps};

/// The shape of the noise; its size is profiled out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Noise {
    /// κ
    pub process: f64,
    /// The law's weights on the variable's own value and on its speed.
    pub own: [f64; 2],
}

pub struct Whitener {
    /// Each row of the factor: two entries left of the diagonal, and the diagonal's reciprocal.
    rows: Vec<[f64; 3]>,
    is_diagonal: bool,
}

impl Whitener {
    pub fn new(steps: &Steps, grid: &Grid, Noise { process, own }: Noise) -> Self {
        let (&Grid { order, ref gains, ref exposures }, sensor) = (grid, 1.0 - process);
        let mut rows: Vec<[f64; 3]> = Vec::with_capacity(gains.len());
        let mut last_a1 = 0.0;
        for (i, step) in steps.all.iter().enumerate() {
            let coasting = steps.previous(i).filter(|_| order == Order::Second);
            let a2 =
                coasting.map_or(0.0, |last| -(step.duration + gains[i] * own[1]) / last.duration);
            let a1 = 1.0 + gains[i] * own[0] - a2;
            let mut variance = process * exposures[i] + sensor * (1.0 + a1 * a1 + a2 * a2);
            if order == Order::Second && step.linked == 0 {
                // The speed at the start is unknown.
                variance += 1e6;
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
        Self { rows, is_diagonal: sensor == 0.0 && order == Order::First }
    }

    /// `e ← L⁻¹ e`
    pub fn apply(&self, errors: &mut [f64]) {
        if self.is_diagonal {
            return errors.iter_mut().zip(&self.rows).for_each(|(error, row)| *error *= row[2]);
        }
        let mut last = [0.0; 2];
        for (error, [far, near, pivot]) in errors.iter_mut().zip(&self.rows) {
            *error = (*error - far * last[0] - near * last[1]) * pivot;
            last = [last[1], *error];
        }
    }

    /// The bits that each step's code gains or loses by the whitening.
    pub fn log_scales(&self) -> impl Iterator<Item = f64> {
        self.rows.iter().map(|[.., pivot]| -pivot.log2())
    }
}
