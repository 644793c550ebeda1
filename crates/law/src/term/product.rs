//! Causes that act together: one sets how much the other does.

use causeway_core::digits::list;
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use super::{Kind, Menu, Moment, Offer, Part, Reading, State, Term};
use crate::products;
use crate::stats::pairs;
use crate::table::Transform;

/// The delays at which each factor may act.
const DELAYS: usize = 3;
/// A product is offered if it would take this share of what a law leaves, beside what chance takes in
/// so many rows. Every flaw of a law, such as a switch within a row, looks a little like some product.
pub(super) const PLAIN: (f64, f64) = (0.04, 25.0);

/// The product of its readings, each about its mean, or of one and a state of another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Product {}

impl Kind for Product {
    fn at(&self, read: &[f64], _: Moment) -> f64 {
        read.iter().product()
    }

    fn arity(&self) -> usize {
        2
    }

    fn words(&self, read: &[&str], _: &dyn Fn(f64) -> String) -> String {
        format!("the product of {}", list(read))
    }

    /// There are too many to offer all, so only the one that goes best with the shocks e is. For
    /// factors a and b that is by `(Σ e·a·b)²/Σ (e·a·b)²`, which a few large rows cannot raise.
    fn menus(offer: &Offer) -> Vec<Menu> {
        let (table, delays) = (offer.table, DELAYS.min(offer.delays.len()));
        let at_each_delay = |cause| (1..=delays).map(move |lag| Reading::plain(cause, lag));
        let in_each_state = |it: Reading| {
            let levels = State::levels(table, it.variable);
            let states =
                levels.iter().map(|&level| Reading { transform: Transform::State { level }, ..it });
            Vec::from_iter(states.chain([it]))
        };
        let factors = Vec::from_iter(offer.sized().flat_map(at_each_delay).flat_map(in_each_state));
        if offer.sized().count() < 2 {
            return vec![];
        }
        let column = |it: &Reading| {
            let values = table
                .timeline
                .delayed(&it.transform.of_all(&table.channels[it.variable].signal), it.lags);
            offer.steps.scored().map(move |step| values[step.from])
        };
        let plain = DMatrix::from_iterator(
            offer.shocks.len(),
            factors.len(),
            factors.iter().flat_map(column),
        );
        let shaken = plain.map_with_location(|row, _, value| value * offer.shocks[row]);
        let sums = products(plain.as_slice(), shaken.as_slice(), plain.nrows());
        let squares = products(
            plain.map(|x| x * x).as_slice(),
            shaken.map(|x| x * x).as_slice(),
            plain.nrows(),
        );

        let pairs =
            pairs(factors.len()).filter(|&(a, b)| factors[a].variable != factors[b].variable);
        let rated = pairs.map(|pair| (pair, sums[pair].powi(2) / squares[pair]));
        let best = rated
            .filter(|it| it.1 > PLAIN.0 * plain.nrows() as f64 + PLAIN.1)
            .max_by(|a, b| a.1.total_cmp(&b.1));
        Vec::from_iter(best.map(|((a, b), _)| {
            let naming = 1.0
                + [a, b].map(|k| Menu::delay_bits(factors[k].lags.first - 1)).iter().sum::<f64>();
            Menu::whole(Part { terms: vec![Term::new(Self {}, [factors[a], factors[b]])], naming })
        }))
    }
}
