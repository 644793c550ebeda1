//! The constant, and a level for each run.

use serde::{Deserialize, Serialize};

use super::{Kind, Menu, Moment, Offer, Part, Term};

/// 1, or else 1 in one run and −1 in the first. A run's level is 0 in any other recording.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// That run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<usize>,
}

impl Level {
    /// The most runs that get a level each.
    pub const RUNS: usize = 60;

    /// The terms that give each of so many `runs` its own.
    pub fn of_runs(runs: usize) -> Part {
        let others = (1..runs).filter(|_| runs <= Self::RUNS);
        Part::given(others.map(|run| Term::new(Self { run: Some(run) }, [])))
    }
}

impl Kind for Level {
    fn at(&self, _: &[f64], Moment { run, .. }: Moment) -> f64 {
        self.run.map_or(1.0, |own| f64::from(run == Some(own)) - f64::from(run == Some(0)))
    }

    fn arity(&self) -> usize {
        0
    }

    fn words(&self, _: &[&str], _: &dyn Fn(f64) -> String) -> String {
        "a level for each run".to_owned()
    }

    fn menus(offer: &Offer) -> Vec<Menu> {
        let runs = offer.table.timeline.runs.len();
        Vec::from_iter(offer.periods.map(|_| Menu::whole(Self::of_runs(runs))))
    }
}
