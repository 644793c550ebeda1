use serde::{Deserialize, Serialize};

use crate::SortFew;
use crate::{Edge, Graph, Truth};

/// How close a graph is to the truth. Only `auprc` counts self-edges.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metrics {
    /// Chosen edges that are true.
    pub correct: usize,
    /// Chosen edges that are false.
    pub extra: usize,
    /// True edges that were not chosen.
    pub missed: usize,
    /// The harmonic mean of precision and recall; 1 when both graphs are empty.
    pub f1: f64,
    /// Structural Hamming distance: `extra + missed`, so a reversed edge counts twice.
    pub shd: usize,
    /// `shd` over the square of the number of variables.
    pub nshd: f64,
    /// The trapezoid area under the precision-recall curve of the chosen graph over all D² cells,
    /// which is what the CaDyT paper prints. It flatters: an empty graph scores above one half.
    /// `None` when there is no true edge.
    pub auprc: Option<f64>,
    /// The mean precision at each true edge when the candidates are ranked by their support.
    /// `None` when there is no true edge between different variables.
    pub average_precision: Option<f64>,
}

impl Metrics {
    /// Judges `graph` against `truth`.
    pub fn new(graph: &Graph, truth: &Truth) -> Self {
        let wanted = between_variables(&truth.edges).count();
        let chosen = between_variables(&graph.edges).count();
        let correct = between_variables(&graph.edges).filter(|edge| truth.contains(edge)).count();
        let shd = chosen + wanted - 2 * correct;
        let cells = truth.variables.len().pow(2);
        Self {
            correct,
            extra: chosen - correct,
            missed: wanted - correct,
            f1: if shd == 0 { 1.0 } else { ratio(2 * correct, chosen + wanted) },
            shd,
            nshd: ratio(shd, cells),
            auprc: (!truth.edges.is_empty()).then(|| trapezoid_area(&graph.edges, truth, cells)),
            average_precision: (wanted > 0)
                .then(|| summed_precision(&graph.candidates, truth) / wanted as f64),
        }
    }
}

fn between_variables(edges: &[Edge]) -> impl Iterator<Item = &Edge> {
    edges.iter().filter(|edge| !edge.is_loop())
}

fn ratio(part: usize, whole: usize) -> f64 {
    part as f64 / whole as f64
}

/// The area under the line through (0, 1), the graph's (recall, precision) and (1, prevalence).
fn trapezoid_area(edges: &[Edge], truth: &Truth, cells: usize) -> f64 {
    let correct = edges.iter().filter(|edge| truth.contains(edge)).count();
    let recall = ratio(correct, truth.edges.len());
    let precision = if edges.is_empty() { 1.0 } else { ratio(correct, edges.len()) };
    let prevalence = ratio(truth.edges.len(), cells);
    (recall * (1.0 + precision) + (1.0 - recall) * (precision + prevalence)) / 2.0
}

/// The sum, over true candidates, of the precision among all that score at least as high.
fn summed_precision(candidates: &[Edge], truth: &Truth) -> f64 {
    let mut ranked: Vec<&Edge> = between_variables(candidates).collect();
    ranked.sort_few_by(|a, b| b.support().total_cmp(&a.support()));
    let (mut seen, mut correct, mut sum) = (0, 0, 0.0);
    for tied in ranked.chunk_by(|a, b| a.support() == b.support()) {
        let hits = tied.iter().filter(|edge| truth.contains(edge)).count();
        seen += tied.len();
        correct += hits;
        sum += hits as f64 * ratio(correct, seen);
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Edges from words such as `ab`, ranked in the order given.
    fn edges(words: &str) -> Vec<Edge> {
        let edge = |(rank, word): (usize, &str)| Edge::new(&word[..1], &word[1..], -(rank as f64));
        words.split_whitespace().enumerate().map(edge).collect()
    }

    fn judge(chosen: &str, ranked: &str, truth: &str) -> Metrics {
        let variables = ["a", "b", "c", "d"].map(String::from).to_vec();
        let truth = Truth { variables: variables.clone(), edges: edges(truth) };
        Metrics::new(&Graph { variables, edges: edges(chosen), candidates: edges(ranked) }, &truth)
    }

    #[test]
    fn a_reversed_edge_is_two_errors_and_a_self_edge_none() {
        let metrics = judge("ab cb dd", "", "ab bc");
        assert_eq!((metrics.correct, metrics.extra, metrics.missed, metrics.shd), (1, 1, 1, 2));
        assert_eq!((metrics.f1, metrics.nshd), (0.5, 2.0 / 16.0));
    }

    #[test]
    fn the_trapezoid_area_gives_the_papers_figure_for_two_of_the_springs_six_edges() {
        let spring = "ca db ac bc ad bd";
        assert_eq!(judge("", "", spring).auprc, Some(0.6875));
        assert!((judge("ca db", "", spring).auprc.unwrap() - 0.791).abs() < 1e-3);
    }

    #[test]
    fn average_precision_follows_the_ranking() {
        assert_eq!(judge("", "ab bc cd", "ab bc").average_precision, Some(1.0));
        assert_eq!(judge("", "cd ab dc bc", "ab bc").average_precision, Some(0.5));
    }

    #[test]
    fn an_empty_truth_has_no_curve() {
        let metrics = judge("", "ab", "");
        assert_eq!((metrics.f1, metrics.auprc, metrics.average_precision), (1.0, None, None));
    }
}
