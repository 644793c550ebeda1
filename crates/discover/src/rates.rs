//! CaDyT's laws of the rate of change, entered in the same contest as the others.
//!
//! What such a law leaves of its variable, `y − ∫f`, is coded as a variable with no cause would be:
//! on the same steps, and to the same precision.

use causeway_cadyt::{self as cadyt, Dynamics, FoundLaw, Replay, Summand};
use causeway_core::digits::list;
use causeway_core::{Graph, Knowledge, Series};

use crate::contest::{Contest, Entry};
use crate::joint::{Joint, Standing, ranked};
use crate::recording::{Channel, Quirk, Recording};
use crate::stats::tempered;

/// The bits that name a term of each kind beside its weights, and how many weights it has.
const MONOMIAL: [(f64, f64); 4] = [(0.0, 0.0), (2.0, 1.0), (5.0, 1.0), (7.0, 1.0)];
const WAVE: (f64, f64) = (6.0, 3.0);
const SMOOTH: (f64, f64) = (4.0, 5.0);

/// Among more variables than this, refitted laws that all won are not sought again as a textbook's.
pub const FEW: usize = 4;

pub struct Rates {
    discovery: cadyt::Discovery,
    names: Vec<String>,
}

/// A law of the rate of change.
pub struct RateLaw {
    pub law: cadyt::Law,
    /// The standardised change that it gives from each row to the next; NaN where it cannot tell.
    pub changes: Vec<f64>,
}

impl Rates {
    /// CaDyT on the channels that are measured throughout, or `None` if it cannot take them.
    pub fn new(recording: &Recording, knowledge: &Knowledge) -> Option<Self> {
        Self::among(recording, knowledge, |_| true)
    }

    /// The same on only the `wanted` channels.
    pub fn among(
        recording: &Recording,
        knowledge: &Knowledge,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<Self> {
        let mut parts = recording.series.clone().into_parts();
        for (column, variable) in parts.variables.iter_mut().enumerate() {
            let j = recording.channel_of(column);
            let channel = &recording.channels[j];
            if !wanted(j) {
                variable.values.fill(f64::NAN);
            }
            // So much at a limit is the variable's nature, as with sunshine at night.
            let is_natural =
                |quirk: &Quirk| matches!(quirk, Quirk::Clipped { share } if *share > 0.3);
            if !channel.quirks.iter().any(is_natural) {
                let unmeasured =
                    variable.values.iter_mut().zip(&channel.values).filter(|(_, it)| it.is_nan());
                unmeasured.for_each(|(value, _)| *value = f64::NAN);
            }
        }
        parts.variables.retain(|variable| covers(&variable.values));
        let series = Series::new(parts).ok()?;
        let (names, mut knowledge) = (series.names(), knowledge.clone());
        knowledge.retain(|name| names.iter().any(|it| it == name));
        let discovery = cadyt::Discovery::new(
            &series,
            cadyt::Score::Fast,
            cadyt::Settings::default(),
            knowledge,
        )
        .ok()?;
        Some(Self { discovery, names })
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|it| it == name)
    }

    pub fn search(&self, name: &str, progress: &dyn Fn(f64)) -> Option<FoundLaw> {
        Some(self.discovery.law(self.names.iter().position(|it| it == name)?, progress))
    }

    /// The `law` of `channel`, ready for the contest.
    pub fn entry(&self, law: &cadyt::Law, channel: &Channel) -> Option<RateLaw> {
        let changes =
            self.discovery.changes(law)?.into_iter().map(|change| change / channel.scale).collect();
        Some(RateLaw { law: law.clone(), changes })
    }

    /// The system of equations, if every variable that has a cause has it by one of them, and
    /// every other has one with no cause or is an input.
    pub fn dynamics(&self, joint: &Joint) -> Option<Dynamics> {
        let mut laws = vec![];
        for Standing { entry, contest, brief, recording, .. } in joint.standings.values() {
            let has_no_cause = |found: &&FoundLaw| {
                found.law().influences.iter().all(|it| !is_edge(found.law(), it))
            };
            let is_input = brief.allowed.is_empty() && contest.found.is_none()
                || recording.channels[contest.target].is_stepped();
            match &contest.found {
                Some(found) if entry.rate.is_some() => laws.push(found.clone()),
                _ if !entry.causes.is_empty() => return None,
                found if !is_input => laws.push(found.as_ref().filter(has_no_cause)?.clone()),
                _ => {}
            }
        }
        let has_won = joint.standings.values().any(|it| it.entry.rate.is_some());
        has_won.then(|| self.discovery.dynamics(laws))
    }

    /// The `contests` with the laws of the rate that the whole trajectory chooses, if some such law
    /// wins already, and together they leave nothing but the sensors' noise.
    pub fn refit(&self, recording: &Recording, contests: &[&Contest]) -> Option<Vec<Contest>> {
        let is_won = |entries: &Vec<&Entry>| entries.first().is_some_and(|it| it.rate.is_some());
        let mut found: Vec<FoundLaw> =
            contests.iter().map(|it| it.found.clone()).collect::<Option<_>>()?;
        if !ranked(contests).iter().any(is_won) || !self.discovery.refit(&mut found) {
            return None;
        }
        let causes = |law: &cadyt::Law| {
            Vec::from_iter(law.influences.iter().map(cadyt::Influence::is_chosen))
        };
        let renew = |(&old, found): (&&Contest, FoundLaw)| {
            let mut contest = old.clone();
            if old.found.as_ref().is_some_and(|it| causes(it.law()) != causes(found.law())) {
                contest.entries.retain(|entry| entry.rate.is_none());
                let law = self.entry(found.law(), &recording.channels[contest.target]);
                law.into_iter().for_each(|law| contest.enter_rate(recording, law));
            }
            Contest { found: Some(found), ..contest }
        };
        Some(contests.iter().zip(found).map(renew).collect())
    }

    /// The equations that follow the whole trajectory, if any do, whichever laws won the `contests`.
    pub fn equations(&self, contests: &[&Contest], graph: &Graph) -> Option<Dynamics> {
        let found: Vec<FoundLaw> = contests.iter().filter_map(|it| it.found.clone()).collect();
        if found.is_empty() || self.names.len() < graph.variables.len() {
            return None;
        }
        self.discovery.equations(&found, |cause, effect| is_drawn(graph, cause, effect))
    }

    pub fn replay(&self, law: &cadyt::Law) -> Option<Replay> {
        self.discovery.replay(law)
    }
}

/// A line on the causes that only one of `dynamics` and `graph` has, if there are any.
pub fn differences(dynamics: &Dynamics, graph: &Graph) -> Option<String> {
    let pairs = dynamics.laws.iter().flat_map(|law| {
        let differs = move |influence: &cadyt::Influence| {
            let cause = influence.cause.as_ref().filter(|&it| *it != law.effect)?;
            (influence.is_chosen() != is_drawn(graph, cause, &law.effect))
                .then(|| format!("{cause} → {}", law.effect))
        };
        law.influences.iter().filter_map(differs)
    });
    let pairs = list(pairs);
    (!pairs.is_empty()).then(|| {
        format!(
            "The equations are the simplest that follow the whole recording, and they differ from the arrows \
             on {pairs}. A run from another start would tell which is right."
        )
    })
}

fn is_drawn(graph: &Graph, cause: &str, effect: &str) -> bool {
    graph.edges.iter().any(|edge| edge.cause == cause && edge.effect == effect)
}

fn is_edge(law: &cadyt::Law, influence: &cadyt::Influence) -> bool {
    influence.is_chosen() && influence.cause.as_ref().is_some_and(|name| *name != law.effect)
}

impl RateLaw {
    /// `values`, less all the changes so far.
    pub fn remainder(&self, values: &[f64]) -> Vec<f64> {
        let leave = |sum: &mut f64, (value, change): (&f64, &f64)| {
            let left = value - *sum;
            *sum += if change.is_nan() { 0.0 } else { *change };
            Some(left)
        };
        values.iter().zip(&self.changes).scan(0.0, leave).collect()
    }

    /// The bits that name it and its weights, among so many `channels` and `steps`.
    pub fn naming(&self, channels: usize, steps: usize) -> f64 {
        let term = |term: &Summand| {
            let (name, weights) = match term {
                Summand::Monomial { inputs, .. } => MONOMIAL[inputs.len().min(3)],
                Summand::Wave { .. } => WAVE,
                _ => SMOOTH,
            };
            name + weights * tempered(steps).log2() / 2.0
        };
        let terms = self.law.equation().into_iter().flat_map(|equation| &equation.terms);
        let causes = self.law.influences.iter().filter(|it| is_edge(&self.law, it)).count();
        terms.map(term).sum::<f64>() + causes as f64 * (channels as f64).log2()
    }
}

/// Whether a column is measured in four of every five twentieths of the recording. CaDyT drops the
/// rows of any variable's long gap for all.
fn covers(values: &[f64]) -> bool {
    let parts = values.chunks(values.len().div_ceil(20).max(10));
    let filled = parts.clone().filter(|part| 5 * crate::stats::present(part).count() >= part.len());
    5 * filled.count() >= 4 * parts.count()
}
