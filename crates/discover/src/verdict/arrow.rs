//! All that is known of one chosen edge, before it is put into words.

use std::collections::BTreeMap;

use causeway_cadyt::Trend;
use causeway_core::finding::Sign;

use crate::fit::{CURVE, Form, Model, Shape, Source, knots};
use crate::joint::{Joint, Link, Standing};
use crate::stats::{mean, tempered};

/// The bits by which one direction of a same-time link must beat the other to be drawn.
const DIRECTED: f64 = 1.5;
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
                let bits = standing.entry.evidence.get(&cause).copied().unwrap_or(0.0);
                let link =
                    joint.links.iter().copied().find(|it| (it.cause, it.effect) == (cause, effect));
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
        !self.is_instant() || self.link.is_some_and(|link| link.margin >= DIRECTED)
    }
}

/// The first delay at which `cause` has a fair part of its greatest weight.
fn delay(standing: &Standing, cause: usize) -> Option<usize> {
    let first = |(term, weights): (&crate::fit::Term, &[f64])| match term.source {
        Source::Cause(j, shape) if j == cause => match shape {
            Shape::Linear | Shape::Logarithmic | Shape::Switches => {
                let greatest = weights.iter().fold(0.0, |most: f64, weight| most.max(weight.abs()));
                Some(
                    term.columns.start
                        + weights.iter().position(|weight| weight.abs() >= greatest / 3.0)?,
                )
            }
            Shape::Curved => Some(term.columns.start / CURVE),
            Shape::Angle => Some(0),
            Shape::SameTime => None,
        },
        _ => None,
    };
    let place = standing.model.as_ref()?.terms().filter_map(first).min()?;
    Some(standing.recording.delays[place].first)
}

/// Each cause's share of the law, if that is a differential equation.
fn shares(standing: &Standing) -> BTreeMap<usize, f64> {
    let causes = standing.entry.causes.iter().copied();
    match (&standing.entry.rate, &standing.model) {
        (Some(law), _) => {
            let response =
                |j: usize| law.influence(&standing.recording.channels[j].name)?.response.as_ref();
            causes.map(|j| (j, response(j).map_or(0.0, |it| it.share))).collect()
        }
        (None, Some(model))
            if standing.entry.is_exact && model.sketch.form == Form::Acceleration =>
        {
            let design = standing.design();
            let size = |j: usize| {
                let push = design.contribution(model, |source| source.cause() == Some(j));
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
    let channels = &standing.recording.channels;
    let Some(model) = &standing.model else {
        let influence =
            standing.entry.rate.as_ref().and_then(|law| law.influence(&channels[cause].name));
        return match influence.and_then(|it| it.response.as_ref()).map(|it| it.trend) {
            Some(Trend::Rises) => Sign::Positive,
            Some(Trend::Falls) => Sign::Negative,
            _ => Sign::Mixed,
        };
    };
    let Some(slopes) = slopes(standing, model, cause) else { return Sign::Mixed };
    let turned = channels[cause].scale * channels[standing.target()].scale;
    let upward = slopes.iter().map(|slope| (slope * turned.signum()).max(0.0)).sum::<f64>();
    match upward / slopes.iter().map(|slope| slope.abs()).sum::<f64>() {
        ONE_WAY.. => Sign::Positive,
        share if share <= 1.0 - ONE_WAY => Sign::Negative,
        _ => Sign::Mixed,
    }
}

/// The law's slope in `cause` at each of its values, unless it acts by its angle or its switches.
fn slopes(standing: &Standing, model: &Model, cause: usize) -> Option<Vec<f64>> {
    let channel = &standing.recording.channels[cause];
    let knots = knots(&channel.signal);
    let slope = |&x: &f64| {
        let of_term = |(term, weights): (&crate::fit::Term, &[f64])| {
            let sum: f64 = weights.iter().sum();
            let is_logarithm = |shape| {
                shape == Shape::Logarithmic || shape == Shape::SameTime && standing.is_logarithmic()
            };
            match term.source {
                Source::Cause(j, shape) if j == cause => match (shape, channel.floors.first()) {
                    (Shape::Angle | Shape::Switches, _) => None,
                    (Shape::Curved, _) => Some(
                        weights[0]
                            + weights[1..]
                                .iter()
                                .zip(&knots)
                                .map(|(w, knot)| w * (x - knot).signum())
                                .sum::<f64>(),
                    ),
                    (_, Some(floor)) if is_logarithm(shape) => {
                        Some(sum / (x - floor).abs().max(1e-3))
                    }
                    _ => Some(sum),
                },
                _ => Some(0.0),
            }
        };
        model.terms().map(of_term).sum::<Option<f64>>()
    };
    channel.signal.iter().map(slope).collect()
}
