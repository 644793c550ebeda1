//! The function `g` through which the factors are measured.

use rand_chacha::ChaCha8Rng;

use super::{LatentSimulation, dot, leaky, normals};

/// Layers of a leaky ReLU followed by a rotation. The first also spreads the factors over all the
/// columns, so that with more columns than factors the data lie on a bent surface.
pub(super) struct Mixing {
    /// For each layer, the image of each of its inputs.
    layers: Vec<Vec<Vec<f64>>>,
    slope: f64,
}

impl Mixing {
    pub fn draw(settings: &LatentSimulation, rng: &mut ChaCha8Rng) -> Self {
        let inputs = |layer| if layer == 0 { settings.factors } else { settings.width() };
        let layer = |layer| orthonormal(inputs(layer), settings.width(), rng);
        Self {
            layers: (0..settings.mixing_depth).map(layer).collect(),
            slope: settings.mixing_slope,
        }
    }

    pub fn apply(&self, factors: &[f64]) -> Vec<f64> {
        self.layers.iter().fold(factors.to_vec(), |inputs, images| {
            let mut outputs = vec![0.0; images[0].len()];
            for (&x, image) in inputs.iter().zip(images) {
                add_multiple(&mut outputs, leaky(x, self.slope), image);
            }
            outputs
        })
    }
}

/// Gram–Schmidt on normal vectors, which is uniform over rotations. A linear-algebra library would
/// round differently from one processor to the next.
fn orthonormal(count: usize, length: usize, rng: &mut ChaCha8Rng) -> Vec<Vec<f64>> {
    let mut basis: Vec<Vec<f64>> = Vec::new();
    for _ in 0..count {
        let mut vector = normals(length, rng);
        for earlier in &basis {
            let overlap = dot(&vector, earlier);
            add_multiple(&mut vector, -overlap, earlier);
        }
        let norm = dot(&vector, &vector).sqrt();
        basis.push(vector.iter().map(|x| x / norm).collect());
    }
    basis
}

fn add_multiple(sum: &mut [f64], multiple: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, x)| *sum += multiple * x);
}
