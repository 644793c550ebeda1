//! All that is known of one chosen edge, before it is put into words.

use std::collections::BTreeMap;

use causeway_cadyt::Trend;
use causeway_core::finding::Sign;
use causeway_law::Transform;
use causeway_law::stats::mean;
use causeway_law::term::Term;

use super::{Joint, Link, Standing};
use crate::recording::Recording;
use crate::search::tempered;

/// The share of its answers, by size, that must go one way for a cause to have a sign.
const ONE_WAY: f64 = 0.85;

pub struct Arrow {
    pub cause: usize,
    pub effect: usize,
    pub bits: f64,
    /// Its same-time part.
    pub link: Option<Link>,
    /// The steps after which its delayed part begins. In a differential equation it has none.
    pub delay: Option<usize>,
    /// Whether that part takes back so much that the effect settles short of its first jolt.
    pub is_undone: bool,
    pub sign: Sign,
    /// In a differential equation, its share of the rate or the acceleration.
    pub share: Option<f64>,
    /// Otherwise, about its partial correlation with the effect.
    pub correlation: f64,
}

impl Arrow {
    /// One for each cause in each law.
    pub fn all(joint: &Joint) -> Vec<Self> {
        let of_law = |standing: &Standing| {
            let (effect, shares) = (standing.target(), shares(standing));
            let arrow = |&cause: &usize| {
                let bits = standing.entry.support.evidence.get(&cause).copied().unwrap_or(0.0);
                let link = joint.link(cause, effect);
                let weight = tempered(standing.contest.steps);
                Self {
                    cause,
                    effect,
                    bits: link.map_or(bits, |link| link.bits.max(bits)),
                    link,
                    delay: standing.delay(cause).filter(|_| shares.is_empty()),
                    is_undone: is_undone(standing, cause),
                    sign: sign(standing, cause),
                    share: shares.get(&cause).copied(),
                    correlation: (1.0 - (-(2.0 * bits.max(0.0) + weight.log2()) / weight).exp2())
                        .sqrt(),
                }
            };
            standing.entry.causes.iter().map(arrow).collect::<Vec<_>>()
        };
        joint.standings.values().flat_map(of_law).collect()
    }

    /// Whether it acts only within a row.
    pub fn is_instant(&self) -> bool {
        self.link.is_some() && self.delay.is_none() && self.share.is_none()
    }

    pub fn is_oriented(&self) -> bool {
        !self.is_instant() || self.link.is_some_and(|link| link.is_directed)
    }
}

fn is_undone(standing: &Standing, cause: usize) -> bool {
    let Some(law) = standing.fit.as_ref().map(|it| &it.law).filter(|it| it.events.is_none()) else {
        return false;
    };
    let straight =
        law.weighted().filter(|it| it.0.as_straight().is_some_and(|it| it.variable == cause));
    let instant: f64 = straight.clone().filter(|it| it.0.is_instant()).map(|it| it.1).sum();
    instant != 0.0 && straight.map(|it| it.1).sum::<f64>() / instant < law.leak()
}

/// Each cause's share of the law, if that is a differential equation.
fn shares(standing: &Standing) -> BTreeMap<usize, f64> {
    let causes = standing.entry.causes.iter().copied();
    match (&standing.entry.rate, &standing.fit) {
        (Some(law), _) => {
            let response =
                |j: usize| law.influence(&standing.recording.columns[j].name)?.response.as_ref();
            causes.map(|j| (j, response(j).map_or(0.0, |it| it.share))).collect()
        }
        (None, Some(fit)) if standing.entry.is_exact => {
            let size = |j: usize| {
                let push = standing.design.contribution(&fit.law, |term| term.reads(j));
                (j, mean(push.iter().map(|it| it * it)).sqrt())
            };
            let sizes: BTreeMap<usize, f64> = causes.map(size).collect();
            sizes.iter().map(|(&j, size)| (j, size / sizes.values().sum::<f64>())).collect()
        }
        _ => BTreeMap::new(),
    }
}

/// Which way a cause that stays higher moves the effect, over the values that it took.
fn sign(standing: &Standing, cause: usize) -> Sign {
    let Recording { columns, table, .. } = standing.recording;
    let Some(fit) = &standing.fit else {
        let influence =
            standing.entry.rate.as_ref().and_then(|law| law.influence(&columns[cause].name));
        return match influence.and_then(|it| it.response.as_ref()).map(|it| it.trend) {
            Some(Trend::Rises) => Sign::Positive,
            Some(Trend::Falls) => Sign::Negative,
            _ => Sign::Mixed,
        };
    };
    let is_by_state = |term: &Term| {
        term.readings.iter().any(|it| matches!(it.transform, Transform::State { .. }))
    };
    if fit.law.terms().any(|term| term.reads(cause) && is_by_state(term)) {
        return Sign::Mixed;
    }
    let slopes = standing.design.slopes(&fit.law, cause);
    let turned = table.channels[cause].unit.scale * table.channels[standing.target()].unit.scale;
    let upward = slopes.iter().map(|slope| (slope * turned.signum()).max(0.0)).sum::<f64>();
    match upward / slopes.iter().map(|slope| slope.abs()).sum::<f64>() {
        ONE_WAY.. => Sign::Positive,
        share if share <= 1.0 - ONE_WAY => Sign::Negative,
        _ => Sign::Mixed,
    }
}
