//! Where a variable settles while some levers are held, and the move of those that takes it to a value.
//!
//! Cycles are left out, and trends and the other inputs stay as the recording left them. Several
//! levers move together, by the least that will do in shares of their recorded ranges.

use causeway_law::{Chance, Draw, Profile, Setup, States, System};

/// The steps for which levers are held, at least and at most.
const STEPS: (f64, f64) = (64.0, 4000.0);
/// A run has settled once it stays within this share of what the levers do to it.
const SETTLED: f64 = 0.002;
/// The moves that are tried, across the recorded range and as far again to either side.
const NOTCHES: i32 = 24;
/// About the share of a range that one piece of a broken line covers.
const PIECE: f64 = 0.2;
/// How far beyond those a setting is sought, in recorded ranges.
pub const FARTHEST: f64 = 10.0;

/// One variable of a system, and the state from which it is steered.
#[derive(Clone, Copy)]
pub struct Plant<'a> {
    pub system: &'a dyn System,
    pub variable: usize,
    /// Each variable's value. An input stays there.
    pub start: &'a [f64],
}

/// Some levers that move together.
pub struct Levers<'a> {
    plant: Plant<'a>,
    /// Each one's place, and how far it goes in a move of 1. One goes its whole recorded range.
    pub strides: Vec<(usize, f64)>,
    /// The steps in which the variable settles.
    pub steps: usize,
}

impl Plant<'_> {
    /// From its start, with some variables held.
    fn setup(&self, held: impl Iterator<Item = (usize, Profile)>, times: Vec<f64>) -> Setup {
        let mut setup = Setup::new(
            self.system,
            self.start.iter().copied().map(Profile::level).collect(),
            times,
        );
        held.for_each(|(j, profile)| setup.drive(j, &profile, 0.0));
        setup
    }

    /// What the recorded range of `lever` does to the variable while all the `levers` are held, and
    /// the steps in which that settles, unless it never does.
    fn swing(&self, lever: usize, levers: &[usize]) -> Option<(f64, usize)> {
        let frame = self.system.frame();
        let longest = (frame.time.width() / frame.step).clamp(STEPS.0, STEPS.1) as usize;
        let extent = frame.variables[lever].1;
        let [low, middle, high] = [extent.low, extent.mean, extent.high].map(|value| {
            let held = levers
                .iter()
                .map(|&j| (j, Profile::level(if j == lever { value } else { self.start[j] })));
            let run = self
                .system
                .run(&self.setup(held, (0..=longest).map(|it| it as f64 * frame.step).collect()));
            Vec::from_iter(run.iter().map(|state| state[self.variable]))
        });
        let ends = [*low.get(longest)?, *middle.get(longest)?, *high.get(longest)?];
        let size = (ends[2] - ends[1]).abs().max((ends[1] - ends[0]).abs());
        let slack = SETTLED * size.max(1e-3 * frame.variables[self.variable].1.width());
        let moving = |run: &[f64]| {
            run.iter().rposition(|it| (it - run[longest]).abs() > slack).map_or(0, |it| it + 1)
        };
        let steps = moving(&low).max(moving(&middle)).max(moving(&high));
        (10 * steps < 9 * longest).then_some((ends[2] - ends[0], steps.max(frame.reach + 2)))
    }
}

impl<'a> Levers<'a> {
    /// Those in these `places`, unless the variable does not come to rest under them.
    pub fn new(plant: Plant<'a>, places: &[usize]) -> Option<Self> {
        let swings = places.iter().map(|&j| plant.swing(j, places)).collect::<Option<Vec<_>>>()?;
        let greatest = swings.iter().map(|it| it.0.abs()).fold(0.0, f64::max);
        let stride = |(&j, swing): (&usize, &(f64, usize))| {
            let share = if greatest > 0.0 { swing.0 / greatest } else { 1.0 };
            (j, share * plant.system.frame().variables[j].1.width())
        };
        let strides = places.iter().zip(&swings).map(stride).collect();
        Some(Self { plant, strides, steps: swings.iter().map(|it| it.1).max()? })
    }

    /// Each lever's place, and its setting after a move `by` so much.
    pub fn settings(&self, by: f64) -> impl Iterator<Item = (usize, f64)> {
        self.strides.iter().map(move |&(j, stride)| (j, self.plant.start[j] + by * stride))
    }

    /// Where the variable settles under `system` after a move `by` so much, in each of `draws`.
    pub fn settled(&self, system: &dyn System, by: f64, draws: &[Draw]) -> Vec<f64> {
        let held = self.settings(by).map(|(j, value)| (j, Profile::level(value)));
        let setup = self.plant.setup(held, vec![0.0, self.steps as f64 * system.frame().step]);
        let end = |run: States| run.get(1).map_or(f64::NAN, |state| state[self.plant.variable]);
        system.runs(&setup, draws).into_iter().map(end).collect()
    }

    /// How far off that is likely to be, as a law's curves are broken lines. Least squares leave a
    /// line of length h about `f″·h²/13` from a smooth curve f.
    pub fn roughness(&self, by: f64) -> f64 {
        let [below, at, above] = [-PIECE, 0.0, PIECE]
            .map(|it| self.settled(self.plant.system, by + it, &[Draw::Best])[0]);
        Some((below - 2.0 * at + above).abs() / 13.0).filter(|it| it.is_finite()).unwrap_or(0.0)
    }

    /// The least move that takes the variable to `wanted` in each of `draws`, where one does, if
    /// the laws are so `rough`. One within the recorded ranges comes before any beyond.
    pub fn moves(
        &self,
        system: &dyn System,
        (wanted, rough): (f64, f64),
        draws: &[Draw],
    ) -> Vec<Option<f64>> {
        let notches =
            Vec::from_iter((-NOTCHES..=NOTCHES).map(|it| 2.0 * f64::from(it) / f64::from(NOTCHES)));
        let ends = Vec::from_iter(notches.iter().map(|&by| self.settled(system, by, draws)));
        let solve = |draw: usize| {
            let value = match draws[draw] {
                Draw::Weights(seed) => wanted + Chance::new(Draw::Noisy(!seed)).noise(rough),
                _ => wanted,
            };
            let crossing = |k: usize| {
                let share = (value - ends[k][draw]) / (ends[k + 1][draw] - ends[k][draw]);
                let is_between =
                    (share >= 0.0 || k == 0) && (share <= 1.0 || k + 2 == notches.len());
                Some(notches[k] + share * (notches[k + 1] - notches[k]))
                    .filter(|it| is_between && it.abs() <= FARTHEST)
            };
            let cost = |by: &f64| by.abs() + FARTHEST * f64::from(self.is_beyond(*by));
            (0..notches.len() - 1).filter_map(crossing).min_by(|a, b| cost(a).total_cmp(&cost(b)))
        };
        (0..draws.len()).map(solve).collect()
    }

    /// Whether some lever is outside its recorded range after a move `by` so much.
    pub fn is_beyond(&self, by: f64) -> bool {
        self.settings(by).any(|(j, value)| is_outside(self.plant.system, j, value))
    }

    /// The variable in each of `draws` at these `times` after a move `by` so much, from where it had settled before.
    pub fn courses(&self, by: f64, times: &[f64], draws: &[Draw]) -> Vec<Vec<f64>> {
        let Plant { system, variable, start } = self.plant;
        let lead = self.steps as f64 * system.frame().step;
        let step = |(j, value)| (j, Profile::level(value).after(&Profile::level(start[j]), lead));
        let all = [0.0].into_iter().chain(times.iter().map(|it| it + lead)).collect();
        let runs = system.runs(&self.plant.setup(self.settings(by).map(step), all), draws);
        let whole = runs.into_iter().filter(|run| run.len() > times.len());
        whole.map(|run| run[1..].iter().map(|state| state[variable]).collect()).collect()
    }
}

/// Whether `value` is outside the recorded range of the variable in this `place`.
pub fn is_outside(system: &dyn System, place: usize, value: f64) -> bool {
    let extent = system.frame().variables[place].1;
    (value - extent.high).max(extent.low - value) > 0.01 * extent.width()
}
