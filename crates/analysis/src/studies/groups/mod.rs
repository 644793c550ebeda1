//! The same question put to each group of rows: what they share, and what differs.
//!
//! A method fits all rows together, and each group alone. [`poll`] counts the groups that have each
//! edge, [`pooling`] keeps of the whole's graph what they bear out, and [`difference`] tests each
//! edge's weights across them. Two graphs that differ prove nothing by themselves, as an edge near
//! the bar comes and goes by chance.

mod difference;
mod partition;
mod poll;
mod pooling;
#[cfg(test)]
mod tests;
mod wording;

use causeway_core::finding::{Driver, Estimate};
use causeway_core::{Finding, Graph, SortFew};
use serde::{Deserialize, Serialize};

use crate::studies::Equations;
use difference::Difference;
pub use partition::Partition;
use poll::Poll;
pub use pooling::Pooled;

/// The most groups that are compared.
pub(crate) const MAX_GROUPS: usize = 200;
/// The chance that any effect is said to differ when none does.
const LEVEL: f64 = 0.03;
/// The share of an effect by which some group must depart from the mean. With enough rows, any
/// small flaw of a law tells groups apart.
const NOTABLE: f64 = 0.05;
/// An edge outside the pooled graph is listed if one group in so many has it.
const LISTED: usize = 10;
/// The findings of an edge whose delays its test allows for.
const ADMITTED: usize = 4;

/// The groups of a recording, side by side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Groups {
    /// What one of them is called, such as "subject".
    pub each: String,
    /// In the order of their first rows; seasons in that of the year.
    pub groups: Vec<Group>,
    /// The edges of the pooled graph and those of several groups. Those that differ come first.
    pub effects: Vec<Contrast>,
}

/// One group, with its own graph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// The run's name, the label, or the season's months.
    pub name: String,
    /// Its number of rows.
    pub rows: usize,
    /// What the method found in those alone.
    pub findings: Vec<Finding>,
    /// The unrecorded things that drive several variables in them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drivers: Vec<Driver>,
    /// The periods of the cycles in its laws, each once for every law that has it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub periods: Vec<f64>,
    /// Why it has no graph, if the method refused it. It then has no vote.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
}

/// One edge, across the groups.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contrast {
    /// The variable that drives.
    pub cause: String,
    /// The variable that is driven.
    pub effect: String,
    /// If not, the groups do not agree which is the cause.
    pub oriented: bool,
    /// Whether the pooled graph has it.
    pub pooled: bool,
    /// The groups whose own graph has it.
    pub found: usize,
    /// Whether its weights differ between the groups by more than chance.
    pub differs: bool,
    /// The chance of so great a difference in any edge if none has any, where it could be tested.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub p: Option<f64>,
    /// Its standardised strength in each group, under the same terms, where that can be told.
    pub strengths: Vec<Option<Estimate>>,
    /// All that in words.
    pub sentence: String,
}

impl Partition {
    /// The group of this `number`, before it is fitted.
    pub fn group(&self, number: usize) -> Group {
        let (name, rows) = (self.names()[number].clone(), self.rows(number));
        Group { name, rows, findings: vec![], drivers: vec![], periods: vec![], refusal: None }
    }
}

impl Groups {
    /// Sets `groups`, each called `each`, against the `graph` and the `findings` of all rows together.
    /// `equations` are of those too, and gain the terms of the edges that only some groups have.
    pub fn compare(
        each: &str,
        partition: &Partition,
        groups: Vec<Group>,
        (graph, findings): (&Graph, &[Finding]),
        equations: &mut Equations,
    ) -> (Self, Pooled) {
        let poll = Poll::new(each, &groups);
        let pooled = Pooled::new(graph, findings, &poll);
        let mut effects = listed(&pooled, &poll);
        for Contrast { cause, effect, .. } in &effects {
            for source in poll.sources(findings, cause, effect).iter().take(ADMITTED) {
                equations.admit(source);
            }
        }

        let differences = difference::all(equations, partition);
        let (tests, variables) = (effects.len(), graph.variables.len());
        for contrast in &mut effects {
            let ends = [&contrast.cause, &contrast.effect].map(|name| equations.place(name));
            let difference =
                differences.iter().find(|it| [Some(it.cause), Some(it.effect)] == ends);
            // An edge that only a group has was picked from all there are, for being strong there.
            let is_picked =
                findings.iter().all(|it| !poll::joins(it, &contrast.cause, &contrast.effect));
            contrast.judge(
                difference,
                if is_picked { tests.max(variables * (variables - 1)) } else { tests },
            );
            contrast.strengths.resize(groups.len(), None);
            let odd = difference.and_then(|it| it.odd).map(|group| &groups[group]);
            contrast.sentence = wording::contrast(contrast, &groups, odd, &poll);
        }
        effects.sort_few_by(|a, b| b.differs.cmp(&a.differs).then(b.found.cmp(&a.found)));
        (Self { each: each.to_owned(), groups, effects }, pooled)
    }

    /// The number of groups that have a graph.
    pub fn voters(&self) -> usize {
        self.groups.iter().filter(|it| it.refusal.is_none()).count()
    }

    /// Whether half of the groups have a driver of most of the variables that `driver` has. What
    /// all rows together take for one may only be how the groups differ.
    pub fn bear_out(&self, driver: &Driver) -> bool {
        let is_alike = |own: &Driver| {
            let shared = own.variables.iter().filter(|it| driver.variables.contains(it));
            2 * shared.count() > driver.variables.len()
        };
        2 * self.groups.iter().filter(|it| it.drivers.iter().any(is_alike)).count() >= self.voters()
    }

    /// Ends the sentence of a pooled `finding` with how many groups have it.
    pub fn count_in(&self, finding: &mut Finding) {
        let poll = Poll::new(&self.each, &self.groups);
        if !finding.required && !finding.is_loop() {
            finding.sentence += &format!(" Found in {}.", poll.share(poll.found(finding)));
        }
    }

    /// The answer, in a few sentences.
    pub fn summary(&self) -> Vec<String> {
        wording::summary(self)
    }

    /// Whether each effect has a strength for each group, as those of a stored result may not.
    pub fn is_whole(&self) -> bool {
        self.effects.iter().all(|it| it.strengths.len() == self.groups.len())
    }
}

impl Contrast {
    fn new(Finding { cause, effect, oriented, .. }: &Finding, found: usize, pooled: bool) -> Self {
        Self {
            cause: cause.clone(),
            effect: effect.clone(),
            oriented: *oriented,
            pooled,
            found,
            differs: false,
            p: None,
            strengths: vec![],
            sentence: String::new(),
        }
    }

    /// By Bonferroni's bound over so many `tests`.
    fn judge(&mut self, difference: Option<&Difference>, tests: usize) {
        let Some(Difference { strengths, p, share, .. }) = difference else { return };
        self.strengths = strengths.clone();
        self.p = p.map(|p| (p * tests as f64).min(1.0));
        self.differs = self.p.is_some_and(|p| p < LEVEL) && *share >= NOTABLE;
    }

    /// "a → b", or "a – b" with no direction.
    pub fn title(&self) -> String {
        format!("{} {} {}", self.cause, if self.oriented { '→' } else { '–' }, self.effect)
    }
}

/// The pooled edges, and then the others that enough groups have. A link within one row stands for
/// both of its directions.
fn listed(pooled: &Pooled, poll: &Poll) -> Vec<Contrast> {
    let between = pooled.findings.iter().filter(|it| !it.is_loop());
    let mut all = Vec::from_iter(between.map(|it| Contrast::new(it, poll.found(it), true)));
    for finding in poll.strongest_first() {
        let is_instant = !finding.oriented || finding.lags.first().is_some_and(|it| it.lag == 0);
        let stands_for = |it: &Contrast| {
            (&it.cause, &it.effect) == (&finding.cause, &finding.effect)
                || (is_instant || !it.oriented) && poll::joins(finding, &it.cause, &it.effect)
        };
        if !all.iter().any(stands_for) && LISTED * poll.found(finding) >= poll.voters() {
            all.push(Contrast::new(finding, poll.found(finding), false));
        }
    }
    all
}
