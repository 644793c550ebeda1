//! A course in time that a variable is made to follow.

use causeway_core::SortFew;
use serde::{Deserialize, Serialize};

/// Straight lines between points, and level beyond the ends. Two points at one time make a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<(f64, f64)>", into = "Vec<(f64, f64)>")]
pub struct Profile {
    /// There is at least one, and their times never fall.
    points: Vec<(f64, f64)>,
}

impl Profile {
    /// Through `points`, each a time and a value, in any order. Those with a missing number are
    /// passed over, and there is no profile if none is left.
    pub fn new(points: impl IntoIterator<Item = (f64, f64)>) -> Option<Self> {
        let mut points: Vec<_> = points
            .into_iter()
            .filter(|(time, value)| time.is_finite() && value.is_finite())
            .collect();
        points.sort_few_by(|a, b| a.0.total_cmp(&b.0));
        (!points.is_empty()).then_some(Self { points })
    }

    /// One that stays at `value`.
    pub fn level(value: f64) -> Self {
        Self { points: vec![(0.0, value)] }
    }

    /// Each time and value, the earliest first.
    pub fn points(&self) -> &[(f64, f64)] {
        &self.points
    }

    /// The time of its last point.
    pub fn end(&self) -> f64 {
        self.points[self.points.len() - 1].0
    }

    /// Its value at `time`. At a step, that is the new one.
    pub fn at(&self, time: f64) -> f64 {
        match self.around(time) {
            [(t0, x0), (t1, x1)] if t0 < t1 => x0 + (x1 - x0) * (time - t0) / (t1 - t0),
            [(_, only), _] => only,
        }
    }

    /// The same, `later`.
    pub fn shifted(&self, later: f64) -> Self {
        Self { points: self.points.iter().map(|&(time, value)| (time + later, value)).collect() }
    }

    /// The same from time `start` on, and `earlier` until then.
    pub fn after(&self, earlier: &Self, start: f64) -> Self {
        let before = earlier.points.iter().filter(|point| point.0 < start);
        let later = self.points.iter().filter(|point| point.0 > start);
        let jump = [(start, earlier.at(start)), (start, self.at(start))];
        Self { points: before.chain(&jump).chain(later).copied().collect() }
    }

    /// The points on either side of `time`, or twice the end that it lies beyond.
    fn around(&self, time: f64) -> [(f64, f64); 2] {
        let next = self.points.partition_point(|point| point.0 <= time);
        [next.saturating_sub(1), next.min(self.points.len() - 1)].map(|i| self.points[i])
    }
}

impl TryFrom<Vec<(f64, f64)>> for Profile {
    type Error = &'static str;

    fn try_from(points: Vec<(f64, f64)>) -> Result<Self, Self::Error> {
        Self::new(points).ok_or("a profile needs at least one point")
    }
}

impl From<Profile> for Vec<(f64, f64)> {
    fn from(profile: Profile) -> Self {
        profile.points
    }
}

#[test]
fn it_ramps_steps_and_stays_level_beyond_its_ends() {
    let profile = Profile::new([(4.0, 2.0), (0.0, 0.0), (3.0, f64::NAN), (4.0, 7.0)]).unwrap();
    assert_eq!([-1.0, 1.0, 4.0, 9.0].map(|time| profile.at(time)), [0.0, 0.5, 7.0, 7.0]);
    assert_eq!(
        [-1e-9, 0.0, 2.0].map(|time| profile.after(&Profile::level(5.0), 0.0).at(time)),
        [5.0, 0.0, 1.0]
    );
    assert_eq!(Profile::new([(0.0, f64::NAN)]), None);
}
