//! Laws that are sought for one question, when the graph is known or beside the point.

use causeway_core::{Series, Variable};
use causeway_law::noise::Noise;
use causeway_law::stats::present;
use causeway_law::term::Shape;
use causeway_law::{Channel, Design, Fit, Lags, Law, Model, Order, Steps, Transform};

use crate::contest::{forms, lead};
use crate::description::LEAST_STEPS;
use crate::model::in_column_order;
use crate::polish::exact;
use crate::recording::{Quirk, Recording};
use crate::search::{Brief, Form, search};

/// The standard error from which an own weight is left open.
const OPEN: f64 = 0.1;

/// The causes that a variable may have, by their columns.
#[derive(Clone, Default)]
pub struct Parents {
    /// All of them.
    pub all: Vec<usize>,
    /// Those that act within a row.
    pub instant: Vec<usize>,
    /// Whether it may have a trend.
    pub has_trend: bool,
}

/// The laws of the variables of `series` that have `parents`, each with a level for every run.
/// A step from one run to the next then bends no other weight. The model has the first run's level.
pub fn relearned(series: &Series, parents: &[Option<Parents>]) -> Model {
    let recording = Recording::new(series, None);
    let channels = |places: &[usize]| places.iter().map(|&it| recording.channel_of(it)).collect();
    let law = |(place, parents): (usize, &Option<Parents>)| {
        let Parents { all, instant, has_trend } = parents.as_ref()?;
        let (allowed, instant) = (channels(all), channels(instant));
        let brief =
            Brief { allowed, instant, has_levels: true, has_trend: *has_trend, ..Brief::default() };
        let design = design(&recording, recording.channel_of(place))?;
        let (design, fit) = best(&recording, &design, brief);
        let levels = fit
            .law
            .weighted()
            .filter(|it| it.0.is_clock() && matches!(it.0.shape, Shape::Level(_)));
        let (later, (mut law, shocks)) =
            (levels.map(|it| it.1).sum::<f64>(), design.finished(&fit));
        law.weights[law.order as usize] -= later;
        Some((law, shocks))
    };
    in_column_order(&recording, parents.iter().enumerate().filter_map(law).collect(), vec![])
}

/// The law of a recording's first variable, where all the others are known up to the same row. They
/// need not be its causes. It is made to be run on: a trend is straight, and does not level off.
pub struct Conditional {
    recording: Recording,
    law: Law,
    /// The steps that it was fitted to, and whether outliers were weighed down.
    steps: Steps,
    is_robust: bool,
    /// As a model holds it, with its shocks.
    finished: (Law, Vec<f64>),
}

impl Conditional {
    /// One that may be run up to the time `until`, unless the variable has too few steps.
    pub fn new(series: &Series, until: f64) -> Option<Self> {
        let mut recording = Recording::with_stops(series);
        recording.delays.insert(0, Lags::at(0));
        let effect = recording.channel_of(0);
        let is_clipped =
            recording.columns[effect].quirks.iter().any(|it| matches!(it, Quirk::Clipped { .. }));
        for table in [&mut recording.table, &mut recording.exact] {
            as_measured(&mut table.channels[effect], &recording.series.variables[0], is_clipped);
        }
        from_zero(&mut recording.table.channels[effect]);
        let timeline = &recording.table.timeline;
        let brief = Brief {
            allowed: (0..recording.columns.len()).filter(|&j| j != effect).collect(),
            onward: Some((until - timeline.origin) / timeline.step + 1.0),
            ..Brief::default()
        };
        let design = design(&recording, effect)?;
        let (design, fit) = best(&recording, &design, brief);
        let (finished, Design { steps, is_robust, .. }) = (design.finished(&fit), &design);
        let (steps, is_robust) = (steps.clone(), *is_robust);
        Some(Self { recording, law: fit.law, steps, is_robust, finished })
    }

    /// The law, among the recording's variables.
    pub fn model(&self) -> Model {
        in_column_order(&self.recording, vec![calmed(self.finished.clone())], vec![])
    }

    /// The same with the weights of the rows before this `time`, if those are enough.
    pub fn before(&self, time: f64) -> Option<Model> {
        let Self { recording, law, .. } = self;
        let mut steps = self.steps.clone();
        steps.all.retain(|step| recording.series.time[step.to] < time);
        let mut design = Design::new(
            &recording.exact,
            law.effect,
            steps,
            &recording.exact.channels[law.effect].values,
        );
        (design.is_robust, design.doubts_clock) = (self.is_robust, true);
        let fitted =
            design.can_fit(law).then(|| design.finished(&design.refined(law.clone(), &[])))?;
        Some(in_column_order(recording, vec![calmed(fitted)], vec![]))
    }
}

/// Gives `channel` back all that `variable` says. To the graph a shop's sales may be on or off, or
/// clipped on the days when it is closed, but their outlook is of every amount.
fn as_measured(channel: &mut Channel, variable: &Variable, is_clipped: bool) {
    let (low, high) = variable.range().unwrap_or_default();
    if channel.events.is_some_and(|it| it.shape.is_none())
        && variable.present().any(|it| low < it && it < high)
    {
        (channel.events, channel.unit.pulse, channel.is_stepped) = (None, None, false);
    }
    let rows = channel.values.iter_mut().zip(&channel.signal).zip(&variable.values);
    rows.filter(|it| is_clipped && !it.1.is_nan())
        .for_each(|((value, signal), _)| *value = *signal);
}

/// Lets no logarithm of an amount that is always positive have its zero below the amount's own.
/// One of a variable that is turned over would be a ceiling, which the future need not keep to.
fn from_zero(channel: &mut Channel) {
    channel.logarithms.retain(|_| channel.unit.scale > 0.0 || channel.events.is_some());
    let (zero, lowest) =
        (channel.unit.standard(0.0), present(&channel.values).fold(f64::MAX, f64::min));
    for logarithm in channel.logarithms.iter_mut().filter(|_| channel.events.is_none()) {
        if let Transform::Logarithm { floor, least } = logarithm
            && (*floor..lowest).contains(&zero)
        {
            (*floor, *least) = (zero, zero.midpoint(lowest));
        }
    }
    channel.logarithms.dedup();
}

/// A law that grows by itself has taken a late step for the start of a rush. It is made to keep its level.
fn calmed((mut law, shocks): (Law, Vec<f64>)) -> (Law, Vec<f64>) {
    law.weights[0] += if law.events.is_none() { law.leak().min(0.0) } else { 0.0 };
    (law, shocks)
}

fn design(recording: &Recording, effect: usize) -> Option<Design<'_>> {
    let mut design = recording.design(effect, lead(recording, effect));
    design.doubts_clock = true;
    (design.rows() >= LEAST_STEPS).then_some(design)
}

/// The shortest law, polished. Where its noise leaves its own weights open, so that laws drawn near
/// it would run away, it is the shortest with process noise instead.
fn best<'a>(recording: &'a Recording, design: &Design<'a>, brief: Brief) -> (Design<'a>, Fit) {
    let brief = Brief { is_hasty: true, ..brief };
    let (polished, fit) = exact(recording, design, shortest(recording, design, &brief, |_| true));
    let Law { spread, order, .. } = polished.finished(&fit).0;
    let variance = |k: usize| spread.doubts.iter().map(|it| it[k] * it[k]).sum::<f64>();
    if fit.law.noise == Noise::Process || (0..order as usize).all(|k| variance(k).sqrt() < OPEN) {
        return (polished, fit);
    }
    let (law, design) = (
        shortest(recording, design, &brief, |it| it.noise == Noise::Process),
        design.over(&recording.exact),
    );
    let fit = design.refined(law, &[]);
    (design, fit)
}

/// Of every `wanted` form of the first order. Polishing tries the second.
fn shortest(
    recording: &Recording,
    design: &Design,
    brief: &Brief,
    wanted: fn(&Law) -> bool,
) -> Law {
    let starts = forms(recording, design).map(|form: Form| form.bare(design.effect));
    let found = starts.filter(|it| it.order == Order::First && wanted(it)).map(|start| {
        // A hasty search ends before the noise and the terms have been fitted to each other.
        let first = search(recording, design, brief, start);
        search(recording, design, brief, first.fit.law)
    });
    let best = found.min_by(|a, b| a.bits().total_cmp(&b.bits()));
    best.expect("every channel has a first form").fit.law
}
