//! The paper's codes, in bits.

use std::f64::consts::{LOG2_E, TAU};

/// The digits to which a parameter is stored, less one.
const PRECISION: f64 = 2.0;

/// Rissanen's code of `n + 1`: `log₂ 2.865064 + log₂ z + log₂ log₂ z + …`, positive terms only.
pub fn integer(n: f64) -> f64 {
    let logs = std::iter::successors(Some((n + 1.0).log2()), |term| Some(term.log2()));
    2.865064_f64.log2() + logs.take_while(|&term| term > 0.0).sum::<f64>()
}

/// Two signs, the least shift ρ with `|θ|·10^ρ ≥ 10^p`, and the shifted digits.
pub fn parameter(theta: f64) -> f64 {
    let shift = (PRECISION - theta.abs().log10()).ceil();
    2.0 + integer(shift.abs()) + integer((theta.abs() * 10_f64.powf(shift)).ceil())
}

/// How many parents there are, and which of the `variables`.
pub fn parents(count: usize, variables: usize) -> f64 {
    integer(count as f64) + count as f64 * (variables as f64).log2()
}

/// `residuals` as Gaussian noise of mean zero and their own variance.
pub fn residuals(residuals: &[f64]) -> f64 {
    let n = residuals.len() as f64;
    let variance = residuals.iter().map(|r| r * r).sum::<f64>() / n;
    n / 2.0 * (LOG2_E + (TAU * variance.max(f64::MIN_POSITIVE)).log2())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_integer_code_obeys_krafts_inequality() {
        let used: f64 = (0..100_000).map(|n| (-integer(n.into())).exp2()).sum();
        assert!((0.75..=1.0).contains(&used), "{used}");
    }

    #[test]
    fn a_parameter_keeps_three_digits() {
        assert_eq!(parameter(-0.31415), 2.0 + integer(3.0) + integer(315.0));
        assert_eq!(parameter(31415.0), 2.0 + integer(2.0) + integer(315.0));
    }
}
