// The buffers, and stacks of layers run by a whole workgroup on a quad of four samples.
// `plan.rs` puts the model's sizes and stacks before this.

// `copies` networks of `depth` layers. Each has its rows on the tape: its input, its hidden layers
// and its output. Copies share their weights where `weight_stride` is 0.
struct Stack {
    inputs: u32, width: u32, outputs: u32, depth: u32,
    copies: u32, row: u32, row_stride: u32, weight: u32, weight_stride: u32,
}

// One layer of a stack's first copy. Its outputs follow its inputs on the tape.
struct Layer { inputs: u32, outputs: u32, row: u32, weight: u32 }

struct Sample { now: u32, past: u32, auxiliary: f32, foil: f32 }

// A weight's gradient: the sum, over samples and copies, of one row's value times another's delta.
struct Source { value: u32, delta: u32, stride: u32, copies: u32 }

struct Step { first: u32, batch: u32, rate: f32, correction_1: f32, correction_2: f32 }

@group(0) @binding(0) var<uniform> this_step: Step;
@group(0) @binding(1) var<storage> cells: array<f32>;
@group(0) @binding(2) var<storage> samples: array<Sample>;
@group(0) @binding(3) var<storage> sources: array<Source>;
// For each quad, `ROWS` values and then their deltas: the loss's slopes, before the leaky ReLU.
@group(0) @binding(4) var<storage, read_write> tape: array<vec4f>;
// The weights; the rest is at the offsets that `Plan` names.
@group(0) @binding(5) var<storage, read_write> state: array<f32>;

var<private> thread: u32;
// Where this workgroup's values and deltas start.
var<private> values: u32;
var<private> deltas: u32;
var<workgroup> shares: array<vec4f, THREADS>;

// The sum, or the greatest, of every thread's `x`.
fn across_threads(x: vec4f, greatest: bool) -> vec4f {
    shares[thread] = x;
    workgroupBarrier();
    var result = shares[0];
    for (var t = 1u; t < THREADS; t++) {
        result = select(result + shares[t], max(result, shares[t]), greatest);
    }
    workgroupBarrier();
    return result;
}

fn input_of(stack: Stack, copy: u32) -> u32 {
    return stack.row + copy * stack.row_stride;
}

fn output_of(stack: Stack, copy: u32) -> u32 {
    return input_of(stack, copy + 1) - stack.outputs;
}

fn layer_of(stack: Stack, k: u32) -> Layer {
    let outputs = select(stack.width, stack.outputs, k + 1 == stack.depth);
    if k == 0 {
        return Layer(stack.inputs, outputs, stack.row, stack.weight);
    }
    let skipped = (k - 1) * stack.width;
    let weight = stack.weight + (stack.inputs + 1) * stack.width + skipped * (stack.width + 1);
    return Layer(stack.width, outputs, stack.row + stack.inputs + skipped, weight);
}

// A thread for each output of each copy.
fn forward(stack: Stack) {
    for (var k = 0u; k < stack.depth; k++) {
        let layer = layer_of(stack, k);
        let slope = select(LEAK, 1.0, k + 1 == stack.depth);
        for (var job = thread; job < stack.copies * layer.outputs; job += THREADS) {
            let copy = job / layer.outputs;
            let o = job % layer.outputs;
            let row = values + layer.row + copy * stack.row_stride;
            let weight = layer.weight + copy * stack.weight_stride + o;
            var sum = vec4f(state[weight + layer.inputs * layer.outputs]);
            for (var i = 0u; i < layer.inputs; i++) {
                sum += state[weight + i * layer.outputs] * tape[row + i];
            }
            tape[row + layer.inputs + o] = select(slope * sum, sum, sum > vec4f());
        }
        storageBarrier();
    }
}

// From the outputs' deltas down to those of the inputs of layer `lowest`.
fn backward(stack: Stack, lowest: u32) {
    for (var above = stack.depth; above > lowest; above--) {
        let layer = layer_of(stack, above - 1);
        let slope = select(LEAK, 1.0, above == 1);
        for (var job = thread; job < stack.copies * layer.inputs; job += THREADS) {
            let copy = job / layer.inputs;
            let i = job % layer.inputs;
            let row = layer.row + copy * stack.row_stride;
            let weight = layer.weight + copy * stack.weight_stride + i * layer.outputs;
            var sum = vec4f();
            for (var o = 0u; o < layer.outputs; o++) {
                sum += state[weight + o] * tape[deltas + row + layer.inputs + o];
            }
            tape[deltas + row + i] = select(slope * sum, sum, tape[values + row + i] > vec4f());
        }
        storageBarrier();
    }
}
