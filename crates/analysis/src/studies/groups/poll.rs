//! How many groups have an edge, and which way round.

use std::collections::BTreeMap;

use causeway_core::digits::count;
use causeway_core::{Finding, SortFew};
use statrs::distribution::{Binomial, DiscreteCDF};

use super::Group;

/// The chance of so clear a majority for a direction, if each group tossed a coin.
const BY_CHANCE: f64 = 0.05;

/// The findings of the groups that have a graph.
pub struct Poll<'a> {
    /// What one of them is called.
    pub each: &'a str,
    voters: usize,
    /// For each two variables in order of name, the findings between them of each group that has any.
    links: BTreeMap<[&'a str; 2], Vec<Vec<&'a Finding>>>,
}

/// What the groups say of one direction of a link.
#[derive(Clone, Copy)]
pub struct Tally {
    /// Those that have the arrow.
    pub along: usize,
    /// Those that have only its reverse.
    pub against: usize,
    /// Those that join the two in any way.
    pub linked: usize,
}

impl<'a> Poll<'a> {
    pub fn new(each: &'a str, groups: &'a [Group]) -> Self {
        let mut links = BTreeMap::<_, Vec<_>>::new();
        for group in groups {
            for (ends, findings) in by_ends(&group.findings) {
                links.entry(ends).or_default().push(findings);
            }
        }
        Self { each, voters: groups.iter().filter(|it| it.refusal.is_none()).count(), links }
    }

    pub fn voters(&self) -> usize {
        self.voters
    }

    /// Each two variables that some group joins.
    pub fn ends(&self) -> impl Iterator<Item = [&'a str; 2]> {
        self.links.keys().copied()
    }

    pub fn tally(&self, cause: &str, effect: &str) -> Tally {
        let groups = self.between(cause, effect);
        let has = |group: &[&Finding], cause: &str| {
            group.iter().any(|it| it.oriented && it.cause == cause)
        };
        Tally {
            along: groups.iter().filter(|it| has(it, cause)).count(),
            against: groups.iter().filter(|it| has(it, effect) && !has(it, cause)).count(),
            linked: groups.len(),
        }
    }

    /// The groups that have `finding`. One that turns an arrow round does not have it.
    pub fn found(&self, finding: &Finding) -> usize {
        let Tally { against, linked, .. } = self.tally(&finding.cause, &finding.effect);
        if finding.oriented { linked - against } else { linked }
    }

    /// "22 of 30 subjects"
    pub fn share(&self, some: usize) -> String {
        format!("{some} of {}", count(self.voters, self.each))
    }

    /// Every group's findings between different variables.
    pub fn strongest_first(&self) -> Vec<&'a Finding> {
        let mut all = Vec::from_iter(self.links.values().flatten().flatten().copied());
        all.sort_few_by(|a, b| b.score.total_cmp(&a.score));
        all
    }

    /// What the `whole` and the groups found that may be `cause → effect`, turned that way round,
    /// the best supported first.
    pub fn sources(&self, whole: &[Finding], cause: &str, effect: &str) -> Vec<Finding> {
        let of_groups = self.between(cause, effect).iter().flatten().copied();
        let all = whole.iter().filter(|it| joins(it, cause, effect)).chain(of_groups);
        let mut all = Vec::from_iter(all.filter(|it| it.cause == cause || !it.oriented).cloned());
        all.iter_mut().for_each(|it| (it.cause, it.effect) = (cause.to_owned(), effect.to_owned()));
        all.sort_few_by(|a, b| b.score.total_cmp(&a.score));
        all
    }

    fn between<'b>(&'b self, a: &'b str, b: &'b str) -> &'b [Vec<&'b Finding>] {
        let links: &BTreeMap<[&str; 2], Vec<Vec<&Finding>>> = &self.links;
        links.get(&[a.min(b), a.max(b)]).map_or(&[], Vec::as_slice)
    }
}

impl Tally {
    /// Whether the groups agree on the direction: most that link the two have it and none opposes
    /// it, or its majority is more than chance.
    pub fn is_agreed(self) -> bool {
        let Self { along, against, linked } = self;
        let tosses = Binomial::new(0.5, (along + against) as u64);
        against == 0 && along > 0 && 2 * along >= linked
            || tosses.is_ok_and(|it| it.cdf(against as u64) < BY_CHANCE)
    }
}

/// Whether `finding` is between `a` and `b`, either way round.
pub fn joins(finding: &Finding, a: &str, b: &str) -> bool {
    [(a, b), (b, a)].contains(&(&finding.cause, &finding.effect))
}

/// The findings between each two different variables, which are in order of name.
pub fn by_ends(findings: &[Finding]) -> BTreeMap<[&str; 2], Vec<&Finding>> {
    let mut links = BTreeMap::<_, Vec<_>>::new();
    for finding in findings.iter().filter(|it| !it.is_loop()) {
        let (a, b) = (&*finding.cause, &*finding.effect);
        links.entry([a.min(b), a.max(b)]).or_default().push(finding);
    }
    links
}
