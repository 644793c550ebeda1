//! Piecewise linear functions with rounded corners: `Σ_m slope_m · ramp_m(a)`, where ramp `m` rises
//! with `a` between two neighbouring knots and is flat elsewhere.
//!
//! A corner is `√(a² + δ²)`. The likelihood holds slopes, whose gradient would be lost at a sharp one.

/// From one knot to the next. The knots lie evenly about zero.
const SPACING: f32 = 1.5;

/// A function at one point.
#[derive(Clone, Copy, Default)]
pub struct Point {
    pub value: f32,
    pub slope: f32,
    pub curvature: f32,
}

/// `weight · max(0, side · a − knot)`: what a spline gains beyond one of its knots.
#[derive(Clone, Copy)]
pub struct Hinge {
    pub weight: f32,
    pub side: f32,
    pub knot: f32,
}

/// `|a|`, rounded.
#[inline(always)]
pub fn corner(a: f32, rounding: f32) -> Point {
    let value = (a * a + rounding * rounding).sqrt();
    let inverse = value.recip();
    let curvature = rounding * rounding * inverse * inverse * inverse;
    Point { value, slope: a * inverse, curvature }
}

/// The knot at which ramp `m` of `count` ends.
#[inline(always)]
fn knot(m: usize, count: usize) -> f32 {
    SPACING * (m as f32 + 1.0 - count as f32 / 2.0)
}

/// Each ramp at `a`. They sum to `a`.
#[inline(always)]
pub fn ramps<const N: usize>(a: f32, rounding: f32) -> [Point; N] {
    let mut ramps = [Point::default(); N];
    let mut from = Point { value: a, slope: 1.0, curvature: 0.0 };
    for (m, ramp) in ramps.iter_mut().enumerate() {
        let mut to = Point { value: -a, slope: -1.0, curvature: 0.0 };
        if m + 1 < N {
            to = corner(a - knot(m, N), rounding);
            to.value -= knot(m, N).abs();
        }
        *ramp = Point {
            value: 0.5 * (from.value - to.value),
            slope: 0.5 * (from.slope - to.slope),
            curvature: 0.5 * (from.curvature - to.curvature),
        };
        from = to;
    }
    ramps
}

/// The spline with these `slopes`, from its `ramps` at a point.
#[inline(always)]
pub fn sum<const N: usize>(slopes: &[f32; N], ramps: &[Point; N]) -> Point {
    let mut total = Point::default();
    for m in 0..N {
        total.value += slopes[m] * ramps[m].value;
        total.slope += slopes[m] * ramps[m].slope;
        total.curvature += slopes[m] * ramps[m].curvature;
    }
    total
}

/// With sharp corners and an odd number of slopes, a spline is its middle slope times `a`, plus these.
pub fn hinges<const N: usize>(slopes: [f32; N]) -> impl Iterator<Item = Hinge> {
    (0..N - 1).map(move |m| Hinge {
        weight: slopes[m + 1] - slopes[m],
        side: knot(m, N).signum(),
        knot: knot(m, N).abs(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sharp_spline_is_a_line_and_its_hinges() {
        let slopes = [0.3, -1.0, 2.0, 0.5, 0.0];
        for a in (-40..40).map(|k| 0.1 * k as f32) {
            let beyond = hinges(slopes).map(|it| it.weight * (it.side * a - it.knot).max(0.0));
            let spline = sum(&slopes, &ramps(a, 1e-6)).value;
            assert!((spline - slopes[2] * a - beyond.sum::<f32>()).abs() < 1e-4, "{a}");
        }
    }
}
