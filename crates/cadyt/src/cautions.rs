//! Where a scenario's run is not to be trusted.

use causeway_core::Warning;
use causeway_core::digits::{number, within};

use crate::scenario::POINTS;
use crate::{Dynamics, Extent, Scenario};

/// How far a run may stray from a recorded range before it is said to have left, as a share of it.
const MARGIN: f64 = 0.05;

/// The first exit from the data. Each state of `run` has the variables, and then the clock.
pub fn outside(
    dynamics: &Dynamics,
    time: &[f64],
    run: &[Vec<f64>],
    reads_time: bool,
) -> Option<Warning> {
    let named = dynamics.variables.iter().map(|(name, extent)| (format!("“{name}”"), *extent));
    let watched =
        named.chain(reads_time.then(|| ("Time, which a law reads,".to_owned(), dynamics.time)));
    let exit = |(j, (what, extent)): (usize, (String, Extent))| {
        let allowed = extent.low - MARGIN * extent.width()..=extent.high + MARGIN * extent.width();
        Some((run.iter().position(|state| !allowed.contains(&state[j]))?, what, extent))
    };
    let (i, what, extent) = watched.enumerate().filter_map(exit).min_by_key(|(i, ..)| *i)?;
    let [low, high] = [extent.low, extent.high].map(|end| within(end, extent.width()));
    let when =
        if i == 0 { "from the start".to_owned() } else { format!("after {}", number(time[i])) };
    let message = format!(
        "{what} is outside its recorded range, {low} to {high}, {when}. The laws were never tested \
         there, and the bands may be too narrow."
    );
    Some(Warning::new("outside-data", message))
}

/// For a run that reached only so many `points`.
pub fn runaway(what: &str, points: usize, until: f64) -> Option<Warning> {
    let end = number(until * (points - 1) as f64 / (POINTS - 1) as f64);
    (points < POINTS).then(|| {
        Warning::new("runaway", format!("{what} grows without bound, and ends after {end}."))
    })
}

pub fn inputs(dynamics: &Dynamics, scenario: &Scenario) -> Option<Warning> {
    let is_idle =
        |name: &&String| dynamics.law(name).is_none() && !scenario.hold.contains_key(*name);
    let idle = dynamics.variables.iter().map(|(name, _)| name).filter(is_idle);
    let names = Vec::from_iter(idle.map(|name| format!("“{name}”"))).join(", ");
    let message = format!(
        "An input has no law, so it stays where it starts, and does not repeat its recorded course: {names}."
    );
    (!names.is_empty()).then(|| Warning::new("still-input", message))
}
