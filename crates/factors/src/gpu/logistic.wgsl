// iCReN-G: the true auxiliary variable against its foil, with a copy of `HEAD` for each.
// Leaves the deltas of `(ε, h)`.
fn contrast(quad: Quad) -> vec4f {
    let count = 2 * FACTORS;
    for (var job = thread; job < 2 * HEAD.inputs; job += THREADS) {
        let side = job / HEAD.inputs;
        let k = job % HEAD.inputs;
        tape[values + input_of(HEAD, side) + k] = basis(select(quad.foil, quad.auxiliary, side == 0), k);
    }
    for (var k = thread; k < count; k += THREADS) {
        tape[values + baseline_row(k)] = tape[values + summary_row(k)];
    }
    storageBarrier();
    forward(HEAD);
    forward(BASELINES);

    let baseline = tape[values + output_of(BASELINES, 0)] + tape[values + output_of(BASELINES, 1)];
    var slopes: array<vec4f, 2>;
    var loss = vec4f();
    for (var side = 0u; side < 2; side++) {
        var score = baseline;
        for (var k = 0u; k < HEAD.outputs; k++) {
            score += feature(k) * tape[values + output_of(HEAD, side) + k];
        }
        let direction = select(1.0, -1.0, side == 0);
        let wrong = direction * score;
        let softplus = max(wrong, vec4f()) + log(1.0 + exp(-abs(wrong)));
        loss += 0.5 * softplus;
        slopes[side] = 0.5 * direction * quad.share * exp(wrong - softplus);
    }
    for (var job = thread; job < 2 * HEAD.outputs; job += THREADS) {
        let side = job / HEAD.outputs;
        let k = job % HEAD.outputs;
        tape[deltas + output_of(HEAD, side) + k] = slopes[side] * feature(k);
    }
    if thread < 2 {
        tape[deltas + output_of(BASELINES, thread)] = slopes[0] + slopes[1];
    }
    storageBarrier();

    backward(BASELINES, 0);
    for (var k = thread; k < count; k += THREADS) {
        var sum = tape[deltas + baseline_row(k)];
        for (var side = 0u; side < 2; side++) {
            let row = values + output_of(HEAD, side) + k;
            sum += slopes[side] * (tape[row] + 2.0 * feature(k) * tape[row + count]);
        }
        tape[deltas + summary_row(k)] = sum;
    }
    storageBarrier();
    return loss;
}

// Entry `k` of the one-hot label, or of `sin θ, cos θ, sin 2θ, …`.
fn basis(auxiliary: vec4f, k: u32) -> vec4f {
    if !FOURIER {
        return vec4f(auxiliary == vec4f(f32(k)));
    }
    // WGSL promises an accurate sine only from −π to π.
    let turns = f32(k / 2 + 1) * auxiliary;
    let angle = radians(360.0) * (turns - round(turns));
    return select(cos(angle), sin(angle), k % 2 == 0);
}

// Entry `k` of `(ε, h, ε², h², 1)`.
fn feature(k: u32) -> vec4f {
    let a = tape[values + summary_row(k % (2 * FACTORS))];
    return select(select(a, a * a, k >= 2 * FACTORS), vec4f(1.0), k == 4 * FACTORS);
}

fn baseline_row(k: u32) -> u32 {
    return input_of(BASELINES, k / FACTORS) + k % FACTORS;
}
