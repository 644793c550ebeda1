//! Variables that go round a circle, on which 350° and 10° are neighbours.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use crate::Variable;

/// Words in the name of a direction.
const DIRECTIONS: &[&str] =
    &["wd", "wdr", "wdir", "drct", "dir", "direction", "heading", "bearing", "azimuth"];
/// Parts of such words.
const STEMS: &[&str] = &["winddir", "windricht"];
/// Words that make a name one of something else, as in `bearing_temp` and `wd_std`.
const OTHERS: &[&str] = &[
    "temp",
    "temperature",
    "vib",
    "vibration",
    "load",
    "pressure",
    "rpm",
    "rate",
    "radiation",
    "irradiance",
    "sd",
    "std",
    "stdev",
    "sigma",
];
/// Words in the name of what is an angle if its values fill the circle.
const ANGLES: &[&str] = &["angle", "phase", "yaw", "course", "dd", "deg", "degrees", "rad"];
/// The degrees from one point of the compass to the next.
const POINT: f64 = 22.5;

/// The circle that a variable's values lie on.
#[derive(Clone, Copy)]
pub(crate) struct Circle {
    /// 360, or 2π.
    turn: f64,
    /// Whether its values lie about 0, and not from 0 on.
    is_signed: bool,
}

impl Circle {
    /// That of `variable`, if it is an angle that may pass the end of its scale. One that keeps to
    /// half of the scale cannot.
    pub fn of(variable: &Variable) -> Option<Self> {
        let ((low, high), turn) = (variable.range()?, turn(variable));
        let share = (high - low) / turn;
        let is_angle = || {
            let is_named = is_called(variable, ANGLES) || variable.name.contains("(°)");
            is_direction(variable)
                || is_compass(variable)
                || is_named && !is_called(variable, OTHERS) && share > 0.95
        };
        let is_on_scale = low >= -0.501 * turn && share > 0.5 && share < 1.002;
        (is_on_scale && is_angle()).then_some(Self { turn, is_signed: low < 0.0 })
    }

    pub fn radians(self, angle: f64) -> f64 {
        angle / self.turn * TAU
    }

    /// The angle with a sine and a cosine in this ratio.
    pub fn angle(self, sin: f64, cos: f64) -> f64 {
        sin.atan2(cos) / TAU * self.turn
    }

    /// The shorter way round for a `change` of angle.
    pub fn shorter(self, change: f64) -> f64 {
        change - self.turn * (change / self.turn).round()
    }

    /// The direction of the mean of the unit vectors, which is missing where they cancel.
    pub fn mean(self, angles: impl Iterator<Item = f64>) -> f64 {
        let (mut sin, mut cos, mut count) = (0.0, 0.0, 0.0);
        for radians in angles.map(|it| self.radians(it)) {
            (sin, cos, count) = (sin + radians.sin(), cos + radians.cos(), count + 1.0);
        }
        // Rounding must not take north to the far end of the scale.
        let rounding = 8.0 * f64::EPSILON * count;
        match self.angle(if sin.abs() < rounding { 0.0 } else { sin }, cos) {
            _ if sin.hypot(cos) < rounding => f64::NAN,
            mean if self.is_signed => mean,
            mean => mean.rem_euclid(self.turn),
        }
    }
}

/// A full turn in the unit of `angle`: degrees, unless all its values are within ±2π.
pub(crate) fn turn(angle: &Variable) -> f64 {
    if angle.present().all(|x| x.abs() <= TAU + 0.01) { TAU } else { 360.0 }
}

/// Whether `variable` has the name and the values of a direction.
pub(crate) fn is_direction(variable: &Variable) -> bool {
    let name = variable.name.to_lowercase();
    (is_called(variable, DIRECTIONS) || STEMS.iter().any(|stem| name.contains(stem)))
        && !is_called(variable, OTHERS)
        && variable.range().is_some_and(|(low, high)| low >= -180.0 && high <= 360.0)
}

/// Whether one of `words` is in its name.
pub(crate) fn is_called(variable: &Variable, words: &[&str]) -> bool {
    variable.name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|it| words.contains(&it))
}

/// Whether it holds four or more points of the compass and nothing else, as a column of their names
/// does once it is read.
fn is_compass(variable: &Variable) -> bool {
    let point = |x: f64| ((0.0..360.0).contains(&x) && x % POINT == 0.0).then_some(x.to_bits());
    variable.present().map(point).collect::<Option<BTreeSet<_>>>().is_some_and(|it| it.len() >= 4)
}
