//! A cause whose effect turns round now and then, with nothing recorded to tell when.

use serde::{Deserialize, Serialize};

use super::product::PLAIN;
use super::{Kind, Menu, Moment, Offer, Part, Reading, Term};
use crate::stats::mean;

/// The delays at which it may act, and the rows that show which way it does.
const DELAYS: usize = 3;
const RECENT: usize = 12;
/// How sharply those rows decide.
const SHARP: f64 = 3.0;

/// Its first reading, times the way in which that and the effect went together of late. The other
/// readings are pairs of the two in earlier rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turning {}

impl Kind for Turning {
    fn at(&self, read: &[f64], _: Moment) -> f64 {
        read[0] * (SHARP * mean(read[1..].chunks_exact(2).map(|it| it[0] * it[1]))).tanh()
    }

    fn arity(&self) -> usize {
        1
    }

    fn words(&self, read: &[&str], _: &dyn Fn(f64) -> String) -> String {
        format!("{} one way or the other by spells", read[0])
    }

    /// Only the cause whose product with the shocks keeps its sign best from row to row is offered.
    fn menus(offer: &Offer) -> Vec<Menu> {
        let (table, effect) = (offer.table, offer.effect);
        if !offer.transform.is_plain() || !offer.has_past || table.channels[effect].is_discrete() {
            return vec![];
        }
        let persistence = |it: Reading| {
            let values = table.timeline.delayed(&table.channels[it.variable].signal, it.lags);
            let steps = offer.steps.scored().zip(offer.shocks);
            let products = Vec::from_iter(steps.map(|(step, shock)| values[step.from] * shock));
            let (centre, mut recent, mut sums) = (mean(products.iter().copied()), 0.0, [0.0; 2]);
            for product in products.into_iter().map(|it| it - centre) {
                sums = [sums[0] + product * recent, sums[1] + (product * recent).powi(2)];
                recent += (product - recent) / RECENT as f64;
            }
            (it, sums[0] * sums[0].abs() / sums[1])
        };
        let causes = offer.sized().filter(|&j| !table.channels[j].is_discrete());
        let delays = DELAYS.min(offer.delays.len());
        let rated = causes
            .flat_map(|j| (1..=delays).map(move |lag| Reading::plain(j, lag)))
            .map(persistence);
        let least = PLAIN.0 * offer.shocks.len() as f64 + PLAIN.1;
        let best = rated.filter(|it| it.1 > least).max_by(|a, b| a.1.total_cmp(&b.1));
        Vec::from_iter(best.map(|(Reading { variable, lags, .. }, _)| {
            let pair = |k| [Reading::plain(variable, lags.first + k), Reading::plain(effect, k)];
            let readings = [pair(0)[0]].into_iter().chain((1..=RECENT).flat_map(pair));
            let terms = vec![Term::new(Self {}, Vec::from_iter(readings))];
            Menu::whole(Part { terms, naming: Menu::delay_bits(lags.first - 1) + 1.0 })
        }))
    }
}
