use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Graph;
use crate::SortFew;

/// What several methods say of one edge, at any lag.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ballot {
    /// The variable that drives.
    pub cause: String,
    /// The variable that is driven.
    pub effect: String,
    /// A vote for each method.
    pub votes: Vec<Vote>,
}

/// One method's word on an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Vote {
    /// It has no such edge.
    No,
    /// It links the two, and cannot tell which way.
    EitherWay,
    /// It has the edge.
    Yes,
}

impl Ballot {
    /// Every edge between different variables that any of `graphs` has, the most agreed first.
    pub fn all(graphs: &[&Graph]) -> Vec<Self> {
        let mut votes: BTreeMap<(&String, &String), Vec<Vote>> = BTreeMap::new();
        for (voter, graph) in graphs.iter().enumerate() {
            for edge in graph.edges.iter().filter(|edge| !edge.is_loop()) {
                let ways = [(&edge.cause, &edge.effect), (&edge.effect, &edge.cause)];
                let (vote, ways) = if edge.oriented {
                    (Vote::Yes, &ways[..1])
                } else {
                    (Vote::EitherWay, &ways[..])
                };
                for &ends in ways {
                    let cast = &mut votes
                        .entry(ends)
                        .or_insert_with(|| vec![Vote::No; graphs.len()])[voter];
                    *cast = vote.max(*cast);
                }
            }
        }
        let ballot = |((cause, effect), votes): ((&String, &String), _)| Self {
            cause: cause.clone(),
            effect: effect.clone(),
            votes,
        };
        let mut ballots: Vec<Self> = votes.into_iter().map(ballot).collect();
        ballots.sort_few_by_key(|ballot| std::cmp::Reverse(ballot.agreeing()));
        ballots
    }

    /// How many methods have the edge in this direction.
    pub fn agreeing(&self) -> usize {
        self.votes.iter().filter(|&&vote| vote == Vote::Yes).count()
    }
}

#[cfg(test)]
mod tests {
    use super::Vote::*;
    use super::*;
    use crate::Edge;

    #[test]
    fn lags_and_self_edges_are_ignored_and_an_unoriented_edge_is_no_agreement() {
        let graph = |edges| Graph { edges, ..Graph::default() };
        let lagged = |cause, effect, lag| Edge {
            lag: Some(lag),
            oriented: lag > 0,
            ..Edge::new(cause, effect, 1.0)
        };
        let first = graph(vec![Edge::new("b", "a", 1.0), Edge::new("a", "a", 1.0)]);
        let second = graph(vec![lagged("b", "a", 2), lagged("a", "b", 0)]);
        let ballots = Ballot::all(&[&first, &second]);
        let told: Vec<_> =
            ballots.iter().map(|it| (&*it.cause, &it.votes[..], it.agreeing())).collect();
        assert_eq!(told, [("b", &[Yes, Yes][..], 2), ("a", &[No, EitherWay], 0)]);
    }
}
