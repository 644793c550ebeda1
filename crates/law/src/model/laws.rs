//! A law for each variable but the inputs.

use causeway_core::{Series, Variable};
use serde::Serialize;

use super::shocks;
use crate::fit::Design;
use crate::law::Law;
use crate::system::Extent;
use crate::table::{Channel, Table, Timeline, Unit};
use crate::term::Shape;

/// Difference equations in even steps of time.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Model {
    /// Each recorded variable's name and values.
    pub(super) variables: Vec<(String, Extent)>,
    /// The unit of each, and then of each unrecorded driver.
    pub(super) units: Vec<Unit>,
    pub(super) time: Extent,
    pub(super) step: f64,
    /// Each comes after those whose variables it reads in its own row.
    pub(super) laws: Vec<Law>,
}

impl Model {
    /// Of [finished](Design::finished) laws with their shocks. `units` has that of each variable of
    /// `series`, and then that of each unrecorded driver.
    pub fn new(series: &Series, units: Vec<Unit>, mut open: Vec<(Law, Vec<f64>)>) -> Self {
        let (mut laws, mut errors) = (vec![], vec![]);
        while !open.is_empty() {
            let (law, own) = open.remove(readiest(&Vec::from_iter(open.iter().map(|it| &it.0))));
            laws.push(law);
            errors.push(own);
        }
        shocks::share(&mut laws, &errors);
        let extent = |name: &str, values| Extent::of(&Variable { name: name.to_owned(), values });
        let named = |(it, unit): (&Variable, &Unit)| {
            (it.name.clone(), extent(&it.name, unit.followed(&it.values)))
        };
        let variables = series.variables.iter().zip(&units).map(named).collect();
        Self {
            variables,
            units,
            time: extent("", series.time.clone()),
            step: series.even_step(),
            laws,
        }
    }

    /// Fits `laws` with Gaussian shocks to the first so many `rows` of `table`, which holds `series`.
    /// A variable with too few is an input, and a circle of links within one row is cut.
    pub fn fitted(series: &Series, table: &Table, mut open: Vec<Law>, rows: usize) -> Self {
        let mut fitted = vec![];
        while !open.is_empty() {
            let mut law = open.remove(readiest(&Vec::from_iter(&open)));
            law.retain(|term| !(term.is_instant() && open.iter().any(|it| term.reads(it.effect))));
            let design = Design::plain(table, &law, rows);
            fitted.extend(design.can_fit(&law).then(|| design.finished(&design.refined(law, &[]))));
        }
        Self::new(series, table.channels.iter().map(|it| it.unit).collect(), fitted)
    }

    /// Its laws.
    pub fn laws(&self) -> &[Law] {
        &self.laws
    }

    /// `series` in the model's units and steps, and the model's laws in the places of that table.
    /// They lose the terms of the variables that it lacks, and those of unrecorded drivers.
    pub fn laid_over(&self, series: &Series) -> (Table, Vec<Law>) {
        let timeline = Timeline::counting(series, self.time.low, self.step);
        let channel = |variable: &Variable| {
            let known = self.variables.iter().position(|it| it.0 == variable.name);
            let unit = known.map_or_else(|| Unit::of(variable), |j| self.units[j]);
            Channel::plain(&variable.values, unit, &timeline)
        };
        let channels = series.variables.iter().map(channel).collect();
        let place = |j: usize| {
            let name = &self.variables.get(j)?.0;
            series.variables.iter().position(|it| it.name == *name)
        };
        let moved = |law: &Law| {
            let mut law = place(law.effect).map(|_| law.clone())?;
            if law.causes().into_iter().any(|j| place(j).is_none()) {
                law.retain(|term| term.variables().all(|j| place(j).is_some()));
            }
            // A design reads a cause all through a step by itself.
            let stride = law.spread.stride;
            law.delayed_mut().for_each(|it| {
                it.lags.last = (it.lags.last + 1).saturating_sub(stride).max(it.lags.first)
            });
            law.spread.shared.clear();
            law.renumber(|j| place(j).unwrap_or(j));
            Some(law)
        };
        (Table::new(timeline, channels), self.laws.iter().filter_map(moved).collect())
    }

    /// Makes the shocks of `variable` so many times as large.
    pub fn widen(&mut self, variable: usize, factor: f64) {
        let laws = self.laws.iter_mut().filter(|law| law.effect == variable);
        laws.for_each(|law| law.spread.shock *= factor);
    }

    /// The same, whose trends stay where they ended in a run that leaves the clock out. The end of a
    /// trend is its least sure part, and is doubted by a quarter.
    pub fn at_its_end(&self) -> Self {
        let mut model = self.clone();
        for law in &mut model.laws {
            // Every one of Chebyshev's polynomials ends at 1.
            let end: f64 = law
                .weighted()
                .filter(|it| matches!(it.0.shape, Shape::Trend(_)))
                .map(|it| it.1)
                .sum();
            let mut doubt = vec![0.0; law.order as usize];
            law.weights[doubt.len()] += end;
            doubt.push(end / 4.0);
            law.spread.doubts.extend((end != 0.0).then_some(doubt));
        }
        model
    }

    /// Takes the arrow from `cause` to `effect` out.
    pub fn cut(&mut self, cause: usize, effect: usize) {
        self.laws.iter_mut().filter(|law| law.effect == effect).for_each(|law| law.ignore(cause));
    }

    /// Whether its parts fit together, as those of a stored one may not.
    pub fn is_whole(&self) -> bool {
        let is_sound = |unit: &Unit| unit.scale != 0.0 && unit.wrap.is_none_or(|turn| turn > 0.0);
        self.step > 0.0
            && self.units.len() >= self.variables.len()
            && self.units.iter().all(is_sound)
            && self.laws.iter().all(|law| law.is_whole(self.units.len()))
    }

    pub(super) fn law(&self, variable: usize) -> Option<&Law> {
        self.laws.iter().find(|law| law.effect == variable)
    }
}

/// The first of `laws` that reads the fewest of the others' variables in its own row.
fn readiest(laws: &[&Law]) -> usize {
    let waits = |&i: &usize| {
        let instant = laws[i].readings().filter(|it| it.lags.first == 0);
        instant.filter(|reading| laws.iter().any(|it| it.effect == reading.variable)).count()
    };
    (0..laws.len()).find(|i| waits(i) == 0).or((0..laws.len()).min_by_key(waits)).unwrap_or(0)
}
