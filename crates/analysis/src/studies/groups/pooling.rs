//! The graph that the groups share.
//!
//! All rows together show weak links best, but they also show what only lies between the groups,
//! and one group can decide their direction. So the groups vote on both.

use causeway_core::finding::Grade;
use causeway_core::{Edge, Finding, Graph, SortFew};

use super::poll::{Poll, Tally, by_ends};

/// A weak link of the whole stays if one group in so many has it.
const TO_STAY: usize = 5;
/// A link that the whole lacks is added if over one group in so many has it, and at least two do.
const TO_JOIN: usize = 3;

/// The graph of all rows, as the groups amend it.
#[non_exhaustive]
pub struct Pooled {
    /// Its edges. The candidates are the whole's.
    pub graph: Graph,
    /// Each says how many groups have it.
    pub findings: Vec<Finding>,
}

impl Pooled {
    pub(super) fn new(graph: &Graph, whole: &[Finding], poll: &Poll) -> Self {
        let mut links = by_ends(whole);
        poll.ends().for_each(|ends| _ = links.entry(ends).or_default());
        let between = links.iter().flat_map(|(&ends, own)| amended(ends, own, poll));
        let mut findings =
            Vec::from_iter(between.chain(whole.iter().filter(|it| it.is_loop()).cloned()));
        let place = |name: &String| graph.variables.iter().position(|it| it == name);
        findings.retain(|it| place(&it.cause).and(place(&it.effect)).is_some());
        findings.sort_few_by_key(|it| (place(&it.effect), place(&it.cause)));
        let edges = findings.iter().flat_map(Finding::edges).collect();
        Self { graph: Graph { edges, ..graph.clone() }, findings }
    }
}

/// What remains of the whole's `own` findings between `a` and `b`, of which there may be none.
fn amended([a, b]: [&str; 2], own: &[&Finding], poll: &Poll) -> Vec<Finding> {
    let (linked, voters) = (poll.tally(a, b).linked, poll.voters());
    let is_strong = |it: &&Finding| it.required || it.firm || it.grade == Some(Grade::Strong);
    let is_linked = match own {
        [] => linked >= 2 && TO_JOIN * linked > voters,
        _ => TO_STAY * linked >= voters || own.iter().any(is_strong),
    };
    if !is_linked {
        return vec![];
    }

    let directed = Vec::from_iter(own.iter().filter(|it| it.oriented));
    let arrow = |(cause, effect): (&str, &str)| {
        let mut tally = poll.tally(cause, effect);
        // Where the two drive each other, a group that shows only one way does not deny the other.
        if directed.len() == 2 {
            tally = Tally { against: 0, linked: tally.linked - tally.against, ..tally };
        }
        match directed.iter().find(|it| it.cause == cause) {
            Some(it) if it.required || tally.is_agreed() => Some((**it).clone()),
            None if directed.is_empty() && tally.is_agreed() => {
                Some(restated(poll.sources(&[], cause, effect).first()?, true))
            }
            _ => None,
        }
    };
    let mut findings = Vec::from_iter([(a, b), (b, a)].into_iter().filter_map(arrow));
    if findings.is_empty() {
        let of_groups = [(a, b), (b, a)].map(|(a, b)| poll.sources(&[], a, b)).concat();
        let best = own.iter().copied().chain(&of_groups).max_by(|a, b| a.score.total_cmp(&b.score));
        findings.extend(own.first().copied().or(best).map(|it| restated(it, false)));
    }
    findings.iter_mut().for_each(|finding| count_in(finding, poll));
    findings
}

/// The bare edge of `finding`, with a direction that the groups gave it or took from it. No
/// probability is measured for such a vote.
fn restated(finding: &Finding, oriented: bool) -> Finding {
    let edges = finding.edges().map(|edge| Edge { oriented, probability: None, ..edge });
    let mut bare = Finding::of_edges(&Vec::from_iter(edges)).swap_remove(0);
    (bare.size.sign, bare.size.strength) = (finding.size.sign, finding.size.strength);
    (bare.when, bare.grade) = (finding.when.clone(), finding.grade);
    if let Some(when) = bare.when.as_ref().filter(|_| oriented) {
        bare.sentence = format!("{}, {when}.", bare.claim());
    }
    let doubt = if oriented {
        "all rows together do not show it"
    } else {
        "the groups do not agree on a direction"
    };
    bare.doubt = Some(doubt.to_owned());
    bare
}

/// Tells in `finding` how many groups have it. An arrow stays firm only if half of them do.
fn count_in(finding: &mut Finding, poll: &Poll) {
    let (found, Tally { along, against, .. }) =
        (poll.found(finding), poll.tally(&finding.cause, &finding.effect));
    if finding.required {
        return;
    }
    if finding.firm && 2 * found < poll.voters() {
        (finding.firm, finding.probability) = (false, None);
        finding.doubt = Some(format!("most {}s do not show it", poll.each));
    }
    finding.stability = Some(found as f64 / poll.voters() as f64);
    let Finding { cause, effect, support, .. } = finding;
    let votes =
        format!("{cause} is the cause in {}, and only {effect} in {against}.", poll.share(along));
    *support = format!("{support} {votes}").trim_start().to_owned();
}
