//! iCReN and its loss: equations 31 to 38 of the paper.

use std::f32::consts::TAU;

use burn::module::Param;
use burn::prelude::*;
use burn::tensor::activation::{log_sigmoid, log_softmax};
use causeway_factors::model::{Costs, Head, Model, SERIES_TERMS, Sample};

use crate::mlp::{Mlp, tensor};

/// The model. Its parameters come in the order of [`Model`]'s flat vector.
#[derive(Module, Debug)]
pub struct Icren {
    /// `G`: a row per factor, a column per entry of the window.
    gates: Param<Tensor<2>>,
    encoder: Mlp,
    noise: Vec<Mlp>,
    history: Mlp,
    head: Mlp,
    /// iCReN-G's `B(ε)` and `B(h)`; none for iCReN-T.
    baselines: Vec<Mlp>,
    decoder: Option<Mlp>,
    /// 1 where a gate is learned, and 0 where it is fixed.
    free: Tensor<2>,
    /// 1 where a factor reads its own present value.
    own: Tensor<2>,
}

/// Some windows, with a row each in every tensor.
pub struct Batch {
    /// `x_t, x_{t−1}, …`.
    lags: Vec<Tensor<2>>,
    target: Target,
}

enum Target {
    /// iCReN-T: the label.
    Label(Box<Tensor<2, Int>>),
    /// iCReN-G: the basis functions at the true auxiliary variable, and at its foil.
    Pair(Box<[Tensor<2>; 2]>),
}

impl Icren {
    /// The model with the given weights.
    pub fn new(model: &Model, weights: &[f32], device: &Device) -> Self {
        let (shape, mlp) = (model.shape, |layers: &Vec<_>| Mlp::new(layers, weights, device));
        let size = [shape.factors, shape.window()];
        let mask = |holds: &dyn Fn(usize, usize) -> bool| {
            let entries =
                model.gates.clone().map(|at| f32::from(holds(at / size[1], at % size[1])));
            tensor(entries.collect(), size, device)
        };
        Self {
            gates: Param::from_tensor(tensor(weights[model.gates.clone()].to_vec(), size, device)),
            encoder: mlp(&model.encoder),
            noise: model.noise.iter().map(mlp).collect(),
            history: mlp(&model.history),
            head: mlp(&vec![model.head]),
            baselines: model.baselines.iter().map(mlp).collect(),
            decoder: model.decoder.as_ref().map(mlp),
            free: mask(&|factor, input| shape.gate_is_free(factor, input)),
            own: mask(&|factor, input| factor == input),
        }
    }

    /// `z = φ(x)`, for standardised rows `x`.
    pub fn encode(&self, rows: Tensor<2>) -> Tensor<2> {
        self.encoder.forward(rows)
    }

    /// The contrastive loss, the decoder's error and the penalties, summed.
    pub fn loss(&self, batch: &Batch, costs: Costs) -> Tensor<1> {
        let z: Vec<_> = batch.lags.iter().map(|x| self.encode(x.clone())).collect();
        let learned = self.gates.val() * self.free.clone();
        let (window, gates) = (Tensor::cat(z.clone(), 1), learned.clone() + self.own.clone());
        let noise_of =
            |(i, r): (usize, &Mlp)| r.forward(window.clone() * gates.clone().narrow(0, i, 1));
        let noise = Tensor::cat(self.noise.iter().enumerate().map(noise_of).collect(), 1);
        let history = self.history.forward(Tensor::cat(z[1..].to_vec(), 1));

        let loss = self.contrast([noise, history], &batch.target) + penalties(learned, costs);
        match &self.decoder {
            Some(decoder) => {
                loss + (decoder.forward(z[0].clone()) - batch.lags[0].clone()).square().mean()
                    * costs.reconstruction
            }
            None => loss,
        }
    }

    fn contrast(&self, parts: [Tensor<2>; 2], target: &Target) -> Tensor<1> {
        let summary = Tensor::cat(parts.to_vec(), 1);
        let features = Tensor::cat(vec![summary.clone(), summary.square()], 1);
        match target {
            Target::Label(labels) => {
                -log_softmax(self.head.forward(features), 1).gather(1, (**labels).clone()).mean()
            }
            Target::Pair(bases) => {
                let baseline = |k: usize| self.baselines[k].forward(parts[k].clone());
                let (baseline, count) = (baseline(0) + baseline(1), features.dims()[1]);
                let [own, foil] = (**bases).clone().map(|basis| {
                    let coefficients = self.head.forward(basis);
                    let offset = coefficients.clone().narrow(1, count, 1);
                    (coefficients.narrow(1, 0, count) * features.clone()).sum_dim(1)
                        + offset
                        + baseline.clone()
                });
                (log_sigmoid(own) + log_sigmoid(-foil)).mean() * -0.5
            }
        }
    }
}

/// `λ (mean |G₀| + mean |G₁..L|) + λ' (tr exp(G₀ ∘ G₀) − d)`, with the exponential as a series.
fn penalties(gates: Tensor<2>, costs: Costs) -> Tensor<1> {
    let [d, window] = gates.dims();
    let (present, past) = (gates.clone().narrow(1, 0, d), gates.narrow(1, d, window - d));
    let squares = present.clone().square();
    let (mut term, mut series) = (squares.clone(), squares.clone());
    for power in 2..=SERIES_TERMS {
        term = term.matmul(squares.clone()) / power as f32;
        series = series + term.clone();
    }
    let cycles = (Tensor::eye(d, &series.device()) * series).sum();
    (present.abs().mean() + past.abs().mean()) * costs.sparsity + cycles * costs.acyclicity
}

impl Batch {
    /// Reads the samples' windows from `cells`, the standardised data, a row after a row.
    pub fn new(model: &Model, cells: &[f32], samples: &[Sample], device: &Device) -> Self {
        let (shape, count) = (model.shape, samples.len());
        let at_lag = |lag| {
            let rows = samples
                .iter()
                .flat_map(|sample| &cells[sample.row(lag) * shape.columns..][..shape.columns]);
            tensor(rows.copied().collect(), [count, shape.columns], device)
        };
        let pair = |basis: fn(f32, usize) -> f32| {
            let sides: [fn(&Sample) -> f32; 2] = [|sample| sample.auxiliary, |sample| sample.foil];
            Target::Pair(Box::new(sides.map(|side| {
                let of_sample = |u| (0..model.head.inputs).map(move |k| basis(u, k));
                let values = samples.iter().map(side).flat_map(of_sample);
                tensor(values.collect(), [count, model.head.inputs], device)
            })))
        };
        let target = match shape.head {
            Head::Softmax(_) => {
                let labels: Vec<i32> =
                    samples.iter().map(|sample| sample.auxiliary as i32).collect();
                Target::Label(Box::new(Tensor::from_data(
                    TensorData::new(labels, [count, 1]),
                    device,
                )))
            }
            Head::Table(_) => pair(|label, k| f32::from(label == k as f32)),
            Head::Fourier(_) => pair(|time, k| {
                let angle = TAU * (k / 2 + 1) as f32 * time;
                if k.is_multiple_of(2) { angle.sin() } else { angle.cos() }
            }),
        };
        Self { lags: (0..=shape.lags).map(at_lag).collect(), target }
    }
}
