//! What a set of weights does, without training it: its factors, its losses and its slopes.
//! This always runs on the CPU, whichever device trained.

use nalgebra::DMatrix;

use crate::cpu::{Net, TILE, Tile, dot, gather};
use crate::model::{Model, Sample};

pub(crate) struct Inspector<'a> {
    pub model: &'a Model,
    pub cells: &'a [f32],
    pub weights: &'a [f32],
}

/// How the model fared on one sample.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub contrastive: f32,
    pub reconstruction: f32,
    pub hit: f32,
}

impl Inspector<'_> {
    /// The factors of `rows`, a row each.
    pub fn factors(&self, rows: &[usize]) -> DMatrix<f64> {
        let mut encoder = Net::new(&self.model.encoder);
        let mut factors = DMatrix::zeros(rows.len(), self.model.shape.factors);
        for (k, rows) in rows.chunks(TILE).enumerate() {
            gather(self.cells, rows.iter().copied(), encoder.input());
            for (j, factor) in encoder.forward(self.weights).iter().enumerate() {
                (0..rows.len()).for_each(|s| factors[(k * TILE + s, j)] = factor[s].into());
            }
        }
        factors
    }

    /// Each noise network's output in `samples`, a row each.
    pub fn noise(&self, samples: &[Sample]) -> DMatrix<f64> {
        let mut tile = Tile::new(self.model);
        let mut noise = DMatrix::zeros(samples.len(), self.model.shape.factors);
        for (k, samples) in samples.chunks(TILE).enumerate() {
            tile.encode(self.weights, self.cells, samples);
            for (i, mut column) in noise.column_iter_mut().enumerate() {
                let values = tile.noise(self.weights, i);
                (0..samples.len()).for_each(|s| column[k * TILE + s] = values[s].into());
            }
        }
        noise
    }

    pub fn marks(&self, samples: &[Sample]) -> Vec<Mark> {
        let mut tile = Tile::new(self.model);
        let of_tile = |samples: &[Sample]| {
            tile.encode(self.weights, self.cells, samples);
            let (marks, error) = tile.forward(self.weights, self.cells, samples.len(), 0.0);
            (0..samples.len()).map(move |s| Mark {
                contrastive: marks.loss[s],
                reconstruction: error[s],
                hit: marks.hit[s],
            })
        };
        samples.chunks(TILE).flat_map(of_tile).collect()
    }

    /// The sum of `g gᵀ`, where `g` is the slope of `r_i` in the factors at one lag: for each `i`
    /// in turn, a matrix per lag.
    pub fn slope_moments(&self, samples: &[Sample]) -> Vec<DMatrix<f64>> {
        let (d, lags) = (self.model.shape.factors, self.model.shape.lags + 1);
        let mut tile = Tile::new(self.model);
        let mut moments = vec![DMatrix::zeros(d, d); d * lags];
        for samples in samples.chunks(TILE) {
            tile.encode(self.weights, self.cells, samples);
            for (i, moments) in moments.chunks_mut(lags).enumerate() {
                for (moment, g) in
                    moments.iter_mut().zip(tile.noise_slopes(self.weights, i).chunks(d))
                {
                    let count = samples.len();
                    *moment += DMatrix::from_fn(d, d, |a, b| {
                        f64::from(dot(&g[a][..count], &g[b][..count]))
                    });
                }
            }
        }
        moments
    }

    /// `S[i, j] = mean |∂r_i/∂window_j| · sd(z_j)`.
    pub fn sensitivities(&self, samples: &[Sample]) -> DMatrix<f64> {
        let shape = self.model.shape;
        let mut tile = Tile::new(self.model);
        let mut sums = DMatrix::<f64>::zeros(shape.factors, shape.window());
        for samples in samples.chunks(TILE) {
            tile.encode(self.weights, self.cells, samples);
            for i in 0..shape.factors {
                for (j, slope) in tile.noise_slopes(self.weights, i).iter().enumerate() {
                    sums[(i, j)] +=
                        f64::from(slope[..samples.len()].iter().map(|x| x.abs()).sum::<f32>());
                }
            }
        }
        let variances = self.factors(&rows_of(samples)).row_variance();
        sums.map_with_location(|_, j, sum| {
            sum * variances[j % shape.factors].sqrt() / samples.len() as f64
        })
    }
}

/// The last row of each window.
pub(crate) fn rows_of(samples: &[Sample]) -> Vec<usize> {
    samples.iter().map(|sample| sample.row(0)).collect()
}

/// The first `count` samples, or all of them.
pub(crate) fn at_most(count: usize, samples: &[Sample]) -> &[Sample] {
    &samples[..count.min(samples.len())]
}
