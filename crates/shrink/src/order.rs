//! An order of byte strings in which each has much in common with those just before it.

use std::collections::{HashMap, HashSet};

/// The length of the fragments that are compared.
const FRAGMENT: usize = 8;
/// The bytes before a string that count as near.
const WINDOW: usize = 16_000;
/// Added to each string's count of fragments, so that tiny ones do not crowd out the rest.
const SLACK: f64 = 20.0;

/// Greedily takes the string of which the largest share stands in the window. A fragment that n strings
/// have counts `1/√n`, since a common one will be near wherever the string goes.
pub fn by_likeness(strings: &[&[u8]]) -> Vec<usize> {
    let (mut ids, mut holders) = (HashMap::new(), Vec::<Vec<usize>>::new());
    let mut fragments = vec![vec![]; strings.len()];
    for (i, string) in strings.iter().enumerate() {
        let mut seen = HashSet::new();
        for fragment in string.windows(FRAGMENT).filter(|it| seen.insert(*it)) {
            let id = *ids.entry(fragment).or_insert(holders.len());
            holders.resize(ids.len(), vec![]);
            holders[id].push(i);
            fragments[i].push(id);
        }
    }

    let (mut near, mut shared) = (vec![0; holders.len()], vec![0.0; strings.len()]);
    let mut count = |string: usize, change: i32, shared: &mut [f64]| {
        for &id in &fragments[string] {
            let was_near = near[id] > 0;
            near[id] += change;
            if was_near != (near[id] > 0) {
                let weight = f64::from(change) / (holders[id].len() as f64).sqrt();
                holders[id].iter().for_each(|&holder| shared[holder] += weight);
            }
        }
    };
    let (mut open, mut order) = (Vec::from_iter(0..strings.len()), Vec::<usize>::new());
    let (mut oldest, mut bytes) = (0, 0);
    while !open.is_empty() {
        let shares = open.iter().map(|&i| shared[i] / (fragments[i].len() as f64 + SLACK));
        let best = shares.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |it| it.0);
        let next = open.swap_remove(best);
        count(next, 1, &mut shared);
        bytes += strings[next].len();
        while bytes > WINDOW && oldest < order.len() {
            count(order[oldest], -1, &mut shared);
            bytes -= strings[order[oldest]].len();
            oldest += 1;
        }
        order.push(next);
    }
    order
}

#[test]
fn every_string_has_a_place_beside_its_like() {
    let strings = ["the quick brown fox", "0123456789 ten", "a quick brown dog", "", "0123456789!"];
    let order = by_likeness(&strings.map(str::as_bytes));
    let place = |i| order.iter().position(|&it| it == i).unwrap();
    assert_eq!(HashSet::<usize>::from_iter([0, 1, 2, 3, 4].map(place)).len(), order.len());
    assert_eq!([place(0).abs_diff(place(2)), place(1).abs_diff(place(4))], [1, 1]);
}
