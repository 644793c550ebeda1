//! One variable's law.
//!
//! With z the variable or its logarithm, in its standard unit, a step of the first order is
//!
//! ```text
//! z − z₋ = a·z₋ + Σ wₖ·termₖ + error
//! ```
//!
//! In the second order the last step's change `s = z₋ − z₋₋` goes on, and has a weight too:
//! `z − z₋ − s = a·z₋ + b·s + Σ wₖ·termₖ + error`.
//!
//! In a law of [`Events`], `a·z₋ + Σ wₖ·termₖ` is the logarithm of their odds or of their rate.

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use crate::least_squares::LeastSquares;
use crate::noise::{Events, Noise, Tails};
use crate::table::{Order, Transform};
use crate::term::{Part, Reading, Term};

/// More steps back than any fit reads.
const LONGEST_LAG: usize = 200_000;

/// What moves one variable. Variables are known by their places in a table or a model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Law {
    /// The variable.
    pub effect: usize,
    /// Which derivative it gives.
    pub order: Order,
    /// The way from the variable to z.
    #[serde(default, skip_serializing_if = "Transform::is_plain")]
    pub transform: Transform,
    /// Its terms. The first is the constant.
    pub parts: Vec<Part>,
    /// a, then b in the second order, and then the w. Before a fit the w are missing.
    pub weights: Vec<f64>,
    /// How its errors hang together.
    pub noise: Noise,
    /// How large they may be.
    pub tails: Tails,
    /// What it has in place of both, if it is on or off, or counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub events: Option<Events>,
    /// What a forward run needs beside.
    pub spread: Spread,
}

/// How far a fitted law may be off. The error of a usual step is `e = Σ cᵢ·e₋ᵢ + shock + Σ dᵢ·shock₋ᵢ`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    /// The steps of the model from one of the variable's measurements to the next.
    pub stride: usize,
    /// The posterior of the weights, perhaps only up to the clock's, as independent errors of one standard deviation.
    pub doubts: Vec<Vec<f64>>,
    /// The c.
    pub memory: Vec<f64>,
    /// The d.
    pub echo: Vec<f64>,
    /// The shocks' standard deviation.
    pub shock: f64,
    /// The weights of a shock on those of variables whose laws come earlier, all in standard deviations.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shared: Vec<(usize, f64)>,
    /// How fast its trend moved, as a root mean square for each step. Beyond the recording it may go either way as fast.
    pub drift: f64,
}

impl Law {
    /// One with no term but the constant, and not yet fitted.
    pub fn bare(effect: usize, order: Order, transform: Transform, noise: Noise) -> Self {
        Self {
            effect,
            order,
            transform,
            parts: vec![Part::given([Term::constant()])],
            weights: vec![0.0; order as usize],
            noise,
            tails: Tails::default(),
            events: None,
            spread: Spread::default(),
        }
    }

    /// A plain one of the first order that also has these `terms`.
    pub fn of_terms(effect: usize, terms: impl IntoIterator<Item = Term>) -> Self {
        let mut law = Self::bare(effect, Order::First, Transform::Plain, Noise::Process);
        law.parts.extend(terms.into_iter().map(|term| Part::given([term])));
        law
    }

    /// a and b.
    pub fn own(&self) -> [f64; 2] {
        [self.weights[0], if self.order == Order::Second { self.weights[1] } else { 0.0 }]
    }

    /// The weights of z on its last two values that those come to.
    pub fn recurrence(&self) -> [f64; 2] {
        let [level, speed] = self.own();
        let kept = if self.order == Order::Second { 1.0 + speed } else { 0.0 };
        [1.0 + level + kept, -kept]
    }

    /// The share of itself that z loses in a step, if it has been at rest.
    pub fn leak(&self) -> f64 {
        let is_past = |term: &Term| term.as_straight().is_some_and(|it| it.variable == self.effect);
        -self.own()[0] - self.weighted().filter(|it| is_past(it.0)).map(|it| it.1).sum::<f64>()
    }

    /// Moves its own weights to the nearest under which z does not grow by itself.
    pub(crate) fn stabilise(&mut self) {
        let [near, far] = self.recurrence();
        let far = far.clamp(-1.0, 1.0);
        let near = near.max(far - 1.0).min(1.0 - far);
        self.weights[0] = near + far - 1.0;
        if self.order == Order::Second {
            self.weights[1] = -far - 1.0;
        }
    }

    /// Its terms, in order.
    pub fn terms(&self) -> impl Iterator<Item = &Term> + Clone {
        self.parts.iter().flat_map(|part| &part.terms)
    }

    /// Each term with its weight.
    pub fn weighted(&self) -> impl Iterator<Item = (&Term, f64)> + Clone {
        self.terms().zip(self.weights[self.order as usize..].iter().copied())
    }

    /// The other variables that it reads, in order.
    pub fn causes(&self) -> Vec<usize> {
        let mut causes = Vec::from_iter(self.terms().flat_map(Term::variables));
        causes.retain(|&j| j != self.effect);
        causes.sort_unstable();
        causes.dedup();
        causes
    }

    /// The most steps back that its terms read.
    pub fn reach(&self) -> usize {
        self.readings().map(|it| it.lags.last).max().unwrap_or(0)
    }

    /// All that its terms read.
    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.terms().flat_map(|term| &term.readings)
    }

    /// The same, to be changed.
    pub fn readings_mut(&mut self) -> impl Iterator<Item = &mut Reading> {
        let terms = self.parts.iter_mut().flat_map(|part| &mut part.terms);
        terms.flat_map(|term| &mut term.readings)
    }

    /// Those that are of a cause after a delay.
    pub(crate) fn delayed_mut(&mut self) -> impl Iterator<Item = &mut Reading> {
        let effect = self.effect;
        self.readings_mut().filter(move |it| it.variable != effect && it.lags.first > 0)
    }

    /// Keeps the constant, and the parts whose first term `is_kept`. The weights are to be fitted again.
    pub fn retain(&mut self, is_kept: impl Fn(&Term) -> bool) {
        self.parts.retain(|it| it.terms[0] == Term::constant() || is_kept(&it.terms[0]));
        self.weights.truncate(self.order as usize);
    }

    /// Sets the weights of the terms that read `cause` to 0, and the others to what suits that. With
    /// the doubts as the rows of D, and A its columns of those weights c, the posterior given c = 0 is
    ///
    /// ```text
    /// w ← w − DᵀA·(AᵀA)⁻¹·c        D ← D − A·(AᵀA)⁻¹·AᵀD
    /// ```
    pub(crate) fn ignore(&mut self, cause: usize) {
        let reading = (self.order as usize..).zip(self.terms()).filter(|it| it.1.reads(cause));
        let (places, doubts) = (Vec::from_iter(reading.map(|it| it.0)), &mut self.spread.doubts);
        if places.is_empty() {
            return;
        }
        let cell = |i: usize, k: usize| doubts[i].get(k).copied().unwrap_or(0.0);
        let mut errors = DMatrix::from_fn(doubts.len(), self.weights.len(), cell);
        let (mut weights, own) =
            (DVector::from_column_slice(&self.weights), errors.select_columns(&places));
        let pull = &own * LeastSquares::new(&own).inverse();
        weights -= errors.tr_mul(&(&pull * weights.select_rows(&places)));
        errors -= pull * own.tr_mul(&errors);
        places.iter().for_each(|&k| weights[k] = 0.0);
        self.weights = weights.data.into();
        *doubts = errors.row_iter().map(|it| it.iter().copied().collect()).collect();
    }

    /// Moves each variable to its new `place`.
    pub fn renumber(&mut self, place: impl Fn(usize) -> usize) {
        self.effect = place(self.effect);
        self.readings_mut().for_each(|it| it.variable = place(it.variable));
        self.spread.shared.iter_mut().for_each(|it| it.0 = place(it.0));
    }

    /// Whether it can be run among so many `variables`, as a stored one may not.
    pub(crate) fn is_whole(&self, variables: usize) -> bool {
        let Spread { stride, doubts, shared, .. } = &self.spread;
        let is_known = |it: &Reading| {
            it.variable < variables && (it.lags.first..LONGEST_LAG).contains(&it.lags.last)
        };
        self.effect < variables
            && self.weights.len() == self.order as usize + self.terms().count()
            && self.parts.iter().all(|part| !part.terms.is_empty())
            && self.terms().all(|term| term.readings.len() >= term.shape.kind().arity())
            && self.readings().all(is_known)
            && self.tails.is_known()
            && self.events.is_none_or(|it| it.is_sound() && self.order == Order::First)
            && (1..LONGEST_LAG).contains(stride)
            && doubts.iter().all(|doubt| doubt.len() <= self.weights.len())
            && shared.iter().all(|it| it.0 < variables)
    }
}
