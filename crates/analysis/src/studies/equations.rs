//! The laws that a method found, ready to be fitted to any part of a recording.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use causeway_core::finding::Sign;
use causeway_core::{Finding, Series, SortFew};
use causeway_law::term::{Bend, Cycle, Level, Moment, Part, Product, Reading, Shape, Term, Trend};
use causeway_law::{Law, Model, Table, Transform};
use nalgebra::DVector;

use super::least_squares::robust;
use super::regression::Regression;

/// The most cycles that every law is offered.
const SHARED_CYCLES: usize = 3;
/// Periods within this ratio are estimates of the same one.
const SAME_PERIOD: f64 = 1.03;
/// The own values that stand in for a differential equation, and the most variables whose products do.
const RATE_ORDER: usize = 4;
const MULTIPLIED: usize = 5;

/// The terms of each variable's law, and the recording that they are tried on.
pub struct Equations<'a> {
    pub(crate) series: &'a Series,
    pub(crate) table: Table,
    pub(crate) laws: Vec<Law>,
    /// The same before any was given more terms.
    found: Vec<Law>,
    /// The cycles that every law is offered, in steps.
    periods: Vec<f64>,
}

impl<'a> Equations<'a> {
    /// Those of `model`. A result with none has differential equations, for which its `findings`
    /// give terms to every variable but the `inputs`.
    pub fn new(
        series: &'a Series,
        model: Option<&Model>,
        findings: &[Finding],
        inputs: &BTreeSet<String>,
    ) -> Self {
        let (table, laws) =
            model.map_or_else(|| (Table::plain(series), vec![]), |it| it.laid_over(series));
        let mut equations = Self { series, table, laws, found: vec![], periods: vec![] };
        let of_rate = |(effect, name): (usize, &String)| {
            let arrows = findings.iter().filter(|it| it.effect == *name && !it.is_loop());
            let causes = Vec::from_iter(arrows.filter_map(|it| equations.place(&it.cause)));
            (!inputs.contains(name)).then(|| of_rate(effect, &causes))
        };
        if model.is_none() {
            equations.laws = series.names().iter().enumerate().filter_map(of_rate).collect();
        }
        equations.laws.iter_mut().for_each(|law| straighten(law, &equations.table));
        equations.laws.sort_few_by_key(|law| law.effect);
        equations.found = equations.laws.clone();
        equations
    }

    /// Offers every law the commonest of the `periods` that any of them has.
    pub fn with_cycles(mut self, periods: impl IntoIterator<Item = f64>) -> Self {
        let mut periods =
            Vec::from_iter(periods.into_iter().map(|it| it / self.table.timeline.step));
        periods.sort_by(f64::total_cmp);
        let mut alike = Vec::from_iter(periods.chunk_by(|a, b| b / a < SAME_PERIOD));
        alike.sort_few_by_key(|it| Reverse(it.len()));
        self.periods = alike.iter().take(SHARED_CYCLES).map(|it| it[it.len() / 2]).collect();
        self
    }

    /// The model of exactly the arrows among `findings`, with a level for each run.
    pub fn model(&self, findings: &[Finding]) -> Model {
        let law = |law: &Law| {
            let is_in =
                |it: &&Finding| it.oriented && !it.is_loop() && it.effect == self.name(law.effect);
            let arrows = Vec::from_iter(
                findings.iter().filter(is_in).filter_map(|it| Some((self.place(&it.cause)?, it))),
            );
            let mut own = law.clone();
            own.retain(|term| {
                term.variables().all(|j| j == law.effect || arrows.iter().any(|it| it.0 == j))
            });
            let known = own.causes();
            arrows
                .iter()
                .filter(|it| !known.contains(&it.0))
                .for_each(|it| admit(&mut own, it.0, it.1));
            let levels = Level::of_runs(self.series.runs.len());
            own.parts.extend((!levels.terms.is_empty()).then_some(levels));
            own
        };
        Model::fitted(
            self.series,
            &self.table,
            self.found.iter().map(law).collect(),
            self.series.rows(),
        )
    }

    /// Gives the effect of `finding` the terms to show it, if it has a law.
    pub(crate) fn admit(&mut self, finding: &Finding) {
        let (effect, cause) = (
            self.place(&finding.effect),
            self.place(&finding.cause).filter(|_| !finding.is_loop()),
        );
        let law = self.laws.iter_mut().find(|it| Some(it.effect) == effect);
        law.zip(cause).into_iter().for_each(|(law, cause)| admit(law, cause, finding));
    }

    /// The regression of `law`, with its outlying rows weighed down.
    pub(crate) fn regression(&self, law: &Law) -> Option<Regression> {
        self.regression_before(law, self.series.rows())
    }

    /// The same in the first so many `rows`.
    pub(crate) fn regression_before(&self, law: &Law, rows: usize) -> Option<Regression> {
        let mut regression = Regression::before(&self.table, law, rows)?;
        // Its rows are weighed already, and its outliers are its events.
        if law.events.is_some() {
            return Some(regression);
        }
        self.add_clock(&mut regression);
        // A disturbance that never settles leaves the law's own constant with no weight.
        let level = regression.terms.iter().position(|it| *it == Some(Term::constant()))?;
        if regression.columns.column(level).variance() > 1e-20 {
            regression.terms[level] = None;
            regression.push(Term::constant(), &DVector::repeat(regression.rows.len(), 1.0));
        }
        robust(regression)
    }

    /// A trend or a cycle that was too weak to earn a term would pass for a change or a difference,
    /// so every law is offered those. A period that is a little off shows as a drift of phase, so
    /// each cycle may also grow with time.
    pub(crate) fn add_clock(&self, regression: &mut Regression) {
        let timeline = &self.table.timeline;
        let time = DVector::from_column_slice(&timeline.time).select_rows(&regression.rows);
        let since = time.add_scalar(-time.mean());
        let is_like = |offered: &Term, own: &Term| match (offered.shape, own.shape) {
            (Shape::Cycle(a), Shape::Cycle(b)) => {
                (a.harmonic, a.phase) == (b.harmonic, b.phase)
                    && (a.period / b.period - 1.0).abs() < 1e-9
            }
            _ => offered == own,
        };
        let trend = Term::new(Trend { degree: 1, span: timeline.span() }, []);
        for term in self.periods.iter().flat_map(|&period| Cycle::waves(period, 1)).chain([trend]) {
            if !regression.terms.iter().flatten().any(|own| is_like(&term, own)) {
                let at = |time| term.shape.kind().at(&[], Moment { time: Some(time), run: None });
                regression.push(term.clone(), &time.map(at));
            }
        }
        for (k, term) in regression.terms.clone().into_iter().enumerate() {
            if let Some(cycle @ Term { shape: Shape::Cycle(_), .. }) = term {
                regression.push(cycle, &regression.columns.column(k).component_mul(&since));
            }
        }
    }

    pub(crate) fn name(&self, variable: usize) -> &'a str {
        &self.series.variables[variable].name
    }

    pub(crate) fn place(&self, name: &str) -> Option<usize> {
        self.series.variables.iter().position(|it| it.name == name)
    }
}

/// Gives `law` the terms to show `finding`, which is of this `cause`.
fn admit(law: &mut Law, cause: usize, finding: &Finding) {
    let is_curved = !law.causes().contains(&cause) && finding.size.sign == Some(Sign::Mixed);
    let lags = match &finding.lags[..] {
        [] => vec![1, 2],
        lags => lags.iter().map(|it| it.lag).collect(),
    };
    for lag in lags {
        lend(law, cause, lag);
        let bend = Term::new(Bend { knot: 0.0 }, [Reading::plain(cause, lag)]);
        law.parts.extend(is_curved.then(|| Part::given([bend])));
    }
}

/// Whether `term` reads only `variable`, and at this `lag` among others.
pub fn covers(term: &Term, variable: usize, lag: usize) -> bool {
    matches!(term.readings[..], [it] if it.variable == variable && (it.lags.first..=it.lags.last).contains(&lag))
}

/// Makes `law` read `variable` so many steps back, unless it does.
pub fn lend(law: &mut Law, variable: usize, lag: usize) {
    let is_own = variable == law.effect && lag <= 1;
    if !is_own && !law.terms().any(|term| covers(term, variable, lag)) {
        law.parts.push(Part::given([Term::straight(Reading::plain(variable, lag))]));
    }
}

/// A law for a variable that some differential equation links to these `causes`.
fn of_rate(effect: usize, causes: &[usize]) -> Law {
    let own = (2..=RATE_ORDER).map(|lag| Reading::plain(effect, lag));
    let others = causes.iter().flat_map(|&j| [1, 2].map(|lag| Reading::plain(j, lag)));
    let mut terms = Vec::from_iter(own.chain(others).map(Term::straight));
    let read = [&[effect], causes].concat();
    for (i, &a) in read.iter().enumerate().filter(|_| read.len() <= MULTIPLIED) {
        terms.extend(
            read[i..].iter().map(|&b| Term::new(Product {}, [a, b].map(|j| Reading::plain(j, 1)))),
        );
    }
    Law::of_terms(effect, terms)
}

/// Makes `law` fit for all the rows of `table`, which may be more than it was found on. Its trend
/// goes on to their end, and it takes no logarithm of values that fall below the zero. An
/// effect that turns round gets one weight, so that a study can tell where it does. A switch that
/// never fails leaves no errors to test, so it gets a law of its mean.
fn straighten(law: &mut Law, table: &Table) {
    let suited = |variable: usize, transform: Transform| match transform {
        Transform::Logarithm { floor, .. }
            if table.channels[variable].values.iter().any(|&it| it <= floor) =>
        {
            Transform::Plain
        }
        _ => transform,
    };
    if law.events.take_if(|_| table.channels[law.effect].unit.pulse.is_none()).is_some() {
        law.transform = Transform::Plain;
        law.readings_mut()
            .filter(|it| it.transform != Transform::Switch)
            .for_each(|it| it.transform = Transform::Plain);
    }
    law.transform = suited(law.effect, law.transform);
    law.readings_mut().for_each(|it| it.transform = suited(it.variable, it.transform));
    for term in law.parts.iter_mut().flat_map(|part| &mut part.terms) {
        if let Shape::Trend(trend) = &mut term.shape {
            trend.span = table.timeline.span();
        } else if let Shape::Turning(_) = term.shape {
            *term = Term::straight(term.readings[0]);
        }
    }
}
