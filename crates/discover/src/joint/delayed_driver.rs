//! Unrecorded drivers that reach each variable after a delay of its own, as rain reaches gauges.
//!
//! The variable that is reached first then foretells the others. But it does so by what moved it,
//! and not by the value that it came to, and its own noise goes no further. So each set of linked
//! variables is coded as a [`System`] with a driver and without. Where the driver is the shorter,
//! the edges that it needs no more are dropped.

use std::collections::{BTreeMap, BTreeSet};

use causeway_law::stats::{centred_unit, mean, median, present};
use causeway_law::term::Shape;

use super::connected::connected;
use super::standing::Standing;
use super::whittle::{APART, Covariances, System, Tap};
use crate::search::{NEGLIGIBLE, tempered};

/// The most variables in a set, and the fewest rows in a stretch.
const MOST: usize = 8;
const ROWS: usize = 300;
/// The numbers of successive lags that an edge may have, and the most of a variable's own with no driver.
const WIDTHS: [isize; 5] = [1, 2, 3, 4, 6];
const PAST: isize = 4;
/// The bits by which the driver must win.
const CONVINCING: f64 = 8.0;
/// The least share of a member that the driver moves, and that it leaves to a cause's own noise.
const MOVED: f64 = 0.1;
/// The least share of itself that a cause must keep, to be a follower of the driver. With less it is the driver, seen through noise.
const KEPT: f64 = 0.3;

/// Channels that follow such a driver, and the bits by which that beats edges between them.
pub struct Followers {
    pub members: Vec<usize>,
    pub bits: f64,
}

/// An edge between two places in a set.
struct Edge {
    cause: usize,
    effect: usize,
    lag: isize,
    bits: f64,
}

/// Finds them, and revises their laws.
pub fn followers(standings: &mut BTreeMap<usize, Standing>) -> Vec<Followers> {
    let edges =
        standings.values().flat_map(|it| it.entry.causes.iter().map(|&cause| (cause, it.target())));
    let Some(channels) = standings.values().next().map(|it| it.recording.columns.len()) else {
        return vec![];
    };
    let mut found = vec![];
    for pairs in connected(channels, &Vec::from_iter(edges)) {
        let set = Vec::from_iter(BTreeSet::from_iter(pairs.iter().flat_map(|&(a, b)| [a, b])));
        let members = set.iter().map(|j| standings.get(j).filter(|it| suits(it)));
        let Some(contest) = Option::<Vec<_>>::from_iter(members).and_then(|it| Contest::new(&it))
        else {
            continue;
        };
        let Some((followers, needless)) = contest.judged() else { continue };
        for (place, j) in set.iter().enumerate() {
            let standing = standings.get_mut(j).expect("a member has a standing");
            let is_needless = |cause: &usize| {
                needless.iter().any(|&(from, to)| to == place && set[from] == *cause)
            };
            let mut brief = standing.narrowed();
            brief.allowed.retain(|cause| !is_needless(cause) || brief.required.contains(cause));
            if brief.allowed != standing.entry.causes {
                standing.adopt(standing.revised(&brief));
            }
        }
        found.push(Followers {
            members: followers.members.iter().map(|&place| set[place]).collect(),
            ..followers
        });
    }
    found
}

/// Whether a linear system can stand for its law, and its covariances are not a cycle's, or a noisy sensor's.
fn suits(standing: &Standing) -> bool {
    let (table, law) = (&standing.recording.table, &standing.entry.law);
    let channel = &table.channels[law.effect];
    standing.is_open()
        && standing.design.hidden.is_empty()
        && !channel.is_discrete()
        && table.timeline.usual_stretch() >= ROWS
        && 10 * present(&channel.values).count() > 9 * channel.values.len()
        && law.terms().all(|it| {
            matches!(it.shape, Shape::Straight(_) | Shape::Bend(_) | Shape::Trend(_))
                || !it.is_clock() && it.readings.is_empty()
        })
}

struct Contest {
    covariances: Covariances,
    edges: Vec<Edge>,
    variables: usize,
    /// The number of rows that the data count for.
    weight: f64,
}

impl Contest {
    fn new(members: &[&Standing]) -> Option<Self> {
        (members.len() <= MOST).then_some(())?;
        let mut edges = vec![];
        for (effect, standing) in members.iter().enumerate() {
            for j in &standing.entry.causes {
                let cause = members.iter().position(|it| it.target() == *j)?;
                let lag = standing.delay(*j).map(|it| it as isize).filter(|&it| it <= APART)?;
                edges.push(Edge {
                    cause,
                    effect,
                    lag,
                    bits: *standing.entry.support.evidence.get(j)?,
                });
            }
        }
        let channels = &members[0].recording.table.channels;
        let signals = Vec::from_iter(members.iter().map(|it| &channels[it.target()].signal[..]));
        // Where all happens in a few storms, a Gaussian code is far surer than it should be.
        let kurtosis = |signal: &&[f64]| {
            mean(
                centred_unit(signal.windows(2).map(|it| it[1] - it[0]).collect())
                    .into_iter()
                    .map(|it| it.powi(4)),
            )
        };
        let share = (3.0 / median(signals.iter().map(kurtosis))).min(1.0).sqrt();
        let weight = tempered((share * signals[0].len() as f64) as usize);
        Some(Self {
            covariances: Covariances::new(&signals),
            edges,
            variables: members.len(),
            weight,
        })
    }

    /// The driver's followers and the edges that it makes needless, if it wins.
    fn judged(&self) -> Option<(Followers, Vec<(usize, usize)>)> {
        let own = (0..self.variables).map(|j| Tap { effect: j, variable: j, lag: 1 });
        let start = |least: f64, width: isize, is_driven: bool| {
            let edges = self
                .edges
                .iter()
                .filter(|it| it.bits > least)
                .flat_map(|it| it.taps(it.lag, width));
            System::new(&self.covariances, &Vec::from_iter(own.clone().chain(edges)), is_driven)
        };
        // With all the edges there would be nothing left for a driver to begin with.
        let driven = self.grown(start(median(self.edges.iter().map(|it| it.bits)), 4, true), 1);
        let has = |system: &System, edge: &Edge| system.taps().iter().any(|it| edge.has(it));
        let needless = Vec::from_iter(self.edges.iter().filter(|it| !has(&driven, it)));
        let members = Vec::from_iter((0..self.variables).filter(|&j| driven.driven(j) > MOVED));
        let follows = |edge: &&Edge| {
            members.contains(&edge.cause)
                && members.contains(&edge.effect)
                && driven.kept(edge.cause) > KEPT
                && driven.driven(edge.cause) < 1.0 - MOVED
        };
        let needless =
            Vec::from_iter(needless.into_iter().filter(follows).map(|it| (it.cause, it.effect)));
        // One that reaches all at once cannot be told from links within a row.
        let is_staggered = members.windows(2).any(|it| driven.delay(it[0]) != driven.delay(it[1]));
        (is_staggered && !needless.is_empty()).then_some(())?;

        let naming = (self.variables + 1) as f64 * self.column() + 2.0 * self.variables as f64;
        let bits = self.bits(&self.grown(start(f64::NEG_INFINITY, 2, false), PAST))
            - self.bits(&driven)
            - naming;
        (bits.is_finite() && bits > CONVINCING).then_some((Followers { members, bits }, needless))
    }

    /// Chooses one edge's lags again, or one variable's own up to the `past`, while that pays.
    fn grown<'a>(&self, mut system: System<'a>, past: isize) -> System<'a> {
        loop {
            let beside = |is_gone: &dyn Fn(&Tap) -> bool, new: Vec<Tap>| {
                Vec::from_iter(system.taps().iter().copied().filter(|it| !is_gone(it)).chain(new))
            };
            let mut choices = vec![];
            for edge in &self.edges {
                let firsts = (edge.lag - 1).max(1)..=edge.lag + 1;
                let runs =
                    firsts.flat_map(|first| WIDTHS.map(|width| edge.taps(first, width).collect()));
                choices.extend(runs.chain([vec![]]).map(|taps| beside(&|it| edge.has(it), taps)));
            }
            for j in 0..self.variables {
                let own = Edge { cause: j, effect: j, lag: 1, bits: 0.0 };
                choices.extend(
                    (1..=past).map(|width| beside(&|it| own.has(it), own.taps(1, width).collect())),
                );
            }
            let tried = choices.iter().map(|taps| system.with(taps));
            let best = tried.min_by(|a, b| self.bits(a).total_cmp(&self.bits(b)));
            let pays = |next: &System| self.bits(next) < self.bits(&system) - NEGLIGIBLE.sqrt();
            match best.filter(pays).map(System::fitted).filter(pays) {
                Some(next) => system = next,
                None => return system,
            }
        }
    }

    fn bits(&self, system: &System) -> f64 {
        let edges =
            self.edges.iter().filter(|edge| system.taps().iter().any(|it| edge.has(it))).count();
        self.weight * system.bits
            + self.column() * system.taps().len() as f64
            + ((self.variables as f64).log2() + 2.0) * edges as f64
    }

    fn column(&self) -> f64 {
        self.weight.log2() / 2.0
    }
}

impl Edge {
    fn has(&self, tap: &Tap) -> bool {
        (tap.variable, tap.effect) == (self.cause, self.effect)
    }

    fn taps(&self, first: isize, width: isize) -> impl Iterator<Item = Tap> + use<> {
        let &Self { cause, effect, .. } = self;
        (first..first + width).map(move |lag| Tap { effect, variable: cause, lag })
    }
}
