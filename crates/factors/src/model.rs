//! The model's sizes, and where each of its weights lies in one flat vector.
//!
//! ```text
//! z_t = φ(x_t)                                  the encoder, shared by every lag
//! ε_i = r_i(G[i] ∘ (z_t, z_{t−1}, …, z_{t−L}))    a network per factor, behind its gates
//! h   = η(z_{t−1}, …, z_{t−L})                  the history
//! ```
//!
//! The [`Head`] tells the auxiliary variable from `(ε, h, ε², h²)`. The loss is the head's, plus the
//! decoder's mean squared error, plus the penalties on the gates.

use std::ops::Range;

use nalgebra::{DMatrixView, DMatrixViewMut};
use serde::{Deserialize, Serialize};

/// The slope of every leaky ReLU below zero.
pub const LEAK: f32 = 0.2;
/// The highest power in the series of that exponential.
pub const SERIES_TERMS: usize = 6;

/// The sizes that fix a [`Model`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    /// The measured columns.
    pub columns: usize,
    /// The hidden factors, `d`.
    pub factors: usize,
    /// The past rows in a window, `L`.
    pub lags: usize,
    /// The width of the hidden layers of the encoder, the history and the decoder.
    pub width: usize,
    /// The layers of the encoder.
    pub depth: usize,
    /// The width of the hidden layers of each `r_i`.
    pub noise_width: usize,
    /// The layers of each `r_i`.
    pub noise_depth: usize,
    /// How the auxiliary variable is told.
    pub head: Head,
    /// Whether a decoder must rebuild the columns from the factors.
    pub decoder: bool,
    /// Whether a factor's same-time parents must come before it.
    pub triangular: bool,
}

/// The weight of each part of the loss, where the head's is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Costs {
    /// Of `mean |G₀| + mean |G₁..L|`.
    pub sparsity: f32,
    /// Of `tr exp(G₀ ∘ G₀) − d`.
    pub acyclicity: f32,
    /// Of the decoder's mean squared error.
    pub reconstruction: f32,
}

impl Default for Costs {
    fn default() -> Self {
        Self { sparsity: 0.005, acyclicity: 10.0, reconstruction: 1.0 }
    }
}

/// The contrastive task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Head {
    /// iCReN-T: a softmax over this many labels.
    Softmax(usize),
    /// iCReN-G: the true label against a foil, with coefficients for each of this many labels.
    Table(usize),
    /// iCReN-G: the true time against a foil, with coefficients linear in this many Fourier pairs.
    Fourier(usize),
}

/// One window of rows, with what the head must tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Sample {
    /// The row read at lag 0.
    pub now: u32,
    /// The row read at lag 1. Longer lags read the rows before it.
    pub past: u32,
    /// The label's index, or the time as a share of the whole span.
    pub auxiliary: f32,
    /// The auxiliary variable of another sample.
    pub foil: f32,
}

impl Sample {
    /// The row read at `lag`.
    pub fn row(&self, lag: usize) -> usize {
        if lag == 0 { self.now as usize } else { self.past as usize + 1 - lag }
    }

    /// Gives each sample the auxiliary variable of the next as its foil, in a cycle.
    pub fn pass_foils(samples: &mut [Self]) {
        for i in 0..samples.len() {
            samples[i].foil = samples[(i + 1) % samples.len()].auxiliary;
        }
    }

    /// The same window with the present hidden: lag 0 reads the row of lag 1 again.
    pub fn history_only(self) -> Self {
        Self { now: self.past, ..self }
    }
}

/// An affine layer: `inputs` rows of `outputs` weights, then a row of biases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dense {
    /// The values read.
    pub inputs: usize,
    /// The values written.
    pub outputs: usize,
    /// Where its first weight lies.
    pub start: usize,
}

impl Dense {
    /// Where its weights and biases lie.
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + (self.inputs + 1) * self.outputs
    }

    /// Its weights with a row per output, and the biases as the last column.
    pub(crate) fn matrix<'a>(&self, weights: &'a [f32]) -> DMatrixView<'a, f32> {
        DMatrixView::from_slice(&weights[self.range()], self.outputs, self.inputs + 1)
    }

    pub(crate) fn matrix_mut<'a>(&self, weights: &'a mut [f32]) -> DMatrixViewMut<'a, f32> {
        DMatrixViewMut::from_slice(&mut weights[self.range()], self.outputs, self.inputs + 1)
    }
}

/// A [`Shape`] laid out. Each list of layers has a leaky ReLU between one layer and the next.
#[derive(Clone, Debug)]
pub struct Model {
    /// The sizes.
    pub shape: Shape,
    /// `G`: for each factor, a gate on each of the [`Shape::window`] factors, lag after lag.
    /// They are the first weights.
    pub gates: Range<usize>,
    /// `φ`.
    pub encoder: Vec<Dense>,
    /// Each `r_i`.
    pub noise: Vec<Vec<Dense>>,
    /// `η`.
    pub history: Vec<Dense>,
    /// For iCReN-T, from the features to the logits. For iCReN-G, from the auxiliary variable
    /// (one-hot, or the sine and cosine of each harmonic) to the features' coefficients and an offset.
    pub head: Dense,
    /// iCReN-G's terms that ignore the auxiliary variable: one of `ε`, and one of `h`.
    pub baselines: Vec<Vec<Dense>>,
    /// From the factors back to the columns.
    pub decoder: Option<Vec<Dense>>,
    /// The number of weights.
    pub size: usize,
    /// The share of the learning rate at which the [`Model::body`] moves.
    pub pace: f32,
    /// What the loss weighs.
    pub costs: Costs,
}

impl Shape {
    /// The factors in a window, over all its lags.
    pub fn window(&self) -> usize {
        self.factors * (self.lags + 1)
    }

    /// Whether the gate from `input` of a window to `factor`'s network is learned. A factor's own
    /// present value always passes, and one that the triangular mask forbids never does.
    pub fn gate_is_free(&self, factor: usize, input: usize) -> bool {
        input >= self.factors || input < factor || (input > factor && !self.triangular)
    }

    /// The inputs whose gates to `factor`'s network are learned.
    pub(crate) fn causes(self, factor: usize) -> impl Iterator<Item = usize> {
        (0..self.window()).filter(move |&input| self.gate_is_free(factor, input))
    }

    /// The value of a gate, given all the weights.
    pub fn gate(&self, weights: &[f32], factor: usize, input: usize) -> f32 {
        match self.gate_is_free(factor, input) {
            true => weights[factor * self.window() + input],
            false => f32::from(input == factor),
        }
    }
}

impl Model {
    /// Lays out the weights in the order of the fields.
    pub fn new(shape: Shape) -> Self {
        let Shape { columns, factors: d, width, .. } = shape;
        let gates = 0..d * shape.window();
        let mut size = gates.end;
        let mut stack = |inputs: usize, width: usize, outputs: usize, depth: usize| -> Vec<Dense> {
            let layer = |k| {
                let inputs = if k == 0 { inputs } else { width };
                let outputs = if k + 1 == depth { outputs } else { width };
                let layer = Dense { inputs, outputs, start: size };
                size = layer.range().end;
                layer
            };
            (0..depth).map(layer).collect()
        };
        let encoder = stack(columns, width, d, shape.depth);
        let noise = (0..d)
            .map(|_| stack(shape.window(), shape.noise_width, 1, shape.noise_depth))
            .collect();
        let history = stack(d * shape.lags, width, d, 3);
        let (head, baselines) = match shape.head {
            Head::Softmax(labels) => (stack(4 * d, 0, labels, 1)[0], 0),
            Head::Table(labels) => (stack(labels, 0, 4 * d + 1, 1)[0], 2),
            Head::Fourier(pairs) => (stack(2 * pairs, 0, 4 * d + 1, 1)[0], 2),
        };
        let baselines = (0..baselines).map(|_| stack(d, 32, 1, 3)).collect();
        let decoder = shape.decoder.then(|| stack(d, width, columns, 3));
        let (pace, costs) = (1.0, Costs::default());
        Self { shape, gates, encoder, noise, history, head, baselines, decoder, size, pace, costs }
    }

    /// Where the gates, the encoder and the noise networks lie: the weights that give the factors
    /// and their graph. The rest only judge them.
    pub fn body(&self) -> Range<usize> {
        0..self.history[0].start
    }

    /// Every layer, in the order of its weights.
    pub fn layers(&self) -> impl Iterator<Item = &Dense> {
        (self.encoder.iter())
            .chain(self.noise.iter().flatten())
            .chain(&self.history)
            .chain([&self.head])
            .chain(self.baselines.iter().chain(&self.decoder).flatten())
    }
}
