//! Sorting with little code.
//!
//! The standard sort is compiled anew for each comparison, at about 10 kB of WebAssembly. These share one.

use std::cmp::Ordering;

/// Stable sorts, for lists that are short or seldom sorted.
pub trait SortFew<T> {
    /// As [`slice::sort_by`].
    fn sort_few_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// As [`slice::sort_by_cached_key`].
    fn sort_few_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);
}

impl<T> SortFew<T> for [T] {
    fn sort_few_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (a, b) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }

    fn sort_few_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        for (a, b) in swaps(self.len(), &|a, b| keys[a].cmp(&keys[b])) {
            self.swap(a, b);
        }
    }
}

/// The swaps that sort `count` items, whose first places `compare` takes.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = vec![];
    for start in 0..count {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn they_order_as_the_standard_sort_does(items: Vec<(u8, u8)>) {
            let [mut expected, mut by_order, mut by_key] = [0; 3].map(|_| items.clone());
            expected.sort_by_key(|it| it.0 % 8);
            by_order.sort_few_by(|a, b| (a.0 % 8).cmp(&(b.0 % 8)));
            by_key.sort_few_by_key(|it| it.0 % 8);
            prop_assert_eq!(&by_order, &expected);
            prop_assert_eq!(&by_key, &expected);
        }
    }
}
