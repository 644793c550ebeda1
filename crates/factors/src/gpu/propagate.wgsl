// The first dispatch: the whole model, forward and backward, with a workgroup for each quad and
// one more for the penalties. The head's file defines `contrast`.

// The quad's samples, field by field, and the weight of each in the loss.
struct Quad { now: vec4u, past: vec4u, auxiliary: vec4f, foil: vec4f, share: vec4f }

// Spare lanes repeat the last sample, and weigh nothing.
fn read_quad(number: u32) -> Quad {
    var quad: Quad;
    for (var lane = 0u; lane < 4; lane++) {
        let at = 4 * number + lane;
        let item = samples[this_step.first + min(at, this_step.batch - 1)];
        quad.now[lane] = item.now;
        quad.past[lane] = item.past;
        quad.auxiliary[lane] = item.auxiliary;
        quad.foil[lane] = item.foil;
        quad.share[lane] = f32(at < this_step.batch) / f32(this_step.batch);
    }
    return quad;
}

fn read_cells(quad: Quad, lag: u32, column: u32) -> vec4f {
    let at = select(quad.past + 1 - lag, quad.now, lag == 0) * COLUMNS + column;
    return vec4f(cells[at.x], cells[at.y], cells[at.z], cells[at.w]);
}

// The row of an entry of the window `(z_t, z_{t−1}, …)`.
fn window_row(input: u32) -> u32 {
    return output_of(ENCODER, input / FACTORS) + input % FACTORS;
}

// The row of an entry of `(ε, h)`.
fn summary_row(k: u32) -> u32 {
    return select(output_of(HISTORY, 0) + k - FACTORS, output_of(NOISE, k), k < FACTORS);
}

fn gate_is_free(factor: u32, input: u32) -> bool {
    return input >= FACTORS || input < factor || (input > factor && !TRIANGULAR);
}

fn gate(factor: u32, input: u32) -> f32 {
    return select(f32(input == factor), state[factor * WINDOW + input], gate_is_free(factor, input));
}

@compute @workgroup_size(THREADS)
fn propagate(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
    thread = index;
    if group.x == 0 {
        penalise();
        return;
    }
    values = (group.x - 1) * 2 * ROWS;
    deltas = values + ROWS;
    let quad = read_quad(group.x - 1);

    for (var job = thread; job < ENCODER.copies * COLUMNS; job += THREADS) {
        let lag = job / COLUMNS;
        tape[values + input_of(ENCODER, lag) + job % COLUMNS] = read_cells(quad, lag, job % COLUMNS);
    }
    storageBarrier();
    forward(ENCODER);
    spread_window();
    forward(NOISE);
    forward(HISTORY);
    forward(DECODER);

    let loss = contrast(quad) + reconstruct(quad);
    if thread == 0 {
        // Row 0 is the input of every bias; its delta is free to hold the loss.
        tape[values] = vec4f(1.0);
        tape[deltas] = quad.share * loss;
    }

    backward(DECODER, 0);
    backward(HISTORY, 0);
    backward(NOISE, 0);
    collect_window();
    backward(ENCODER, 1);
}

fn spread_window() {
    for (var job = thread; job < FACTORS * WINDOW; job += THREADS) {
        let factor = job / WINDOW;
        let input = job % WINDOW;
        let z = tape[values + window_row(input)];
        tape[values + input_of(NOISE, factor) + input] = gate(factor, input) * z;
        if factor == 0 && input >= FACTORS {
            tape[values + HISTORY.row + input - FACTORS] = z;
        } else if factor == 0 && DECODER.copies > 0 {
            tape[values + DECODER.row + input] = z;
        }
    }
    storageBarrier();
}

fn collect_window() {
    for (var input = thread; input < WINDOW; input += THREADS) {
        var sum = vec4f();
        if input >= FACTORS {
            sum = tape[deltas + HISTORY.row + input - FACTORS];
        } else if DECODER.copies > 0 {
            sum = tape[deltas + DECODER.row + input];
        }
        for (var factor = 0u; factor < FACTORS; factor++) {
            sum += gate(factor, input) * tape[deltas + input_of(NOISE, factor) + input];
        }
        tape[deltas + window_row(input)] = sum;
    }
    storageBarrier();
}

// The decoder's mean squared error, times its cost. Leaves the deltas of its outputs.
fn reconstruct(quad: Quad) -> vec4f {
    if DECODER.copies == 0 {
        return vec4f();
    }
    var error = vec4f();
    for (var column = thread; column < COLUMNS; column += THREADS) {
        let row = output_of(DECODER, 0) + column;
        let miss = tape[values + row] - read_cells(quad, 0, column);
        error += miss * miss;
        tape[deltas + row] = 2.0 * RECONSTRUCTION * miss * quad.share / f32(COLUMNS);
    }
    storageBarrier();
    return RECONSTRUCTION * across_threads(error, false) / f32(COLUMNS);
}

const PAIRS = FACTORS * FACTORS;
// Two successive terms of the series of `exp(G₀ ∘ G₀)`, and the sum of the earlier ones.
var<workgroup> terms: array<f32, 2 * PAIRS>;
var<workgroup> series: array<f32, PAIRS>;

// Writes the gradient of the penalties on the gates, and after it their value.
fn penalise() {
    var loss = 0.0;
    for (var at = thread; at < PAIRS; at += THREADS) {
        terms[at] = f32(at / FACTORS == at % FACTORS);
    }
    for (var power = 1u; power <= SERIES_TERMS; power++) {
        workgroupBarrier();
        let term = (power - 1) % 2 * PAIRS;
        for (var at = thread; at < PAIRS; at += THREADS) {
            let i = at / FACTORS;
            let j = at % FACTORS;
            var next = 0.0;
            for (var k = 0u; k < FACTORS; k++) {
                let g = select(gate(k, j), 0.0, k == j);
                next += terms[term + i * FACTORS + k] * g * g / f32(power);
            }
            series[at] += terms[term + at];
            terms[PAIRS - term + at] = next;
            loss += select(0.0, ACYCLICITY * next, i == j);
        }
    }
    workgroupBarrier();
    for (var at = thread; at < GATES; at += THREADS) {
        let factor = at / WINDOW;
        let input = at % WINDOW;
        let g = select(0.0, state[at], gate_is_free(factor, input));
        let cost = SPARSITY / f32(PAIRS * select(ENCODER.copies - 1, 1, input < FACTORS));
        loss += cost * abs(g);
        state[PENALTY + at] = cost * sign(g);
        if input < FACTORS {
            state[PENALTY + at] += ACYCLICITY * 2.0 * g * series[input * FACTORS + factor];
        }
    }
    let total = across_threads(vec4f(loss), false).x;
    if thread == 0 {
        state[PENALTY + GATES] = total;
    }
}
