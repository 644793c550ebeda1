//! The bits that a law's shocks take: Student's t, with a scale that follows the recent ones.
//!
//! Real errors come with outliers and in bursts. A Gaussian code would let a few rows decide the graph.

use std::f64::consts::{LN_2, PI};

use serde::{Deserialize, Serialize};

use crate::stats::{log2_product, mean};

/// The degrees of freedom on offer. The first is as good as Gaussian.
const FREEDOMS: [f64; 5] = [200.0, 12.0, 6.0, 3.0, 1.5];
/// The shares of the scale that may follow the recent errors, and how much of it each row renews.
const SWINGS: [(f64, f64); 3] = [(0.0, 0.0), (0.6, 0.05), (0.9, 0.1)];
/// The least square of a scale: that of the grain to which the values are rounded.
const LEAST_SCALE: f64 = 1e-20;
/// What a move away from the plain Gaussian must save.
const MOVE: f64 = 3.0;

/// The family of a law's shocks: a place on the grid of tails and swings. The default is Gaussian.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tails {
    freedom: usize,
    swing: usize,
}

/// Errors, coded.
pub struct Code {
    pub tails: Tails,
    /// The bits of them all.
    pub bits: f64,
    /// Each one's variance, and its square over that, as multiples of `scale`.
    variances: Vec<f64>,
    squares: Vec<f64>,
    scale: f64,
}

impl Code {
    pub fn new(errors: &[f64], tails: Tails) -> Self {
        let (freedom, variances) = (tails.freedom(), variances(errors, SWINGS[tails.swing]));
        let squares: Vec<f64> = errors.iter().zip(&variances).map(|(e, v)| e * e / v).collect();
        let mut scale = (squares.iter().sum::<f64>() / squares.len() as f64).max(LEAST_SCALE);
        for _ in 0..2 + 3 * tails.freedom {
            // The weighted mean of the squares, where the weights are `1/(ν·scale + square)`.
            let (spread, (fours, rest)) = (freedom * scale, squares.as_chunks::<4>());
            let add = |sums: [f64; 4], four: &[f64; 4]| {
                [0, 1, 2, 3].map(|k| sums[k] + 1.0 / (spread + four[k]))
            };
            let sums = fours.iter().fold([0.0; 4], add).into_iter();
            let weights: f64 = sums.chain(rest.iter().map(|it| 1.0 / (spread + it))).sum();
            let next = (squares.len() as f64 / weights - spread).max(LEAST_SCALE);
            if (std::mem::replace(&mut scale, next) / next - 1.0).abs() < 1e-3 {
                break;
            }
        }
        let mut code = Self { tails, bits: 0.0, variances, squares, scale };
        let spreads = log2_product(code.variances.iter().copied());
        code.bits = errors.len() as f64 * code.constant()
            + (spreads + (freedom + 1.0) * log2_product(code.surprises())) / 2.0;
        code
    }

    /// The shortest code that a descent from `tails` reaches.
    pub fn best(errors: &[f64], tails: Tails) -> Self {
        let price = |code: &Self| code.bits + code.tails.bits();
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

    /// The bits of each error.
    pub fn lengths(&self) -> impl Iterator<Item = f64> {
        let (constant, power) = (self.constant(), self.tails.freedom() + 1.0);
        let rows = self.variances.iter().zip(self.surprises());
        rows.map(move |(variance, surprise)| {
            constant + (variance.log2() + power * surprise.log2()) / 2.0
        })
    }

    /// The factors of the rows under which least squares shortens this code.
    pub fn trust(&self) -> Vec<f64> {
        let freedom = self.tails.freedom();
        let root = |(square, variance): (&f64, &f64)| {
            ((freedom + 1.0) / ((freedom * self.scale + square) * variance)).sqrt()
        };
        self.squares.iter().zip(&self.variances).map(root).collect()
    }

    /// The scale of a usual error.
    pub fn deviation(&self) -> f64 {
        self.scale.sqrt()
    }

    fn surprises(&self) -> impl Iterator<Item = f64> {
        let unit = (self.scale * self.tails.freedom()).recip();
        self.squares.iter().map(move |square| 1.0 + square * unit)
    }

    fn constant(&self) -> f64 {
        let freedom = self.tails.freedom();
        let gammas = libm::lgamma(freedom / 2.0) - libm::lgamma((freedom + 1.0) / 2.0);
        (gammas + (PI * freedom * self.scale).ln() / 2.0) / LN_2
    }
}

impl Tails {
    /// The bits that name it.
    pub fn bits(self) -> f64 {
        MOVE * f64::from(u8::from(self.freedom > 0) + u8::from(self.swing > 0))
    }

    /// Its degrees of freedom.
    pub fn freedom(self) -> f64 {
        FREEDOMS[self.freedom]
    }

    /// Whether it is on the grid, as a stored one may not be.
    pub(crate) fn is_known(self) -> bool {
        self.freedom < FREEDOMS.len() && self.swing < SWINGS.len()
    }

    fn neighbours(self) -> impl Iterator<Item = Self> {
        let moved = move |(tail, swing)| {
            let freedom = self.freedom.checked_add_signed(tail)?;
            Some(Self { freedom, swing: self.swing.checked_add_signed(swing)? })
        };
        let moves = [(1, 0), (0, 1), (-1, 0), (0, -1), (2, 0), (0, 2)];
        moves.into_iter().filter_map(moved).filter(|it| it.is_known())
    }
}

/// The square of a moving mean of the earlier errors' sizes, drawn towards the mean of all.
fn variances(errors: &[f64], (share, renewal): (f64, f64)) -> Vec<f64> {
    if share == 0.0 {
        return vec![1.0; errors.len()];
    }
    let unit = mean(errors.iter().map(|error| error.abs())).max(f64::MIN_POSITIVE).recip();
    let mut recent = (mean(errors.iter().take(5).map(|error| error.abs())) * unit).max(1.0);
    let follow = |error: &f64| {
        let variance = 1.0 - share + share * recent * recent;
        recent = (1.0 - renewal) * recent + renewal * unit * error.abs();
        variance
    };
    errors.iter().map(follow).collect()
}

#[test]
fn outliers_get_heavy_tails_and_little_trust_and_the_lengths_add_up() {
    let mut chance = crate::system::Chance::new(crate::system::Draw::Noisy(1));
    let mut errors = Vec::from_iter((0..999).map(|_| chance.noise(1.0)));
    assert_eq!(Code::best(&errors, Tails::default()).tails, Tails::default());
    errors.iter_mut().step_by(50).for_each(|error| *error = 30.0);
    let code = Code::best(&errors, Tails::default());
    assert!(code.tails.freedom() <= 3.0 && code.trust()[50] < 0.1);
    assert!((code.lengths().sum::<f64>() - code.bits).abs() < 1e-6);
}
