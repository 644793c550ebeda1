//! CaDyT's laws of the rate of change, entered in the same contest as the others.
//!
//! What such a law leaves of its variable, `y − ∫f`, is coded as a variable with no cause would be:
//! on the same steps, and to the same precision.

use std::collections::BTreeMap;

use causeway_cadyt::{self as cadyt, Dynamics, FoundLaw, Replay, Summand};
use causeway_core::digits::list;
use causeway_core::{Graph, Knowledge, Series};
use causeway_law::{Design, Order, Steps};

use crate::contest::{Contest, Entry};
use crate::description::LEAST_STEPS;
use crate::joint::{Joint, Standing, ranked};
use crate::recording::{Quirk, Recording};
use crate::search::{Brief, Form, Support, search, tempered};

/// The share of process noise below which a law is exact.
const EXACT: f64 = 0.5;
/// The bits a step that more of its own past may save of an exact law's errors.
const WHITE: f64 = 0.03;
/// The share of the changes that a law must explain, unless it is exact.
const EXPLAINED: f64 = 0.5;
/// The steps below which a recording is short.
const SHORT: usize = 400;
/// Among more variables than this, refitted laws that all won are not sought again as a textbook's.
pub const FEW: usize = 4;

pub struct Rates {
    discovery: cadyt::Discovery,
    names: Vec<String>,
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
        for (place, variable) in parts.variables.iter_mut().enumerate() {
            let j = recording.channel_of(place);
            let (column, channel) = (&recording.columns[j], &recording.table.channels[j]);
            if !wanted(j) {
                variable.values.fill(f64::NAN);
            }
            // So much at a limit is the variable's nature, as with sunshine at night.
            let is_natural =
                |quirk: &Quirk| matches!(quirk, Quirk::Clipped { share } if *share > 0.3);
            if !column.quirks.iter().any(is_natural) {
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
        let place = self.names.iter().position(|it| it == name)?;
        Some(self.discovery.law(place, progress))
    }

    /// `law` as an entry of `contest`. Where it cannot tell the change, it is charged the bits of the best other entry.
    pub fn entry(
        &self,
        recording: &Recording,
        contest: &Contest,
        law: &cadyt::Law,
    ) -> Option<Entry> {
        let (target, table) = (contest.target, &recording.table);
        let (channel, changes) = (&table.channels[target], self.discovery.changes(law)?);
        let best = contest.entries.iter().min_by(|a, b| a.bits.total_cmp(&b.bits))?;
        let whole = recording.design(target, contest.lead);
        let steps =
            Steps::new(channel, &table.timeline, whole.steps.lead, |row| !changes[row].is_nan());
        let design = Design::new(
            table,
            target,
            steps,
            &remainder(&channel.values, &changes, channel.unit.scale),
        );
        let count = design.rows();
        if count < LEAST_STEPS.max(whole.rows() / 3) {
            return None;
        }
        let brief = Brief { has_clock: false, ..Brief::default() };
        let code = |form: Form| (form, search(recording, &design, &brief, form.bare(target)));
        let plain = code(Form::Sensed(Order::First));
        let others = [Form::PLAIN, Form::Sensed(Order::Second)]
            .into_iter()
            .filter(|_| design.steps.lead > 1);
        let (form, found) = others
            .map(code)
            .chain([plain.clone()])
            .min_by(|a, b| a.1.bits().total_cmp(&b.1.bits()))?;
        let is_white = plain.1.bits() < found.bits() + 3.0 + WHITE * tempered(count);
        let is_exact = is_white && plain.1.fit.law.noise.process() < EXACT;
        // Its rule reads the causes at the end of a step, and so gains from any shock that they share.
        if !is_exact && law.explained < EXPLAINED {
            return None;
        }

        let rival = whole.by_row(&whole.lengths(&whole.fit(best.law.clone(), &[])));
        let rows = design.by_row(&design.lengths(&found.fit)).into_iter().zip(rival);
        let lengths = Vec::from_iter(
            rows.map(|(own, rival)| if own.is_nan() { rival } else { own })
                .filter(|it| !it.is_nan()),
        );
        let data = lengths.iter().sum::<f64>() * tempered(lengths.len()) / lengths.len() as f64;

        let place = |name: &String| {
            recording.columns.iter().position(|it| it.name == *name).filter(|&j| j != target)
        };
        let influences = BTreeMap::from_iter(
            law.influences.iter().filter_map(|it| Some((place(it.cause.as_ref()?)?, it))),
        );
        let support = Support {
            evidence: influences.iter().map(|(&j, it)| (j, it.bits)).collect(),
            rivals: influences
                .iter()
                .map(|(&j, it)| (j, it.rivals.iter().filter_map(place).collect()))
                .collect(),
        };
        Some(Entry {
            bits: data + found.naming + naming(law, recording.columns.len(), count),
            causes: influences.iter().filter(|it| it.1.is_chosen()).map(|it| *it.0).collect(),
            support,
            rate: Some(law.clone()),
            is_exact,
            ..Entry::new(recording, form, &found)
        })
    }

    /// The system of equations, if every variable that has a cause has it by one of them, and
    /// every other has one with no cause or is an input.
    pub fn dynamics(&self, joint: &Joint) -> Option<Dynamics> {
        let mut laws = vec![];
        for Standing { entry, contest, brief, .. } in joint.standings.values() {
            let has_no_cause = |found: &&FoundLaw| {
                found.law().influences.iter().all(|it| !is_edge(found.law(), it))
            };
            let is_input = brief.allowed.is_empty() && contest.found.is_none()
                || joint.recording.table.channels[contest.target].is_stepped;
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
                contest.entries.extend(self.entry(recording, &contest, found.law()));
            }
            Contest { found: Some(found), ..contest }
        };
        Some(contests.iter().zip(found).map(renew).collect())
    }

    /// The equations that follow the whole trajectory, if any do, whichever laws won the `contests`.
    pub fn equations(&self, contests: &[&Contest], graph: &Graph) -> Option<Dynamics> {
        let found: Vec<FoundLaw> = contests.iter().filter_map(|it| it.found.clone()).collect();
        // A long recording shows whether every variable comes near such a law. A short one is quickly tried.
        let is_near =
            |it: &&Contest| it.steps < SHORT || it.entries.iter().any(|entry| entry.rate.is_some());
        if found.is_empty()
            || !contests.iter().all(is_near)
            || self.names.len() < graph.variables.len()
        {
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

/// The standard `values`, less all the `changes` so far, which are in a unit of this `scale`.
fn remainder(values: &[f64], changes: &[f64], scale: f64) -> Vec<f64> {
    let leave = |sum: &mut f64, (value, change): (&f64, &f64)| {
        let left = value - *sum;
        *sum += if change.is_nan() { 0.0 } else { change / scale };
        Some(left)
    };
    values.iter().zip(changes).scan(0.0, leave).collect()
}

/// The bits that name the causes of `law` and its weights, among so many `channels` and `steps`.
fn naming(law: &cadyt::Law, channels: usize, steps: usize) -> f64 {
    let weights = |term: &Summand| match term {
        Summand::Monomial { inputs, .. } => inputs.len().min(1) as f64,
        Summand::Wave { .. } => 3.0,
        _ => 5.0,
    };
    let terms = law.equation().into_iter().flat_map(|equation| &equation.terms);
    let causes = law.influences.iter().filter(|it| is_edge(law, it)).count();
    terms.map(weights).sum::<f64>() * tempered(steps).log2() / 2.0
        + causes as f64 * (channels as f64).log2()
}

/// Whether a column is measured in four of every five twentieths of the recording. CaDyT drops the
/// rows of any variable's long gap for all.
fn covers(values: &[f64]) -> bool {
    let parts = values.chunks(values.len().div_ceil(20).max(10));
    let filled =
        parts.clone().filter(|part| 5 * causeway_law::stats::present(part).count() >= part.len());
    5 * filled.count() >= 4 * parts.count()
}
