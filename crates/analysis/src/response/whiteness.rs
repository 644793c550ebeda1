//! Whether a law's errors still hold something that could be predicted.

use causeway_core::statistics::correlation;

/// The most lags that are tested.
const LAGS: usize = 20;
/// The normal quantile of the test's level, 1%.
const LEVEL: f64 = 2.326;

/// Ljung and Box's test of the autocorrelations from the `first` lag on, or `None` of too few `errors`.
pub fn is_white(errors: &[f64], first: usize) -> Option<bool> {
    let (lags, n) = (first..first + LAGS.min(errors.len() / 5), errors.len() as f64);
    let term = |lag: usize| {
        let rho = correlation(|| errors.iter().copied().zip(errors.iter().copied().skip(lag)));
        if rho.is_nan() { 0.0 } else { rho * rho * (n - lag as f64) * (n + 2.0) / n }
    };
    // Wilson and Hilferty's quantile of χ².
    let (k, ninth) = (lags.len() as f64, 2.0 / (9.0 * lags.len() as f64));
    let limit = k * (1.0 - ninth + LEVEL * ninth.sqrt()).powi(3);
    (k > 1.0).then(|| lags.map(term).sum::<f64>() < limit)
}

#[test]
fn white_noise_passes_as_often_as_the_level_says_and_a_little_memory_does_not() {
    let passes = |memory: f64| {
        let is_passed = |&seed: &u64| {
            let mut chance = crate::response::Chance::new(crate::response::Draw::Noisy(seed));
            let next = |last: &f64| Some(memory * last + chance.noise(1.0));
            is_white(&Vec::from_iter(std::iter::successors(Some(0.0), next).take(500)), 1).unwrap()
        };
        (0..200).filter(is_passed).count()
    };
    assert!(passes(0.0) >= 194 && passes(0.35) <= 2);
}
