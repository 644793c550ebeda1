//! All that is known of one chosen edge, before it is put into words.

use std::collections::BTreeMap;

use causeway_cadyt::Trend;
use causeway_core::finding::Sign;
use causeway_law::stats::mean;

use crate::joint::{Joint, Link, Standing};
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
                    delay: delay(standing, cause).filter(|_| shares.is_empty()),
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
        !self.is_instant() || self.link.is_some_and(Link::is_directed)
    }
}

/// The first delay at which `cause` has a fair part of its greatest weight.
fn delay(standing: &Standing, cause: usize) -> Option<usize> {
    let terms = standing.fit.as_ref()?.law.weighted();
    let delayed = terms.flat_map(|(term, weight)| {
        let readings = term.readings.iter().filter(|it| it.variable == cause && it.lags.first > 0);
        readings.map(move |it| (it.lags.first, weight.abs()))
    });
    let greatest = delayed.clone().fold(0.0, |most, it| it.1.max(most));
    delayed.filter(|it| it.1 >= greatest / 3.0).map(|it| it.0).min()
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
    let slopes = standing.design.slopes(&fit.law, cause);
    let turned = table.channels[cause].unit.scale * table.channels[standing.target()].unit.scale;
    let upward = slopes.iter().map(|slope| (slope * turned.signum()).max(0.0)).sum::<f64>();
    match upward / slopes.iter().map(|slope| slope.abs()).sum::<f64>() {
        ONE_WAY.. => Sign::Positive,
        share if share <= 1.0 - ONE_WAY => Sign::Negative,
        _ => Sign::Mixed,
    }
}
