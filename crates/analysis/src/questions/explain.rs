//! Why a variable differs between two periods.
//!
//! The laws upstream of it are learned again with a level for each period, and the recording is
//! replayed under them. An origin's share is the mean of what its disturbances do alone and what
//! they add to all the others. That is Shapley's value, as far as origins interact only in pairs.

use std::collections::BTreeSet;

use causeway_core::digits::{number, number_near, percent};
use causeway_core::finding::Estimate;
use causeway_core::{Finding, Run, Series, SeriesParts, SortFew, Warning, WarningKind};
use causeway_discover::{Parents, relearned};
use causeway_law::stats::{mean, present};
use causeway_law::term::Term;
use causeway_law::{Cast, Draw, Model, Replay, System};
use serde::{Deserialize, Serialize};

use super::grounds::{Doubts, failure, interval, is_sure};
use super::question::stamp;
use super::{Answered, Details, Error, Grounds, Question, Turn};
use crate::response::{Rows, validate};
use crate::studies::some;

/// The most variables whose disturbances are told apart. Those further upstream count as theirs.
const ORIGINS: usize = 40;
/// The draws of the weights, at least and at most, and about the products that they may take.
const DRAWS: (usize, usize) = (20, 100);
const WORK: usize = 1_000_000_000;
/// The most rows before the turn on which the laws are checked.
const CHECKED: usize = 3000;
/// Shares of so many times the variable's range come of laws that do not forget.
const RUNAWAY: f64 = 30.0;
/// The same of one draw, in that range and the best shares together.
const UNSETTLED: f64 = 2.0;
/// The part of all the shares' sizes from which one is named in words.
const NAMED: f64 = 0.1;

/// A change, shared out among its origins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The variable's mean before the turn.
    pub before: f64,
    /// Its mean from then on, less that.
    pub change: f64,
    /// They add up to the change. The largest comes first.
    pub shares: Vec<Share>,
}

/// What one origin did to a change, through every path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Share {
    /// The variable whose own disturbances did it, or [`Self::CLOCK`].
    pub variable: String,
    /// In the unit of the variable that changed.
    pub amount: Estimate,
    /// Whether it is the clock's. Where a variable has that name, the clock's has a prime.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_clock: bool,
}

impl Share {
    /// The name of the share of cycles and trends.
    pub const CLOCK: &str = "clock";
}

pub fn answer(turn: &Turn, grounds: &Grounds, whole: &Series) -> Result<Answered, Error> {
    let (place, row) = turn.locate(whole)?;
    let values = &whole.variables[place].values;
    let periods = [&values[..row], &values[row..]];
    let [before, after] = periods.map(|it| mean(it.iter().copied()));
    let [early, late] = periods.map(|it| present(it).count() as f64);
    let weight = |(k, value): (usize, &f64)| match value.is_nan() {
        true => 0.0,
        false => {
            if k < row {
                -early.recip()
            } else {
                late.recip()
            }
        }
    };

    let mut names = grounds.upstream(&turn.variable);
    names.truncate(ORIGINS);
    let mut series = whole.clone();
    series.retain(|it| names.contains(&&*it.name));
    let model = relearned(&parted(&series, row), &parents(grounds, &series));
    let variable = model.frame().place(&turn.variable)?;
    let replay =
        Replay::new(&model, &series, &Vec::from_iter(values.iter().enumerate().map(weight)));

    let is_used = |cause: &str, effect: &str| {
        let [cause, effect] = [cause, effect].map(|it| model.frame().place(it).ok());
        effect.and_then(|j| model.causes(j)).zip(cause).is_some_and(|(all, it)| all.contains(&it))
    };
    let doubts = Doubts::among(grounds.arrows().filter(|it| is_used(&it.cause, &it.effect)));
    let end = row.min(series.runs[0].rows.end);
    let normal = series.select(|it| (end.saturating_sub(CHECKED)..end).contains(&it));
    let check = normal.and_then(|rows| validate(&model, &rows, &[], Rows::Fitted).ok());
    let (failed, widening) = failure(check.as_ref(), &BTreeSet::from_iter(names));

    let origins = Origins::new(&model, &replay, variable);
    let (change, width) = (after - before, model.frame().variables[variable].1.width());
    let mut shares = origins
        .shares(change, &doubts.variants(&model), widening)
        .filter(|all| all.iter().all(|it| it.amount.value.abs() <= RUNAWAY * width))
        .ok_or_else(|| Error::Runaway(turn.variable.clone()))?;
    // A step may have passed for an arrow in the graph, which the laws now do without.
    shares.retain(|it| {
        it.variable == turn.variable
            || it.amount.low.abs().max(it.amount.high.abs()) > 1e-10 * width
    });
    shares.sort_few_by(|a, b| b.amount.value.abs().total_cmp(&a.amount.value.abs()));
    let reversible = reversible(grounds, &turn.variable);
    for Share { amount, .. } in
        shares.iter_mut().filter(|it| reversible.is_some() && it.variable == turn.variable)
    {
        (amount.low, amount.high) = (amount.low.min(0.0), amount.high.max(0.0));
    }
    let explanation = Explanation { before, change, shares };
    Ok(Answered {
        question: Question::Explain(turn.clone()),
        warnings: failed.into_iter().chain(reversible).chain(doubts.warning()).collect(),
        summary: summary(turn, &explanation, &stamp(whole, whole.time[row])),
        clock: whole.clock,
        time_unit: whole.time_unit,
        details: Details::Explain(explanation),
    })
}

/// For the variables that move in the same row as `variable`, and may be its causes though the graph does not say so.
fn reversible(grounds: &Grounds, variable: &str) -> Option<Warning> {
    let is_open =
        |it: &&Finding| !it.oriented || !is_sure(it) && it.lags.iter().any(|it| it.lag == 0);
    let other = |it: &Finding| match (it.cause == variable, it.effect == variable && !it.oriented) {
        (true, false) => Some(it.effect.clone()),
        (false, true) => Some(it.cause.clone()),
        _ => None,
    };
    let names = BTreeSet::from_iter(
        grounds.findings.iter().filter(|it| !it.is_loop()).filter(is_open).filter_map(other),
    );
    (!names.is_empty()).then(|| {
        WarningKind::DoubtfulArrow.saying(format!(
            "It is in doubt which way {variable} is linked to {}. If they drive it, its own share may be theirs: require those arrows, and ask again.",
            some(names.iter())
        ))
    })
}

/// `series` with a new run from `row` on.
fn parted(series: &Series, row: usize) -> Series {
    let halves = |Run { name, rows }: &Run| {
        let cut = row.clamp(rows.start, rows.end);
        [rows.start..cut, cut..rows.end].map(|rows| Run { name: name.clone(), rows })
    };
    let runs = series.runs.iter().flat_map(halves).filter(|it| !it.rows.is_empty()).collect();
    Series::new(SeriesParts { runs, ..series.clone().into_parts() })
        .expect("the runs cover the same rows")
}

/// Those that the graph gives each variable of `series`. An input has no law.
fn parents(grounds: &Grounds, series: &Series) -> Vec<Option<Parents>> {
    let places = |names: Vec<&str>| {
        let known = series.variables.iter().enumerate().filter(|it| names.contains(&&*it.1.name));
        Vec::from_iter(known.map(|it| it.0))
    };
    let of = |name: &String| {
        let is_instant = |it: &&Finding| it.effect == *name && it.lags.iter().any(|it| it.lag == 0);
        let instant = grounds.arrows().filter(is_instant).map(|it| &*it.cause);
        let instant = places(instant.chain(grounds.parts(name)).collect());
        let known = grounds.system.and_then(|it| Some((it, it.frame().place(name).ok()?)));
        let is_input =
            grounds.system.is_some() && known.is_none_or(|(system, j)| system.causes(j).is_none());
        let has_trend = known.is_none_or(|(system, j)| system.reads_time(j));
        (!is_input).then(|| Parents { all: places(grounds.causes(name)), instant, has_trend })
    };
    series.names().iter().map(of).collect()
}

/// The variables of a model, and then its clock if it has one.
struct Origins<'a> {
    model: &'a Model,
    replay: &'a Replay,
    variable: usize,
    names: Vec<String>,
}

impl<'a> Origins<'a> {
    fn new(model: &'a Model, replay: &'a Replay, variable: usize) -> Self {
        let mut names = Vec::from_iter(model.frame().variables.iter().map(|it| it.0.clone()));
        let has_clock = model.laws().iter().any(|law| law.terms().any(Term::is_clock));
        let mut clock = Share::CLOCK.to_owned();
        while names.contains(&clock) {
            clock.push('′');
        }
        names.extend(has_clock.then_some(clock));
        Self { model, replay, variable, names }
    }

    fn cast(&self, acts: impl Fn(usize) -> bool) -> Cast {
        let variables = self.model.frame().variables.len();
        Cast { variables: (0..variables).map(&acts).collect(), clock: acts(variables) }
    }

    /// There are none if a replay runs away.
    fn shares(&self, change: f64, variants: &[Model], widening: f64) -> Option<Vec<Share>> {
        let (count, &Self { model, replay, variable, .. }) = (self.names.len(), self);
        let (alone, others) =
            ((0..count).map(|k| self.cast(|j| j == k)), (0..count).map(|k| self.cast(|j| j != k)));
        let casts = Vec::from_iter(alone.chain(others).chain([self.cast(|_| true)]));
        let amounts = |sums: Vec<f64>| {
            let amounts = Vec::from_iter(
                (0..count).map(|k| (sums[k] + sums[2 * count] - sums[count + k]) / 2.0),
            );
            // What only three or more do together is spread by size.
            let size: f64 = amounts.iter().map(|it| it.abs()).sum();
            let left = (change - amounts.iter().sum::<f64>()) / size.max(f64::MIN_POSITIVE);
            Vec::from_iter(amounts.iter().map(|it| it + left * it.abs()))
        };
        let best = amounts(replay.sums(model, variable, &casts, &[Draw::Best]).swap_remove(0));

        let terms: usize = model.laws().iter().map(|law| law.weights.len()).sum();
        let affordable = WORK / casts.len() / replay.steps() / terms.max(1);
        let each = affordable.clamp(DRAWS.0, DRAWS.1).div_ceil(variants.len());
        let of_variant = |(k, variant): (usize, &Model)| {
            let draws =
                Vec::from_iter((k * each..(k + 1) * each).map(|it| Draw::Weights(it as u64)));
            replay.sums(variant, variable, &casts, &draws)
        };
        let draws = Vec::from_iter(variants.iter().enumerate().flat_map(of_variant).map(amounts));
        // Weights that are drawn past where a law settles tell nothing of it.
        let size = |amounts: &[f64]| amounts.iter().map(|it| it.abs()).sum::<f64>();
        let most = UNSETTLED * (size(&best) + model.frame().variables[variable].1.width());
        let draws = Vec::from_iter(draws.into_iter().filter(|it| size(it) <= most));
        let share = |k: usize| {
            let amount = interval(best[k], draws.iter().map(|it| it[k]), widening)?;
            Some(Share {
                variable: self.names[k].clone(),
                amount,
                is_clock: k == model.frame().variables.len(),
            })
        };
        (0..count).map(share).collect()
    }
}

fn summary(turn: &Turn, explanation: &Explanation, at: &str) -> Vec<String> {
    let (Turn { variable, .. }, &Explanation { before, change, ref shares }) = (turn, explanation);
    let [from, to] = [before, before + change].map(|it| number_near(it, change));
    let mut sentences = vec![format!(
        "From {at} on, {variable} is {} {} on average: {to}, against {from} before.",
        number(change.abs()),
        if change < 0.0 { "lower" } else { "higher" },
    )];
    let size: f64 = shares.iter().map(|it| it.amount.value.abs()).sum();
    let named = |is_with: bool| {
        let is_named = move |it: &&Share| {
            it.amount.value.abs() >= NAMED * size && (it.amount.value * change >= 0.0) == is_with
        };
        let worded = |Share { variable: origin, amount, is_clock }: &Share| {
            let who = match origin {
                _ if origin == variable => format!("{variable} itself"),
                _ if *is_clock => "cycles and trends".to_owned(),
                _ => origin.clone(),
            };
            format!("{amount} from {who}")
        };
        Some(some(shares.iter().filter(is_named).map(worded))).filter(|it| !it.is_empty())
    };
    sentences.extend(named(true).map(|it| format!("That comes chiefly of {it}.")));
    sentences.extend(named(false).map(|it| format!("Against it work {it}.")));
    let own =
        shares.iter().find(|it| it.variable == *variable && it.amount.value.abs() > NAMED * size);
    sentences.extend(own.map(|it| {
        let part = percent((100.0 * it.amount.value.abs() / size).round() / 100.0);
        format!(
            "Its own share, {part} of all that moved it, is what no recorded cause accounts for."
        )
    }));
    sentences
}
