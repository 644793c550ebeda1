//! What the rest of the graph says of each pair.
//!
//! Most false arrows echo a path or a common cause, and a dense graph makes any arrow likelier.

use nalgebra::DMatrix;

use super::clues::Values::{Directed, Pair, Recording, Variable};
use super::clues::{Clue, over_pairs};
use super::doubt::Doubt;

/// From the `bits` for each arrow.
pub fn clues(bits: &DMatrix<f64>) -> Vec<Clue> {
    // No law is exact, so a bit counts for half.
    let mut likely = bits.map(|bits| 1.0 / (1.0 + (-bits / 2.0).exp2()));
    likely.fill_diagonal(0.0);
    let (back, strength) = (likely.transpose(), bits.map(|bits| (bits.max(0.0) / 4.0).asinh()));
    let routes = |first: &DMatrix<f64>, second: &DMatrix<f64>| (first * second).map(f64::ln_1p);
    let strongest = DMatrix::from_fn(bits.nrows(), bits.ncols(), |cause, effect| {
        let others = (0..bits.nrows()).filter(|&other| other != cause);
        others.map(|other| strength[(other, effect)]).fold(0.0, f64::max)
    });
    vec![
        Directed(routes(&likely, &likely)).named("paths", Doubt::Third),
        Pair(routes(&back, &likely)).named("common causes", Doubt::Third),
        Directed(strongest).named("strongest other cause", Doubt::Minor),
        Variable(likely.row_sum_tr().map(f64::ln_1p)).named("causes", None),
        Variable(likely.column_sum().map(f64::ln_1p)).named("effects", None),
        Recording(over_pairs(&likely).ln()).named("density", None),
        Recording(likely.dot(&back) / (1.0 + likely.sum())).named("feedback", None),
        Recording(strength.max()).named("strongest arrow", None),
    ]
}
