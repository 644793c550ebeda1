//! The laws that a method found, ready to be fitted to any part of a recording.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::f64::consts::{FRAC_PI_2, TAU};

use causeway_core::{Finding, Series};
use causeway_law::Transfer;
use causeway_law::transfer::{Feature, Regression, Regressions, Template};
use nalgebra::DVector;

use crate::studies::least_squares::robust;

/// The most cycles that every law is offered.
const SHARED_CYCLES: usize = 3;
/// Periods within this ratio are estimates of the same one.
const SAME_PERIOD: f64 = 1.03;

/// The terms of each variable's law, and the recording that they are tried on.
pub struct Equations<'a> {
    pub(crate) regressions: Regressions<'a>,
    pub(crate) templates: Vec<Template>,
    /// The cycles that every law is offered.
    periods: Vec<f64>,
}

impl<'a> Equations<'a> {
    /// Those of `transfer`. A result with none has differential equations, for which its `findings`
    /// give terms to every variable but the `inputs`.
    pub fn new(
        series: &'a Series,
        transfer: Option<&Transfer>,
        findings: &[Finding],
        inputs: &BTreeSet<String>,
    ) -> Self {
        let regressions = Regressions::new(series, transfer);
        let mut equations = Self { regressions, templates: vec![], periods: vec![] };
        let of_rate = |(effect, name): (usize, &String)| {
            let arrows = findings.iter().filter(|it| it.effect == *name && !it.is_loop());
            let causes = Vec::from_iter(arrows.filter_map(|it| equations.place(&it.cause)));
            (!inputs.contains(name)).then(|| Template::of_rate(effect, &causes))
        };
        equations.templates = match transfer {
            Some(transfer) => transfer.templates(series),
            None => series.names().iter().enumerate().filter_map(of_rate).collect(),
        };
        equations.templates.sort_by_key(Template::effect);
        equations
    }

    /// Offers every law the commonest of the `periods` that any of them has.
    pub fn with_cycles(mut self, periods: impl IntoIterator<Item = f64>) -> Self {
        let mut periods = Vec::from_iter(periods);
        periods.sort_by(f64::total_cmp);
        let mut alike = Vec::from_iter(periods.chunk_by(|a, b| b / a < SAME_PERIOD));
        alike.sort_by_key(|it| Reverse(it.len()));
        self.periods = alike.iter().take(SHARED_CYCLES).map(|it| it[it.len() / 2]).collect();
        self
    }

    /// Gives the effect of `finding` the terms to show it, if it has a law.
    pub(crate) fn admit(&mut self, finding: &Finding) {
        let (series, effect) = (self.series(), self.place(&finding.effect));
        let cause = self.place(&finding.cause).filter(|_| !finding.is_loop());
        let template = self.templates.iter_mut().find(|it| Some(it.effect()) == effect);
        if let Some((template, cause)) = template.zip(cause) {
            template.admit(finding, cause, series);
        }
    }

    /// The regression of `template`, with its outlying rows weighed down.
    pub(crate) fn regression(&self, template: &Template) -> Option<Regression> {
        let mut regression = self.regressions.fit(template)?;
        self.add_clock(&mut regression);
        // A disturbance that never settles leaves the law's own constant with no weight.
        let level = regression.features.iter().position(|it| *it == Some(Feature::Constant))?;
        if regression.columns.column(level).variance() > 0.0 {
            regression.features[level] = None;
            regression.push(Feature::Constant, &DVector::repeat(regression.rows.len(), 1.0));
        }
        robust(regression)
    }

    /// A trend or a cycle that was too weak to earn a term would pass for a change or a difference,
    /// so every law is offered those. A period that is a little off shows as a drift of phase, so
    /// each cycle may also grow with time.
    fn add_clock(&self, regression: &mut Regression) {
        let time = DVector::from_column_slice(&self.series().time).select_rows(&regression.rows);
        let since = time.add_scalar(-time.mean());
        let waves = self.periods.iter().flat_map(|&period| {
            [0.0, FRAC_PI_2].map(|phase| {
                (Feature::Cycle { period, phase }, since.map(|t| (TAU * t / period + phase).sin()))
            })
        });
        for (feature, column) in waves.chain([(Feature::Trend { degree: 1 }, since.clone())]) {
            if !regression.features.iter().flatten().any(|it| *it == feature) {
                regression.push(feature, &column);
            }
        }
        for (k, feature) in regression.features.clone().into_iter().enumerate() {
            if let Some(cycle @ Feature::Cycle { .. }) = feature {
                regression.push(cycle, &regression.columns.column(k).component_mul(&since));
            }
        }
    }

    pub(crate) fn series(&self) -> &'a Series {
        self.regressions.series()
    }

    pub(crate) fn name(&self, variable: usize) -> &'a str {
        &self.series().variables[variable].name
    }

    pub(crate) fn place(&self, name: &str) -> Option<usize> {
        self.series().variables.iter().position(|it| it.name == name)
    }
}
