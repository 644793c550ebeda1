// The second and third dispatches, each with a thread per weight.

// Sums each weight's gradient over the batch, and each workgroup's share of its squared norm.
// The source after the last weight's is the loss.
@compute @workgroup_size(THREADS)
fn differentiate(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
    thread = index;
    let at = group.x * THREADS + index;
    let source = sources[min(at, SIZE)];
    var lanes = vec4f();
    for (var copy = 0u; copy < source.copies; copy++) {
        for (var quad = 0u; 4 * quad < this_step.batch; quad++) {
            let first = quad * 2 * ROWS;
            // Row 0, the constant, serves every copy.
            let value = select(source.value + copy * source.stride, 0, source.value == 0);
            lanes += tape[first + value] * tape[first + ROWS + source.delta + copy * source.stride];
        }
    }
    var sum = dot(lanes, vec4f(1.0));
    if at < GATES {
        sum += state[PENALTY + at];
    }
    if at < SIZE {
        state[GRADIENT + at] = sum;
    } else if at == SIZE {
        state[LOSS] += sum + state[PENALTY + GATES];
    }
    let square = across_threads(vec4f(select(0.0, sum * sum, at < SIZE)), false).x;
    if index == 0 {
        state[NORMS + group.x] = square;
    }
}

// AdamW on the clipped gradient.
@compute @workgroup_size(THREADS)
fn update(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
    thread = index;
    var square = 0.0;
    for (var part = index; part < GROUPS; part += THREADS) {
        square += state[NORMS + part];
    }
    let norm = sqrt(across_threads(vec4f(square), false).x);
    let at = group.x * THREADS + index;
    if at < SIZE {
        let slope = state[GRADIENT + at] * CLIP / max(norm, CLIP);
        let mean = mix(slope, state[MEAN + at], BETA_1);
        let mean_square = mix(slope * slope, state[SQUARE + at], BETA_2);
        let spread = sqrt(mean_square / this_step.correction_2) + EPSILON;
        state[MEAN + at] = mean;
        state[SQUARE + at] = mean_square;
        let rate = this_step.rate * select(1.0, PACE, at < BODY);
        state[at] -= rate * (mean / this_step.correction_1 / spread + WEIGHT_DECAY * state[at]);
    }
}
