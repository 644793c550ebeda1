//! The graph with the best expected F1.
//!
//! Where the probabilities add up to T, the k likeliest arrows have an F1 of about `2 Σ p/(k + T)`.
//! The empty graph has 1 if nothing drives anything, and otherwise 0.

use causeway_core::SortFew;

/// The least of the `probabilities` that is drawn, where `nothing` is that of no arrow at all. One
/// that is likelier than not always is.
pub fn least(probabilities: &[f64], nothing: f64) -> f64 {
    let mut sorted = probabilities.to_vec();
    sorted.sort_few_by(|a, b| b.total_cmp(a));
    // The arrows that are expected, if there are any.
    let expected = sorted.iter().sum::<f64>() / (1.0 - nothing);
    let (mut hits, mut best) = (0.0, (nothing, 0.5));
    for (count, probability) in (1..).zip(sorted) {
        hits += probability;
        let f1 = 2.0 * hits / (f64::from(count) + expected);
        if f1 > best.0 {
            best = (f1, probability.min(0.5));
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Over every graph that independent arrows can make.
    fn expected_f1(probabilities: &[f64], least: f64) -> f64 {
        let f1 = |graph: usize| {
            let is_true = |k: usize| graph >> k & 1 == 1;
            let arrows = || probabilities.iter().enumerate();
            let chance: f64 =
                arrows().map(|(k, p)| if is_true(k) { *p } else { 1.0 - p }).product();
            let drawn = Vec::from_iter(arrows().filter(|it| *it.1 >= least).map(|it| it.0));
            let hits = drawn.iter().filter(|&&k| is_true(k)).count();
            chance * 2.0 * hits as f64
                / (drawn.len() as f64 + f64::from(graph.count_ones())).max(1.0)
        };
        (0..1 << probabilities.len()).map(f1).sum()
    }

    #[test]
    fn no_other_bar_has_a_better_expected_f1() {
        for probabilities in [
            [0.99, 0.97, 0.95, 0.9, 0.35, 0.2, 0.05, 0.01],
            [0.6, 0.55, 0.45, 0.4, 0.33, 0.15, 0.1, 0.05],
        ] {
            let chosen = expected_f1(&probabilities, least(&probabilities, 0.0));
            assert!(probabilities.iter().all(|&it| expected_f1(&probabilities, it) <= chosen));
        }
    }

    #[test]
    fn weak_arrows_are_drawn_only_if_something_is_likely_to_drive_something() {
        let weak = [0.3, 0.25, 0.25, 0.02];
        assert_eq!([least(&weak, 0.1), least(&weak, 0.6), least(&[], 0.5)], [0.25, 0.5, 0.5]);
    }
}
