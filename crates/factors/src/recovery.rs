//! How close solution are to a known truth. Nothing that trains or chooses edges sees any of this.

use causeway_core::{Edge, Graph, Truth, Variable};
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use crate::Matching;

/// The solution, judged against the true factors and their graph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recovery {
    /// The mean correlation coefficient: the mean absolute correlation of matched factors.
    pub mcc: f64,
    /// The paper's F1, which is told how many parents each factor has and takes the best so many.
    pub paper_f1: EdgeF1,
    /// The F1 of the edges that were chosen without the truth: what a user gets.
    pub blind_f1: EdgeF1,
    /// Which learned factor stands for which true one.
    pub matching: Matching,
    /// The learned graph, with each factor under the name of its true partner.
    pub graph: Graph,
}

/// The harmonic mean of precision and recall, for each kind of edge. It is 1 where both graphs
/// are empty.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EdgeF1 {
    /// Edges at lag 0.
    pub same_time: f64,
    /// Edges at every other lag, self-edges included.
    pub lagged: f64,
}

impl Recovery {
    /// Judges the `learned` factors and their `graph`. `factors` has the true value of each factor
    /// in the same rows.
    pub fn new(learned: &[Variable], graph: &Graph, factors: &[Variable], truth: &Truth) -> Self {
        let known = |row: &usize| factors.iter().chain(learned).all(|z| !z.values[*row].is_nan());
        let rows: Vec<usize> = (0..learned[0].values.len()).filter(known).collect();
        let matching = Matching::new(&values_at(factors, &rows), &values_at(learned, &rows));
        let names: Vec<String> = factors.iter().map(|factor| factor.name.clone()).collect();
        let graph = renamed(graph, &matching, &names);
        Self {
            mcc: matching.mcc,
            paper_f1: EdgeF1::new(&best_parents(&graph, truth), &truth.edges),
            blind_f1: EdgeF1::new(&graph.edges, &truth.edges),
            matching,
            graph,
        }
    }
}

impl EdgeF1 {
    pub(crate) fn new(chosen: &[Edge], wanted: &[Edge]) -> Self {
        let f1 = |same_time: bool| {
            let of_kind = |edge: &&Edge| is_same_time(edge) == same_time;
            let (chosen, wanted) = (chosen.iter().filter(of_kind), wanted.iter().filter(of_kind));
            let correct =
                chosen.clone().filter(|a| wanted.clone().any(|b| a.key() == b.key())).count();
            match chosen.count() + wanted.count() {
                0 => 1.0,
                both => 2.0 * correct as f64 / both as f64,
            }
        };
        Self { same_time: f1(true), lagged: f1(false) }
    }
}

fn is_same_time(edge: &Edge) -> bool {
    edge.lag == Some(0)
}

pub(crate) fn values_at(variables: &[Variable], rows: &[usize]) -> DMatrix<f64> {
    DMatrix::from_fn(rows.len(), variables.len(), |r, j| variables[j].values[rows[r]])
}

/// `graph`, with each factor under its partner's name. One without a partner gains a prime.
pub(crate) fn renamed(graph: &Graph, matching: &Matching, names: &[String]) -> Graph {
    let rename = |name: &String| {
        let learned = graph.variables.iter().position(|variable| variable == name);
        let partner = learned.and_then(|learned| matching.reference_of(learned));
        partner.map_or_else(|| format!("{name}′"), |i| names[i].clone())
    };
    let edge =
        |edge: &Edge| Edge { cause: rename(&edge.cause), effect: rename(&edge.effect), ..*edge };
    Graph {
        variables: graph.variables.iter().map(rename).collect(),
        edges: graph.edges.iter().map(edge).collect(),
        candidates: graph.candidates.iter().map(edge).collect(),
    }
}

/// For each effect and kind of edge, as many of the best candidates as there are true parents.
fn best_parents(graph: &Graph, truth: &Truth) -> Vec<Edge> {
    let mut ranked = graph.candidates.clone();
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    let take = |wanted: &Edge| {
        let alike = |edge: &Edge| {
            edge.effect == wanted.effect && is_same_time(edge) == is_same_time(wanted)
        };
        ranked.iter().position(alike).map(|best| ranked.remove(best))
    };
    truth.edges.iter().filter_map(take).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Edges from words such as `ab0`, ranked in the order given.
    fn edges(words: &str) -> Vec<Edge> {
        let edge = |(rank, word): (usize, &str)| Edge {
            lag: word[2..].parse().ok(),
            ..Edge::new(&word[..1], &word[1..2], -(rank as f64))
        };
        words.split_whitespace().enumerate().map(edge).collect()
    }

    #[test]
    fn the_papers_f1_forgives_an_extra_edge_and_the_blind_one_does_not() {
        let truth = Truth { variables: vec![], edges: edges("ab0 aa1 bb1") };
        let candidates = edges("ba0 ab0 aa1 ab1 bb1 ba1");
        let graph = Graph { variables: vec![], edges: candidates[..5].to_vec(), candidates };
        let paper = EdgeF1::new(&best_parents(&graph, &truth), &truth.edges);
        assert_eq!(paper, EdgeF1 { same_time: 1.0, lagged: 0.5 });
        assert_eq!(
            EdgeF1::new(&graph.edges, &truth.edges),
            EdgeF1 { same_time: 2.0 / 3.0, lagged: 0.8 }
        );
    }
}
