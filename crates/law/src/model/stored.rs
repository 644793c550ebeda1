//! The forms in which a model was saved.
//!
//! The first had weights in the variables' own units, and a law of its own for a disturbance:
//! `z = x + v`, with `x = Σ aᵢ·x₋ᵢ + Σ wₖ·featureₖ` and `v = Σ cᵢ·v₋ᵢ + shock`.

use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer};

use super::laws::Model;
use crate::law::{Law, Spread};
use crate::noise::Noise;
use crate::system::Extent;
use crate::table::{Lags, Transform, Unit};
use crate::term::{Angle, Bend, Cycle, Product, Reading, Term, Trend};

#[derive(Deserialize)]
struct Stored {
    variables: Vec<(String, Extent)>,
    time: Extent,
    step: f64,
    #[serde(flatten)]
    form: Form,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "its difference equations are not whole")]
enum Form {
    Current { units: Vec<Unit>, laws: Vec<Law> },
    First { turns: Vec<Option<f64>>, laws: Vec<FirstLaw> },
}

#[derive(Deserialize)]
struct FirstLaw {
    effect: usize,
    scale: Scale,
    order: usize,
    features: Vec<Feature>,
    weights: Vec<f64>,
    doubts: Vec<Vec<f64>>,
    disturbance: Option<Vec<f64>>,
    noise: f64,
}

#[derive(Deserialize)]
struct Scale {
    floor: Option<f64>,
    centre: f64,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Feature {
    Constant,
    Value { variable: usize, lags: RangeInclusive<usize>, shape: Shape },
    Product { variables: Vec<usize>, lag: usize },
    Angle { angles: Vec<(usize, f64)>, phase: f64 },
    Trend { degree: usize },
    Cycle { period: f64, phase: f64 },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Shape {
    Linear,
    Logarithm(f64),
    Bend(f64),
    Switch,
}

impl<'de> Deserialize<'de> for Model {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { variables, time, step, form } = Stored::deserialize(deserializer)?;
        let mut model = Self { variables, units: vec![], time, step, laws: vec![] };
        match form {
            Form::Current { units, laws } => (model.units, model.laws) = (units, laws),
            Form::First { turns, laws } => {
                let unit =
                    |((_, it), wrap): (&(_, Extent), _)| Unit { wrap, ..Unit::new(it.mean, 1.0) };
                model.units = model.variables.iter().zip(turns).map(unit).collect();
                let laws = laws.into_iter().map(|law| law.migrated(&model)).collect::<Option<_>>();
                model.laws = laws.ok_or_else(|| {
                    serde::de::Error::custom("a law does not match its variables")
                })?;
            }
        }
        Ok(model)
    }
}

impl FirstLaw {
    fn migrated(self, model: &Model) -> Option<Law> {
        let Self { effect, scale, order, features, weights, doubts, disturbance, noise } = self;
        let (constant, features) = features.split_first()?;
        (matches!(constant, Feature::Constant) && order < weights.len()).then_some(())?;
        let mean = model.variables.get(effect)?.1.mean;
        let transform =
            scale.floor.map_or(Some(Transform::Plain), |it| logarithm(model, effect, it))?;
        // z was counted from the centre, and is counted from the mean.
        let shift = scale.centre - scale.floor.map_or(mean, |floor| (mean - floor).ln());
        let reordered = |old: &[f64]| {
            let (own, rest) = old.split_at_checked(order)?;
            let constant = rest.first()? - shift * own.iter().sum::<f64>();
            let later = own.iter().skip(1).chain(&rest[1..]).copied();
            Some(Vec::from_iter(
                [own.first().copied().unwrap_or(0.0), constant].into_iter().chain(later),
            ))
        };

        let past = (2..=order)
            .map(|lag| Some(Term::straight(Reading { transform, ..Reading::plain(effect, lag) })));
        let terms: Option<Vec<Term>> =
            past.chain(features.iter().map(|it| it.term(model))).collect();
        let mut law =
            Law { transform, weights: reordered(&weights)?, ..Law::of_terms(effect, terms?) };
        law.weights[0] -= 1.0;
        law.weights[1] += shift;
        let doubts = doubts.iter().map(|doubt| reordered(doubt)).collect::<Option<_>>()?;
        law.spread = Spread { stride: 1, doubts, shock: noise, ..Spread::default() };
        if let Some(memory) = disturbance {
            law.noise = Noise::FREE;
            law.spread.echo = weights[..order].iter().map(|it| -it).collect();
            law.spread.memory = memory;
        }
        Some(law)
    }
}

impl Feature {
    fn term(&self, model: &Model) -> Option<Term> {
        let mean = |j: usize| Some(model.variables.get(j)?.1.mean);
        Some(match *self {
            Self::Constant => Term::constant(),
            Self::Value { variable, ref lags, shape } => {
                let lags = Lags { first: *lags.start(), last: *lags.end() };
                let reading = |transform| Reading { variable, lags, transform };
                match shape {
                    Shape::Linear => Term::straight(reading(Transform::Plain)),
                    Shape::Logarithm(floor) => {
                        Term::straight(reading(logarithm(model, variable, floor)?))
                    }
                    Shape::Switch => Term::straight(reading(Transform::Switch)),
                    Shape::Bend(knot) => Term::new(
                        Bend { knot: knot - mean(variable)? },
                        [reading(Transform::Plain)],
                    ),
                }
            }
            Self::Product { ref variables, lag } => Term::new(
                Product {},
                Vec::from_iter(variables.iter().map(|&j| Reading::plain(j, lag))),
            ),
            Self::Angle { ref angles, phase } => {
                let speeds = [0, 1].map(|k| angles.get(k).map_or(0.0, |it| it.1));
                let turned: Option<f64> =
                    angles.iter().map(|&(j, speed)| Some(speed * mean(j)?)).sum();
                let readings = Vec::from_iter(angles.iter().map(|it| Reading::plain(it.0, 1)));
                Term::new(Angle { speeds, phase: phase + turned? }, readings)
            }
            Self::Trend { degree } => {
                Term::new(Trend { degree, span: model.time.width() / model.step }, [])
            }
            Self::Cycle { period, phase } => {
                Term::new(Cycle { period: period / model.step, harmonic: 1, phase }, [])
            }
        })
    }
}

fn logarithm(model: &Model, variable: usize, floor: f64) -> Option<Transform> {
    let Extent { low, mean, .. } = model.variables.get(variable)?.1;
    Some(Transform::Logarithm { floor: floor - mean, least: (low + floor) / 2.0 - mean })
}
