"""The paper's iCReN-T at five factors in jit-compiled JAX: the peer of ``epoch.rs``."""

import math
import time
from itertools import pairwise

import jax
import jax.numpy as jnp
import optax  # type: ignore[import-untyped]
from jax import Array

FACTORS, WIDTH, LABELS, BATCH = 5, 20, 256, 256
EPOCH, BURST, REPEATS = 256, 8, 128

Layers = list[tuple[Array, Array]]
Weights = tuple[Array, dict[str, Layers]]
State = tuple[Weights, optax.OptState]


def draw(key: Array, sizes: list[int], copies: tuple[int, ...] = ()) -> Layers:
    """Layers of the given sizes, uniform in ±1/√fan-in."""
    layers = []
    for number, (inputs, outputs) in enumerate(pairwise(sizes)):
        shape = (*copies, inputs + 1, outputs)
        both = jax.random.uniform(jax.random.fold_in(key, number), shape, minval=-1)
        both /= math.sqrt(inputs)
        layers.append((both[..., 1:, :], both[..., 0, :]))
    return layers


def mlp(layers: Layers, x: Array) -> Array:
    for number, (matrix, bias) in enumerate(layers):
        x = (jax.nn.leaky_relu(x, 0.2) if number else x) @ matrix + bias
    return x


def loss(weights: Weights, windows: Array, labels: Array) -> Array:
    gates, nets = weights
    own = jnp.eye(FACTORS, 2 * FACTORS)
    gates *= 1 - own
    z = mlp(nets["encoder"], windows.reshape(-1, FACTORS)).reshape(BATCH, -1)
    noise = jax.vmap(mlp)(nets["noise"], (gates + own)[:, None, :] * z)[..., 0].T
    summary = jnp.hstack([noise, mlp(nets["history"], z[:, FACTORS:])])
    logits = mlp(nets["head"], jnp.hstack([summary, summary**2]))
    chances = jnp.take_along_axis(jax.nn.log_softmax(logits), labels[:, None], 1)

    present, past = gates[:, :FACTORS], gates[:, FACTORS:]
    term, cycles = jnp.eye(FACTORS), jnp.zeros(())
    for power in range(1, 7):
        term = term @ present**2 / power
        cycles += jnp.trace(term)
    sparsity = jnp.abs(present).mean() + jnp.abs(past).mean()
    return -chances.mean() + 0.005 * sparsity + 10 * cycles


def epoch_seconds() -> float:
    """The fastest of many bursts of steps, each burst one compiled call, scaled to an epoch."""
    keys = jax.random.split(jax.random.key(0), 6)
    nets = {
        "encoder": draw(keys[0], [FACTORS, *[WIDTH] * 4, FACTORS]),
        "noise": draw(keys[1], [2 * FACTORS, *[WIDTH] * 4, 1], (FACTORS,)),
        "history": draw(keys[2], [FACTORS, WIDTH, WIDTH, FACTORS]),
        "head": draw(keys[3], [4 * FACTORS, LABELS]),
    }
    weights = (jnp.full((FACTORS, 2 * FACTORS), 0.1), nets)
    windows = jax.random.normal(keys[4], (BURST, BATCH, 2, FACTORS))
    labels = jax.random.randint(keys[5], (BURST, BATCH), 0, LABELS)
    optimiser = optax.chain(
        optax.clip_by_global_norm(5), optax.adamw(0.01, weight_decay=1e-5)
    )

    def step(state: State, batch: tuple[Array, Array]) -> tuple[State, Array]:
        value, gradient = jax.value_and_grad(loss)(state[0], *batch)
        updates, moments = optimiser.update(gradient, state[1], state[0])
        return (optax.apply_updates(state[0], updates), moments), value

    burst = jax.jit(lambda state, batches: jax.lax.scan(step, state, batches))
    state, fastest = (weights, optimiser.init(weights)), math.inf
    for _ in range(REPEATS):
        start = time.perf_counter()
        state, losses = burst(state, (windows, labels))
        losses.block_until_ready()
        fastest = min(fastest, time.perf_counter() - start)
    return fastest * EPOCH / BURST


if __name__ == "__main__":
    print(f"figure|epoch, JAX|{epoch_seconds()}|s")
