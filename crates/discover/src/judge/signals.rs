//! A second opinion on each pair, from plain statistics of the signals.
//!
//! These choose nothing, so they still rank the pairs that no law pays for, and they go wrong in
//! other ways than the search does. They are taken twice: of the plain values less the clock, which
//! a shared season cannot mislead, and of the ranks with the clock left in, as a slow effect looks much like a trend.

use causeway_law::stats::{centred_unit, ranks};
use causeway_law::term::{Moment, Shape, Term, Trend};
use causeway_law::{Lags, Table, Timeline};
use nalgebra::DMatrix;

use super::clues::Values::{Directed, Pair, Recording, Variable};
use super::clues::{Clue, over_pairs};
use super::doubt::Doubt;
use super::regression::{Regression, crossed, inverted};
use crate::joint::Joint;
use crate::search::tempered;

/// The spans of the past that are read. Among more than so many variables, only the first is.
const PAST: [Lags; 3] =
    [Lags { first: 1, last: 1 }, Lags { first: 2, last: 3 }, Lags { first: 4, last: 12 }];
const MANY: usize = 64;
/// The steps that each column of the clock needs, and the least that it is taken to leave of a signal.
const STEPS: usize = 8;
const LEFT: f64 = 0.1;

pub fn clues(joint: &Joint) -> Vec<Clue> {
    let Table { timeline, channels, .. } = &joint.recording.table;
    let is_measured = |row: usize| channels.iter().any(|it| !it.values[row].is_nan());
    let mut steps = Vec::from_iter(timeline.stretches.iter().flat_map(|it| it.start..it.end - 1));
    // The rows of a stop are filled alike in every variable.
    if !joint.recording.stops.spells.is_empty() {
        steps.retain(|&row| is_measured(row) && is_measured(row + 1));
    }
    let clock = clock(joint, &steps);
    let plain = Vec::from_iter(channels.iter().map(|it| it.signal.clone()));
    // The log odds of the ranks are nearly Gaussian, whatever the sensor's curve.
    let ranked = plain.iter().map(|signal| {
        centred_unit(ranks(signal).into_iter().map(|it| (it / (1.0 - it)).ln()).collect())
    });
    let ranked = Vec::from_iter(ranked);
    let mut clues = Rows::new(&plain, timeline, &steps, &clock).clues("plain");
    let level = clock.columns(0, 1).into_owned();
    clues.extend(Rows::new(&ranked, timeline, &steps, &level).clues("ranked"));
    clues
}

/// Orthonormal columns over the `steps` that span a level, a bent trend, and every wave that some law has.
fn clock(joint: &Joint, steps: &[usize]) -> DMatrix<f64> {
    let timeline = &joint.recording.table.timeline;
    let trend = |degree| Term::new(Trend { degree, span: timeline.span() }, []);
    let mut terms = vec![Term::constant(), trend(1), trend(2)];
    for term in joint.standings.values().flat_map(|it| it.entry.law.terms()) {
        let is_new = matches!(term.shape, Shape::Cycle(_)) && !terms.contains(term);
        terms.extend(is_new.then(|| term.clone()));
    }
    terms.truncate((steps.len() / STEPS).max(1));
    let value = |step: usize, term: usize| {
        let time = Some(timeline.time[steps[step] + 1]);
        terms[term].shape.kind().at(&[], Moment { time, run: None })
    };
    DMatrix::from_fn(steps.len(), terms.len(), value).qr().q()
}

/// A row for each step, and for each variable some columns from which the clock is taken out.
struct Rows {
    starts: DMatrix<f64>,
    ends: DMatrix<f64>,
    past: DMatrix<f64>,
}

impl Rows {
    fn new(
        signals: &[Vec<f64>],
        timeline: &Timeline,
        steps: &[usize],
        clock: &DMatrix<f64>,
    ) -> Self {
        let read = |spans: &[Lags]| {
            let column = |(signal, &lags): (&Vec<f64>, &Lags)| {
                let values = timeline.delayed(signal, lags);
                steps.iter().map(move |&row| values[row])
            };
            let all = signals.iter().flat_map(|it| spans.iter().map(move |lags| (it, lags)));
            let width = signals.len() * spans.len();
            let matrix = DMatrix::from_iterator(steps.len(), width, all.flat_map(column));
            let timed = clock * crossed(clock, &matrix);
            matrix - timed
        };
        let spans = if signals.len() > MANY { &PAST[..1] } else { &PAST };
        let [mut starts, mut ends, mut past] = [&[Lags::at(1)], &[Lags::at(0)], spans].map(read);
        // What the clock leaves is a unit again, unless that is next to nothing.
        for j in 0..signals.len() {
            let size = (ends.column(j).norm_squared() / steps.len() as f64).sqrt().max(LEFT);
            starts.column_mut(j).unscale_mut(size);
            ends.column_mut(j).unscale_mut(size);
            past.columns_mut(j * spans.len(), spans.len()).unscale_mut(size);
        }
        Self { starts, ends, past }
    }

    fn clues(&self, view: &str) -> Vec<Clue> {
        let (changes, rows) = (&self.ends - &self.starts, self.ends.nrows());
        let (near, far) =
            (Regression::new(&self.starts, &changes), Regression::new(&self.past, &changes));
        let share = tempered(rows) / rows as f64;
        let squashed = |statistics: DMatrix<f64>| statistics.map(|it| (share * it / 2.0).asinh());
        let (nearly, farly) = (squashed(near.statistics()), squashed(far.statistics()));
        let [levels, shocks] = [crossed(&self.ends, &self.ends), far.left.clone()].map(normalised);
        let partial = |correlations: &DMatrix<f64>| {
            let ridge = DMatrix::identity(levels.nrows(), levels.nrows())
                * (levels.nrows() as f64 / rows as f64);
            -normalised(inverted(correlations + ridge))
        };
        let (net_levels, net_shocks) = (partial(&levels), partial(&shocks));
        let sure =
            |correlations: &DMatrix<f64>| squashed(correlations.map(|it| rows as f64 * it * it));
        let along = |correlations: &DMatrix<f64>| {
            let signed = near
                .weights
                .zip_map(&near.statistics(), |it, size| (size / 4.0).tanh().copysign(it));
            signed.zip_map(correlations, |it, r| it * (r * (rows as f64).sqrt() / 3.0).tanh())
        };
        let mut off = farly.clone();
        off.fill_diagonal(0.0);
        let name = |what: &str| format!("{view} {what}");
        vec![
            Recording(over_pairs(&nearly)).named(name("mean near"), None),
            Recording(over_pairs(&farly)).named(name("mean far"), None),
            Recording(over_pairs(&levels.abs())).named(name("mean correlation"), Doubt::Driver),
            Recording(over_pairs(&sure(&shocks))).named(name("mean shared shocks"), Doubt::Driver),
            Variable(off.row_sum_tr() / (off.nrows() - 1) as f64).named(name("foretold"), None),
            Variable(off.column_sum() / (off.nrows() - 1) as f64).named(name("foretelling"), None),
            Directed(nearly).named(name("near"), Doubt::Weak),
            Directed(farly).named(name("far"), Doubt::Weak),
            Directed(squashed(far.alone())).named(name("alone"), Doubt::Weak),
            Directed(squashed(near.beside_own_row())).named(name("beside own row"), Doubt::Instant),
            Directed(far.unsteadiness().map(f64::asinh))
                .named(name("unsteadiness"), Doubt::Unsteady),
            Directed(along(&levels)).named(name("along levels"), Doubt::Jolted),
            Directed(along(&shocks)).named(name("along shocks"), Doubt::Jolted),
            Pair(self.leads()).named(name("lead"), Doubt::Echo),
            Pair(net_levels.abs()).named(name("partial correlation"), None),
            Pair(sure(&shocks)).named(name("shared shocks"), Doubt::Instant),
            Pair(sure(&net_shocks)).named(name("partly shared shocks"), Doubt::Instant),
        ]
    }

    /// The most bits a row that one span of a cause's past tells of its effect, with nothing beside.
    fn leads(&self) -> DMatrix<f64> {
        let (count, products) = (self.ends.ncols(), crossed(&self.past, &self.ends));
        let squares = |it: &DMatrix<f64>| it.map(|it| it * it).row_sum().add_scalar(1e-9);
        let (width, past, ends) =
            (self.past.ncols() / count, squares(&self.past), squares(&self.ends));
        let told = DMatrix::from_fn(count, count, |cause, effect| {
            let share = |k: usize| products[(k, effect)].powi(2) / (past[k] * ends[effect]);
            let most = (cause * width..(cause + 1) * width).map(share).fold(0.0, f64::max);
            -(1.0 - most.min(0.999)).log2() / 2.0
        });
        (&told - told.transpose()).map(|it| (50.0 * it).asinh())
    }
}

/// Sums of products as correlations.
fn normalised(products: DMatrix<f64>) -> DMatrix<f64> {
    let scales = products.diagonal().map(|it| it.max(1e-12).sqrt().recip());
    products.component_mul(&(&scales * scales.transpose()))
}
