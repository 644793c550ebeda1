//! The parts of a graph that share no variable.

use std::collections::BTreeMap;

/// `pairs` of so many `nodes`, in sets that share none.
pub fn connected(nodes: usize, pairs: &[(usize, usize)]) -> Vec<Vec<(usize, usize)>> {
    let mut labels = Vec::from_iter(0..nodes);
    for &(a, b) in pairs {
        let (from, to) = (labels[b], labels[a]);
        labels.iter_mut().filter(|label| **label == from).for_each(|label| *label = to);
    }
    let mut sets: BTreeMap<usize, Vec<_>> = BTreeMap::new();
    pairs.iter().for_each(|&pair| sets.entry(labels[pair.0]).or_default().push(pair));
    sets.into_values().collect()
}
