//! The numbers of one edge, each with a 90% interval.

use causeway_core::finding::Estimate;

/// The standard deviations on either side that hold 90%.
const Z: f64 = 1.645;
/// The standard deviations by which a variable's leak must be above zero for it to settle.
const LEAKS: f64 = 2.5;

/// What a cause does to its effect. A number that has no meaning for the law is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Effect {
    /// The settled change of the effect, for one unit more of the cause.
    pub gain: Option<Estimate>,
    /// The same of its natural logarithm, if its law is of that.
    pub relative_gain: Option<Estimate>,
    /// The change of its rate of change, if its law is a differential equation.
    pub rate: Option<Estimate>,
    /// What it does in place of those, if its law is of events.
    pub likelier: Option<Likelier>,
    /// The time until it starts to move.
    pub delay: Option<Estimate>,
    /// The time that it then takes to go 63% of the way.
    pub time_constant: Option<Estimate>,
    /// Whether it has all but settled in the first row in which it moves.
    pub is_prompt: bool,
    /// Whether it first moves away from where it settles.
    pub dips: bool,
    /// The steps after which it is first seen to have moved, in discrete time.
    pub onset: Option<usize>,
}

/// How much likelier a cause makes its effect's events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Likelier {
    /// How many times as likely they are.
    pub ratio: Estimate,
    /// The first and the last time after the cause at which they are.
    pub window: [f64; 2],
    /// Whether that is after one brief event of the cause, and not under one unit more.
    pub is_of_pulse: bool,
    /// Whether there may be several in a row, so that it is their rate which grows.
    pub is_rate: bool,
    /// Whether the events are the effect's low values.
    pub is_turned: bool,
}

/// A number, with what each of a law's independent doubts adds to it.
#[derive(Clone, Debug)]
pub struct Doubted {
    /// Under the best weights.
    pub value: f64,
    /// One standard deviation each.
    pub errors: Vec<f64>,
}

impl Doubted {
    /// A `linear` function of weights that have these `doubts`.
    pub fn of(weights: &[f64], doubts: &[Vec<f64>], linear: impl Fn(&[f64]) -> f64) -> Self {
        Self { value: linear(weights), errors: doubts.iter().map(|doubt| linear(doubt)).collect() }
    }

    /// With its interval.
    pub fn estimate(&self) -> Option<Estimate> {
        let margin = Z * self.covariance(self).sqrt();
        Estimate::new(self.value, self.value - margin, self.value + margin)
    }

    /// Its ratio to `leak`, unless that could be zero or less. The interval is Fieller's: the
    /// ratios r for which `self − r·leak` is within its own interval of zero.
    pub fn over(&self, leak: &Self) -> Option<Estimate> {
        (leak.value > LEAKS * leak.covariance(leak).sqrt()).then_some(())?;
        let term = |x: &Self, y: &Self| x.value * y.value - Z * Z * x.covariance(y);
        let (a, b, c) = (term(leak, leak), term(self, leak), term(self, self));
        let root = (b * b - a * c).max(0.0).sqrt();
        Estimate::new(self.value / leak.value, (b - root) / a, (b + root) / a)
    }

    fn covariance(&self, other: &Self) -> f64 {
        self.errors.iter().zip(&other.errors).map(|(a, b)| a * b).sum()
    }
}

#[test]
fn a_ratio_is_uncertain_by_its_parts_unless_they_err_together() {
    let doubted = |value, errors: [f64; 2]| Doubted { value, errors: errors.into() };
    let apart = doubted(2.0, [0.0; 2]).over(&doubted(1.0, [0.1, 0.0])).unwrap();
    assert!((apart.low - 2.0 / 1.1645).abs() < 1e-9 && (apart.high - 2.0 / 0.8355).abs() < 1e-9);
    let together = doubted(2.0, [0.2, 0.0]).over(&doubted(1.0, [0.1, 0.0])).unwrap();
    assert!(together.high - together.low < 1e-6);
    assert_eq!(doubted(2.0, [0.0; 2]).over(&doubted(1.0, [0.5, 0.0])), None);
}
