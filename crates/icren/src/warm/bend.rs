//! `a + t·√(a² + δ²)`: a leaky ReLU with a rounded corner, monotone for a tilt `|t| < 1`.
//!
//! The likelihood holds the bend's slope, whose gradient would be lost at a sharp corner.

/// A bend at one point.
pub struct Bend {
    pub value: f32,
    pub slope: f32,
    pub curvature: f32,
    /// The derivatives of `value` and of `slope` in the tilt.
    pub by_tilt: [f32; 2],
}

#[inline(always)]
pub fn bend(a: f32, tilt: f32, rounding: f32) -> Bend {
    let radius = (a * a + rounding * rounding).sqrt();
    let inverse = radius.recip();
    Bend {
        value: a + tilt * radius,
        slope: 1.0 + tilt * a * inverse,
        curvature: tilt * rounding * rounding * inverse * inverse * inverse,
        by_tilt: [radius, a * inverse],
    }
}

/// The tilt for an unbounded weight, and its derivative.
#[inline(always)]
pub fn tilt(weight: f32) -> (f32, f32) {
    let shrink = (1.0 + weight * weight).sqrt().recip();
    (weight * shrink, shrink * shrink * shrink)
}
