//! What an action at a known time did: the measurements, less a continuation that knows nothing of it.

use causeway_core::digits::{count, number, number_near, percent, rounded, within};
use causeway_core::finding::Estimate;
use causeway_core::{Series, Warning, WarningKind};
use causeway_law::stats::present;
use serde::{Deserialize, Serialize};

use super::account::Account;
use super::controls::Controls;
use super::question::{place, stamp};
use super::{Action, Answered, Details, Error, Grounds, Question};
use crate::response::Band;
use crate::studies::some;

/// The share of the placebos that may seem to have an effect. One in ten should.
const FAILING: f64 = 0.35;
/// The fewest placebos that make a check.
const FEWEST: usize = 4;
/// The rows after an action in which a variable's own past still tells how it would have gone on.
const SOON: usize = 8;
/// The most rows before the action that a course shows.
const SHOWN: usize = 400;

/// What an action did to one variable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Impact {
    /// Its mean from the action on, less what that would have been.
    pub effect: Estimate,
    /// The same, summed over those rows.
    pub total: Estimate,
    /// The same as a share of what would have been, if the variable is never negative.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub relative: Option<Estimate>,
    /// Both by row, from the action on.
    pub course: Counterfactual,
    /// Each time and value of some measurements before.
    pub earlier: Vec<(f64, f64)>,
    /// What told how it would have gone on, beside its own past and the clock.
    pub controls: Vec<String>,
    /// The variables that were kept from that.
    pub touched: Vec<Touched>,
    /// The same question of earlier times, when nothing was done.
    pub placebos: Vec<Placebo>,
}

/// A variable as it was, and as it would have been.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counterfactual {
    /// The times.
    pub time: Vec<f64>,
    /// What was measured.
    pub measured: Vec<f64>,
    /// What would have been with no action.
    pub without: Band,
}

/// A variable that an action moved too, or may have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Touched {
    /// The variable.
    pub variable: String,
    /// How that is known.
    pub how: Touch,
}

/// Why a variable is no control.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Touch {
    /// The user said so.
    Named,
    /// It jumps at the time of the action, or leaves its own law.
    Jumped,
    /// It lies downstream of this one, which was touched.
    Follows(String),
    /// The variable that is asked about is worked out from it.
    Part,
}

/// An action that never was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placebo {
    /// Its time.
    pub at: f64,
    /// What it seems to have done, before any interval was widened.
    pub effect: Estimate,
}

impl Placebo {
    /// Whether its interval is clear of 0.
    pub fn seems_real(&self) -> bool {
        self.effect.low * self.effect.high > 0.0
    }
}

pub fn answer(action: &Action, grounds: &Grounds, series: &Series) -> Result<Answered, Error> {
    let (variable, row) = action.locate(series)?;
    let Controls { mut places, mut touched, doubted, doubts } =
        Controls::new(action, grounds, series, row);
    let runaway = || Error::Runaway(action.turn.variable.clone());
    let mut account = Account::new(series, variable, &places, row)?;
    let mut effect = account.effect().ok_or_else(runaway)?;
    let mut warnings = vec![];
    if doubted.iter().any(|it| account.controls.contains(&it.1.variable)) {
        let all = places.clone();
        places.retain(|&j| doubted.iter().all(|it| it.0 != j));
        let wary = Account::new(series, variable, &places, row)?;
        let mixed = account.mixed(&wary, doubts.probability()).ok_or_else(runaway)?;
        let other = wary.effect().ok_or_else(runaway)?;
        // Siblings of an unrecorded driver draw such arrows too, so the action must bear them out: over
        // all its rows or, where the variable wanders, over the first.
        let differ_soon = || {
            let soon = series.select(|it| it < row + SOON)?;
            present(&soon.variables[variable].values[row..]).next()?;
            let effect = |places| Account::new(&soon, variable, places, row).ok()?.effect();
            Some(contradicts(effect(&places)?, effect(&all)?))
        };
        if (other.value - mixed.value).abs() < (effect.value - mixed.value).abs()
            && (contradicts(other, effect) || differ_soon() == Some(true))
        {
            (account, effect) = (wary, other);
            touched.extend(doubted.into_iter().map(|it| it.1));
        }
        (effect.low, effect.high) = (mixed.low.min(effect.low), mixed.high.max(effect.high));
        warnings.extend(doubts.warning());
    }

    warnings.extend(jumped(series, (variable, row), (&places, &touched), effect));

    let (measured, values) = (account.measured(), &series.variables[variable].values);
    let rows = present(&values[row..]).count();
    let is_amount = present(values).all(|it| it >= 0.0) && measured > effect.high;
    let width = series.variables[variable].range().map_or(1.0, |(low, high)| high - low) / 10.0;
    let shown = row.saturating_sub((2 * (series.rows() - row)).max(SHOWN / 4))..row;
    let shown =
        shown.clone().step_by(shown.len().div_ceil(SHOWN)).filter(|&it| !values[it].is_nan());
    let impact = Impact {
        effect,
        total: effect.map(|it| it * rows as f64).ok_or_else(runaway)?,
        relative: effect.map(|it| it / (measured - it)).filter(|_| is_amount),
        course: Counterfactual {
            time: account.runs.rows.iter().map(|&row| series.time[row]).collect(),
            measured: account.runs.rows.iter().map(|&row| values[row]).collect(),
            without: account.band().rounded(width),
        },
        earlier: shown.map(|row| (series.time[row], within(values[row], width))).collect(),
        controls: account.controls,
        touched,
        placebos: account.placebos,
    };
    warnings.splice(
        0..0,
        impact.failure(account.widening).map(|it| WarningKind::FailedPlacebos.saying(it)),
    );
    Ok(Answered {
        question: Question::Impact(action.clone()),
        warnings,
        summary: impact.summary(
            &action.turn.variable,
            &stamp(series, series.time[row]),
            (measured, rows),
        ),
        clock: series.clock,
        time_unit: series.time_unit,
        details: Details::Impact(impact),
    })
}

/// Whether the value of `other` lies about three standard errors from `estimate`.
fn contradicts(estimate: Estimate, other: Estimate) -> bool {
    (estimate.value - other.value).abs() > 0.9 * (estimate.high - estimate.low)
}

/// What to say if the variables that jumped would, beside the `controls`, give another `effect`.
fn jumped(
    series: &Series,
    (variable, row): (usize, usize),
    (controls, touched): (&[usize], &[Touched]),
    effect: Estimate,
) -> Option<Warning> {
    let names =
        Vec::from_iter(touched.iter().filter(|it| it.how == Touch::Jumped).map(|it| &it.variable));
    let all = Vec::from_iter(
        names
            .first()
            .and(Some(controls))?
            .iter()
            .copied()
            .chain(names.iter().flat_map(|it| place(series, it))),
    );
    let account = Account::new(series, variable, &all, row).ok()?;
    let other = account.effect().filter(|it| !(effect.low..=effect.high).contains(&it.value))?;
    let used = Some(some(names.iter().filter(|it| account.controls.contains(it))))
        .filter(|it| !it.is_empty())?;
    Some(WarningKind::JumpedControl.saying(format!(
        "This takes the action to have moved {used} too. If something else did that, the effect is {other}: name it as untouched, and ask again."
    )))
}

impl Impact {
    fn alarms(&self) -> usize {
        self.placebos.iter().filter(|it| it.seems_real()).count()
    }

    fn failure(&self, widening: f64) -> Option<String> {
        let (alarms, all) = (self.alarms(), self.placebos.len());
        if all < FEWEST {
            return Some("Too few rows come before the action to check this on earlier dates, so its interval may be too narrow.".to_owned());
        }
        (alarms as f64 > FAILING * all as f64).then(|| {
            format!(
                "This fails its check: {alarms} of {all} earlier dates, on which nothing was done, seem to have an \
                 effect too. The interval is {} times as wide for that.",
                number((10.0 * widening).round() / 10.0)
            )
        })
    }

    fn summary(&self, variable: &str, at: &str, (measured, rows): (f64, usize)) -> Vec<String> {
        let Self { effect, total, relative, controls, touched, placebos, .. } = self;
        let relative = relative
            .map(|it| format!(", or {}", percent(rounded(it.value, 2))))
            .unwrap_or_default();
        let verdict = match (effect.low, effect.high) {
            (low, _) if low > 0.0 => format!("The action at {at} raised {variable}"),
            (_, high) if high < 0.0 => format!("The action at {at} lowered {variable}"),
            _ => format!("No effect of the action at {at} on {variable} can be told from chance"),
        };
        let [measured, without] =
            [measured, measured - effect.value].map(|it| number_near(it, effect.high - effect.low));
        let touch = |Touched { variable, how }: &Touched| match how {
            Touch::Named => format!("{variable} (as you said)"),
            Touch::Jumped => format!("{variable} (it moves by itself then)"),
            Touch::Follows(source) => format!("{variable} (it follows {source})"),
            Touch::Part => format!("{variable} (it is a part)"),
        };
        let basis = match some(controls.iter()) {
            none if none.is_empty() => {
                "That is judged by its own past alone, as nothing else tells of it.".to_owned()
            }
            names => format!(
                "That is judged by its own past and by {names}, which the action must have left alone."
            ),
        };
        let sentences = [
            Some(format!("{verdict}: {effect} on average{relative}.")),
            Some(format!("It was {measured}, and would have been {without}. Over {} the effect sums to {total}.", count(rows, "row"))),
            Some(basis),
            (!touched.is_empty()).then(|| format!("Not used, as the action may have touched them: {}.", some(touched.iter().map(touch)))),
            (placebos.len() >= FEWEST).then(|| {
                format!("Of {} on which nothing was done, {} seemed to have an effect; one in ten should.", count(placebos.len(), "earlier date"), self.alarms())
            }),
        ];
        sentences.into_iter().flatten().collect()
    }
}
