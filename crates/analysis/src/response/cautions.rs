//! Where a scenario's run is not to be trusted.

use causeway_core::digits::{duration, within};
use causeway_core::{Timing, Warning, WarningKind};
use causeway_law::{Extent, Setup, States, System};

use super::scenario::Scenario;

/// How far a run may stray from a recorded range before it is said to have left, as a share of it.
const MARGIN: f64 = 0.05;

pub struct Cautions<'a> {
    pub system: &'a dyn System,
    pub setup: &'a Setup,
    pub clock: Timing,
}

impl Cautions<'_> {
    /// The first exit from the data.
    pub fn outside(&self, run: &States) -> Option<Warning> {
        let (frame, Setup { times, free, at, .. }) = (self.system.frame(), self.setup);
        let exit = |what: String, extent: Extent, value: &dyn Fn(usize) -> f64| {
            let margin = MARGIN * extent.width();
            let allowed = extent.low - margin..=extent.high + margin;
            Some(((0..run.len()).find(|&i| !allowed.contains(&value(i)))?, what, extent))
        };
        let of_variables = frame.variables.iter().enumerate().filter_map(|(j, (name, extent))| {
            exit(format!("“{name}”"), *extent, &|i| run[i][j])
        });
        let reads_time = (0..free.len()).any(|j| free[j] && self.system.reads_time(j));
        let of_time = at.filter(|_| reads_time).and_then(|at| {
            exit("Time, which a law reads,".to_owned(), frame.time, &|i| at + times[i])
        });
        let (i, what, extent) = of_variables.chain(of_time).min_by_key(|(i, ..)| *i)?;
        let [low, high] = [extent.low, extent.high].map(|end| within(end, extent.width()));
        let when = if i == 0 { "from the start".to_owned() } else { self.after(i) };
        let message = format!(
            "{what} is outside its recorded range, {low} to {high}, {when}. The laws were never tested \
             there, and the bands may be too narrow."
        );
        Some(WarningKind::OutsideData.saying(message))
    }

    /// For a `run` that did not reach all its times.
    pub fn runaway(&self, what: &str, run: &States) -> Option<Warning> {
        (run.len() < self.setup.times.len()).then(|| {
            let end = self.after(run.len() - 1);
            WarningKind::Runaway.saying(format!("{what} grows without bound, and ends {end}."))
        })
    }

    /// For the inputs that `scenario` neither holds nor drives.
    pub fn inputs(&self, scenario: &Scenario) -> Option<Warning> {
        let names = self.system.frame().variables.iter().map(|(name, _)| name).enumerate();
        let idle = names.filter(|&(j, name)| {
            self.system.causes(j).is_none()
                && !scenario.hold.contains_key(name)
                && !scenario.follow.contains_key(name)
        });
        let names = Vec::from_iter(idle.map(|(_, name)| format!("“{name}”"))).join(", ");
        let message = format!(
            "An input has no law, so it stays where it starts, and does not repeat its recorded course: {names}."
        );
        (!names.is_empty()).then(|| WarningKind::StillInput.saying(message))
    }

    fn after(&self, point: usize) -> String {
        format!("after {}", duration(self.setup.times[point], self.clock))
    }
}
