//! A small system whose middle law can be changed.

use causeway_core::{Edge, Finding, Series};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use crate::studies::Equations;

/// `b = level + memory·b₋₁ + weight·a₋₁ + noise·ε`
pub struct Law {
    pub level: f64,
    pub memory: f64,
    pub weight: f64,
    pub noise: f64,
}

impl Default for Law {
    fn default() -> Self {
        Self { level: 0.0, memory: 0.4, weight: 0.6, noise: 1.0 }
    }
}

pub fn noise(seed: u64) -> impl FnMut() -> f64 {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    move || rng.sample(StandardNormal)
}

/// a → b → c, where b obeys `law` in each row.
pub fn chain(seed: u64, rows: usize, law: impl Fn(usize) -> Law) -> Series {
    let (mut chance, mut last) = (noise(seed), [0.0; 3]);
    let next = |row| {
        let (Law { level, memory, weight, noise }, [a, b, c]) = (law(row), last);
        last = [
            0.5 * a + chance(),
            level + memory * b + weight * a + noise * chance(),
            0.3 * c + 0.8 * b + chance(),
        ];
        last
    };
    Series::from_rows((0..rows).map(|row| row as f64), ["a", "b", "c"], (0..rows).map(next))
        .unwrap()
}

pub fn findings(arrows: &[(&str, &str)]) -> Vec<Finding> {
    let edge =
        |&(cause, effect): &(&str, &str)| Edge { lag: Some(1), ..Edge::new(cause, effect, 50.0) };
    Finding::of_edges(&Vec::from_iter(arrows.iter().map(edge)))
}

pub fn equations(chain: &Series) -> Equations<'_> {
    Equations::new(chain, None, &findings(&[("a", "b"), ("b", "c")]), &Default::default())
}
