//! A cause with a few states, such as modes, each of which has an effect of its own.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Kind, Menu, Moment, Offer, Reading, Term};
use crate::stats::sorted;
use crate::table::Table;

/// The most states, and the delays at which they may act.
const STATES: usize = causeway_core::Series::STATES;
const DELAYS: usize = 8;
/// A choice takes a term for each state but the first.
static WIDTHS: [usize; STATES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];

/// 0 up to one level of its reading, and 1 from the next. Between them it is a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// Those levels.
    pub levels: [f64; 2],
}

impl Kind for State {
    fn at(&self, read: &[f64], _: Moment) -> f64 {
        ((read[0] - self.levels[0]) / (self.levels[1] - self.levels[0])).clamp(0.0, 1.0)
    }

    fn arity(&self) -> usize {
        1
    }

    fn words(&self, read: &[&str], _: &dyn Fn(f64) -> String) -> String {
        format!("the state of {}", read[0])
    }

    fn menus(offer: &Offer) -> Vec<Menu> {
        let menu = |cause: usize| {
            let lags = offer.delays.iter().take(DELAYS).map(|it| it.first);
            let count = Self::levels(offer.table, cause).len().checked_sub(1)?;
            let terms = lags.flat_map(|lag| Self::terms(offer.table, cause, lag));
            Some(Menu::delayed(terms.collect(), count, &WIDTHS[count..=count], 1.0))
        };
        offer.sized().filter_map(menu).collect()
    }
}

impl State {
    /// The levels of `variable`, if it keeps coming back to a few. Two are as well told by a straight line.
    pub(super) fn levels(table: &Table, variable: usize) -> Arc<[f64]> {
        table.remember(("states", variable), || {
            let channel = &table.channels[variable];
            let spells = channel.signal.chunk_by(|a, b| a == b).filter(|_| channel.is_stepped);
            let visits = sorted(spells.map(|it| it[0]));
            let levels = Vec::from_iter(visits.chunk_by(|a, b| a == b).map(|it| it[0]));
            let is_few = (3..=STATES).contains(&levels.len()) && visits.len() >= 2 * levels.len();
            if is_few { levels } else { vec![] }
        })
    }

    /// A term for each of those but the first, at this `lag`.
    pub fn terms(table: &Table, variable: usize, lag: usize) -> Vec<Term> {
        let term = |it: &[f64]| {
            Term::new(Self { levels: [it[0], it[1]] }, [Reading::plain(variable, lag)])
        };
        Self::levels(table, variable).windows(2).map(term).collect()
    }
}
