//! The variables' laws, taken together.
//!
//! [`winners`] settles each contest, and [`sensors`] sees through noisy ones. What the winners leave unexplained may still move together,
//! and [`delayed_driver`], [`hidden`] and then [`same_time`] account for that.
//! Last, [`redraw`] gives them the graph that the judge chose.

mod arrow;
mod connected;
mod correlations;
mod delayed_driver;
mod entropy;
mod hidden;
mod redraw;
mod same_time;
mod sensors;
mod standing;
mod whittle;
mod winners;

use std::collections::BTreeMap;

pub use arrow::Arrow;
pub use delayed_driver::Followers;
pub use hidden::Group;
pub use same_time::Link;
pub use standing::Standing;
pub use winners::ranked;

use crate::contest::Contest;
use crate::recording::Recording;
use crate::search::Brief;
use causeway_law::stats::pairs;
use correlations::Correlations;

/// In a group this large there are several drivers, and a link within it cannot be told from one.
const CROWD: usize = 8;
/// The bits from which the correlation of two shocks is worth a try as a link.
const LIKELY: f64 = -3.0;
/// The bits from which an edge counts towards the density of the graph.
const SURE: f64 = 2.0;

/// All the laws. Every number is a channel's.
pub struct Joint<'a> {
    pub recording: &'a Recording,
    pub standings: BTreeMap<usize, Standing<'a>>,
    /// The channels that have too few steps for a law.
    pub unmeasured: Vec<usize>,
    pub groups: Vec<Group>,
    /// Those whose driver reaches each after a delay of its own.
    pub followers: Vec<Followers>,
    pub links: Vec<Link>,
    /// For each pair, the lesser first, the bits that a link between their shocks would save.
    pub affinities: BTreeMap<(usize, usize), f64>,
}

impl<'a> Joint<'a> {
    /// `contests` are in the order of their channels, and `brief` tells what each may read. Until
    /// all are there, the winners stand as they are.
    pub fn new(
        recording: &'a Recording,
        contests: &[&'a Contest],
        brief: impl Fn(usize) -> Brief,
    ) -> Self {
        let standing = |(contest, ranked): (&&'a Contest, Vec<_>)| {
            Some((
                contest.target,
                Standing::new(recording, contest, &ranked, brief(contest.target))?,
            ))
        };
        let mut standings: BTreeMap<usize, Standing> =
            contests.iter().zip(winners::ranked(contests)).filter_map(standing).collect();

        let unmeasured =
            contests.iter().filter(|it| it.entries.is_empty()).map(|it| it.target).collect();
        if contests.len() < recording.columns.len() {
            return Self {
                recording,
                standings,
                unmeasured,
                groups: vec![],
                followers: vec![],
                links: vec![],
                affinities: BTreeMap::new(),
            };
        }

        admit_likely(&mut standings);
        let freed = sensors::see_through(&mut standings);
        let followers = delayed_driver::followers(&mut standings);
        let follows = |j: usize| followers.iter().any(|it| it.members.contains(&j));
        let mut open: Vec<&mut Standing> =
            standings.values_mut().filter(|it| it.is_open() && !follows(it.target())).collect();
        let channels: Vec<usize> = open.iter().map(|it| it.target()).collect();
        let shocks: Vec<Vec<f64>> = open.iter().map(|it| it.shocks()).collect();
        let (mut groups, left) = hidden::drivers(&mut open, Correlations::new(&shocks));

        let in_group = |i: usize, least: usize| {
            groups.iter().position(|it| it.members.len() >= least && it.members.contains(&i))
        };
        let is_told =
            |&(i, j): &(usize, usize)| in_group(i, CROWD).is_none() && in_group(j, CROWD).is_none();
        let sure = left.links().0;
        let affinity = |(i, j): (usize, usize)| {
            let others = sure.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
            let mut others: Vec<usize> = others
                .filter(|&(a, b)| (a == i || a == j) && b != i && b != j)
                .map(|it| it.1)
                .collect();
            others.sort_unstable();
            others.dedup();
            ((i, j), left.link_bits(left.partial(i, j, &others)))
        };
        let affinities: BTreeMap<_, _> = pairs(open.len()).filter(is_told).map(affinity).collect();
        let is_likely =
            |(pair, bits): &(&(usize, usize), &f64)| **bits > LIKELY || sure.contains(pair);
        // A noisy sensor and its effect both tell of its last true value, which is no link.
        let is_freed = |&(i, j): &(usize, usize)| {
            freed.contains(&(channels[i], channels[j]))
                || freed.contains(&(channels[j], channels[i]))
        };
        let likely = affinities.iter().filter(is_likely).map(|it| *it.0);
        let likely = Vec::from_iter(likely.filter(|pair| !is_freed(pair)));
        let mut links = same_time::links(&mut open, &likely);

        links
            .iter_mut()
            .for_each(|it| (it.cause, it.effect) = (channels[it.cause], channels[it.effect]));
        for (&effect, standing) in &standings {
            let given = standing.brief.instant.iter();
            links.extend(given.map(|&cause| Link {
                cause,
                effect,
                bits: 0.0,
                margin: f64::INFINITY,
                is_directed: true,
            }));
        }
        groups
            .iter_mut()
            .flat_map(|group| &mut group.members)
            .for_each(|member| *member = channels[*member]);
        let affinities = affinities
            .into_iter()
            .map(|((i, j), bits)| ((channels[i], channels[j]), bits))
            .collect();
        Self { recording, standings, unmeasured, groups, followers, links, affinities }
    }

    /// Each cause and effect between which an arrow is allowed.
    pub fn open_pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let standings = self.standings.iter();
        standings
            .flat_map(|(&effect, it)| it.brief.allowed.iter().map(move |&cause| (cause, effect)))
    }

    /// Whether a delayed driver of both stands in the place of an arrow between a pair.
    pub fn is_needless(&self, (cause, effect): (usize, usize)) -> bool {
        let has_both = |it: &Followers| it.members.contains(&cause) && it.members.contains(&effect);
        self.followers.iter().any(has_both)
            && !self.standings[&effect].entry.causes.contains(&cause)
    }

    /// Whether that is so of any unrecorded driver.
    pub fn is_explained(&self, pair @ (cause, effect): (usize, usize)) -> bool {
        let has_both = |it: &Group| it.members.contains(&cause) && it.members.contains(&effect);
        self.is_needless(pair)
            || self.groups.iter().any(has_both)
                && !self.standings[&effect].entry.causes.contains(&cause)
    }

    /// The same-time link from `cause` to `effect`, if there is one.
    pub fn link(&self, cause: usize, effect: usize) -> Option<Link> {
        self.links.iter().copied().find(|it| (it.cause, it.effect) == (cause, effect))
    }
}

/// A cause is named as if each variable had about one. Where the edges that are beyond doubt are
/// denser than that, the others cost less, and the laws that then gain one are revised.
fn admit_likely(standings: &mut BTreeMap<usize, Standing>) {
    let evidence = standings.values().flat_map(|it| it.entry.support.evidence.values());
    let sure = evidence.filter(|&&bits| bits > SURE).count();
    let weighed = |it: &Standing| {
        let evidence = &it.entry.support.evidence;
        evidence.len() + it.contest.screened.keys().filter(|j| !evidence.contains_key(j)).count()
    };
    let all: usize = standings.values().map(weighed).sum();
    let odds = sure as f64 / (all - sure).max(1) as f64;
    let discount = (2.0 * odds.min(1.0) * (standings.len() as f64 - 1.0)).log2().max(0.0);
    for standing in standings.values_mut().filter(|it| it.is_open()) {
        standing.brief.discount = discount;
        let evidence = &standing.entry.support.evidence;
        if evidence.values().any(|bits| (-discount..0.0).contains(bits)) {
            let mut brief = standing.brief.clone();
            brief.allowed.retain(|j| evidence.contains_key(j));
            let found = standing.revised(&brief);
            standing.adopt(found);
        }
    }
}
