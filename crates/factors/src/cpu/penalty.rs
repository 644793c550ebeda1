//! The penalties on the gates: sparsity, and acyclicity of the same-time part.

use nalgebra::DMatrix;

use crate::model::{Costs, Model, SERIES_TERMS, Shape};

/// Room for the powers of `A = G₀ ∘ G₀`.
pub struct Penalty {
    shape: Shape,
    costs: Costs,
    squares: DMatrix<f32>,
    term: DMatrix<f32>,
    next: DMatrix<f32>,
    series: DMatrix<f32>,
}

impl Penalty {
    pub fn new(&Model { shape, costs, .. }: &Model) -> Self {
        let zeros = || DMatrix::zeros(shape.factors, shape.factors);
        Self { shape, costs, squares: zeros(), term: zeros(), next: zeros(), series: zeros() }
    }

    /// Gives the penalties and adds their gradient. That of `tr exp A` in `A` is `(exp A)ᵀ`.
    pub fn apply(&mut self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let (shape, d) = (self.shape, self.shape.factors);
        let mut loss = self.costs.acyclicity * self.cycles(weights);
        for factor in 0..d {
            for input in (0..shape.window()).filter(|&input| shape.gate_is_free(factor, input)) {
                let at = factor * shape.window() + input;
                let gate = weights[at];
                let cost =
                    self.costs.sparsity / (d * d * if input < d { 1 } else { shape.lags }) as f32;
                loss += cost * gate.abs();
                gradient[at] += if gate == 0.0 { 0.0 } else { cost.copysign(gate) };
                if input < d {
                    gradient[at] +=
                        self.costs.acyclicity * 2.0 * gate * self.series[(input, factor)];
                }
            }
        }
        loss
    }

    /// `tr exp A − d`. Leaves in `series` the exponential without its last term.
    fn cycles(&mut self, weights: &[f32]) -> f32 {
        let d = self.shape.factors;
        for (i, j) in (0..d).flat_map(|i| (0..d).map(move |j| (i, j))).filter(|(i, j)| i != j) {
            self.squares[(i, j)] = self.shape.gate(weights, i, j).powi(2);
        }
        self.term.fill_with_identity();
        self.series.fill(0.0);
        let mut trace = 0.0;
        for power in 1..=SERIES_TERMS {
            self.series += &self.term;
            // Column by column, because nalgebra's matrix product allocates.
            for (mut next, column) in self.next.column_iter_mut().zip(self.squares.column_iter()) {
                next.gemv(1.0 / power as f32, &self.term, &column, 0.0);
            }
            std::mem::swap(&mut self.term, &mut self.next);
            trace += self.term.trace();
        }
        trace
    }
}
