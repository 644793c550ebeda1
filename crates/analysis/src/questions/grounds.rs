//! What a result brings to a question, and how far that is in doubt.

use std::collections::BTreeSet;

use causeway_core::digits::chance;
use causeway_core::finding::Estimate;
use causeway_core::{Finding, Timing, Warning, WarningKind};
use causeway_law::{Model, System};

use crate::response::{Check, Ending, Verdict, ends};
use crate::studies::some;

/// The models among which arrows in doubt come and go.
const VARIANTS: usize = 20;
/// What an arrow that is not firm counts for, if its method gives no probability.
const UNRATED: f64 = 0.5;
/// The least and the most by which a failed check widens an interval.
const WIDENING: (f64, f64) = (1.5, 5.0);

/// The parts of a result that its answers rest on.
pub struct Grounds<'a> {
    /// Its arrows and links.
    pub findings: &'a [Finding],
    /// What can be run, if anything can.
    pub system: Option<&'a dyn System>,
    /// The same, if that is of difference equations.
    pub model: Option<&'a Model>,
    /// Its check.
    pub check: Option<&'a Check>,
    /// How the recording ended.
    pub ending: Option<&'a Ending>,
    /// The variables that are on or off.
    pub switches: Vec<String>,
    /// What times count.
    pub timing: Timing,
}

impl<'a> Grounds<'a> {
    /// Those that have a direction, and join two variables.
    pub(super) fn arrows(&self) -> impl Iterator<Item = &'a Finding> + Clone + use<'a> {
        self.findings.iter().filter(|it| it.oriented && !it.is_loop())
    }

    /// Those that the law of `variable` reads with no arrow, as it is worked out from them.
    pub(super) fn parts(&self, variable: &str) -> Vec<&'a str> {
        let Some(system) = self.system else { return vec![] };
        let frame = system.frame();
        let causes = frame.place(variable).ok().and_then(|j| system.causes(j)).unwrap_or_default();
        let is_drawn =
            |name: &str| self.findings.iter().any(|it| it.cause == name && it.effect == variable);
        causes.into_iter().map(|j| &*frame.variables[j].0).filter(|it| !is_drawn(it)).collect()
    }

    /// What acts on `variable` directly.
    pub(super) fn causes(&self, variable: &str) -> Vec<&'a str> {
        let drawn = self.arrows().filter(|it| it.effect == variable).map(|it| &*it.cause);
        drawn.chain(self.parts(variable)).collect()
    }

    /// `variable`, and then all from which a path leads to it, the nearest first.
    pub(super) fn upstream<'b>(&self, variable: &'b str) -> Vec<&'b str>
    where
        'a: 'b,
    {
        self.upstream_by(variable, |_| true)
    }

    /// The same by the `chosen` arrows alone.
    pub(super) fn upstream_by<'b>(
        &self,
        variable: &'b str,
        chosen: fn(&&Finding) -> bool,
    ) -> Vec<&'b str>
    where
        'a: 'b,
    {
        let (mut all, mut next) = (vec![variable], 0);
        while let Some(&effect) = all.get(next) {
            let drawn = self.arrows().filter(chosen).filter(|it| it.effect == effect);
            for cause in drawn.map(|it| &*it.cause).chain(self.parts(effect)) {
                if !all.contains(&cause) {
                    all.push(cause);
                }
            }
            next += 1;
        }
        all
    }
}

pub fn is_sure(arrow: &&Finding) -> bool {
    arrow.firm || arrow.required
}

/// Some arrows that an answer rests on, and that are not firm.
pub struct Doubts<'a>(Vec<&'a Finding>);

impl<'a> Doubts<'a> {
    pub fn among(arrows: impl Iterator<Item = &'a Finding>) -> Self {
        Self(arrows.filter(|it| !is_sure(it)).collect())
    }

    /// That of the likeliest.
    pub fn probability(&self) -> f64 {
        self.0.iter().map(|it| it.probability.unwrap_or(UNRATED)).fold(0.0, f64::max)
    }

    pub fn warning(&self) -> Option<Warning> {
        let arrow = |it: &&Finding| {
            let rate = it.probability.map(|it| format!(" ({})", chance(it))).unwrap_or_default();
            format!("{} → {}{rate}", it.cause, it.effect)
        };
        let what = match self.0.len() {
            0 => return None,
            1 => "an arrow that is",
            _ => "arrows that are",
        };
        let arrows = some(self.0.iter().map(arrow));
        let message =
            format!("This rests on {what} in doubt: {arrows}. The intervals allow for that.");
        Some(WarningKind::DoubtfulArrow.saying(message))
    }

    /// Some copies of `model`, of which each arrow is in as large a share as it is probable.
    pub fn variants(&self, model: &Model) -> Vec<Model> {
        let variant = |k: usize| {
            let mut variant = model.clone();
            for (i, arrow) in self.0.iter().enumerate() {
                // Each arrow takes the copies in another order.
                let place = ((k * [1, 3, 7, 9][i % 4] + 7 * i) % VARIANTS) as f64 + 0.5;
                let ends = [&arrow.cause, &arrow.effect].map(|it| model.frame().place(it));
                if let [Ok(cause), Ok(effect)] = ends
                    && place / VARIANTS as f64 > arrow.probability.unwrap_or(UNRATED)
                {
                    variant.cut(cause, effect);
                }
            }
            variant
        };
        (0..if self.0.is_empty() { 1 } else { VARIANTS }).map(variant).collect()
    }
}

/// What to say if `check` fails for any of `names`, and how many times as wide an interval must then be.
pub fn failure(check: Option<&Check>, names: &BTreeSet<&str>) -> (Option<Warning>, f64) {
    let traces = check.iter().flat_map(|it| &it.traces);
    let failed = Vec::from_iter(
        traces.filter(|it| it.verdict == Verdict::Fails && names.contains(&*it.name)),
    );
    let Some(factor) = failed.iter().map(|it| it.shortfall()).reduce(f64::max) else {
        return (None, 1.0);
    };
    let message = format!(
        "This rests on a model that fails its check for {}: a free run leaves the measurements. The \
         intervals are widened for that, but a cause may be missing.",
        some(failed.iter().map(|it| &it.name))
    );
    (Some(WarningKind::FailedCheck.saying(message)), factor.clamp(WIDENING.0, WIDENING.1))
}

/// The interval about `value` that holds nine in ten of the `draws`, made so many `times` as wide.
pub fn interval(value: f64, draws: impl Iterator<Item = f64>, times: f64) -> Option<Estimate> {
    let (low, high) = ends(draws)?;
    let [low, high] = [low.min(value), high.max(value)].map(|end| value + times * (end - value));
    Estimate::new(value, low, high)
}
