//! The paper's greedy search, for one variable: edge scoring, forward search and backward search.

use std::collections::BTreeSet;

/// A set of variables.
pub type Parents = BTreeSet<usize>;

/// `log₂(1/α)` at α = 0.001. By the no-hypercompression inequality, chance saves this many bits
/// with a probability of at most α.
const SIGNIFICANT: f64 = 9.965_784;

/// The parents among `candidates` under `code`, `required` ones included, and for each candidate the code without it minus
/// the code with it.
pub fn greedy(
    candidates: &[usize],
    required: &Parents,
    mut code: impl FnMut(&Parents) -> f64,
) -> (Parents, Vec<f64>) {
    let mut gains = |parents: &Parents| -> Vec<f64> {
        let gain = |&j| code(&(parents - &[j].into())) - code(&(parents | &[j].into()));
        candidates.iter().map(gain).collect()
    };
    let mut parents = required.clone();
    let mut ranked = |parents: &Parents, members: bool| {
        let edges = candidates.iter().copied().zip(gains(parents));
        let mut edges: Vec<_> = edges
            .filter(|(j, _)| parents.contains(j) == members && !required.contains(j))
            .collect();
        edges.sort_by(|a, b| a.1.total_cmp(&b.1));
        edges
    };
    while let Some(&(best, gain)) = ranked(&parents, false).last()
        && gain > SIGNIFICANT
    {
        parents.insert(best);
    }
    while let Some(&(worst, gain)) = ranked(&parents, true).first()
        && gain < 0.0
    {
        parents.remove(&worst);
    }
    let gains = gains(&parents);
    (parents, gains)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proxy_is_added_first_and_pruned_once_the_causes_are_in() {
        let code = |parents: &Parents| {
            let [a, b, proxy] = [0, 1, 2].map(|j| parents.contains(&j));
            let saved = match (a, b, proxy) {
                (true, true, _) => 200.0,
                (true, _, true) | (_, true, true) => 120.0,
                (.., true) => 90.0,
                (true, ..) | (_, true, _) => 50.0,
                _ => 0.0,
            };
            5.0 * parents.len() as f64 - saved
        };
        assert_eq!(
            greedy(&[0, 1, 2], &Parents::new(), code),
            ([0, 1].into(), vec![145.0, 145.0, -5.0])
        );
    }

    #[test]
    fn a_gain_that_chance_could_give_adds_no_edge() {
        assert!(greedy(&[0], &Parents::new(), |parents| -9.0 * parents.len() as f64).0.is_empty());
    }
}
