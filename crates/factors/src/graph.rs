//! From the slopes of the noise networks to a graph, without the truth.

use causeway_core::{Edge, Graph};
use nalgebra::DMatrix;

use crate::matching::{assign, to_rows};

/// The least score of a chosen edge.
pub const LEAST_SCORE: f64 = 0.15;
const FLOOR: f64 = 1e-12;

/// A row for each effect, and a column for each cause at each lag. A score is how many standard
/// deviations the effect moves, on average, per standard deviation of the cause.
pub(crate) struct Scores(DMatrix<f64>);

/// A cell of [`Scores`]: the effect, and the cause's place in the window.
type Cell = (usize, usize);

/// Each factor's noise network. Nothing makes `r_i` the noise of `z_i`, so this is the assignment
/// with the greatest product of sensitivities.
pub(crate) fn networks(sensitivities: &DMatrix<f64>) -> Vec<usize> {
    let present = sensitivities.columns(0, sensitivities.nrows());
    assign(&present.transpose().map(|s| (s + FLOOR).ln()))
}

impl Scores {
    /// Each row first goes to its own factor. Dividing by that entry frees it of scale.
    pub fn new(sensitivities: &DMatrix<f64>) -> Self {
        let (d, row_of) = (sensitivities.nrows(), networks(sensitivities));
        let score = |i: usize, j: usize| match i == j {
            true => 0.0,
            false => sensitivities[(row_of[i], j)] / (sensitivities[(row_of[i], i)] + FLOOR),
        };
        Self(DMatrix::from_fn(d, sensitivities.ncols(), score))
    }

    /// For each lag, a row per effect with a score per cause.
    pub fn by_lag(&self) -> Vec<Vec<Vec<f64>>> {
        let d = self.0.nrows();
        (0..self.0.ncols() / d).map(|lag| to_rows(&self.0.columns(lag * d, d).into())).collect()
    }

    /// The factors, with every same-time cause before its effects.
    pub fn causal_order(&self) -> Vec<usize> {
        let (_, reaches) = self.choose();
        let mut order: Vec<usize> = (0..self.0.nrows()).collect();
        order.sort_by_key(|&i| reaches.column(i).iter().filter(|&&ancestor| ancestor).count());
        order
    }

    /// The graph in which factor `order[k]` is named `z{k + 1}`.
    pub fn graph(&self, order: &[usize]) -> Graph {
        let d = order.len();
        let variables: Vec<String> = (1..=d).map(|k| format!("z{k}")).collect();
        let name =
            |factor| &variables[order.iter().position(|&i| i == factor).expect("a permutation")];
        let edge = |(effect, input): Cell| Edge {
            lag: Some(input / d),
            ..Edge::new(name(input % d), name(effect), self.0[(effect, input)])
        };
        Graph {
            edges: self.choose().0.into_iter().map(edge).collect(),
            candidates: self.ranked().into_iter().map(edge).collect(),
            variables,
        }
    }

    fn ranked(&self) -> Vec<Cell> {
        let cells = (0..self.0.nrows()).flat_map(|i| (0..self.0.ncols()).map(move |j| (i, j)));
        let mut cells: Vec<Cell> = cells.filter(|(i, j)| i != j).collect();
        cells.sort_by(|&a, &b| self.0[b].total_cmp(&self.0[a]));
        cells
    }

    /// The strong edges, strongest first, less any same-time edge that would close a cycle; and
    /// whether each factor (the row) reaches each other through the same-time ones.
    fn choose(&self) -> (Vec<Cell>, DMatrix<bool>) {
        let d = self.0.nrows();
        let mut reaches = DMatrix::from_fn(d, d, |a, b| a == b);
        let mut chosen = self.ranked();
        chosen.retain(|&(effect, cause)| {
            let same_time = cause < d;
            let keep =
                self.0[(effect, cause)] >= LEAST_SCORE && !(same_time && reaches[(effect, cause)]);
            if keep && same_time {
                reaches = reaches.map_with_location(|a, b, known| {
                    known || reaches[(a, cause)] && reaches[(effect, b)]
                });
            }
            keep
        });
        (chosen, reaches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(factors: usize, sensitivities: &[f64]) -> Scores {
        let window = sensitivities.len() / factors;
        Scores::new(&DMatrix::from_row_slice(factors, window, sensitivities))
    }

    fn words(graph: &Graph) -> Vec<String> {
        graph.edges.iter().map(|e| format!("{}>{}@{}", e.cause, e.effect, e.lag.unwrap())).collect()
    }

    #[test]
    fn rows_go_to_their_own_factors_whatever_their_order_and_scale() {
        let scores = scores(2, &[40.0, 100.0, 1.0, 50.0, 0.1, 0.001, 0.03, 0.001]);
        assert_eq!(words(&scores.graph(&[0, 1])), ["z2>z2@1", "z1>z2@0", "z1>z1@1"]);
        assert_eq!(scores.graph(&[0, 1]).candidates.len(), 6);
    }

    #[test]
    fn the_weakest_edge_of_a_cycle_is_dropped_and_names_follow_the_causal_order() {
        let scores = scores(3, &[1.0, 0.0, 0.5, 0.3, 1.0, 0.0, 0.0, 0.4, 1.0]);
        assert_eq!(scores.causal_order(), [1, 2, 0]);
        assert_eq!(words(&scores.graph(&[1, 2, 0])), ["z2>z3@0", "z1>z2@0"]);
    }
}
