//! Effects faster than a row.
//!
//! Such an effect shows as a correlation of two variables' shocks. Each way round it changes which
//! lagged terms the two laws need, and how far from Gaussian their errors are. So the links are
//! directed, with no cycle, so that all the laws together are shortest. A link's margin is how much
//! longer the shortest graph is with it reversed.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use causeway_core::SortFew;

use super::connected::connected;
use super::entropy::{beyond_student, lean, trust};
use super::standing::Standing;
use crate::search::{Brief, NEGLIGIBLE};

/// The most causes that act on one variable within a row.
const CAUSES: usize = 6;
/// Where the recording is plainly not Gaussian.
const MOST_TRUST: Trust = Trust { values: 1.5, errors: 0.5 };

/// A link between two standings.
#[derive(Clone, Copy)]
pub struct Link {
    pub cause: usize,
    pub effect: usize,
    /// The bits by which the graph with it beats that without.
    pub bits: f64,
    /// The bits by which this direction beats the other.
    pub margin: f64,
    /// Whether it is drawn with a head, which the judge decides.
    pub is_directed: bool,
}

/// Arrows from a cause to an effect.
pub type Arrows = BTreeSet<(usize, usize)>;

/// Directs or drops each of `pairs`, and revises the laws that gain a cause.
pub fn links(standings: &mut [&mut Standing], pairs: &[(usize, usize)]) -> Vec<Link> {
    let (mut links, mut briefs) = (vec![], vec![]);
    let trust = Trust::new(standings);
    for pairs in connected(standings.len(), pairs) {
        let search = Search::new(standings.iter().map(|it| &**it).collect(), &pairs, trust);
        let found = search.links();
        let arrows: Arrows = found.iter().map(|link| (link.cause, link.effect)).collect();
        for i in BTreeSet::from_iter(found.iter().map(|link| link.effect)) {
            let (near, standing) = (search.brief(i, &causes(&arrows, i)), &standings[i]);
            let mut allowed = standing.brief.allowed.clone();
            allowed
                .retain(|j| near.allowed.contains(j) || !standing.contest.screened.contains_key(j));
            briefs.push((i, Brief { allowed, instant: near.instant, ..standing.brief.clone() }));
        }
        links.extend(found);
    }
    for (i, brief) in briefs {
        let found = standings[i].revised(&brief);
        standings[i].adopt(found);
    }
    links
}

/// How much the shape of the values counts towards a direction, and that of the laws' errors.
#[derive(Clone, Copy)]
struct Trust {
    values: f64,
    errors: f64,
}

impl Trust {
    fn new(standings: &[&mut Standing]) -> Self {
        let standings = Vec::from_iter(standings.iter().filter(|it| it.entry.law.events.is_none()));
        let signals =
            standings.iter().map(|it| &it.recording.table.channels[it.target()].signal[..]);
        let shocks = Vec::from_iter(standings.iter().map(|it| it.shocks()));
        Self {
            values: MOST_TRUST.values * trust(&Vec::from_iter(signals)),
            errors: MOST_TRUST.errors * trust(&Vec::from_iter(shocks.iter().map(Vec::as_slice))),
        }
    }
}

struct Search<'a> {
    standings: Vec<&'a Standing<'a>>,
    /// Each arrow that may be drawn, with the bits by which the values themselves favour it.
    leans: HashMap<(usize, usize), f64>,
    pairs: &'a [(usize, usize)],
    trust: Trust,
    /// The bits of each variable's law, given some causes in its own row.
    known: RefCell<HashMap<(usize, Vec<usize>), f64>>,
}

impl<'a> Search<'a> {
    fn new(standings: Vec<&'a Standing<'a>>, pairs: &'a [(usize, usize)], trust: Trust) -> Self {
        let is_allowed = |&(cause, effect): &(usize, usize)| {
            let (from, to) = (&standings[cause], &standings[effect]);
            let is_against = from.brief.required.contains(&to.target())
                && !to.brief.required.contains(&from.target());
            to.brief.allowed.contains(&from.target()) && !is_against
        };
        let signal =
            |i: usize| &standings[i].recording.table.channels[standings[i].target()].signal;
        let arrows = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).filter(is_allowed);
        let is_measured = |i: usize| standings[i].entry.law.events.is_none();
        let leaning = |(a, b): (usize, usize)| match is_measured(a) && is_measured(b) {
            true => ((a, b), trust.values * lean(signal(a), signal(b))),
            false => ((a, b), 0.0),
        };
        let leans = arrows.map(leaning).collect();
        Self { standings, leans, pairs, trust, known: RefCell::default() }
    }

    /// The shortest graph, which no reversal shortens.
    fn links(&self) -> Vec<Link> {
        let mut best = self.climbed(Arrows::new(), None);
        let mut order = Vec::from_iter(best.iter().copied());
        let mut links: Vec<Link> = vec![];
        while links.len() < best.len() {
            let (cause, effect) = order[links.len()];
            let reversed = self.reversed(&best, (cause, effect));
            let margin =
                reversed.as_ref().map_or(f64::INFINITY, |it| self.bits(it) - self.bits(&best));
            match reversed.filter(|_| margin < -NEGLIGIBLE) {
                Some(reversed) => {
                    best = self.climbed(reversed, None);
                    // Those before it have just been tried, so they come last.
                    order = best
                        .range((cause, effect)..)
                        .chain(best.range(..(cause, effect)))
                        .copied()
                        .collect();
                    links.clear();
                }
                None => {
                    let bits = -self.cost(&causes(&best, effect), (cause, effect));
                    links.push(Link { cause, effect, bits, margin, is_directed: true });
                }
            }
        }
        links
    }

    /// A law may take up, or give back, the lagged causes of those that it is linked with.
    fn brief(&self, i: usize, causes: &[usize]) -> Brief {
        let standing = &self.standings[i];
        let is_near = |j: &usize| {
            standing.entry.causes.contains(j)
                || causes.iter().any(|&k| {
                    self.standings[k].target() == *j || self.standings[k].entry.causes.contains(j)
                })
        };
        Brief {
            allowed: standing.brief.allowed.iter().copied().filter(is_near).collect(),
            instant: causes.iter().map(|&k| self.standings[k].target()).collect(),
            is_hasty: true,
            has_cycles: false,
            ..standing.brief.clone()
        }
    }

    fn law_bits(&self, i: usize, causes: Vec<usize>) -> f64 {
        *self.known.borrow_mut().entry((i, causes)).or_insert_with_key(|(_, causes)| {
            let (standing, brief) = (self.standings[i], self.brief(i, causes));
            if standing.entry.law.events.is_some() {
                return standing.joined(&brief.instant).bits();
            }
            let found = standing.revised(&brief);
            found.bits() - self.trust.errors * beyond_student(&found.fit.shocks())
        })
    }

    fn bits(&self, arrows: &Arrows) -> f64 {
        let linked: BTreeSet<usize> = self.pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
        let laws: f64 = linked.into_iter().map(|i| self.law_bits(i, causes(arrows, i))).sum();
        laws - arrows.iter().map(|arrow| self.leans[arrow].min(0.0)).sum::<f64>()
    }

    /// The bits that `arrow` adds, where its effect has these other `causes`, and perhaps it too.
    fn cost(&self, causes: &[usize], arrow: (usize, usize)) -> f64 {
        let without: Vec<usize> = causes.iter().copied().filter(|&it| it != arrow.0).collect();
        let mut with = without.clone();
        with.insert(with.partition_point(|&it| it < arrow.0), arrow.0);
        self.law_bits(arrow.1, with) - self.law_bits(arrow.1, without) - self.leans[&arrow].min(0.0)
    }

    /// `arrows`, with `arrow` in place of its reverse, if that is allowed and makes no cycle.
    fn with(&self, arrows: &Arrows, (cause, effect): (usize, usize)) -> Option<Arrows> {
        let mut arrows = arrows.clone();
        arrows.remove(&(effect, cause));
        let is_open =
            self.leans.contains_key(&(cause, effect)) && causes(&arrows, effect).len() < CAUSES;
        (is_open && !reaches(&arrows, effect, cause) && arrows.insert((cause, effect)))
            .then_some(arrows)
    }

    /// The best graph nearby in which `arrow` is the other way round.
    fn reversed(&self, arrows: &Arrows, (cause, effect): (usize, usize)) -> Option<Arrows> {
        let mut open = arrows.clone();
        if self.with(arrows, (effect, cause)).is_none() {
            open.retain(|arrow| arrow.1 != effect && arrow.1 != cause);
        }
        Some(self.climbed(self.with(&open, (effect, cause))?, Some((effect, cause))))
    }

    /// Adds, drops or reverses one arrow at a time while that pays, but leaves the `fixed` one.
    fn climbed(&self, mut arrows: Arrows, fixed: Option<(usize, usize)>) -> Arrows {
        loop {
            let mut into = vec![vec![]; self.standings.len()];
            arrows.iter().for_each(|&(cause, effect)| into[effect].push(cause));
            let cost = |arrow: (usize, usize)| self.cost(&into[arrow.1], arrow);
            // Each move is a change in bits, the arrow that goes, and the arrow that comes.
            let mut moves = vec![];
            for &(a, b) in self.pairs {
                let ways = [(a, b), (b, a)];
                if fixed.is_some_and(|it| ways.contains(&it)) {
                    continue;
                }
                let drawn = ways.into_iter().find(|it| arrows.contains(it));
                let refund = drawn.map_or(0.0, cost);
                let is_open = |way: &(usize, usize)| {
                    Some(*way) != drawn
                        && self.leans.contains_key(way)
                        && into[way.1].len() < CAUSES
                };
                moves.extend(
                    ways.into_iter().filter(is_open).map(|it| (cost(it) - refund, drawn, Some(it))),
                );
                moves.push((-refund, drawn, None));
            }
            moves.retain(|it| it.0 < -NEGLIGIBLE);
            moves.sort_few_by(|a, b| a.0.total_cmp(&b.0));
            let made = moves.into_iter().find_map(|(_, gone, come)| match come {
                Some(arrow) => self.with(&arrows, arrow),
                None => Some(arrows.iter().copied().filter(|&it| Some(it) != gone).collect()),
            });
            let Some(moved) = made else { return arrows };
            arrows = moved;
        }
    }
}

fn causes(arrows: &Arrows, effect: usize) -> Vec<usize> {
    arrows.iter().filter(|arrow| arrow.1 == effect).map(|arrow| arrow.0).collect()
}

pub fn reaches(arrows: &Arrows, from: usize, to: usize) -> bool {
    let (mut seen, mut open) = (BTreeSet::new(), vec![from]);
    while let Some(node) = open.pop() {
        open.extend(
            arrows
                .range((node, 0)..(node + 1, 0))
                .map(|arrow| arrow.1)
                .filter(|&next| seen.insert(next)),
        );
    }
    seen.contains(&to)
}
