//! Variables that are on or off, or that count.
//!
//! The law of such a variable gives a number η for each step: the logarithm of the odds that it is
//! on, or of the count that is expected. With `s(x) = ln(1 + eˣ)`, both codes have one form:
//!
//! ```text
//! Bernoulli           −y·η + s(η)
//! negative binomial   −y·ζ + (y + r)·s(ζ) − ln C(y + r − 1, y),   where ζ = η − ln r
//! ```

use serde::{Deserialize, Serialize};

/// Beyond this size η means never or always, or more than any count.
const SURE: f64 = 25.0;

/// How a variable's standard values count events.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Events {
    /// Its value with none.
    pub none: f64,
    /// What each adds.
    pub each: f64,
    /// The most that were recorded in a row. No more are ever expected, or a burst could feed itself without end.
    pub most: f64,
    /// The r of a count, whose variance is `mean + mean²/r`. Without it there is one event at most.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<f64>,
}

/// The code of one count about some η.
pub(crate) struct Local {
    /// In nats, but for the part that η does not move.
    pub length: f64,
    /// How fast that falls with η.
    pub slope: f64,
    pub curvature: f64,
}

impl Events {
    /// The number of events in a standard `value`.
    pub fn count(self, value: f64) -> f64 {
        let most = if self.shape.is_some() { f64::INFINITY } else { 1.0 };
        ((value - self.none) / self.each).round().clamp(0.0, most)
    }

    /// The standard value of so many.
    pub fn value(self, count: f64) -> f64 {
        self.none + self.each * count
    }

    /// The number that is expected.
    pub fn mean(self, eta: f64) -> f64 {
        let odds = eta.clamp(-SURE, SURE).exp();
        if self.shape.is_some() { odds } else { odds / (1.0 + odds) }
    }

    /// The η at which so many are expected.
    pub(crate) fn link(self, mean: f64) -> f64 {
        if self.shape.is_some() { mean.ln() } else { (mean / (1.0 - mean)).ln() }
    }

    /// The standard deviation of a count that has this `mean`, and the mean's slope in η over that.
    pub(crate) fn spread(self, mean: f64) -> (f64, f64) {
        let excess = 1.0 + self.shape.map_or(-mean, |shape| mean / shape);
        let deviation = (mean * excess).sqrt();
        (deviation, if self.shape.is_some() { mean / deviation } else { deviation })
    }

    /// The code of each `count`, to which a `share` of an event and of its absence are added.
    pub(crate) fn coder(self, share: f64) -> impl Fn(f64, f64) -> Local {
        let offset = self.shape.map_or(0.0, f64::ln);
        move |count, eta| {
            let trials = self.shape.map_or(1.0, |shape| count + shape) + 2.0 * share;
            let (count, zeta) = (count + share, eta - offset);
            let small = (-zeta.abs()).exp();
            let chance = if zeta > 0.0 { 1.0 } else { small } / (1.0 + small);
            Local {
                length: trials * (zeta.max(0.0) + small.ln_1p()) - count * zeta,
                slope: count - trials * chance,
                curvature: trials * small / (1.0 + small).powi(2),
            }
        }
    }

    /// The nats of `count` that η does not move.
    pub(crate) fn constant(self, count: f64) -> f64 {
        let ways = |r: f64| libm::lgamma(count + r) - libm::lgamma(r) - libm::lgamma(count + 1.0);
        self.shape.filter(|_| count > 0.0).map_or(0.0, |shape| -ways(shape))
    }

    /// The chance of any at all, where there are so many in the `mean`.
    pub(crate) fn chance(self, mean: f64) -> f64 {
        self.shape.map_or(mean, |shape| 1.0 - (1.0 + mean / shape).powf(-shape)).clamp(0.0, 1.0)
    }

    /// The count of this `mean` that is as far out among its kind as a standard normal `shock` is.
    pub(crate) fn drawn(self, mean: f64, shock: f64) -> f64 {
        /// The mean from which a count is as good as normal.
        const MANY: f64 = 200.0;
        let mut left = libm::erfc(-shock / std::f64::consts::SQRT_2) / 2.0;
        let Some(shape) = self.shape else { return f64::from(left > 1.0 - mean) };
        if mean > MANY {
            return (mean + shock * self.spread(mean).0).round().max(0.0);
        }
        let share = mean / (mean + shape);
        let (mut count, mut chance) = (0.0, (1.0 - share).powf(shape));
        while left > chance && (count < mean || chance > 1e-12) {
            left -= chance;
            chance *= share * (count + shape) / (count + 1.0);
            count += 1.0;
        }
        count
    }

    /// Whether it can be run, as a stored one may not.
    pub(crate) fn is_sound(self) -> bool {
        self.each > 0.0 && self.most >= 1.0 && self.shape.is_none_or(|shape| shape > 0.0)
    }
}

#[test]
fn the_codes_are_whole_distributions_and_draws_have_their_mean_and_spread() {
    use crate::stats::mean;
    use crate::system::{Chance, Draw};

    for (shape, most) in [(None, 1), (Some(0.7), 400), (Some(50.0), 400)] {
        let (events, eta) = (Events { none: 0.0, each: 1.0, most: 400.0, shape }, 0.8);
        let chance = |y: f64| (-events.coder(0.0)(y, eta).length - events.constant(y)).exp();
        assert!(((0..=most).map(f64::from).map(chance).sum::<f64>() - 1.0).abs() < 1e-9);

        let (expected, mut random) = (events.mean(eta), Chance::new(Draw::Noisy(1)));
        let draws = Vec::from_iter((0..20_000).map(|_| events.drawn(expected, random.noise(1.0))));
        let deviation = mean(draws.iter().map(|it| (it - expected).powi(2))).sqrt();
        assert!((mean(draws.into_iter()) / expected - 1.0).abs() < 0.03);
        assert!((deviation / events.spread(expected).0 - 1.0).abs() < 0.03);
    }
}
