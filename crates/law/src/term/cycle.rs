//! A cycle of any shape, such as the day's.

use std::f64::consts::{FRAC_PI_2, TAU};

use serde::{Deserialize, Serialize};

use super::{Kind, Menu, Moment, Offer, Term};

/// `sin(2π·harmonic·time/period + phase)`
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cycle {
    /// In steps.
    pub period: f64,
    /// From 1.
    pub harmonic: usize,
    /// In radians.
    pub phase: f64,
}

impl Cycle {
    /// The harmonics that give a cycle its shape.
    pub const HARMONICS: usize = 12;

    /// The cosine and the sine of one harmonic.
    pub fn waves(period: f64, harmonic: usize) -> [Term; 2] {
        [FRAC_PI_2, 0.0].map(|phase| Term::new(Self { period, harmonic, phase }, []))
    }
}

impl Kind for Cycle {
    fn at(&self, _: &[f64], Moment { time, .. }: Moment) -> f64 {
        let speed = TAU * self.harmonic as f64 / self.period;
        time.map_or(0.0, |time| (speed * time + self.phase).sin())
    }

    fn arity(&self) -> usize {
        0
    }

    fn words(&self, _: &[&str], span: &dyn Fn(f64) -> String) -> String {
        format!("a cycle of {}", span(self.period))
    }

    /// Rows do not show a wave of two steps in every phase, so of that there is only the cosine.
    fn menus(offer: &Offer) -> Vec<Menu> {
        let menu = |&period: &f64| {
            let harmonics = (1..=Self::HARMONICS).filter(|&it| period / it as f64 > 2.05);
            let terms = harmonics.flat_map(|harmonic| Self::waves(period, harmonic));
            let half = (period / 2.0).round() as usize;
            let is_even = (period - 2.0 * half as f64).abs() < 1e-9 && half <= Self::HARMONICS;
            let terms =
                terms.chain(Self::waves(period, half).into_iter().take(usize::from(is_even)));
            Menu::nested(terms, &[2, 4, 6, 8, 12, 16, 24])
        };
        offer.periods.into_iter().flatten().map(menu).collect()
    }
}
