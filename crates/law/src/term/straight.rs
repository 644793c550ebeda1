//! A variable as it was: a cause after a delay, or the effect's own past.

use serde::{Deserialize, Serialize};

use super::{Choice, Kind, Menu, Moment, Offer, Reading, Term};
use crate::table::{Lags, Table, Transform};

/// Its one reading.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Straight {}

impl Straight {
    /// A few successive ones of the `delays` of `variable`.
    pub fn menu(variable: usize, transform: Transform, delays: &[Lags]) -> Menu {
        let term = |&lags: &Lags| Term::straight(Reading { variable, lags, transform });
        Menu::delayed(delays.iter().map(term).collect(), 1, &[1, 2, 3, 4, 6, 8], 0.0)
    }

    /// One mean of `variable`, from any lag to any other, up to the `longest`. An event sets off
    /// another at some time within a window, and there are too few to weigh each lag by itself.
    fn windows(variable: usize, transform: Transform, longest: usize) -> Menu {
        let ends = std::iter::successors(Some(1), |end: &usize| Some(end + end.div_ceil(3)));
        let ends = Vec::from_iter(ends.take_while(|&end| end <= longest.max(1)));
        let mut menu = Menu { terms: vec![], choices: vec![] };
        for (place, &last) in ends.iter().enumerate() {
            for k in [0, place / 4, place / 2, 3 * place / 4, place] {
                let lags = Lags { first: ends[k], last };
                let term = Term::straight(Reading { variable, lags, transform });
                if menu.terms.last() != Some(&term) {
                    let naming = Menu::delay_bits(place) + Menu::delay_bits(k) / 2.0;
                    menu.choices.push(Choice { first: menu.terms.len(), widths: &[1], naming });
                    menu.terms.push(term);
                }
            }
        }
        menu
    }

    /// A law of a logarithm reads the logarithm of a `cause` that has one.
    pub fn logarithm(table: &Table, effect: Transform, cause: usize) -> Option<Transform> {
        table.channels[cause].logarithms.first().copied().filter(|_| !effect.is_plain())
    }
}

impl Kind for Straight {
    fn at(&self, read: &[f64], _: Moment) -> f64 {
        read[0]
    }

    fn arity(&self) -> usize {
        1
    }

    fn words(&self, read: &[&str], _: &dyn Fn(f64) -> String) -> String {
        read[0].to_owned()
    }

    /// The effect's earlier values come one by one, and as means over ever longer times.
    fn menus(offer: &Offer) -> Vec<Menu> {
        let mut menus = vec![];
        if offer.has_past {
            let own = |lags: [usize; 2]| Term::straight(offer.own(lags));
            let past = (1..offer.steps.lead).map(|lag| own([lag; 2]));
            let stretch = offer.table.timeline.usual_stretch() as f64 / offer.steps.interval;
            let means = (0..(stretch / 24.0).log2().min(6.0) as usize).map(|k| own([0, 4 << k]));
            menus.push(Menu::nested(past, &[1, 2, 3, 4, 6, 8, 11, 15, 19, 24, 29]));
            menus.push(Menu::nested(means, &[1, 2, 3, 4, 5, 6]));
        }
        for cause in offer.sized() {
            let switch = offer.table.channels[cause].is_stepped.then_some(Transform::Switch);
            if offer.table.channels[offer.effect].events.is_some() {
                let longest = offer.delays.last().map_or(1, |it| it.last);
                let size = Self::logarithm(offer.table, offer.transform, cause).unwrap_or_default();
                let switch = switch.filter(|_| offer.table.channels[cause].unit.pulse.is_none());
                menus.extend(
                    [size].into_iter().chain(switch).map(|it| Self::windows(cause, it, longest)),
                );
                let instant = offer.delays.iter().take_while(|it| it.first == 0).count();
                menus.push(Self::menu(cause, size, &offer.delays[..instant]));
                continue;
            }
            let transforms = [
                Some(Transform::Plain),
                switch,
                Self::logarithm(offer.table, offer.transform, cause),
            ];
            menus.extend(
                transforms.into_iter().flatten().map(|it| Self::menu(cause, it, offer.delays)),
            );
        }
        menus
    }
}
