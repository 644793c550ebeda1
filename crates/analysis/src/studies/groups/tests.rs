use causeway_core::{Edge, Labels, Series, SeriesParts};

use super::*;
use crate::studies::Split;
use crate::studies::fixtures::{Law, chain, equations, findings};

/// The chain in so many groups of 600 rows, each with the `law` and the findings of its number.
fn compared(
    seed: u64,
    law: impl Fn(usize) -> Law,
    whole: &[Finding],
    of_groups: &[Vec<Finding>],
) -> (Groups, Pooled) {
    let rows = 600 * of_groups.len();
    let labels = Labels {
        names: (0..of_groups.len()).map(|group| format!("g{group}")).collect(),
        of_row: (0..rows).map(|row| (row / 600) as u32).collect(),
    };
    let parts = chain(seed, rows, |row| law(row / 600)).into_parts();
    let series = Series::new(SeriesParts { labels: Some(labels), ..parts }).unwrap();
    let partition = Partition::new(&series, Split::Label).unwrap();
    let group =
        |(k, own): (usize, &Vec<Finding>)| Group { findings: own.clone(), ..partition.group(k) };
    let groups = of_groups.iter().enumerate().map(group).collect();
    let graph = Graph { variables: series.names(), ..Graph::default() };
    Groups::compare("subject", &partition, groups, (&graph, whole), &mut equations(&series))
}

fn differing(seed: u64, law: impl Fn(usize) -> Law) -> Vec<String> {
    let both = findings(&[("a", "b"), ("b", "c")]);
    let (groups, _) = compared(seed, law, &both, &[both.clone(), both.clone()]);
    groups.effects.iter().filter(|it| it.differs).map(Contrast::title).collect()
}

/// The pooled graph's sentences, where the whole has `whole` and so many groups have each of `votes`.
fn pooled(whole: &[Finding], votes: &[(usize, Vec<Finding>)]) -> Vec<String> {
    let of_groups = Vec::from_iter(votes.iter().flat_map(|(count, own)| vec![own.clone(); *count]));
    let (groups, mut pooled) = compared(0, |_| Law::default(), whole, &of_groups);
    pooled.findings.iter_mut().for_each(|finding| groups.count_in(finding));
    pooled.findings.into_iter().map(|it| it.sentence).collect()
}

#[test]
fn a_weight_that_differs_is_named_and_the_edge_below_it_is_not() {
    let law = |group| Law { weight: [0.6, 0.3][group], ..Law::default() };
    assert_eq!(differing(1, law), ["a → b"]);
}

#[test]
fn groups_that_differ_only_in_level_and_noise_seldom_differ_in_an_effect() {
    let law = |group| Law { level: 5.0 * group as f64, noise: [1.0, 3.0][group], ..Law::default() };
    assert!((0..40).filter(|&seed| !differing(seed, law).is_empty()).count() <= 3);
}

#[test]
fn an_arrowhead_needs_a_majority_that_is_more_than_chance() {
    let [along, against] = [("a", "b"), ("b", "a")].map(|arrow| findings(&[arrow]));
    let with = |count| pooled(&along, &[(count, along.clone()), (10 - count, against.clone())]);
    assert_eq!(with(9), ["a drives b, 1 row later. Found in 9 of 10 subjects."]);
    assert_eq!(
        with(7),
        [
            "a and b are linked. The data do not tell which is the cause. Found in 10 of 10 subjects."
        ]
    );
}

#[test]
fn the_groups_drop_a_weak_link_that_few_have_and_add_one_that_many_do() {
    let (spurious, missed) = (findings(&[("a", "c")]), findings(&[("b", "c")]));
    let sentences = pooled(&spurious, &[(1, spurious.clone()), (5, missed), (4, vec![])]);
    assert_eq!(sentences, ["b drives c, 1 row later. Found in 5 of 10 subjects."]);
}

#[test]
fn the_groups_direct_a_link_that_the_whole_could_not_but_never_turn_its_arrow() {
    let link =
        Finding::of_edges([&Edge { lag: Some(0), oriented: false, ..Edge::new("b", "a", 9.0) }]);
    let votes = [(6, findings(&[("a", "b")]))];
    assert!(pooled(&link, &votes)[0].starts_with("a drives b"));
    assert!(pooled(&findings(&[("b", "a")]), &votes)[0].starts_with("b and a are linked"));
}

#[test]
fn a_required_arrow_stays_whatever_the_groups_say() {
    let mut required = findings(&[("b", "a")]);
    required[0].required = true;
    assert_eq!(pooled(&required, &[(6, findings(&[("a", "b")]))]), [required[0].sentence.clone()]);
}

#[test]
fn the_summary_says_how_each_effect_differs_and_claims_no_agreement_on_one_groups_arrow() {
    let (mut whole, shared) = (findings(&[("a", "b"), ("b", "c")]), findings(&[("a", "b")]));
    whole.iter_mut().for_each(|it| (it.firm, it.probability) = (true, Some(0.95)));
    let law = |group| Law { weight: [0.6, 0.6, 0.2, 0.6][group], ..Law::default() };
    let of_groups = [whole.clone(), shared.clone(), shared.clone(), shared];
    let (groups, pooled) = compared(1, law, &whole, &of_groups);
    let summary = groups.summary();
    assert!(summary[1].starts_with("a → b") && summary[1].contains("in “g2” and"), "{summary:?}");
    assert_eq!(
        summary[2],
        "The pooled graph has 1 arrow that most subjects have and 1 edge that half of the subjects or more lack."
    );
    let standings = pooled.findings.iter().map(|it| (it.firm, it.probability));
    assert!(standings.eq([(true, Some(0.95)), (false, None)]));
}
