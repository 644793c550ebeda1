//! A recording with its rows in typed arrays.

use std::mem::take;

use causeway_core::prepare::Step;
use causeway_core::{Series, SeriesError, SeriesParts};
use js_sys::{ArrayBuffer, Float64Array, Uint32Array};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;

/// A [`Series`] whose rows lie outside WebAssembly's memory.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PackedSeries {
    /// The series, with everything that has an entry per row left empty.
    shell: Box<SeriesParts>,
    rows: u32,
    /// What is to be done to it before a method sees it.
    #[serde(default)]
    pub preparation: Vec<Step>,
    /// Time, then each variable.
    #[serde(with = "preserve")]
    numbers: Float64Array,
    /// The labels and the input's order, where there are any.
    #[serde(with = "preserve")]
    indices: Uint32Array,
}

impl PackedSeries {
    /// Moves the rows of `series` out.
    pub fn new(series: Series, preparation: Vec<Step>) -> Self {
        let rows = series.rows() as u32;
        let mut shell = Box::new(series.into_parts());
        let numbers =
            Float64Array::new_with_length(rows * number_columns(&mut shell).count() as u32);
        for (i, column) in (0..).zip(number_columns(&mut shell)) {
            numbers.subarray(i * rows, (i + 1) * rows).copy_from(&take(column));
        }
        let indices: Vec<u32> = index_columns(&mut shell).flat_map(take).collect();
        Self { shell, rows, preparation, numbers, indices: indices.as_slice().into() }
    }

    /// Copies the rows back in, as they were read.
    pub fn unpack(self) -> Result<Series, SeriesError> {
        let Self { mut shell, rows, numbers, indices, .. } = self;
        for (i, column) in (0..).zip(number_columns(&mut shell)) {
            *column = numbers.subarray(i * rows, (i + 1) * rows).to_vec();
        }
        for (i, column) in (0..).zip(index_columns(&mut shell)) {
            *column = indices.subarray(i * rows, (i + 1) * rows).to_vec();
        }
        Series::new(*shell)
    }

    pub(crate) fn buffers(&self) -> [ArrayBuffer; 2] {
        [self.numbers.buffer(), self.indices.buffer()]
    }
}

fn number_columns(parts: &mut SeriesParts) -> impl Iterator<Item = &mut Vec<f64>> {
    std::iter::once(&mut parts.time).chain(parts.variables.iter_mut().map(|it| &mut it.values))
}

fn index_columns(parts: &mut SeriesParts) -> impl Iterator<Item = &mut Vec<u32>> {
    parts.labels.iter_mut().map(|labels| &mut labels.of_row).chain(&mut parts.input_rows)
}
