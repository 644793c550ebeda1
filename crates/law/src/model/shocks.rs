//! How the laws' shocks move together.
//!
//! Each is regressed on those of the earlier laws with which it is plainly correlated. That is a
//! sparse Cholesky factor of their correlations, which stays small among hundreds of variables.

use causeway_core::SortFew;
use nalgebra::{DMatrix, DVector};

use crate::law::Law;
use crate::least_squares::LeastSquares;
use crate::products;
use crate::stats::{mean, present};

/// The standard errors from which a correlation is plain, and the most shocks that one shares.
const PLAIN: f64 = 3.0;
const SHARED: usize = 8;

/// Tells each of `laws` what it shares. `shocks` has theirs in each row, or NaN.
pub fn share(laws: &mut [Law], shocks: &[Vec<f64>]) {
    let Some(rows) = shocks.first().map(Vec::len) else { return };
    let standard = |shocks: &Vec<f64>| {
        let size = mean(present(shocks).map(|it| it * it)).sqrt().max(f64::MIN_POSITIVE);
        Vec::from_iter(shocks.iter().map(|it| if it.is_nan() { 0.0 } else { it / size }))
    };
    let all = DMatrix::from_iterator(rows, laws.len(), shocks.iter().flat_map(standard));
    let sums = products(all.as_slice(), all.as_slice(), rows);
    for i in 1..laws.len() {
        let score = |j: usize| sums[(j, i)].abs() / sums[(i, i)].min(sums[(j, j)]).sqrt();
        let mut earlier = Vec::from_iter((0..i).filter(|&j| score(j) > PLAIN));
        earlier.sort_few_by(|&a, &b| score(b).total_cmp(&score(a)));
        earlier.truncate(SHARED);
        let target: DVector<f64> = all.column(i).into();
        let weights = LeastSquares::new(&all.select_columns(&earlier)).weights(&target);
        laws[i].spread.shared =
            earlier.iter().zip(&weights).map(|(&j, &it)| (laws[j].effect, it)).collect();
    }
}

/// For each of `laws`, the standard deviation of what its shock does not share, among so many `variables`.
pub fn own_shares(laws: &[Law], variables: usize) -> Vec<f64> {
    // Each variable's weights on the independent shocks.
    let mut mixes = vec![DVector::zeros(laws.len()); variables];
    let own = |(k, law): (usize, &Law)| {
        let mut mix = DVector::zeros(laws.len());
        law.spread.shared.iter().for_each(|&(j, weight)| mix.axpy(weight, &mixes[j], 1.0));
        let own = (1.0 - mix.norm_squared()).max(0.0).sqrt();
        mix[k] = own;
        mixes[law.effect] = mix;
        own
    };
    laws.iter().enumerate().map(own).collect()
}
