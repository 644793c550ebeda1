use crate::Scale;
use causeway_core::Variable;

/// A table of numbers, a row after a row. A missing cell is NaN.
#[derive(Clone, Debug, PartialEq)]
pub struct Rows {
    width: usize,
    cells: Vec<f32>,
}

impl Rows {
    /// # Panics
    ///
    /// Unless the cells fill whole rows of a `width` above 0.
    pub fn new(width: usize, cells: Vec<f32>) -> Self {
        assert_eq!(cells.len() % width, 0, "the last row is not whole");
        Self { width, cells }
    }

    /// `columns` side by side, each standardised by its values in the given `rows` alone, and the
    /// scales that this took.
    pub fn standardised(columns: &[Variable], rows: &[usize]) -> (Self, Vec<Scale>) {
        let scale = |column: &Variable| {
            let known = rows.iter().copied().filter(|&row| !column.values[row].is_nan());
            Scale::of(column, &known.collect::<Vec<_>>())
        };
        let scales: Vec<Scale> = columns.iter().map(scale).collect();
        let cells = Scale::table(&Vec::from_iter(columns), &scales);
        (Self::new(columns.len(), cells.to_vec()), scales)
    }

    /// The cells in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn count(&self) -> usize {
        self.cells.len() / self.width
    }

    /// Every cell.
    pub fn cells(&self) -> &[f32] {
        &self.cells
    }

    /// Every cell, to keep.
    pub fn into_cells(self) -> Vec<f32> {
        self.cells
    }

    /// The cells of `length` rows from `first` on.
    pub fn span(&self, first: usize, length: usize) -> &[f32] {
        &self.cells[first * self.width..][..length * self.width]
    }

    /// The given rows.
    pub fn select(&self, rows: &[usize]) -> Self {
        self.spans(rows.iter().copied(), 1)
    }

    /// A row for each of `firsts`, made of the `length` rows from it on.
    pub fn spans(&self, firsts: impl Iterator<Item = usize>, length: usize) -> Self {
        let spans: Vec<&[f32]> = firsts.map(|first| self.span(first, length)).collect();
        Self::new(length * self.width, spans.concat())
    }

    /// The cells of one column.
    pub fn column(&self, index: usize) -> impl Iterator<Item = f64> {
        self.cells.iter().skip(index).step_by(self.width).map(|&cell| cell.into())
    }

    /// The columns, as the factors `z1`, `z2`, ….
    pub fn factors(&self) -> Vec<Variable> {
        let factor =
            |j: usize| Variable { name: format!("z{}", j + 1), values: self.column(j).collect() };
        (0..self.width).map(factor).collect()
    }
}
