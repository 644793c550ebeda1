//! A law that won, as the outline of a difference equation in the recording's own units.

use std::f64::consts::{FRAC_PI_2, TAU};

use causeway_cadyt::{Equation, Summand};
use causeway_law::transfer::{self, Feature, Outline, Span};

use super::arrow::Arrow;
use crate::fit::{CURVE, Order, Shape, Source, Term, knots};
use crate::joint::Standing;
use crate::recording::{Channel, Quirk, Recording};
use crate::stats::median;

/// The highest degree of a trend that is carried over.
const TREND: usize = 4;
/// The knots of a smooth term of a rate.
const KNOTS: usize = 3;
/// The shortest period that rows show in every phase.
const SHORTEST: f64 = 2.05;

/// That of `standing`, among all the `arrows`. A link with no direction is left out.
pub fn outline(standing: &Standing, arrows: &[Arrow]) -> Outline {
    let recording = standing.recording;
    let channel = &recording.channels[standing.target()];
    let mut draft = Draft {
        recording,
        channel,
        outline: Outline { effect: channel.column, ..Outline::default() },
    };
    if channel.is_derived() && standing.entry.causes.is_empty() {
        channel.quirks.iter().for_each(|quirk| draft.add_parts(quirk));
        return draft.outline;
    }
    draft.outline.is_open = true;
    if let Some(equation) = standing.entry.rate.as_ref().and_then(|law| law.equation()) {
        draft.add_rate(equation, &standing.entry.causes);
        return draft.outline;
    }
    let sketch = &standing.entry.sketch;
    draft.outline.floor = draft.floor(channel).filter(|_| standing.is_logarithmic());
    draft.outline.order = if sketch.form.order() == Order::Second { 2 } else { 1 };
    let is_told = |term: &&Term| {
        let ends = (term.source.cause(), standing.target());
        arrows.iter().all(|it| it.is_oriented() || (Some(it.cause), it.effect) != ends)
    };
    sketch.terms.iter().filter(is_told).for_each(|term| draft.add(term));
    draft.outline
}

struct Draft<'a> {
    recording: &'a Recording,
    /// The effect.
    channel: &'a Channel,
    outline: Outline,
}

impl Draft<'_> {
    fn add(&mut self, Term { source, columns, .. }: &Term) {
        let (recording, own) = (self.recording, self.channel);
        match *source {
            Source::Base | Source::Shared => {}
            Source::Past => self.outline.order = 1 + columns.end,
            Source::Averages => {
                let shape =
                    self.outline.floor.map_or(transfer::Shape::Linear, transfer::Shape::Logarithm);
                let average = |k: usize| Feature::Value {
                    variable: own.column,
                    lags: 1..=1 + (4 << k),
                    shape,
                };
                self.outline.features.extend(columns.clone().map(average));
            }
            Source::Bend => self.add_bends(own, 1, columns.len() - 1),
            Source::Levels => self.outline.levels = recording.timeline.runs.len(),
            Source::Trend => self.outline.trend = columns.len().min(TREND),
            Source::Cycle(k) => {
                let periods =
                    (1..=columns.len() / 2).map(|harmonic| recording.periods[k] / harmonic as f64);
                let shown = periods.filter(|&period| period > SHORTEST);
                self.outline.periods.extend(shown.map(|period| period * recording.timeline.step));
            }
            Source::Cause(j, shape) => self.add_cause(&recording.channels[j], shape, columns),
        }
    }

    fn add_cause(&mut self, cause: &Channel, shape: Shape, columns: &std::ops::Range<usize>) {
        let (variable, delays) = (cause.column, &self.recording.delays);
        let speed =
            |channel: &Channel, sign: f64| Some((channel.column, sign * TAU / channel.turn?));
        let is_logarithm =
            shape == Shape::Logarithmic || shape == Shape::SameTime && self.outline.floor.is_some();
        let form = match self.floor(cause).filter(|_| is_logarithm && !cause.floors.is_empty()) {
            Some(floor) => transfer::Shape::Logarithm(floor),
            None if shape == Shape::Switches => transfer::Shape::Switch,
            None => transfer::Shape::Linear,
        };
        let at = |lag: usize| Feature::Value { variable, lags: lag..=lag, shape: form };
        match shape {
            Shape::Angle => {
                let sign = if columns.start == 0 { -1.0 } else { 1.0 };
                self.add_wave([speed(cause, 1.0), speed(self.channel, sign)]);
            }
            _ if cause.wrap().is_some() => self.add_wave([speed(cause, 1.0), None]),
            Shape::SameTime => self.outline.features.push(at(0)),
            Shape::Curved => {
                let lag = delays[columns.start / CURVE].first;
                self.outline.features.push(at(lag));
                self.add_bends(cause, lag, columns.len() - 1);
            }
            Shape::Linear | Shape::Logarithmic | Shape::Switches => {
                let (first, last) = (delays[columns.start].first, delays[columns.end - 1].last);
                let (taps, stride) = (columns.len(), (last + 1 - first).div_ceil(columns.len()));
                self.outline.spans.push(Span { variable, shape: form, first, taps, stride });
            }
        }
    }

    /// A rate of change over a step reads its causes in the last two rows.
    fn add_rate(&mut self, equation: &Equation, causes: &[usize]) {
        let channels = &self.recording.channels;
        let named =
            |name: &Option<String>| channels.iter().find(|it| Some(&it.name) == name.as_ref());
        self.outline.order = 2;
        self.outline.spans.extend(causes.iter().map(|&j| Span {
            variable: channels[j].column,
            shape: transfer::Shape::Linear,
            first: 1,
            taps: 2,
            stride: 1,
        }));
        for term in &equation.terms {
            match term {
                Summand::Monomial { inputs, .. } => {
                    let variables: Vec<usize> =
                        inputs.iter().filter_map(named).map(|it| it.column).collect();
                    // About the means, a product of three holds those of each two.
                    let without = |k: usize| [&variables[..k], &variables[k + 1..]].concat();
                    for variables in (0..variables.len()).map(without).chain([variables.clone()]) {
                        let is_product = variables.len() > 1;
                        self.add_new(is_product.then_some(Feature::Product { variables, lag: 1 }));
                    }
                }
                Summand::Wave { input: None, frequency, .. } => {
                    self.outline.periods.push(TAU / frequency.abs())
                }
                Summand::Smooth { input: None, .. } => self.outline.trend = TREND,
                Summand::Wave { input, .. } | Summand::Smooth { input, .. } => {
                    named(input).into_iter().for_each(|channel| self.add_bends(channel, 1, KNOTS));
                }
                Summand::Product { factors, .. } => {
                    let inputs = factors.iter().filter_map(|it| named(&Some(it.input.clone())));
                    inputs.for_each(|channel| self.add_bends(channel, 1, KNOTS));
                }
                _ => {}
            }
        }
    }

    fn add_parts(&mut self, quirk: &Quirk) {
        let (Quirk::Sum { parts } | Quirk::Product { parts }) = quirk else { return };
        let channels = self.recording.channels.iter().filter(|it| parts.contains(&it.name));
        let variables: Vec<usize> = channels.map(|it| it.column).collect();
        let now = |&variable: &usize| Feature::Value {
            variable,
            lags: 0..=0,
            shape: transfer::Shape::Linear,
        };
        self.outline.features.extend(variables.iter().map(now));
        self.add_new(
            matches!(quirk, Quirk::Product { .. })
                .then_some(Feature::Product { variables, lag: 0 }),
        );
    }

    fn add_bends(&mut self, channel: &Channel, lag: usize, count: usize) {
        let mut knots = knots(&self.recording.series.variables[channel.column].values);
        knots.truncate(if channel.wrap().is_some() { 0 } else { count });
        let shapes = knots.into_iter().map(transfer::Shape::Bend);
        shapes.for_each(|shape| {
            self.add_new(Some(Feature::Value { variable: channel.column, lags: lag..=lag, shape }))
        });
    }

    fn add_wave(&mut self, angles: [Option<(usize, f64)>; 2]) {
        let angles: Vec<_> = angles.into_iter().flatten().collect();
        for phase in [0.0, FRAC_PI_2] {
            self.add_new(Some(Feature::Angle { angles: angles.clone(), phase }));
        }
    }

    fn add_new(&mut self, feature: Option<Feature>) {
        let features = &mut self.outline.features;
        features.extend(feature.filter(|it| !features.contains(it)));
    }

    /// The zero of a logarithm of `channel`, if its longer tail is upward. It is the unit's own zero
    /// where that will do, so that a change can be told in per cent.
    fn floor(&self, channel: &Channel) -> Option<f64> {
        let variable = &self.recording.series.variables[channel.column];
        let (low, high) =
            variable.range().filter(|_| channel.scale > 0.0 && channel.wrap().is_none())?;
        let below = ((median(variable.present()) - low) / 2.0).max((high - low) / 100.0);
        Some(if low > 0.0 { 0.0 } else { low - below })
    }
}
