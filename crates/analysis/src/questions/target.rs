//! What to set, so that a variable settles at a value.

use std::collections::BTreeSet;

use causeway_core::digits::{duration, list, number_near};
use causeway_core::finding::{Control, Estimate};
use causeway_core::{Finding, SortFew, Warning, WarningKind};
use causeway_law::stats::{quantile, sorted};
use causeway_law::{Draw, Extent, Model, ScenarioError, System};
use serde::{Deserialize, Serialize};

use super::grounds::{Doubts, failure, interval};
use super::levers::{FARTHEST, Levers, Plant, is_outside};
use super::{Answered, Details, Error, Goal, Grounds, Question};
use crate::response::Band;
use crate::studies::some;

const DRAWS: usize = 100;
/// The most levers that are ranked, the nearest first.
const RANKED: usize = 12;
/// A variable has arrived once it stays within this share of its way.
const ARRIVED: f64 = 0.05;
/// The most points of a course.
const POINTS: usize = 200;

/// How a value is reached.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Target {
    /// Those of the levers that were named, which are set together. If none was, that of each lever
    /// that does it alone, the best first.
    pub settings: Vec<Setting>,
    /// The times since the first of those was set.
    pub time: Vec<f64>,
    /// The variable at those times.
    pub course: Band,
}

/// Where one lever is to be held.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setting {
    /// The lever.
    pub variable: String,
    /// What it is.
    pub lever: Lever,
    /// Its setting.
    pub setting: Estimate,
    /// Where it was when the recording ended.
    pub now: f64,
    /// Whether the setting is outside what was recorded.
    pub beyond: bool,
    /// The time until the variable has gone 95% of its way, and stays there.
    pub takes: f64,
}

/// What a lever is, from the readiest to hand.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Lever {
    /// What a controller is told.
    #[strum(to_string = "a set point")]
    SetPoint,
    /// A variable that no other moves.
    #[strum(to_string = "an input")]
    Input,
    /// One that has causes of its own, which holding it overrules.
    #[strum(to_string = "driven by others")]
    Driven,
    /// A controller's output, which can be held only in manual.
    #[strum(to_string = "a controller's output")]
    Output,
}

/// One way to a goal.
struct Way<'a> {
    settings: Vec<Setting>,
    levers: Levers<'a>,
    by: f64,
    warnings: Vec<Warning>,
}

pub fn answer(goal: &Goal, grounds: &Grounds) -> Result<Answered, Error> {
    let model = grounds.model.map(Model::at_its_end);
    let grounds =
        &Grounds { model: model.as_ref(), switches: grounds.switches.clone(), ..*grounds };
    let system = grounds
        .model
        .map(|it| it as &dyn System)
        .or(grounds.system)
        .ok_or(ScenarioError::NoEquations)?;
    let (frame, name) = (system.frame(), &goal.variable);
    let variable = frame.place(name)?;
    goal.value.is_finite().then_some(()).ok_or_else(|| ScenarioError::NotFinite(name.clone()))?;
    let upstream = grounds.upstream(name).split_off(1);
    if upstream.is_empty() {
        return Err(Error::NoLevers(name.clone()));
    }
    for lever in &goal.by {
        frame.place(lever)?;
        if !upstream.contains(&&**lever) {
            let levers = some(upstream.iter());
            return Err(Error::NoPath { lever: lever.clone(), variable: name.clone(), levers });
        }
    }

    let last = |(j, (name, extent)): (usize, &(String, Extent))| {
        let ended = grounds
            .ending
            .and_then(|it| it.courses.get(name))
            .filter(|_| system.pulse(j).is_none());
        ended.map_or(extent.mean, |it| it.at(0.0))
    };
    let start = Vec::from_iter(frame.variables.iter().enumerate().map(last));
    let plant = Plant { system, variable, start: &start };
    let mut ways = match Vec::from_iter(BTreeSet::from_iter(goal.by.iter().map(|it| &**it))) {
        named if !named.is_empty() => vec![Way::new(goal, grounds, plant, &named)?],
        _ => ranked(upstream.iter().take(RANKED).map(|it| Way::new(goal, grounds, plant, &[it])))?,
    };

    let Way { levers, by, warnings, .. } = &mut ways[0];
    let warnings = std::mem::take(warnings);
    let time = times(levers, frame.step);
    let draws = Vec::from_iter((0..DRAWS as u64).map(Draw::Weights));
    let best = levers
        .courses(*by, &time, &[Draw::Best])
        .pop()
        .ok_or_else(|| Error::Runaway(name.clone()))?;
    let course = Band::about(best, &levers.courses(*by, &time, &draws))
        .rounded(frame.variables[variable].1.width() / 100.0);
    let target =
        Target { settings: ways.into_iter().flat_map(|it| it.settings).collect(), time, course };
    Ok(Answered {
        question: Question::Target(goal.clone()),
        warnings,
        summary: target.summary(goal, grounds, plant),
        clock: grounds.timing.clock,
        time_unit: grounds.timing.unit,
        details: Details::Target(target),
    })
}

/// Those within the recorded range first, and then by their lever, their doubts and their move.
fn ranked<'a>(ways: impl Iterator<Item = Result<Way<'a>, Error>>) -> Result<Vec<Way<'a>>, Error> {
    let (mut found, mut refusal) = (vec![], None);
    for way in ways {
        match way {
            Ok(way) => found.push(way),
            Err(error) => _ = refusal.get_or_insert(error),
        }
    }
    let key = |it: &Way| (it.settings[0].beyond, it.settings[0].lever, it.warnings.len());
    found.sort_few_by(|a, b| key(a).cmp(&key(b)).then(a.by.abs().total_cmp(&b.by.abs())));
    refusal.filter(|_| found.is_empty()).map_or(Ok(found), Err)
}

fn times(levers: &Levers, step: f64) -> Vec<f64> {
    (0..=levers.steps).step_by(levers.steps.div_ceil(POINTS)).map(|it| it as f64 * step).collect()
}

impl<'a> Way<'a> {
    fn new(
        goal: &Goal,
        grounds: &Grounds,
        plant: Plant<'a>,
        names: &[&str],
    ) -> Result<Self, Error> {
        let (system, frame) = (plant.system, plant.system.frame());
        let (variable, quoted) =
            (goal.variable.clone(), list(names.iter().map(|it| format!("“{it}”"))));
        let is_unidentified = |it: &&Finding| {
            it.control == Some(Control::Unidentified) && names.contains(&&*it.cause)
        };
        if let Some(arrow) = grounds.arrows().find(is_unidentified) {
            return Err(ScenarioError::Unidentified(arrow.cause.clone()).into());
        }
        let places = names.iter().map(|it| frame.place(it)).collect::<Result<Vec<_>, _>>()?;
        let Some(levers) = Levers::new(plant, &places) else {
            return Err(Error::Restless { variable, levers: quoted });
        };
        let Some(by) = levers.moves(system, (goal.value, 0.0), &[Draw::Best])[0] else {
            let within =
                (-20..=20).map(|it| f64::from(it) / 20.0).filter(|&by| !levers.is_beyond(by));
            let ends = sorted(within.map(|by| levers.settled(system, by, &[Draw::Best])[0]));
            let [low, high] = [0.0, 1.0].map(|it| quantile(&ends, it));
            let [low, high] = [low, high].map(|it| number_near(it, high - low));
            return Err(Error::OutOfReach { variable, levers: quoted, low, high });
        };

        let upstream = grounds.upstream(&goal.variable);
        let is_reached = |name: &str| grounds.upstream(name).iter().any(|it| names.contains(it));
        let is_on_path = |it: &&Finding| {
            upstream.contains(&&*it.effect)
                && !names.contains(&&*it.effect)
                && is_reached(&it.cause)
        };
        let path = grounds.arrows().filter(is_on_path);
        let (failed, widening) =
            failure(grounds.check, &path.clone().map(|it| &*it.effect).collect());
        let doubts = Doubts::among(path);
        let variants = grounds.model.map(|it| doubts.variants(it)).unwrap_or_default();
        let mut systems = Vec::from_iter(variants.iter().map(|it| it as &dyn System));
        systems.extend(variants.is_empty().then_some(system));
        let (each, rough) = (DRAWS / systems.len(), levers.roughness(by));
        let of_system = |(k, system): (usize, &&dyn System)| {
            let draws =
                Vec::from_iter((k * each..(k + 1) * each).map(|it| Draw::Weights(it as u64)));
            levers.moves(*system, (goal.value, rough), &draws)
        };
        // Where no move would do, the interval goes on as far as any was sought.
        let moves = systems
            .iter()
            .enumerate()
            .flat_map(of_system)
            .map(|it| it.unwrap_or(FARTHEST.copysign(by)));
        let moved =
            interval(by, moves, widening).ok_or_else(|| Error::Runaway(variable.clone()))?;

        let takes = arrival(&levers, by, frame.step);
        let setting = |(&(j, stride), name): (&(usize, f64), &&str)| {
            let (now, setting) = (plant.start[j], moved.map(|by| plant.start[j] + by * stride)?);
            let (variable, beyond) = ((*name).to_owned(), is_outside(system, j, setting.value));
            Some(Setting { variable, lever: Lever::of(name, grounds), setting, now, beyond, takes })
        };
        let settings: Vec<_> = levers
            .strides
            .iter()
            .zip(names)
            .map(setting)
            .collect::<Option<_>>()
            .ok_or(Error::Runaway(variable))?;
        let cautions = settings.iter().flat_map(|it| it.cautions(grounds, system));
        let warnings = failed.into_iter().chain(doubts.warning()).chain(cautions).collect();
        Ok(Self { settings, levers, by, warnings })
    }
}

/// How long the variable takes after a move `by` so much, or after a small one if that is less.
fn arrival(levers: &Levers, by: f64, step: f64) -> f64 {
    let times = Vec::from_iter((0..=levers.steps).map(|it| it as f64 * step));
    let [moved, still] = [by.abs().max(0.05).copysign(by), 0.0]
        .map(|by| levers.courses(by, &times, &[Draw::Best]).concat());
    let way = Vec::from_iter(moved.iter().zip(still).map(|(moved, still)| moved - still));
    let end = way.last().copied().unwrap_or_default();
    way.iter()
        .rposition(|it| (it - end).abs() > ARRIVED * end.abs())
        .map_or(0.0, |it| (it + 1) as f64 * step)
}

impl Lever {
    fn of(name: &str, grounds: &Grounds) -> Self {
        let controls = || grounds.arrows().filter(|it| it.control == Some(Control::Controller));
        if controls().any(|it| it.effect == name) {
            Self::Output
        } else if set_points(grounds).any(|it| it.cause == name) {
            Self::SetPoint
        } else if grounds.causes(name).is_empty() {
            Self::Input
        } else {
            Self::Driven
        }
    }
}

/// The arrows from a set point to its controller's output, which does not move it in turn.
fn set_points<'a>(grounds: &Grounds<'a>) -> impl Iterator<Item = &'a Finding> + use<'a> {
    let arrows = grounds.arrows();
    let is_reading = move |name: &str| {
        let mut plants =
            arrows.clone().filter(|it| it.control.is_some_and(|it| it != Control::Controller));
        plants.any(|it| it.effect == name)
    };
    grounds
        .arrows()
        .filter(move |it| it.control == Some(Control::Controller) && !is_reading(&it.cause))
}

impl Setting {
    fn cautions(&self, grounds: &Grounds, system: &dyn System) -> Vec<Warning> {
        let Self { variable, .. } = self;
        let beyond = system.frame().variables.iter().find(|it| it.0 == *variable && self.beyond).map(|(_, extent)| {
            let [low, high] = [extent.low, extent.high].map(|it| number_near(it, extent.width()));
            WarningKind::OutsideData.saying(format!(
                "That setting of {variable} is beyond what was recorded, {low} to {high}. The laws were never tested there."
            ))
        });
        let manual = (self.lever == Lever::Output).then(|| {
            let instead = set_points(grounds).find(|it| it.effect == *variable);
            let instead = instead.map(|it| format!(" In automatic, set {} instead.", it.cause)).unwrap_or_default();
            WarningKind::ControlledLever.saying(format!("A controller moves {variable}, so it stays where it is set only in manual.{instead}"))
        });
        beyond.into_iter().chain(manual).collect()
    }
}

impl Target {
    fn summary(&self, goal: &Goal, grounds: &Grounds, plant: Plant) -> Vec<String> {
        let (frame, Goal { variable, value, by }) = (plant.system.frame(), goal);
        let (chosen, others) =
            self.settings.split_at(if by.is_empty() { 1 } else { self.settings.len() });
        let shown = |name: &str, value: f64| {
            number_near(value, frame.place(name).map_or(0.0, |j| frame.variables[j].1.width()))
        };
        let set = |it: &Setting| format!("{} at {}", it.variable, it.setting);
        let takes = match chosen[0].takes {
            0.0 => "It gets there at once.".to_owned(),
            time => format!("It takes {} to get there.", duration(time, grounds.timing)),
        };
        let upstream = grounds.upstream(variable);
        let is_still = |&(j, (name, _)): &(usize, &(String, _))| {
            plant.system.causes(j).is_none()
                && upstream.contains(&&**name)
                && chosen.iter().all(|it| it.variable != *name)
        };
        let still = frame.variables.iter().enumerate().filter(is_still);
        let still =
            some(still.map(|(j, (name, _))| format!("{name} at {}", shown(name, plant.start[j]))));
        let has_trend =
            upstream.iter().flat_map(|it| frame.place(it)).any(|j| plant.system.reads_time(j));
        let switches =
            some(chosen.iter().map(|it| &it.variable).filter(|it| grounds.switches.contains(it)));
        let sentences = [
            Some(format!(
                "For {variable} to settle at {}, hold {}.",
                shown(variable, *value),
                list(chosen.iter().map(set))
            )),
            Some(takes),
            (!switches.is_empty())
                .then(|| format!("As {switches} is on or off, its setting is its mean over time.")),
            (!still.is_empty()).then(|| format!("The other inputs stay as they are: {still}.")),
            has_trend
                .then(|| "A trend moves it too, and is taken to stay where it ended.".to_owned()),
            (!others.is_empty())
                .then(|| format!("Or else hold one of these: {}.", some(others.iter().map(set)))),
        ];
        sentences.into_iter().flatten().collect()
    }
}
