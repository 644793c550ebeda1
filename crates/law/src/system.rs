//! What a fitted model supplies in order to be run.

use causeway_core::{Series, Variable};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::{ChiSquared, StandardNormal};
use serde::{Deserialize, Serialize};

use crate::effect::Effect;
use crate::error::ScenarioError;
use crate::profile::Profile;

/// A variable this many ranges from its mean has run away.
const RUNAWAY: f64 = 1e6;

/// The state at each of a setup's times, until some variable runs away. The first is always there.
pub type States = Vec<Vec<f64>>;

/// Laws that can be run forward. A variable is known by its place in the [`Frame`].
pub trait System {
    /// Its variables and its time.
    fn frame(&self) -> Frame<'_>;

    /// The other variables that the law of `variable` reads, or `None` if it has no law.
    fn causes(&self, variable: usize) -> Option<Vec<usize>>;

    /// Whether the law of `variable` reads the time in a way that does not repeat.
    fn reads_time(&self, variable: usize) -> bool;

    /// A whole turn, if `variable` is an angle whose law is of the unwrapped angle.
    fn turn(&self, _variable: usize) -> Option<f64> {
        None
    }

    /// The size of one event, in its own unit, if `variable` comes in brief ones.
    fn pulse(&self, _variable: usize) -> Option<f64> {
        None
    }

    /// A run for each of `draws`.
    fn runs(&self, setup: &Setup, draws: &[Draw]) -> Vec<States>;

    /// The run of the best weights, with no noise.
    fn run(&self, setup: &Setup) -> States {
        self.runs(setup, &[Draw::Best]).swap_remove(0)
    }

    /// What each law cannot predict from one row of `series` to the next. The series has the
    /// system's variables, in its order.
    fn residuals(&self, series: &Series) -> Vec<Vec<f64>>;

    /// What `cause` does to `effect`, with the other causes fixed at their means.
    fn effect(&self, cause: usize, effect: usize) -> Effect;
}

/// The region in which a system was learned.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// Each variable's name and recorded values.
    pub variables: &'a [(String, Extent)],
    /// The recorded times.
    pub time: Extent,
    /// The time from one row to the next.
    pub step: f64,
    /// The most steps back that its laws read. In continuous time that is 0.
    pub reach: usize,
}

/// The values that a quantity took.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Extent {
    /// The least.
    pub low: f64,
    /// The greatest.
    pub high: f64,
    /// The mean.
    pub mean: f64,
    /// The first at which all the variables are known.
    pub first: f64,
}

/// One run of a system. Its lists have an entry for each variable.
#[derive(Clone)]
pub struct Setup {
    /// The clock's reading at the start. With none, trends and cycles are left out.
    pub at: Option<f64>,
    /// The times that are reported, rising from 0.
    pub times: Vec<f64>,
    /// What each variable does up to the start, and afterwards unless it is free.
    pub courses: Vec<Profile>,
    /// Whether it follows its law from the start.
    pub free: Vec<bool>,
    /// What is added to a free variable at the start.
    pub nudges: Vec<f64>,
    /// Whether the courses up to the start are measurements, and the run is to be compared with others.
    pub is_measured: bool,
}

/// Which of the possible runs is wanted.
#[derive(Clone, Copy)]
pub enum Draw {
    /// That of the best weights, with no noise.
    Best,
    /// That of weights drawn from their posterior, by this seed.
    Weights(u64),
    /// The same, shaken by the process noise.
    Noisy(u64),
}

/// The random numbers of a [`Draw`].
pub struct Chance {
    draw: Draw,
    random: ChaCha8Rng,
}

impl Frame<'_> {
    /// Whether it has a state only at whole steps.
    pub fn is_discrete(&self) -> bool {
        self.reach > 0
    }

    /// The place of the variable `name`.
    pub fn place(&self, name: &str) -> Result<usize, ScenarioError> {
        let names = || self.variables.iter().map(|(name, _)| name.as_str());
        names().position(|it| it == name).ok_or_else(|| ScenarioError::Unknown {
            name: name.to_owned(),
            variables: Vec::from_iter(names()).join(", "),
        })
    }

    /// Whether no variable of `state` has run away.
    pub fn holds(&self, state: &[f64]) -> bool {
        let is_near = |(x, (_, extent)): (&f64, &(String, Extent))| {
            (x - extent.mean).abs() <= RUNAWAY * extent.width()
        };
        state.iter().zip(self.variables).all(is_near)
    }
}

impl Extent {
    /// That of `variable`, or all zeros if it has no value.
    pub fn of(variable: &Variable) -> Self {
        let (low, high) = variable.range().unwrap_or_default();
        let first = variable.present().next();
        Self {
            low,
            high,
            mean: first.map_or(0.0, |_| variable.moments().0),
            first: first.unwrap_or(0.0),
        }
    }

    /// `high − low`
    pub fn width(self) -> f64 {
        self.high - self.low
    }

    /// How far a quantity is moved to either side of its mean, to measure a slope in it.
    pub fn probe(self) -> f64 {
        (self.width() / 8.0).min((self.mean - self.low).min(self.high - self.mean) / 2.0)
    }
}

impl Setup {
    /// Every variable of `system` that has a law is free, and has come by its entry of `courses`.
    pub fn new(system: &dyn System, courses: Vec<Profile>, times: Vec<f64>) -> Self {
        Self {
            at: None,
            times,
            free: (0..courses.len()).map(|j| system.causes(j).is_some()).collect(),
            nudges: vec![0.0; courses.len()],
            is_measured: false,
            courses,
        }
    }

    /// Makes `variable` leave its course for `profile` at the time `start`.
    pub fn drive(&mut self, variable: usize, profile: &Profile, start: f64) {
        self.courses[variable] = profile.shifted(start).after(&self.courses[variable], start);
        self.free[variable] = false;
    }
}

impl Chance {
    /// The same draw gives the same numbers.
    pub fn new(draw: Draw) -> Self {
        let (Draw::Weights(seed) | Draw::Noisy(seed)) = draw else {
            return Self { draw, random: ChaCha8Rng::seed_from_u64(0) };
        };
        Self { draw, random: ChaCha8Rng::seed_from_u64(seed) }
    }

    /// The `best` weights, moved by each of their independent `doubts`.
    pub fn weights(&mut self, best: &[f64], doubts: &[Vec<f64>]) -> Vec<f64> {
        let mut weights = best.to_vec();
        for doubt in doubts.iter().filter(|_| !matches!(self.draw, Draw::Best)) {
            let z: f64 = self.random.sample(StandardNormal);
            weights.iter_mut().zip(doubt).for_each(|(weight, error)| *weight += z * error);
        }
        weights
    }

    /// Whether the draw has any noise.
    pub fn is_noisy(&self) -> bool {
        matches!(self.draw, Draw::Noisy(_))
    }

    /// Noise of this standard `deviation`, if the draw has any.
    pub fn noise(&mut self, deviation: f64) -> f64 {
        match self.draw {
            Draw::Noisy(_) => deviation * self.random.sample::<f64, _>(StandardNormal),
            _ => 0.0,
        }
    }

    /// The factor that turns Gaussian noise into Student's t of the same variance, for a `freedom` above 2.
    pub fn burst(&mut self, freedom: f64) -> f64 {
        let draw = |square| ((freedom - 2.0) / self.random.sample::<f64, _>(square)).sqrt();
        ChiSquared::new(freedom).map_or(1.0, draw)
    }
}
