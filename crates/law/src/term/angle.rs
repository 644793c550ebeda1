//! The pull of a phase: by itself, or by its difference from the effect's, or their sum.

use std::f64::consts::{FRAC_PI_2, TAU};

use serde::{Deserialize, Serialize};

use super::{Choice, Kind, Menu, Moment, Offer, Reading, Term};

/// `sin(Σ speed·reading + phase)`, of one reading or two.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Angle {
    /// The radians in one standard unit of each.
    pub speeds: [f64; 2],
    /// In radians.
    pub phase: f64,
}

impl Kind for Angle {
    fn at(&self, read: &[f64], _: Moment) -> f64 {
        read.iter().zip(self.speeds).fold(self.phase, |sum, (x, speed)| sum + speed * x).sin()
    }

    fn arity(&self) -> usize {
        1
    }

    fn words(&self, read: &[&str], _: &dyn Fn(f64) -> String) -> String {
        format!("the angle of {}", read[0])
    }

    fn menus(offer: &Offer) -> Vec<Menu> {
        let channels = &offer.table.channels;
        let speed = |j: usize| Some(TAU * channels[j].unit.scale / channels[j].turn?);
        let waves = |speeds: [f64; 2], read: &[usize]| {
            let readings = Vec::from_iter(read.iter().map(|&j| Reading::plain(j, 1)));
            [FRAC_PI_2, 0.0].map(|phase| Term::new(Self { speeds, phase }, readings.clone()))
        };
        let mut menus = vec![];
        for (cause, own) in offer.causes.iter().filter_map(|&j| Some((j, speed(j)?))) {
            if let Some(other) = speed(offer.effect) {
                let terms =
                    [-other, other].map(|other| waves([own, other], &[cause, offer.effect]));
                let choices = [0, 2].map(|first| Choice { first, widths: &[2], naming: 0.0 });
                menus.push(Menu { terms: terms.concat(), choices: choices.into() });
            }
            if channels[cause].unit.wrap.is_some() {
                menus.push(Menu::nested(waves([own, 0.0], &[cause]), &[]));
            }
        }
        menus
    }
}
