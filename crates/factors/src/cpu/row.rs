//! One quantity for each sample of a tile.

use std::ops::{Deref, DerefMut};

/// The samples in a tile: few enough that a layer's inputs and outputs stay in the first cache,
/// and enough that summing across a vector's lanes is a small part of a dot product.
pub const TILE: usize = 128;

/// Samples lie along the SIMD lanes, so a layer of any width fills them.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Row(pub [f32; TILE]);

impl Row {
    pub const ZERO: Self = Self([0.0; TILE]);
    pub const ONE: Self = Self([1.0; TILE]);

    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(usize) -> f32) -> Self {
        let mut row = Self::ZERO;
        row.update(|s, _| value(s));
        row
    }

    /// Replaces each value by a function of its sample's position and itself.
    #[inline(always)]
    pub fn update(&mut self, mut value: impl FnMut(usize, f32) -> f32) {
        for s in 0..TILE {
            self[s] = value(s, self[s]);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, multiple: f32, other: &Self) {
        self.update(|s, sum| sum + multiple * other[s]);
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        dot(&self.0, &other.0)
    }
}

/// Summed in sixteen lanes, which the compiler may not do of its own accord.
#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut lanes = [0.0; 16];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..16 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    lanes.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// `eˣ` for `x ≤ 0`, to six digits and without a branch, so that loops over it vectorise.
/// It stops at `e⁻⁴⁰`, well short of the slow subnormal numbers.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    /// Adding this leaves the nearest integer in the low bits.
    const ROUND: f32 = (3 << 22) as f32;
    let power = if x < -40.0 { -40.0 } else { x } * std::f32::consts::LOG2_E;
    let whole = power + ROUND;
    let r = (power - (whole - ROUND)) * std::f32::consts::LN_2;
    let tail = 1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0)));
    let series = 1.0 + r * (1.0 + r * (0.5 + r * tail));
    f32::from_bits(series.to_bits().wrapping_add(whole.to_bits() << 23))
}

impl Deref for Row {
    type Target = [f32; TILE];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Row {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_exponential_has_five_digits() {
        for x in (0..4000).map(|k| -0.01 * k as f32) {
            assert!((super::exp(x) / x.exp() - 1.0).abs() < 1e-5, "{x}");
        }
    }
}
