//! The bits that a law's errors take: Student's t, with a scale that follows the recent errors.
//!
//! Real errors come with outliers and in bursts. A Gaussian code would let a few rows decide the graph.

use std::f64::consts::{LN_2, PI};

use serde::{Deserialize, Serialize};

use crate::stats::mean;

/// The degrees of freedom on offer. The first is as good as Gaussian.
const FREEDOMS: [f64; 5] = [200.0, 12.0, 6.0, 3.0, 1.5];
/// The shares of the scale that may follow the recent errors, and how much of it each row renews.
const SWINGS: [(f64, f64); 3] = [(0.0, 0.0), (0.6, 0.05), (0.9, 0.1)];
/// The least square of a scale: that of the grain to which the values are rounded.
const LEAST_SCALE: f64 = 1e-20;
/// What a move away from the plain Gaussian must save.
const MOVE: f64 = 3.0;

/// A place on the grid of tails and swings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tails {
    freedom: usize,
    swing: usize,
}

/// Errors, coded.
pub struct Code {
    pub tails: Tails,
    /// The bits of each.
    pub lengths: Vec<f64>,
    /// The weights under which least squares shortens this code.
    pub weights: Vec<f64>,
}

impl Code {
    pub fn new(errors: &[f64], tails: Tails) -> Self {
        let (freedom, variances) =
            (FREEDOMS[tails.freedom], variances(errors, SWINGS[tails.swing]));
        let squares: Vec<f64> = errors.iter().zip(&variances).map(|(e, v)| e * e / v).collect();
        let weight = |square: f64, scale: f64| (freedom + 1.0) / (freedom + square / scale);
        let mut scale = mean(squares.iter().copied()).max(LEAST_SCALE);
        for _ in 0..2 + 3 * tails.freedom {
            let weighted = |[top, bottom]: [f64; 2], &square: &f64| {
                let weight = weight(square, scale);
                [top + weight * square, bottom + weight]
            };
            let [top, bottom] = squares.iter().fold([0.0; 2], weighted);
            scale = (top / bottom).max(LEAST_SCALE);
        }
        let constant = libm::lgamma(freedom / 2.0) - libm::lgamma((freedom + 1.0) / 2.0)
            + (PI * freedom * scale).ln() / 2.0;
        let length = |(square, variance): (&f64, &f64)| {
            (constant
                + (variance.ln() + (freedom + 1.0) * (square / scale / freedom).ln_1p()) / 2.0)
                / LN_2
        };
        let rows = || squares.iter().zip(&variances);
        Self {
            tails,
            lengths: rows().map(length).collect(),
            weights: rows()
                .map(|(&square, variance)| weight(square, scale) / variance / scale)
                .collect(),
        }
    }

    /// The shortest code that a descent from `tails` reaches.
    pub fn best(errors: &[f64], tails: Tails) -> Self {
        let price = |code: &Self| code.lengths.iter().sum::<f64>() + code.tails.bits();
        let (mut best, mut tried) = (Self::new(errors, tails), vec![tails]);
        while let Some(next) = best.tails.neighbours().find(|it| !tried.contains(it)) {
            tried.push(next);
            let code = Self::new(errors, next);
            if price(&code) < price(&best) {
                best = code;
            }
        }
        best
    }
}

impl Tails {
    pub fn bits(self) -> f64 {
        MOVE * f64::from(u8::from(self.freedom > 0) + u8::from(self.swing > 0))
    }

    fn neighbours(self) -> impl Iterator<Item = Self> {
        [(1, 0), (0, 1), (-1, 0), (0, -1), (2, 0), (0, 2)].into_iter().filter_map(
            move |(tail, swing)| {
                Some(Self {
                    freedom: self
                        .freedom
                        .checked_add_signed(tail)
                        .filter(|&i| i < FREEDOMS.len())?,
                    swing: self.swing.checked_add_signed(swing).filter(|&i| i < SWINGS.len())?,
                })
            },
        )
    }
}

/// The square of a moving mean of the earlier errors' sizes, drawn towards the mean of all.
fn variances(errors: &[f64], (share, renewal): (f64, f64)) -> Vec<f64> {
    let usual = mean(errors.iter().map(|error| error.abs())).max(f64::MIN_POSITIVE);
    let follow = |recent: &mut f64, error: &f64| {
        let variance = 1.0 - share + share * recent.powi(2);
        *recent += renewal * (error.abs() / usual - *recent);
        Some(variance)
    };
    let start = mean(errors.iter().take(5).map(|error| error.abs())) / usual;
    errors.iter().scan(start.max(1.0), follow).collect()
}
