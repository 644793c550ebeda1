//! A broken line: thresholds, saturation, and effects that no correlation sees.

use serde::{Deserialize, Serialize};

use super::{Kind, Menu, Moment, Offer, Reading, Term};
use crate::stats::{quantile, sorted};
use crate::table::Table;

/// The quantiles at which a line may bend, in the order in which they are added.
const KNOTS: [f64; 5] = [0.5, 0.2, 0.8, 0.05, 0.95];

/// `|reading − knot|`
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bend {
    /// Where it bends.
    pub knot: f64,
}

impl Bend {
    /// The delays at which a cause may act through a curve.
    pub const DELAYS: usize = 4;

    /// The numbers of bends that a curve may have.
    pub const COUNTS: [usize; 3] = [1, 3, 5];

    /// The straight part of a curve of `reading`, and then its bends.
    fn curve(offer: &Offer, reading: Reading) -> Vec<Term> {
        [Term::straight(reading)].into_iter().chain(Self::all(offer.table, reading)).collect()
    }

    /// The bends of `reading`, in the order in which a curve takes them.
    pub fn all(table: &Table, reading: Reading) -> Vec<Term> {
        let knots = table.remember(("knots", reading.variable), || {
            let ordered = sorted(table.channels[reading.variable].signal.iter().copied());
            KNOTS.map(|share| quantile(&ordered, share)).into()
        });
        knots.iter().map(|&knot| Term::new(Self { knot }, [reading])).collect()
    }
}

impl Kind for Bend {
    fn at(&self, read: &[f64], _: Moment) -> f64 {
        (read[0] - self.knot).abs()
    }

    fn arity(&self) -> usize {
        1
    }

    fn words(&self, read: &[&str], _: &dyn Fn(f64) -> String) -> String {
        format!("a curve of {}", read[0])
    }

    fn menus(offer: &Offer) -> Vec<Menu> {
        let own = Self::curve(offer, Reading::plain(offer.effect, 1));
        let own = match offer.transform.is_plain() {
            // Every law has the straight part already.
            true => Menu::nested(own.into_iter().skip(1), &Self::COUNTS),
            false => Menu::nested(own, &[1, 2, 4, 6]),
        };
        let menu = |cause: usize| {
            let lags = offer.delays.iter().take(Self::DELAYS).map(|it| it.first);
            let terms = lags.flat_map(|lag| Self::curve(offer, Reading::plain(cause, lag)));
            Menu::delayed(terms.collect(), 1 + KNOTS.len(), &[2, 4, 6], 1.0)
        };
        let channels = &offer.table.channels;
        let causes =
            offer.sized().filter(|&j| !channels[j].is_stepped && channels[j].events.is_none());
        let own = channels[offer.effect].events.is_none().then_some(own);
        own.into_iter().chain(causes.map(menu)).collect()
    }
}
