//! Whether a law's errors still hold something that could be predicted.
//!
//! It is Box and Pierce's sum of squared autocorrelations, each over its own standard error, so that
//! errors of changing size do not pass for a memory. In continuous time a sensor's noise joins each
//! error to the next. The first lag is then left out, and the others are correlated as Bartlett's
//! formula says of a moving average: `1 + 2ρ²`, `2ρ` and `ρ²` along the diagonals of their covariance.

use causeway_law::stats::{autocorrelation, mean};
use statrs::function::gamma::gamma_ur;

/// The most lags that are tested.
const LAGS: usize = 20;
/// The share of correct laws that fail.
const LEVEL: f64 = 0.01;

/// `None` of too few `errors`. If they are `joined`, each may be correlated with the next.
pub fn is_white(errors: &[f64], joined: bool) -> Option<bool> {
    let (count, centre) = (LAGS.min(errors.len() / 5), mean(errors.iter().copied()));
    let square = |lag: usize| {
        let products = errors.iter().zip(&errors[lag..]).map(|(a, b)| (a - centre) * (b - centre));
        let [sum, squares] =
            products.fold([0.0; 2], |[sum, squares], it| [sum + it, squares + it * it]);
        if squares > 0.0 { sum * sum / squares } else { 0.0 }
    };
    let rho = if joined { autocorrelation(errors, 1) } else { 0.0 };
    let variance = 1.0 + 2.0 * rho * rho;
    let sum = (1 + usize::from(joined)..).take(count).map(square).sum::<f64>() / variance;
    // Satterthwaite's χ² with the same mean and variance as that sum.
    let scale = 1.0 + 2.0 * ((2.0 * rho).powi(2) + rho.powi(4)) / variance.powi(2);
    (count > 1)
        .then(|| sum <= 0.0 || gamma_ur(count as f64 / scale / 2.0, sum / scale / 2.0) > LEVEL)
}

#[test]
fn correct_laws_fail_as_seldom_as_the_level_says_and_a_little_memory_does() {
    use causeway_law::{Chance, Draw};

    let failures = |memory: f64, echo: f64, swing: f64| {
        let fails = |&seed: &u64| {
            let (mut chance, mut last) = (Chance::new(Draw::Noisy(seed)), [0.0; 2]);
            let error = |row: u32| {
                let shock = chance.noise(1.0 + swing * f64::from(row / 100 % 2));
                last = [memory * last[0] + shock + echo * last[1], shock];
                last[0]
            };
            !is_white(&Vec::from_iter((0..500).map(error)), echo != 0.0).unwrap()
        };
        (0..1000).filter(fails).count()
    };
    for (echo, swing) in [(0.0, 0.0), (0.0, 4.0), (-1.0, 0.0), (-0.6, 2.0), (0.3, 0.0)] {
        assert!((2..=25).contains(&failures(0.0, echo, swing)), "{echo} {swing}");
    }
    assert!(failures(0.35, 0.0, 0.0) > 950 && failures(0.7, 0.3, 0.0) > 950);
}
