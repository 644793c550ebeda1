//! Whether a law breaks, once every cheaper explanation has had its turn.
//!
//! A trend or a long memory can hide most of a step, so a law that has them is also tried without.

use std::ops::Range;

use crate::studies::regression::Regression;
use causeway_law::Law;
use causeway_law::noise::Noise;
use causeway_law::term::{Shape, Term};

use nalgebra::DMatrix;

use super::scan::{Scanner, surprise};
use super::suspects;
use super::trial::{Step, Trial};
use crate::studies::equations::{Equations, covers, lend};
use crate::studies::least_squares::Fit;

/// The bits from which a break is reported: one undisturbed recording in 100 should have so many
/// by each kind of test.
pub const REPORTED: f64 = 6.6;
/// The bits from which a break is beyond doubt.
pub const SURE: f64 = 20.0;
/// The most that a test of few rows or spells claims.
pub const MOST: f64 = 40.0;
/// The fewest rows on the later side of a step of some weights.
pub const LEAST_AFTER: usize = 12;
/// How much less a step must beat a trend by than it must beat no change at all.
const OVER_TREND: f64 = 5.0;
/// By how much other weights must beat the level alone. They also soak up the way to the new level.
const PLAINER: f64 = 1.25;
/// The least ratio of the errors' sizes on the two sides of a change of noise.
const LOUDER: f64 = 1.3;
/// The events that must be expected on each side of a break, for their count to be about Gaussian.
const EVENTS: f64 = 8.0;
/// The lags that stand in for the memory of a law's noise.
const STANDING_IN: usize = 4;
/// The most terms that a law is lent, to see whether they explain its break.
const SUSPECTS: usize = 3;

/// A law's break.
#[derive(Clone, Debug)]
pub struct Break {
    pub variable: usize,
    pub target: Target,
    /// The recording's first row under the new law, with the earliest and the latest that may be.
    pub row: usize,
    pub rows: [usize; 2],
    /// The evidence, less what it takes to name this one of all the tests.
    pub bits: f64,
}

/// The weights that step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Level,
    Memory,
    Cause(usize),
    /// The level, and its trend.
    Drift,
    Noise,
    /// No weight: the law fails in a few rows, up to this one unless they reach the end.
    Burst(Option<usize>),
    /// A variable that only steps leaves its range, keeps one value for too long, or moves at another pace.
    Range,
    Stall,
    Pace,
}

/// The first break of each of `laws` that has one after the `normal` rows, and the variables that
/// were tested. An upset is known to begin in the row `sudden`, unless that is past the last.
pub fn all(
    equations: &Equations,
    laws: &[Law],
    normal: usize,
    sudden: usize,
) -> (Vec<Break>, Vec<usize>) {
    let tests: usize = laws.iter().map(|it| 4 + it.causes().len()).sum();
    let search = Search { equations, normal, sudden, naming: (tests as f64).log2() };
    let (mut broken, mut tested) = (vec![], vec![]);
    for law in laws {
        let Some(regression) = equations.regression(law) else { continue };
        tested.push(law.effect);
        broken.extend(search.first(law, &regression).map(|it| (law, regression, it)));
    }
    let stands = |(law, regression, own): &&(&Law, Regression, Break)| {
        let weaker = broken.iter().map(|it| &it.2).filter(|it| it.bits <= own.bits);
        let weaker = Vec::from_iter(weaker.map(|it| it.variable));
        weaker.len() == broken.len() || search.survives(law, regression, &weaker)
    };
    (broken.iter().filter(stands).map(|it| it.2.clone()).collect(), tested)
}

struct Search<'a> {
    equations: &'a Equations<'a>,
    normal: usize,
    /// The row of the first upset that is sudden and beyond doubt, or else the number of rows.
    sudden: usize,
    /// The bits that name one of all the tests.
    naming: f64,
}

impl Search<'_> {
    /// The strongest break, or the strongest before that, and so on: an upset may end, or grow. One
    /// before a sudden upset must show in the rows before that, or else is of that upset.
    fn first(&self, law: &Law, regression: &Regression) -> Option<Break> {
        let strongest = self.strongest(law, regression, self.naming);
        let is_telling = strongest.as_ref().is_some_and(|it| it.target != Target::Noise);
        let of_newcomer = (!is_telling).then(|| self.by_newcomer(law, regression)).flatten();
        let mut first = strongest.into_iter().chain(of_newcomer).max_by(by_bits)?;
        if first.rows[1] < self.sudden && self.sudden < self.equations.series.rows() {
            let later =
                || Self { normal: self.sudden, ..*self }.strongest(law, regression, self.naming);
            first = self.before(law, self.sudden).or_else(later)?;
        }
        while let Some(earlier) =
            self.before(law, first.row.min(self.sudden)).filter(|it| it.row < first.row)
        {
            first = Break { bits: earlier.bits.max(first.bits), ..earlier };
        }
        Some(first)
    }

    /// The strongest in the first so many `rows`. The noise of `law` may have bent to what follows
    /// those, so some more of the past stands in for it.
    fn before(&self, law: &Law, rows: usize) -> Option<Break> {
        (rows > self.normal + LEAST_AFTER).then_some(())?;
        let mut plain = law.clone();
        if std::mem::replace(&mut plain.noise, Noise::Process) != Noise::Process {
            (2..=STANDING_IN).for_each(|lag| lend(&mut plain, law.effect, lag));
            for reading in
                law.readings().filter(|it| it.variable != law.effect && it.lags.count() == 1)
            {
                (1..STANDING_IN)
                    .for_each(|more| lend(&mut plain, reading.variable, reading.lags.first + more));
            }
        }
        // So may its terms, and an earlier break needs twice the bits.
        self.strongest(
            &plain,
            &self.equations.regression_before(&plain, rows)?,
            self.naming + REPORTED,
        )
    }

    /// Whether the law still breaks when it also reads the variables that best foretell its
    /// errors. A cause that was too weak to be found may have moved far.
    fn survives(&self, law: &Law, regression: &Regression, weaker: &[usize]) -> bool {
        let mut suspects = suspects::by_gain(self.equations, regression);
        suspects.retain(|(variable, _)| !weaker.contains(variable));
        let mut widened = law.clone();
        suspects
            .iter()
            .take(SUSPECTS)
            .for_each(|&(variable, lag)| lend(&mut widened, variable, lag));
        self.equations.regression(&widened).is_none_or(|it| self.first(&widened, &it).is_some())
    }

    /// The break of a term that the law lacks. An effect that turns round leaves no edge in the whole.
    fn by_newcomer(&self, law: &Law, regression: &Regression) -> Option<Break> {
        let suspects = suspects::by_step(self.equations, regression);
        let reads = |variable, lag| law.terms().any(|term| covers(term, variable, lag));
        let is_new = |&&(it, lag): &&(usize, usize)| it != law.effect && !reads(it, lag);
        let &(variable, lag) = suspects.iter().find(is_new)?;
        let mut widened = law.clone();
        lend(&mut widened, variable, lag);
        let tests = 2 * self.equations.laws.len().max(1) * suspects.len();
        let (regression, naming) = (self.equations.regression(&widened)?, (tests as f64).log2());
        self.of_weights(&widened, &regression, &[Target::Cause(variable)], naming)
    }

    fn strongest(&self, law: &Law, regression: &Regression, naming: f64) -> Option<Break> {
        let causes = law.causes().into_iter().map(Target::Cause);
        let targets = Vec::from_iter(
            [Target::Level, Target::Memory, Target::Drift].into_iter().chain(causes),
        );
        let of_weights = self.of_weights(law, regression, &targets, naming);
        of_weights.into_iter().chain(self.of_noise(law, regression, naming)).max_by(by_bits)
    }

    /// The strongest break of the weights of any of `targets`. The level may step with each.
    fn of_weights(
        &self,
        law: &Law,
        regression: &Regression,
        targets: &[Target],
        naming: f64,
    ) -> Option<Break> {
        let Regression { columns, target, .. } = regression;
        let level = regression.those(|it| it == Some(&Term::constant()));
        let is_slow = |it: Option<&Term>| {
            let is_mean = |it: &Term| {
                it.as_straight().is_some_and(|it| it.variable == law.effect && it.lags.count() > 1)
            };
            it.is_some_and(|it| matches!(it.shape, Shape::Trend(_)) || is_mean(it))
        };
        let optional = regression.those(|it| it.is_some_and(|it| *it != Term::constant()));
        let full = Trial { columns, target, rows: self.open_rows(law, regression)?, optional };
        let lean = Some(columns.select_columns(&regression.those(|it| !is_slow(it))))
            .filter(|lean| lean.ncols() < columns.ncols());
        let lean = lean.as_ref().map(|it| Trial { columns: it, optional: vec![], ..full.clone() });
        let scanners = [Some(&full), lean.as_ref()]
            .map(|trial| trial.map(|it| (it, Scanner::new(it.columns, it.target))));
        // A curved trend takes a drift in. Against it, a drift need only be as good.
        let is_straight = |it: Option<&Term>| !is_slow(it) || it.is_some_and(is_straight_trend);
        let straight = Some(columns.select_columns(&regression.those(is_straight)))
            .filter(|it| it.ncols() < columns.ncols() && targets.contains(&Target::Drift));
        let straight =
            straight.as_ref().map(|it| Trial { columns: it, optional: vec![], ..full.clone() });

        let of_target = |&target: &Target| {
            let own = match target {
                Target::Cause(variable) => regression.reading(variable),
                Target::Memory => {
                    Some(regression.those(|it| it.is_none())).filter(|it| !it.is_empty())?
                }
                Target::Drift => regression.those(|it| it.is_some_and(is_straight_trend)),
                _ => vec![],
            };
            let stepped = [&level[..], &own].concat();
            let stepping = columns.select_columns(&stepped);
            let bits = |ratio| surprise(ratio, stepped.len(), &full.rows, columns.nrows()) - naming;
            let step = |(trial, scanner): &(&Trial, Scanner)| {
                let mut step = trial.best_step(scanner, &stepping, |it| bits(it) > REPORTED)?;
                let against_all = full.weigh(&stepping, &stepped, step.row)?;
                let is_lean = trial.columns.ncols() < columns.ncols();
                step.ratio =
                    if is_lean { step.ratio.min(against_all + OVER_TREND) } else { against_all };
                Some(step)
            };
            let of_drift =
                straight.iter().filter(|_| target == Target::Drift).filter_map(|trial| {
                    let scanner = Scanner::new(trial.columns, trial.target);
                    let step = trial.best_step(&scanner, &stepping, |it| bits(it) > REPORTED)?;
                    (full.weigh(&stepping, &stepped, step.row)? > OVER_TREND).then_some(step)
                });
            let steps = scanners.iter().flatten().filter_map(step).chain(of_drift);
            let step = steps.max_by(|a, b| a.ratio.total_cmp(&b.ratio))?;
            // A drift's columns hold a step's too, so its slope must earn its name.
            let is_step = || {
                let trial = straight.as_ref().unwrap_or(&full);
                let alone = trial.weigh(&columns.select_columns(&level), &level, step.row)?;
                Some(PLAINER * alone > trial.weigh(&stepping, &stepped, step.row)?)
            };
            let is_step = target == Target::Drift && is_step() == Some(true);
            let target = if is_step { Target::Level } else { target };
            step.as_break(law, regression, target, bits(step.ratio))
        };
        let favoured =
            |it: &Break| it.bits * if it.target == Target::Level { PLAINER } else { 1.0 };
        targets.iter().filter_map(of_target).max_by(|a, b| favoured(a).total_cmp(&favoured(b)))
    }

    /// The break in the mean of `√|error|`, which is nearly Gaussian. Errors that grow with the
    /// variable, as a price's do, are no break.
    fn of_noise(&self, law: &Law, regression: &Regression, naming: f64) -> Option<Break> {
        law.events.is_none().then_some(())?;
        let errors = Fit::new(&regression.columns, &regression.target)?.errors;
        let (target, ones) =
            (errors.map(|it| it.abs().sqrt()), DMatrix::repeat(errors.len(), 1, 1.0));
        let (rows, mut columns) = (self.open_rows(law, regression)?, ones.clone());
        let own = regression.lagged(&self.equations.table, law.effect, 1);
        columns.extend([own.add_scalar(-own.min()).map(f64::sqrt), own]);
        let trial = Trial { columns: &columns, target: &target, rows, optional: vec![] };
        let bits = |ratio| surprise(ratio, 1, &trial.rows, errors.len()) - naming;
        let scanner = Scanner::new(&columns, &target);
        let step = trial.best_step(&scanner, &ones, |it| bits(it) > REPORTED)?;
        let louder =
            (target.rows_range(step.row..).mean() / target.rows_range(..step.row).mean()).powi(2);
        (louder.is_finite() && louder.max(louder.recip()) >= LOUDER).then_some(())?;
        step.as_break(law, regression, Target::Noise, bits(step.ratio))
    }

    /// The rows of `regression` in which a break may lie, if there are any.
    fn open_rows(&self, law: &Law, regression: &Regression) -> Option<Range<usize>> {
        let (count, width) = regression.columns.shape();
        let normal = regression.rows.partition_point(|&row| row < self.normal);
        let first = normal.max(count / 50).max(2 * LEAST_AFTER).max(2 * width);
        let mut rows = first..(count + 1).saturating_sub(LEAST_AFTER);
        if law.events.is_some() {
            // The square of the constant's column is about the number of events that are expected.
            let level = regression.columns.column(1);
            let until = |rows: &mut dyn Iterator<Item = &f64>| {
                let sums = rows.scan(0.0, |sum, it| {
                    *sum += it * it;
                    Some(*sum)
                });
                sums.take_while(|&sum| sum < EVENTS).count()
            };
            rows = rows.start.max(until(&mut level.iter()))
                ..rows.end.min(count - until(&mut level.iter().rev()));
        }
        Some(rows).filter(|rows| !rows.is_empty())
    }
}

impl Step {
    /// The break that it makes, if its `bits` are enough.
    fn as_break(
        &self,
        law: &Law,
        regression: &Regression,
        target: Target,
        bits: f64,
    ) -> Option<Break> {
        (bits > REPORTED).then(|| Break {
            variable: law.effect,
            target,
            row: regression.rows[self.row],
            rows: self.rows.map(|row| regression.rows[row]),
            bits,
        })
    }
}

fn is_straight_trend(term: &Term) -> bool {
    matches!(term.shape, Shape::Trend(trend) if trend.degree == 1)
}

fn by_bits(a: &Break, b: &Break) -> std::cmp::Ordering {
    a.bits.total_cmp(&b.bits)
}
