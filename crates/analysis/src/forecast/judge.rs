//! From what each forecaster said to the result: the errors, the winner, and its outlook.

use std::hash::{DefaultHasher, Hasher};

use causeway_factors::learning::Rows;

use crate::forecast::outlook;
use crate::forecast::recipe::Prepared;
use crate::forecast::report::{Course, Forecast, Forecaster, Score, WindowCounts};
use crate::forecast::tables::Tables;
use crate::forecast::windows::{Partition, Split};

/// The most test forecasts that are kept for drawing.
const EXCERPT: usize = 120;

pub struct Judge<'a> {
    pub prepared: &'a Prepared,
    pub split: &'a Split,
    pub tables: &'a Tables,
}

/// One forecaster's changes, from the origins of each part and from the runs' ends.
pub struct Entry {
    forecaster: Forecaster,
    validation: Rows,
    test: Rows,
    ends: Rows,
}

impl Judge<'_> {
    /// All that a forecaster is asked about.
    pub fn origins(&self) -> Vec<usize> {
        let ends = Vec::from_iter(outlook::runs(self.tables).map(|run| run.rows.end - 1));
        [&self.split.validation.origins[..], &self.split.test.origins, &ends].concat()
    }

    /// `changes` has a row for each of [`Self::origins`].
    pub fn entry(&self, forecaster: Forecaster, changes: &Rows) -> Entry {
        let tested = self.split.validation.origins.len();
        let ends = tested + self.split.test.origins.len();
        let [validation, test, ends] =
            [0..tested, tested..ends, ends..changes.count()].map(|rows| changes.spans(rows, 1));
        Entry { forecaster, validation, test, ends }
    }

    /// The first of the `entries` wins a tie. `weights` are the networks'.
    pub fn forecast(&self, entries: &[Entry], weights: &[f32]) -> Forecast {
        let Self { prepared: Prepared { inputs, targets, sizes, .. }, split, tables } = self;
        let [validation, test] =
            [&split.validation, &split.test].map(|it| tables.measured_changes(&it.origins));
        let mean = |it: &Entry| {
            let errors = sizes.measure.errors(&validation, &it.validation, &tables.scales);
            errors.iter().sum::<f64>() / errors.len() as f64
        };
        let validated = Vec::from_iter(entries.iter().map(mean));
        let score = |(entry, &validation): (&Entry, &f64)| Score {
            forecaster: entry.forecaster,
            validation: Some(validation),
            errors: sizes.measure.errors(&test, &entry.test, &tables.scales),
            excerpt: self.excerpt(&entry.test),
        };
        let ranked = entries.iter().zip(&validated).min_by(|a, b| a.1.total_cmp(b.1));
        let (winner, _) = ranked.expect("every forecaster takes part");
        let margins = outlook::margins(&validation, &winner.validation);
        let in_own_unit = |i: usize| {
            let of_target = margins[i..].iter().step_by(targets.len());
            of_target.map(|&margin| f64::from(margin) * tables.scales[i].deviation).collect()
        };
        let scales = tables.scales.iter().flat_map(|scale| [scale.mean, scale.deviation]);
        let fitted = weights.iter().chain(&margins).map(|&it| f64::from(it));
        let ends = self.shown().map(|(_, now)| inputs.time[now + tables.reach.horizon]);
        Forecast {
            inputs: inputs.names(),
            targets: tables.scales.iter().map(|scale| scale.name.clone()).collect(),
            measure: sizes.measure,
            clock: inputs.clock,
            step: tables.step,
            windows: WindowCounts {
                training: split.training.origins.len(),
                validation: validation.count(),
                test: test.count(),
            },
            scores: entries.iter().zip(&validated).map(score).collect(),
            truth: Course {
                time: ends.collect(),
                values: self.excerpt(&tables.changes(&split.test.origins)),
            },
            fingerprint: fingerprint(fitted.chain(scales).chain(validated.iter().copied())),
            winner: winner.forecaster,
            unit: sizes.unit.map(str::to_owned),
            outlooks: outlook::outlooks(tables, &winner.ends),
            margins: (0..targets.len()).map(in_own_unit).collect(),
            bounds: tables.bounds.clone(),
            coverage: Some(outlook::coverage(&test, &winner.test, &margins)),
        }
    }

    /// The first origins of the test part with their places, as far as they are of one run and lead
    /// to a row in which most targets were measured.
    fn shown(&self) -> impl Iterator<Item = (usize, usize)> {
        let Partition { origins, stretches } = &self.split.test;
        let stretch = stretches.iter().find(|rows| rows.contains(&(origins[0] + 1)));
        let is_of_it = move |now: &usize| stretch.is_some_and(|rows| rows.contains(&(now + 1)));
        let first = origins.iter().copied().take(EXCERPT).take_while(is_of_it).enumerate();
        first.filter(|it| self.tables.is_mostly_measured(it.1 + self.tables.reach.horizon))
    }

    /// For each target, where those origins' `changes` end.
    fn excerpt(&self, changes: &Rows) -> Vec<Vec<f64>> {
        let last = changes.width() - self.tables.scales.len();
        let target = |i: usize| {
            let value = |(row, now)| self.tables.value(i, now, changes.span(row, 1)[last + i]);
            self.shown().map(value).collect()
        };
        (0..self.tables.scales.len()).map(target).collect()
    }
}

fn fingerprint(numbers: impl Iterator<Item = f64>) -> String {
    let mut hasher = DefaultHasher::new();
    numbers.for_each(|number| hasher.write_u64(number.to_bits()));
    format!("{:016x}", hasher.finish())
}
