//! A slow change with time.

use serde::{Deserialize, Serialize};

use super::{Kind, Menu, Moment, Offer, Term};

/// Chebyshev's polynomial of the time. It stays level outside the times that it was fitted to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trend {
    /// Its degree.
    pub degree: usize,
    /// The last of those times, in steps.
    pub span: f64,
}

impl Kind for Trend {
    fn at(&self, _: &[f64], Moment { time, .. }: Moment) -> f64 {
        let place = |time: f64| (2.0 * time / self.span - 1.0).clamp(-1.0, 1.0);
        time.map_or(0.0, |time| (self.degree as f64 * place(time).acos()).cos())
    }

    fn arity(&self) -> usize {
        0
    }

    fn words(&self, _: &[&str], _: &dyn Fn(f64) -> String) -> String {
        "a trend".to_owned()
    }

    fn menus(offer: &Offer) -> Vec<Menu> {
        let time = &offer.table.timeline.time;
        let span = offer.steps.all.iter().fold(1.0, |span: f64, step| span.max(time[step.to]));
        let terms = (1..=8).map(|degree| Term::new(Self { degree, span }, []));
        Vec::from_iter(offer.periods.map(|_| Menu::nested(terms, &[1, 2, 4, 8])))
    }
}
