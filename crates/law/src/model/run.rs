//! The laws, stepped forward together, in many runs at once.
//!
//! Where the past was measured, the laws first go through it. Their errors there tell how much of
//! the last values was the sensors' noise, and what a disturbance has yet to do.

use super::laws::Model;
use super::runner::Runner;
use super::shocks::own_shares;
use super::tracks::Tracks;
use crate::law::Law;
use crate::system::{Chance, Draw, Frame, Setup, States};
use crate::term::{Moment, Term};

/// Rounding may put a row this share of a step before the jump of a profile that it is meant to see.
const SLACK: f64 = 1e-9;
/// The most rows of a measured past that the laws go through.
const WARM_UP: usize = 60;
/// The fewest degrees of freedom of a shock. With 2 it would have no variance.
const FREEDOM: f64 = 3.0;

/// The most rows back that the laws of `model` read.
pub fn reach(model: &Model) -> usize {
    let of_law = |law: &Law| law.reach().max(law.order as usize * law.spread.stride);
    model.laws.iter().map(of_law).max().unwrap_or(1)
}

/// The state at each of the setup's times, on straight lines between the rows.
pub fn runs(model: &Model, frame: Frame, setup: &Setup, draws: &[Draw]) -> Vec<States> {
    let mut runs = Runs::new(model, frame, setup, draws);
    runs.start();
    let (mut all, mut is_going) = (vec![States::new(); draws.len()], vec![true; draws.len()]);
    for &time in &setup.times {
        let place = runs.zero as f64 + time / model.step;
        while (runs.row as f64) < place - 1e-6 {
            runs.step();
        }
        let short = Some(runs.row as f64 - place).filter(|&it| it > 1e-6);
        for (run, states) in all.iter_mut().enumerate() {
            let value = |j: usize| {
                let at = |row: usize| runs.tracks.values(j, row)[run];
                let between = |short: f64| at(runs.row) + short * (at(runs.row - 1) - at(runs.row));
                match (setup.free[j], short) {
                    (false, None) => runs.given(j, runs.row),
                    _ => model.units[j].restored(short.map_or(at(runs.row), between)),
                }
            };
            let state = Vec::from_iter((0..model.variables.len()).map(value));
            is_going[run] &= states.is_empty() || frame.holds(&state);
            states.extend(is_going[run].then_some(state));
        }
        if !is_going.contains(&true) {
            break;
        }
    }
    all
}

struct Runs<'a> {
    model: &'a Model,
    setup: &'a Setup,
    chances: Vec<Chance>,
    runners: Vec<Runner<'a>>,
    tracks: Tracks,
    /// Each variable's last shock in each run, in standard deviations.
    shocks: Vec<Vec<f64>>,
    /// The last row, the first in which the laws have all their past, and that of time 0.
    row: usize,
    first: usize,
    zero: usize,
}

impl<'a> Runs<'a> {
    fn new(model: &'a Model, frame: Frame, setup: &'a Setup, draws: &[Draw]) -> Self {
        let (variables, count) = (model.units.len(), draws.len());
        let mut chances = Vec::from_iter(draws.iter().map(|&draw| Chance::new(draw)));
        let is_free = |law: &Law| *setup.free.get(law.effect).unwrap_or(&true);
        let laws = model.laws.iter().zip(own_shares(&model.laws, variables));
        let runners = laws.map(|(law, share)| Runner::new(law, is_free(law), share, &mut chances));
        let runners = Vec::from_iter(runners);
        let free = runners.iter().filter(|it| it.is_free);
        let readings = free.flat_map(|it| it.law.readings().copied().chain([it.own(1)]));
        let tracks = Tracks::new(variables, count, frame.reach, readings);

        let earliest = setup.courses.iter().map(|it| it.points()[0].0).fold(0.0, f64::min);
        let measured =
            if setup.is_measured { (-earliest / model.step).round() as usize } else { 0 };
        let first = frame.reach + 3;
        let zero = first + measured.saturating_sub(frame.reach).min(WARM_UP);
        let shocks = vec![vec![0.0; count]; variables];
        Self { model, setup, chances, runners, tracks, shocks, row: 0, first, zero }
    }

    /// The course of a recorded `variable` in `row`, in its own unit.
    fn given(&self, variable: usize, row: usize) -> f64 {
        self.setup.courses[variable].at((row as f64 - self.zero as f64 + SLACK) * self.model.step)
    }

    fn moment(&self) -> Moment {
        let since = |at: f64| (at - self.model.time.low) / self.model.step;
        let time = self.setup.at.map(|at| since(at) + self.row as f64 - self.zero as f64);
        Moment { time, run: None }
    }

    /// Gives the recorded variables that are `chosen` their courses in the last row.
    fn follow(&mut self, chosen: impl Fn(usize) -> bool) {
        for j in (0..self.model.variables.len()).filter(|&j| chosen(j)) {
            // A law that strides over several rows starts from each of the last so many.
            let stride = || self.model.law(j).map_or(0, |law| law.spread.stride);
            let is_nudged = self.row < self.zero && self.row + stride() > self.zero;
            let nudge = if is_nudged { self.setup.nudges[j] } else { 0.0 };
            let value = self.model.units[j].standard(self.given(j, self.row) + nudge);
            self.tracks.set(j, self.row, |_| value);
        }
    }

    /// Goes through the past, up to time 0.
    fn start(&mut self) {
        let mut errors = vec![vec![]; self.runners.len()];
        while self.row < self.zero {
            self.row += 1;
            self.follow(|_| true);
            for (runner, errors) in self.runners.iter().zip(&mut errors) {
                let is_told = runner.is_free
                    && runner.law.events.is_none()
                    && self.row > self.first
                    && runner.law.effect < self.model.variables.len();
                errors
                    .extend(is_told.then(|| runner.errors(&self.tracks, self.row, self.moment())));
            }
        }
        for (runner, errors) in self.runners.iter_mut().zip(errors).filter(|it| !it.1.is_empty()) {
            runner.learn(&errors, self.zero);
        }
        self.jolt();
    }

    /// At time 0 a variable is moved by its nudge, and by the causes that act within a row and have
    /// just left their courses.
    fn jolt(&mut self) {
        let (Model { units, step, .. }, Setup { courses, nudges, .. }) = (self.model, self.setup);
        for (j, course) in courses.iter().enumerate() {
            self.tracks.set(j, self.row, |_| units[j].standard(course.at(-SLACK * step)));
        }
        let (row, recorded) = (self.row, courses.len());
        let drive = |runner: &Runner, tracks: &Tracks| {
            runner.drive(tracks, row, Moment::default(), Term::is_instant)
        };
        let is_moved = |runner: &&Runner| {
            runner.is_free && runner.law.effect < recorded && runner.law.events.is_none()
        };
        let calm =
            Vec::from_iter(self.runners.iter().filter(is_moved).map(|it| drive(it, &self.tracks)));
        self.follow(|_| true);
        for (runner, calm) in self.runners.iter().filter(is_moved).zip(calm) {
            let (&Law { effect, transform, .. }, now) = (runner.law, drive(runner, &self.tracks));
            let start = units[effect].standard(self.given(effect, row) + nudges[effect]);
            self.tracks.set(effect, row, |run| match now[run] - calm[run] {
                0.0 => start,
                jolt => transform.inverse(transform.of(start, start) + jolt),
            });
        }
    }

    fn step(&mut self) {
        self.row += 1;
        let (row, moment, setup) = (self.row, self.moment(), self.setup);
        self.follow(|j| !setup.free[j]);
        for runner in &mut self.runners {
            let Law { effect, transform, tails, spread, .. } = runner.law;
            for (run, chance) in self.chances.iter_mut().enumerate() {
                let shared = spread.shared.iter().map(|&(j, weight)| weight * self.shocks[j][run]);
                self.shocks[*effect][run] = shared.sum::<f64>() + chance.noise(runner.own_share);
            }
            if let Some(events) = runner.law.events.filter(|_| runner.is_free) {
                let shock =
                    |run: usize| self.chances[run].is_noisy().then(|| self.shocks[*effect][run]);
                let values = runner.counted(events, (&self.tracks, row, moment), shock);
                self.tracks.set(*effect, row, |run| values[run]);
            } else if runner.is_free {
                let mut z = runner.expected(&self.tracks, row, moment);
                for (run, chance) in self.chances.iter_mut().enumerate() {
                    let mut shock = spread.shock * self.shocks[*effect][run];
                    if shock != 0.0 && *tails != Default::default() {
                        shock *= chance.burst(tails.freedom().max(FREEDOM));
                    }
                    z[run] += runner.record(run, row, runner.carried(run, row) + shock, shock);
                }
                self.tracks.set(*effect, row, |run| transform.inverse(z[run]));
            }
        }
    }
}
