//! Some examples of a [`TrainingSpec`], as tensors.

use burn::prelude::*;
use causeway_factors::learning::{Network, Rows, TrainingSpec};

use crate::mlp::tensor;

/// Windows, each known by its last row. Every tensor has a row for each, unless it says otherwise.
pub struct Windows<'a> {
    pub spec: &'a TrainingSpec,
    pub ends: Vec<usize>,
    pub device: &'a Device,
}

impl Windows<'_> {
    /// Every row of every window, a window after another, each from its last row backwards.
    pub fn rows(&self) -> Tensor<2> {
        let rows = self.ends.iter().flat_map(|&end| (end - self.spec.lags..=end).rev());
        self.select(&self.spec.inputs, &Vec::from_iter(rows))
    }

    /// Puts what was made of each of [`Self::rows`] side by side, the present first.
    pub fn join(&self, rows: Tensor<2>) -> Tensor<2> {
        let width = rows.dims()[1] * (self.spec.lags + 1);
        rows.reshape([self.ends.len(), width])
    }

    /// The last row.
    pub fn present(&self) -> Tensor<2> {
        self.select(&self.spec.inputs, &self.ends)
    }

    /// What the network should make of the last row: an autoencoder rebuilds it.
    pub fn targets(&self) -> Tensor<2> {
        match &self.spec.network {
            Network::Head { targets, .. } => self.select(targets, &self.ends),
            Network::Encoder { .. } => self.present(),
        }
    }

    /// The row of `table` for the last row's label.
    pub fn of_label(&self, table: Tensor<2>) -> Tensor<2> {
        table.select(0, self.indices(self.ends.iter().map(|&end| self.spec.labels[end] as usize)))
    }

    /// In place of each of these `rows`, that of the window so many `places` on. Training windows
    /// are drawn independently and validation ones are shuffled, so the two are unrelated.
    pub fn of_others(&self, rows: Tensor<2>, places: usize) -> Tensor<2> {
        let count = self.ends.len();
        rows.select(0, self.indices((0..count).map(|row| (row + places) % count)))
    }

    fn indices(&self, rows: impl Iterator<Item = usize>) -> Tensor<1, Int> {
        let rows = Vec::from_iter(rows.map(|row| row as i32));
        Tensor::from_data(TensorData::new(rows, [self.ends.len()]), self.device)
    }

    fn select(&self, table: &Rows, rows: &[usize]) -> Tensor<2> {
        tensor(table.select(rows).into_cells(), [rows.len(), table.width()], self.device)
    }
}
