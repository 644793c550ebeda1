//! A model laid out for the shader: the rows of the tape, the parts of the state, and the source text.

use std::ops::Range;

use crate::model::{Dense, Head, LEAK, Model, SERIES_TERMS};
use crate::step::adam::{BETA_1, BETA_2, CLIP, EPSILON, WEIGHT_DECAY};

/// The invocations in a workgroup: half of WebGPU's default limit.
const THREADS: usize = 128;

pub struct Plan {
    pub shader: String,
    /// The shader's `Source` for each weight, and then for the loss.
    pub sources: Vec<[u32; 4]>,
    /// The rows of values on the tape, for each quad of samples.
    pub rows: usize,
    /// The workgroups that give a thread to each source.
    pub groups: usize,
    pub state: State,
}

/// The parts of the shader's `state`, in order. The loss follows the weights, so one copy reads both.
pub struct State {
    pub weights: Range<usize>,
    pub loss: Range<usize>,
    pub gradient: Range<usize>,
    mean: Range<usize>,
    square: Range<usize>,
    penalty: Range<usize>,
    pub norms: Range<usize>,
}

/// Hands out the tape's rows to stacks, and records where each weight's gradient comes from.
struct Tape {
    rows: usize,
    sources: Vec<[u32; 4]>,
    declarations: String,
}

/// Where a stack's copies lie on the tape.
#[derive(Clone, Copy)]
struct Rows {
    first: usize,
    stride: usize,
}

impl Plan {
    pub fn new(model: &Model) -> Self {
        let (shape, size) = (model.shape, model.size);
        let groups = (size + 1).div_ceil(THREADS);
        let (tape, state) = (Tape::new(model), State::new(model, groups));
        let counts = [
            ("THREADS", THREADS),
            ("GROUPS", groups),
            ("COLUMNS", shape.columns),
            ("FACTORS", shape.factors),
            ("WINDOW", shape.window()),
            ("GATES", model.gates.len()),
            ("SERIES_TERMS", SERIES_TERMS),
            ("ROWS", tape.rows),
            ("SIZE", size),
            ("BODY", model.body().end),
            ("LOSS", state.loss.start),
            ("GRADIENT", state.gradient.start),
            ("MEAN", state.mean.start),
            ("SQUARE", state.square.start),
            ("PENALTY", state.penalty.start),
            ("NORMS", state.norms.start),
        ];
        let numbers = [
            ("LEAK", LEAK),
            ("PACE", model.pace),
            ("SPARSITY", model.costs.sparsity),
            ("ACYCLICITY", model.costs.acyclicity),
            ("RECONSTRUCTION", model.costs.reconstruction),
            ("BETA_1", BETA_1),
            ("BETA_2", BETA_2),
            ("EPSILON", EPSILON),
            ("WEIGHT_DECAY", WEIGHT_DECAY),
            ("CLIP", CLIP),
        ];
        let flags =
            [("TRIANGULAR", shape.triangular), ("FOURIER", matches!(shape.head, Head::Fourier(_)))];
        let shader: [&str; 8] = [
            &counts.map(|(name, count)| format!("const {name} = {count}u;\n")).concat(),
            &numbers.map(|(name, number)| format!("const {name} = {number:?}f;\n")).concat(),
            &flags.map(|(name, flag)| format!("const {name} = {flag};\n")).concat(),
            &tape.declarations,
            include_str!("tape.wgsl"),
            include_str!("propagate.wgsl"),
            match shape.head {
                Head::Softmax(_) => include_str!("softmax.wgsl"),
                Head::Table(_) | Head::Fourier(_) => include_str!("logistic.wgsl"),
            },
            include_str!("update.wgsl"),
        ];
        Self { shader: shader.concat(), sources: tape.sources, rows: tape.rows, groups, state }
    }
}

impl State {
    fn new(model: &Model, groups: usize) -> Self {
        let (size, mut end) = (model.size, 0);
        let [weights, loss, gradient, mean, square, penalty, norms] =
            [size, 1, size, size, size, model.gates.len() + 1, groups].map(|length| {
                end += length;
                end - length..end
            });
        Self { weights, loss, gradient, mean, square, penalty, norms }
    }
}

impl Tape {
    fn new(model: &Model) -> Self {
        let (shape, d) = (model.shape, model.shape.factors);
        // Row 0 holds ones, with the loss as its delta.
        let mut tape =
            Self { rows: 1, sources: vec![[0; 4]; model.size + 1], declarations: String::new() };
        tape.sources[model.size] = [0, 0, 0, 1];
        let sides = if model.baselines.is_empty() { 1 } else { 2 };
        let encoder = tape.stack("ENCODER", &[&model.encoder], shape.lags + 1);
        let noise = tape.stack("NOISE", &model.noise, 1);
        tape.stack("HISTORY", &[&model.history], 1);
        tape.stack("HEAD", &[[model.head]], sides);
        tape.stack("BASELINES", &model.baselines, 1);
        tape.stack("DECODER", model.decoder.as_slice(), 1);
        for at in model.gates.clone() {
            let (factor, input) = (at / shape.window(), at % shape.window());
            let value = encoder.first + (input / d + 1) * encoder.stride - d + input % d;
            let delta = noise.first + factor * noise.stride + input;
            tape.sources[at] =
                [value as u32, delta as u32, 0, shape.gate_is_free(factor, input).into()];
        }
        tape
    }

    /// Declares networks of one shape, or `uses` of a single one, as the shader's `Stack`.
    fn stack(&mut self, name: &str, networks: &[impl AsRef<[Dense]>], uses: usize) -> Rows {
        let (first, mut stride, mut fields) = (self.rows, 0, Vec::new());
        if let Some(layers) = networks.first().map(AsRef::as_ref) {
            let (input, output) = (layers[0], layers[layers.len() - 1]);
            stride = input.inputs + layers.iter().map(|layer| layer.outputs).sum::<usize>();
            let weight_stride = if uses > 1 { 0 } else { output.range().end - input.start };
            fields.extend([input.inputs, input.outputs, output.outputs, layers.len()]);
            fields.extend([networks.len() * uses, first, stride, input.start, weight_stride]);
        }
        for layers in networks {
            let mut row = self.rows;
            for layer in layers.as_ref() {
                for (k, source) in self.sources[layer.range()].iter_mut().enumerate() {
                    let (i, o) = (k / layer.outputs, k % layer.outputs);
                    let value = if i < layer.inputs { row + i } else { 0 };
                    *source = [value, row + layer.inputs + o, stride, uses].map(|n| n as u32);
                }
                row += layer.inputs;
            }
            self.rows += uses * stride;
        }
        let fields: Vec<String> = fields.iter().map(usize::to_string).collect();
        self.declarations += &format!("const {name} = Stack({});\n", fields.join(", "));
        Rows { first, stride }
    }
}
