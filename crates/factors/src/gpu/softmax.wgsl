// iCReN-T: the cross-entropy of the labels. Leaves the deltas of `(ε, h)`.
fn contrast(quad: Quad) -> vec4f {
    let count = 2 * FACTORS;
    for (var k = thread; k < count; k += THREADS) {
        let a = tape[values + summary_row(k)];
        tape[values + HEAD.row + k] = a;
        tape[values + HEAD.row + count + k] = a * a;
    }
    storageBarrier();
    forward(HEAD);

    let logits = output_of(HEAD, 0);
    var top = tape[values + logits];
    for (var label = thread; label < HEAD.outputs; label += THREADS) {
        top = max(top, tape[values + logits + label]);
    }
    top = across_threads(top, true);
    var sum = vec4f();
    for (var label = thread; label < HEAD.outputs; label += THREADS) {
        sum += exp(tape[values + logits + label] - top);
    }
    let normaliser = top + log(across_threads(sum, false));
    for (var label = thread; label < HEAD.outputs; label += THREADS) {
        let own = vec4f(quad.auxiliary == vec4f(f32(label)));
        let chance = exp(tape[values + logits + label] - normaliser);
        tape[deltas + logits + label] = quad.share * (chance - own);
    }
    storageBarrier();

    backward(HEAD, 0);
    for (var k = thread; k < count; k += THREADS) {
        let row = HEAD.row + k;
        let through_square = 2.0 * tape[values + row] * tape[deltas + row + count];
        tape[deltas + summary_row(k)] = tape[deltas + row] + through_square;
    }
    storageBarrier();

    let own = values + logits + vec4u(quad.auxiliary);
    return normaliser - vec4f(tape[own.x].x, tape[own.y].y, tape[own.z].z, tape[own.w].w);
}
