//! The weights of a law of [`Events`], by Newton's method.
//!
//! Half an event and half an absence are spread over the steps, as Krichevsky and Trofimov have it.
//! Otherwise a cause that never fails would get a weight without end.

use std::f64::consts::LN_2;

use nalgebra::{DMatrix, DVector};

use super::design::Design;
use super::weights::{Fit, Linearised};
use crate::law::Law;
use crate::least_squares::LeastSquares;
use crate::noise::Events;
use crate::term::Term;

/// The most steps, and the gain in nats below which they stop.
const STEPS: usize = 30;
const CONVERGED: f64 = 0.02;
/// The shapes that a count may have, which are a factor of 2 apart. The greatest is as good as Poisson's.
const SHAPES: std::ops::RangeInclusive<f64> = 0.001..=130.0;

/// The counts in the scored steps.
struct Counts {
    counts: Vec<f64>,
    /// Each step's share of half an event.
    share: f64,
}

/// Their code under some weights.
struct Point {
    weights: DVector<f64>,
    etas: DVector<f64>,
    length: f64,
    /// The root of each step's curvature, and its slope over that.
    roots: DVector<f64>,
    pulls: DVector<f64>,
}

impl Design<'_> {
    /// It starts from the weights of `law`, if that has them all and they are better than none.
    pub(super) fn fit_odds(&self, mut law: Law, mut events: Events) -> Fit {
        let (columns, counts) = (self.predictors(&law, law.terms()), self.counts(events));
        let mut plain = DVector::zeros(columns.ncols());
        let sum = counts.counts.iter().sum::<f64>() + 0.5;
        plain[1] = events.link(sum / (self.rows() as f64 + 1.0));
        let given = Some(DVector::from(law.weights.clone())).filter(|it| it.len() == plain.len());
        let starts = given.into_iter().chain([plain]).map(|it| counts.at(events, &columns, it));
        let start =
            starts.min_by(|a, b| a.length.total_cmp(&b.length)).expect("one start is plain");
        let mut point = counts.descended(events, &columns, start);
        let shaped = counts.shaped(events, &point.etas);
        if std::mem::replace(&mut events, shaped) != shaped {
            point = counts.descended(events, &columns, counts.at(events, &columns, point.weights));
        }
        (law.events, law.weights) = (Some(events), point.weights.data.into());
        Fit {
            errors: counts.errors(events, &point.etas),
            trust: vec![1.0; self.rows()],
            bits: (point.length + counts.constant(events)) / LN_2,
            law,
        }
    }

    /// Pearson's residuals: how far each count is from what `law` expects, in standard deviations.
    pub(super) fn errors_of_odds(&self, law: &Law, events: Events) -> Vec<f64> {
        self.counts(events).errors(events, &self.etas(law))
    }

    /// The regression on `terms` that is one step of Fisher's scoring from `law`.
    pub(super) fn scoring<'t>(
        &self,
        (law, events): (&Law, Events),
        terms: impl Iterator<Item = &'t Term> + Clone,
    ) -> Linearised {
        let (etas, mut columns) = (self.etas(law), self.predictors(law, terms));
        let roots = etas.map(|eta| events.spread(events.mean(eta)).1);
        columns.column_iter_mut().for_each(|mut column| column.component_mul_assign(&roots));
        let errors = DVector::from(self.counts(events).errors(events, &etas));
        Linearised { target: etas.component_mul(&roots) + errors, columns, leading: 1 }
    }

    fn etas(&self, law: &Law) -> DVector<f64> {
        self.predictors(law, law.terms()) * DVector::from_column_slice(&law.weights)
    }

    fn counts(&self, events: Events) -> Counts {
        let values = self.own(Default::default());
        let counts = Vec::from_iter(self.steps.scored().map(|step| events.count(values[step.to])));
        Counts { share: 0.5 / counts.len() as f64, counts }
    }
}

impl Counts {
    fn at(&self, events: Events, columns: &DMatrix<f64>, weights: DVector<f64>) -> Point {
        let (etas, code) = (columns * &weights, events.coder(self.share));
        let (mut length, mut roots, mut pulls) = (0.0, etas.clone(), etas.clone());
        for (row, &count) in self.counts.iter().enumerate() {
            let local = code(count, etas[row]);
            length += local.length;
            roots[row] = local.curvature.max(1e-3 * self.share).sqrt();
            pulls[row] = local.slope / roots[row];
        }
        Point { weights, etas, length, roots, pulls }
    }

    fn descended(&self, events: Events, columns: &DMatrix<f64>, mut point: Point) -> Point {
        for _ in 0..STEPS {
            let mut weighted = columns.clone();
            weighted.column_iter_mut().for_each(|mut it| it.component_mul_assign(&point.roots));
            let step = LeastSquares::new(&weighted).weights(&point.pulls);
            if (&weighted * &step).norm_squared() / 2.0 < CONVERGED {
                break;
            }
            // A rare cause has little curvature where it starts, so its first step is far too long.
            let longest = (4.0 / (columns * &step).amax()).clamp(1e-3, 1.0);
            let tried =
                |k| self.at(events, columns, &point.weights + &step * (longest * 0.3_f64.powi(k)));
            let Some(next) = (0..6).map(tried).find(|it| it.length < point.length) else { break };
            point = next;
        }
        point
    }

    /// `events` with the shape that codes the counts best.
    fn shaped(&self, mut events: Events, etas: &DVector<f64>) -> Events {
        let Some(start) = events.shape else { return events };
        let length = |shape: f64| {
            let events = Events { shape: Some(shape), ..events };
            let (code, rows) = (events.coder(self.share), self.counts.iter().zip(etas));
            rows.map(|(&count, &eta)| code(count, eta).length).sum::<f64>() + self.constant(events)
        };
        let mut best = (start, length(start));
        for factor in [0.5, 2.0] {
            while SHAPES.contains(&(best.0 * factor))
                && let next = length(best.0 * factor)
                && next < best.1
            {
                best = (best.0 * factor, next);
            }
        }
        events.shape = Some(best.0);
        events
    }

    fn constant(&self, events: Events) -> f64 {
        self.counts.iter().map(|&count| events.constant(count)).sum()
    }

    fn errors(&self, events: Events, etas: &DVector<f64>) -> Vec<f64> {
        let error = |(count, &eta): (&f64, &f64)| {
            let mean = events.mean(eta);
            (count - mean) / events.spread(mean).0.max(self.share.sqrt())
        };
        self.counts.iter().zip(etas).map(error).collect()
    }
}

#[test]
fn it_finds_the_weight_of_a_cause_on_odds_and_on_a_rate() {
    use crate::system::{Chance, Draw};
    use crate::table::Table;
    use crate::term::Reading;

    for shape in [None, Some(2.0)] {
        let (raw, mut chance) =
            (Events { none: 0.0, each: 1.0, most: 99.0, shape }, Chance::new(Draw::Noisy(1)));
        let next = |&[cause, _]: &[f64; 2]| {
            Some([chance.noise(1.0), raw.drawn(raw.mean(0.8 * cause - 1.0), chance.noise(1.0))])
        };
        let rows = std::iter::successors(Some([0.0; 2]), next).take(8000);
        let series = causeway_core::Series::from_rows((0..8000).map(f64::from), ["a", "b"], rows);
        let table = Table::plain(&series.unwrap());
        let [cause, own] = [0, 1].map(|j| table.channels[j].unit);
        let events = Events {
            none: own.standard(0.0),
            each: own.scale.recip(),
            shape: shape.and(Some(16.0)),
            ..raw
        };
        let law = Law {
            events: Some(events),
            ..Law::of_terms(1, [Term::straight(Reading::plain(0, 1))])
        };
        let law = Design::plain(&table, &law, 8000).fit(law, &[]).law;
        assert!((law.weights[2] / cause.scale - 0.8).abs() < 0.06, "{:?}", law.weights);
        assert_eq!(law.events.unwrap().shape, shape);
    }
}
