//! How a step response ends. Its last value is where it is going only if it has come to rest.

use std::fmt;

use causeway_analysis::response::Band;
use causeway_core::digits::number;

/// The share of its peak by which a response must move, or turn back, for that to count.
const NOTABLE: f64 = 0.05;
/// One that never turns is at rest if its last tenth moves by no more than this share.
const STILL: f64 = 0.02;

/// It displays as a table's cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ending {
    /// With its last value and the band of that.
    Settled(String),
    /// The same, on its way.
    Moving(String),
    /// The values at its last two turns, the lower first.
    Swinging(f64, f64),
}

impl Ending {
    /// That of `band`, unless it is empty.
    pub fn of(Band { values, low, high, .. }: &Band) -> Option<Self> {
        let [last, low, high] = [values.last()?, low.last()?, high.last()?].map(|&it| number(it));
        let last = format!("{last} ({low} to {high})");
        let peak = values.iter().fold(0.0, |peak: f64, it| peak.max(it.abs()));
        let is_still = |parts: usize, share: f64| {
            let tail = values.iter().rev().take(1 + (values.len() / parts).max(1)).copied();
            tail.clone().fold(f64::MIN, f64::max) - tail.fold(f64::MAX, f64::min) <= share * peak
        };
        Some(match turns(values, NOTABLE * peak)[..] {
            _ if is_still(3, NOTABLE) => Self::Settled(last),
            [] if is_still(10, STILL) => Self::Settled(last),
            [.., a, b] => Self::Swinging(a.min(b), a.max(b)),
            _ => Self::Moving(last),
        })
    }

    /// What the response does: "reaches 2 (1 to 3)".
    pub fn phrase(&self) -> String {
        match self {
            Self::Settled(last) => format!("reaches {last}"),
            Self::Moving(last) => format!("still moving at {last}"),
            Self::Swinging(low, high) => {
                format!("swings between {} and {}", number(*low), number(*high))
            }
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Settled(last) => f.write_str(last),
            _ => f.write_str(&self.phrase()),
        }
    }
}

/// The crests and troughs of `values`, which start from 0, that they come back from by more than `least`.
fn turns(values: &[f64], least: f64) -> Vec<f64> {
    let (mut turns, mut furthest, mut way) = (vec![], 0.0, 0.0);
    for &value in values {
        if way * (value - furthest) > 0.0 {
            furthest = value;
        } else if (value - furthest).abs() > least {
            turns.extend((way != 0.0).then_some(furthest));
            (way, furthest) = ((value - furthest).signum(), value);
        }
    }
    turns
}

#[test]
fn only_a_response_that_is_at_rest_reaches_its_last_value() {
    use std::f64::consts::PI;

    let phrase = |until: f64, course: fn(f64) -> f64| {
        let mut band = Band::default();
        band.values = (0..=300).map(|i| course(f64::from(i) / 300.0 * until)).collect();
        (band.low, band.high) = (band.values.clone(), band.values.clone());
        let phrase = Ending::of(&band).unwrap().phrase();
        phrase.split(" (").next().unwrap().to_owned()
    };
    assert_eq!(phrase(20.0, |t| 1.0 - (-t).exp()), "reaches 1");
    assert_eq!(phrase(30.0, |t| 1.0 - (20.0 - t).min(0.0).exp()), "reaches 1");
    assert_eq!(phrase(20.0, |t| 1.0 - (-t).exp() * (5.0 * t).cos()), "reaches 1");
    assert_eq!(phrase(5.0 * PI, |t| 2.0 * t.sin()), "swings between −2 and 2");
    assert_eq!(phrase(5.0 * PI, |t| 1.0 - t.cos()), "swings between 0 and 2");
    assert_eq!(phrase(3.0, |t| t), "still moving at 3");
    assert_eq!(phrase(1.5 * PI, |t| 1.0 - t.cos()), "still moving at 1");
}
