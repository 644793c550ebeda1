//! The columns of a law, with a value for each step of its variable.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use nalgebra::{DMatrix, DVector};

use crate::law::Law;
use crate::noise::Whitener;
use crate::stats::{log2_product, present};
use crate::table::{Grid, Order, Step, Steps, Table, Transform};
use crate::term::{Moment, Reading, Term};

/// One variable's steps, on which all its possible laws are judged.
pub struct Design<'a> {
    /// The recording.
    pub table: &'a Table,
    /// The variable.
    pub effect: usize,
    /// Its steps.
    pub steps: Steps,
    /// What it reads that was not recorded: causes freed of their sensors' noise, and unrecorded
    /// drivers, which as variables come after the table's.
    pub hidden: BTreeMap<usize, Arc<[f64]>>,
    /// Whether outliers and bursts are weighed down.
    pub is_robust: bool,
    /// Whether a finished law holds the doubts of its cycles and trends too.
    pub doubts_clock: bool,
    /// The variable with its holes bridged, and each transform of that which has been read.
    own: RefCell<Vec<(Transform, Arc<[f64]>)>>,
    grids: [Grid; 2],
    /// The places of the scored steps.
    scored: Vec<usize>,
}

impl<'a> Design<'a> {
    /// For a law of `values`, which are the effect's own or what another law leaves of them.
    pub fn new(table: &'a Table, effect: usize, steps: Steps, values: &[f64]) -> Self {
        let (mut values, time) = (values.to_vec(), &table.timeline.time);
        for step in steps.all.iter().filter(|step| step.to > step.from + 1) {
            let speed = (values[step.to] - values[step.from]) / (time[step.to] - time[step.from]);
            for row in step.from + 1..step.to {
                values[row] = values[step.from] + speed * (time[row] - time[step.from]);
            }
        }
        let mut last = present(&values).next().unwrap_or(0.0);
        values.iter_mut().for_each(|it| if it.is_nan() { *it = last } else { last = *it });
        Self {
            table,
            effect,
            hidden: BTreeMap::new(),
            is_robust: true,
            doubts_clock: false,
            own: RefCell::new(vec![(Transform::Plain, values.into())]),
            grids: [Order::First, Order::Second].map(|order| steps.grid(order)),
            scored: (0..steps.all.len()).filter(|&i| steps.all[i].scored).collect(),
            steps,
        }
    }

    /// For a law with Gaussian shocks and the terms of `law`, on the steps among the first so
    /// many `rows` in which those read what was recorded.
    pub fn plain(table: &'a Table, law: &Law, rows: usize) -> Self {
        let (channel, timeline) = (&table.channels[law.effect], &table.timeline);
        let lead = law.order as usize;
        let mut steps = Steps::new(channel, timeline, lead, |row| row + 1 < rows)
            .informed(timeline, law.reach());
        let unknown = lead - 1 + law.noise.parameters().len();
        steps.all.iter_mut().for_each(|step| step.scored &= step.linked >= unknown);
        Self { is_robust: false, ..Self::new(table, law.effect, steps, &channel.values) }
    }

    /// The same on other `steps`.
    pub fn on(&self, steps: Steps) -> Self {
        Self::new(self.table, self.effect, steps, &self.own(Transform::Plain)).like(self)
    }

    /// The same over a `table` with other values of the same channels.
    pub fn over(&self, table: &'a Table) -> Self {
        let values = &table.channels[self.effect].values;
        Self::new(table, self.effect, self.steps.clone(), values).like(self)
    }

    fn like(self, &Self { ref hidden, is_robust, doubts_clock, .. }: &Self) -> Self {
        Self { hidden: hidden.clone(), is_robust, doubts_clock, ..self }
    }

    /// The number of scored steps.
    pub fn rows(&self) -> usize {
        self.scored.len()
    }

    /// Whether there are two of those for each weight of `law`.
    pub fn can_fit(&self, law: &Law) -> bool {
        self.rows() > 2 * (law.order as usize + law.terms().count())
    }

    /// `values`, which has one for each scored step, in the row where that step ends. The rest are NaN.
    pub fn by_row(&self, values: &[f64]) -> Vec<f64> {
        let mut rows = vec![f64::NAN; self.table.timeline.rows()];
        self.steps.scored().zip(values).for_each(|(step, &value)| rows[step.to] = value);
        rows
    }

    /// z at the end of each scored step.
    pub fn ends(&self, law: &Law) -> Vec<f64> {
        let z = self.own(law.transform);
        self.steps.scored().map(|step| z[step.to]).collect()
    }

    /// The slope of `law` in a `cause` that stays a little higher, in each step.
    pub fn slopes(&self, law: &Law, cause: usize) -> DVector<f64> {
        const PROBE: f64 = 1e-3;
        let mut slopes = DVector::zeros(self.steps.all.len());
        for (term, weight) in law.weighted().filter(|(term, _)| term.reads(cause)) {
            let [still, higher] = [0.0, PROBE].map(|by| {
                let read =
                    |it: &Reading| self.read(it, if it.variable == cause { by } else { 0.0 });
                let mut column = vec![];
                self.push(&mut column, law.order, term, &self.values(term, read));
                DVector::from_vec(column)
            });
            slopes += (higher - still) * (weight / PROBE);
        }
        slopes
    }

    /// The left side of each step.
    pub(super) fn changes(&self, law: &Law) -> DVector<f64> {
        self.steps.changes(&self.own(law.transform), law.order).into()
    }

    /// The columns of the own weights of `law`, and then those of `terms`.
    pub(super) fn matrix<'t>(
        &self,
        law: &Law,
        terms: impl Iterator<Item = &'t Term> + Clone,
    ) -> DMatrix<f64> {
        let (z, steps) = (self.own(law.transform), &self.steps);
        let width = law.order as usize + terms.clone().count();
        let (gains, mut cells) =
            (&self.grid(law.order).gains, Vec::with_capacity(steps.all.len() * (width + 1)));
        cells.extend(steps.all.iter().zip(gains).map(|(step, gain)| gain * z[step.from]));
        if law.order == Order::Second {
            cells.extend(steps.speeds(&z).iter().zip(gains).map(|(speed, gain)| gain * speed));
        }
        for term in terms {
            let values = || self.values(term, |it| self.read(it, 0.0));
            match term.readings.is_empty() {
                true => {
                    self.push(&mut cells, law.order, term, &self.table.remember(term.shape, values))
                }
                false => self.push(&mut cells, law.order, term, &values()),
            }
        }
        DMatrix::from_vec(steps.all.len(), width, cells)
    }

    /// The same in the scored steps alone, and with no regard to their durations.
    pub(super) fn predictors<'t>(
        &self,
        law: &Law,
        terms: impl Iterator<Item = &'t Term> + Clone,
    ) -> DMatrix<f64> {
        let (all, gains) = (self.matrix(law, terms), &self.grid(law.order).gains);
        let scored = |column: usize| {
            let cells = &all.as_slice()[column * all.nrows()..];
            self.scored.iter().map(move |&row| cells[row] / gains[row])
        };
        DMatrix::from_iterator(self.rows(), all.ncols(), (0..all.ncols()).flat_map(scored))
    }

    pub(super) fn whitener(&self, law: &Law) -> Whitener {
        Whitener::new(&self.steps, self.grid(law.order), law.noise, law.own())
    }

    /// The scored rows of the whitened `columns`, each times its `trust` if there is any.
    pub(super) fn whitened(
        &self,
        mut columns: Vec<f64>,
        whitener: &Whitener,
        trust: &[f64],
    ) -> Vec<f64> {
        whitener.apply(&mut columns);
        let (length, rows) = (self.steps.all.len(), self.rows());
        let width = columns.len() / length.max(1);
        let skipped = self.scored.first().copied().filter(|first| first + rows == length);
        for k in 0..width {
            match skipped {
                Some(skipped) => {
                    columns.copy_within(k * length + skipped..(k + 1) * length, k * rows)
                }
                None => (0..rows)
                    .for_each(|i| columns[k * rows + i] = columns[k * length + self.scored[i]]),
            }
            columns[k * rows..][..rows]
                .iter_mut()
                .zip(trust)
                .for_each(|(cell, trust)| *cell *= trust);
        }
        columns.truncate(width * rows);
        columns
    }

    /// The same of a matrix.
    pub(super) fn white(
        &self,
        columns: DMatrix<f64>,
        whitener: &Whitener,
        trust: &[f64],
    ) -> DMatrix<f64> {
        let width = columns.ncols();
        DMatrix::from_vec(self.rows(), width, self.whitened(columns.data.into(), whitener, trust))
    }

    /// The size of each scored step's error under `whitener`, for shocks of size 1.
    pub(super) fn scales(&self, whitener: &Whitener) -> impl Iterator<Item = f64> {
        whitener.scales().zip(&self.steps.all).filter(|it| it.1.scored).map(|it| it.0)
    }

    /// The bits that the whitening adds to the code of the scored steps.
    pub(super) fn log_scale(&self, whitener: &Whitener) -> f64 {
        log2_product(self.scales(whitener))
    }

    fn grid(&self, order: Order) -> &Grid {
        &self.grids[order as usize - 1]
    }

    /// `term` for the step that begins in each row, where each reading is `read`.
    fn values(&self, term: &Term, read: impl Fn(&Reading) -> Vec<f64>) -> Vec<f64> {
        if let Some(reading) = term.as_straight() {
            return read(&reading);
        }
        let (timeline, kind) = (&self.table.timeline, term.shape.kind());
        let columns = Vec::from_iter(term.readings.iter().map(read));
        let (mut here, mut values) =
            (vec![0.0; columns.len()], Vec::with_capacity(timeline.rows()));
        for (run, rows) in timeline.runs.iter().enumerate() {
            values.extend(rows.clone().map(|row| {
                here.iter_mut().zip(&columns).for_each(|(value, column)| *value = column[row]);
                kind.at(&here, Moment { time: timeline.time.get(row + 1).copied(), run: Some(run) })
            }));
        }
        values
    }

    /// Adds the column of a `term` that has these `values`. The effect's own past is read where a
    /// step begins, the clock and the effect's own row where it ends, and a cause all through it.
    fn push(&self, cells: &mut Vec<f64>, order: Order, term: &Term, values: &[f64]) {
        let (gains, all) = (&self.grid(order).gains, &self.steps.all);
        if let Some(first) =
            all.first().filter(|first| first.from + all.len() == all[all.len() - 1].to)
        {
            return cells
                .extend(values[first.from..].iter().zip(gains).map(|(value, gain)| gain * value));
        }
        let is_at_end = term.readings.is_empty() || term.is_instant();
        let is_own = term.variables().all(|it| it == self.effect);
        let value = |&Step { from, to, .. }: &Step| match () {
            () if is_at_end || to == from + 1 => values[to - 1],
            () if is_own => values[from],
            () => values[from..to].iter().sum::<f64>() / (to - from) as f64,
        };
        cells.extend(all.iter().zip(gains).map(|(step, gain)| gain * value(step)));
    }

    /// `reading` for the step that begins in each row, if its variable were `higher`.
    fn read(&self, &Reading { variable, lags, transform }: &Reading, higher: f64) -> Vec<f64> {
        let Table { timeline, channels, .. } = self.table;
        let signal = || match self.hidden.get(&variable) {
            Some(signal) => &signal[..],
            None => &channels[variable].signal,
        };
        if variable == self.effect {
            timeline.delayed(&self.own(transform), lags)
        } else if higher != 0.0 {
            let moved = Vec::from_iter(signal().iter().map(|it| it + higher));
            timeline.delayed(&transform.of_all(&moved), lags)
        } else if transform.is_plain() {
            timeline.delayed(signal(), lags)
        } else if self.hidden.contains_key(&variable) {
            timeline.delayed(&transform.of_all(signal()), lags)
        } else {
            let values = || transform.of_all(signal());
            timeline.delayed(&self.table.remember((variable, transform), values), lags)
        }
    }

    pub(super) fn own(&self, transform: Transform) -> Arc<[f64]> {
        let mut all = self.own.borrow_mut();
        let place = all.iter().position(|it| it.0 == transform).unwrap_or(all.len());
        if place == all.len() {
            let values = transform.of_all(&all[0].1);
            all.push((transform, values.into()));
        }
        all[place].1.clone()
    }
}
