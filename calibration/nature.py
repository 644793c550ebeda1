"""Families of recordings from nonlinear systems: flows, oscillators, maps, populations and genes."""

import numpy as np

from .dice import Array, Dice, Recording, integrated


def flows(r: Dice) -> Recording:
    """Sparse quadratic equations, drawn until they neither settle nor run away."""
    size, tries = r.pick([2, 3, 3, 3, 3, 4, 4, 5]), 600
    linear = r.normal(0, 1.2, (tries, size, size)) * (r.random((tries, size, size)) < 1.6 / size) - 0.25 * np.eye(size)
    square = r.normal(size=(tries, size, size, size)) * (r.random((tries, size, size, size)) < 0.9 / size**2)
    forcing = r.normal(size=(tries, size)) * (r.random((tries, size)) < 0.3)

    def rate(x: Array, which: Array | slice) -> Array:
        return np.asarray(
            np.einsum("ti,tij->tj", x, linear[which] + np.einsum("tk,tkij->tij", x, square[which])) + forcing[which]
        )

    state, late = r.normal(0, 0.5, (tries, size)), []
    alive = np.arange(tries)
    for row in range(2400):
        state = state + 0.04 * rate(state + 0.02 * rate(state, alive), alive)
        if row % 100 == 0 and row <= 1800:
            is_alive = (np.abs(state).max(1) < 30) & (np.abs(rate(state, alive)).max(1) > 0.02)
            state, alive = state[is_alive], alive[is_alive]
        elif row > 1800:
            late.append(state)
    turns = (np.diff(np.sign(np.diff(late, axis=0)), axis=0) != 0).sum(0)
    lively = np.flatnonzero((np.std(late, axis=0).min(1) > 0.1) & (turns.min(1) >= 4) & (np.abs(state).max(1) < 30))
    if not len(lively):
        return flows(r)
    # The least regular of them.
    best = lively[
        np.argmax(
            np.std(np.abs(late).reshape(599, -1, size)[:598].reshape(2, 299, -1, size).max(1), axis=0).sum(1)[lively]
        )
    ]
    one, step = slice(alive[best], alive[best] + 1), r.scale(0.6, 3) / turns[best].max()
    pushes = r.pick([0, 0, 0, 0.02]) * r.normal(size=(r.count(300, 900), size))
    x = integrated(lambda x, _: rate(x[None], one)[0], state[best], step, pushes, 6)
    truth = (linear[one][0] != 0) | square[one][0].any(0) | square[one][0].any(1)
    return Recording(x, truth, (0.003, 0.08))


def oscillators(r: Dice) -> Recording:
    """Phases that pull on each other, as they are or by their sines."""
    size, rows = r.count(2, 6), r.count(300, 1200)
    graph, speeds = r.graph(size, 1.1), r.uniform(1, 5, size)
    pull = np.abs(r.weights(graph, 0.15, 0.8))
    pushes = r.scale(0.004, 0.1) * r.normal(size=(rows, size))
    x = integrated(
        lambda x, _: speeds + (pull * np.sin(x[:, None] - x)).sum(0), r.uniform(0, 7, size), r.scale(0.06, 0.25), pushes
    )
    return Recording(np.sin(x), graph, (0.01, 0.15)) if r.chance(0.5) else Recording(x, graph, (0.00005, 0.001))


def maps(r: Dice) -> Recording:
    """Chaotic logistic maps that mix a little of each other in."""
    size, rows = r.count(2, 6), r.count(100, 1000)
    graph, growth = r.graph(size, 1), r.uniform(3.6, 4, size)
    mix, x = np.abs(r.weights(graph, 0.03, 0.25)) / np.maximum(1, graph.sum(0)), r.uniform(0.2, 0.8, (rows, size))
    for row in range(1, rows):
        mixed = x[row - 1] * (1 - mix.sum(0)) + x[row - 1] @ mix
        x[row] = growth * mixed * (1 - mixed)
    return Recording(x, graph, (0.005, 0.2))


def populations(r: Dice) -> Recording:
    """Species that eat and crowd each other in a changing environment. Some fade away."""
    size, rows, every = r.count(2, 12), r.count(60, 1000), r.pick([1, 1, 1, 2, 4])
    graph = r.graph(size, r.scale(0.6, 1.6), mutual=0.6)
    sizes = np.abs(r.weights(graph, 0.1, 1))
    meets = (
        np.tril(sizes) * -1 + np.triu(sizes) * r.pick([1, 1, -1]) * r.scale(0.2, 1) - np.diag(r.scales(0.3, 1, size))
    )
    level, pace = r.scales(0.1, 1.5, size), r.scale(0.02, 1.5)
    growth = -level @ meets + r.pick([0, 0.3, 1]) * r.normal(-0.3, 1, size)
    weather = r.pick([0, 0.5, 1.5]) * r.wander(rows * every, 1, r.scale(0.3, 10)) * r.normal(0.5, 0.7, size)
    x = r.scale(0.03, 0.4) * pace**0.3 * (r.normal(size=(rows * every, size)) + weather)
    x[0] = np.log(level) + r.normal(0, 0.7, size)
    for row in range(1, len(x)):
        x[row] = np.clip(x[row] + x[row - 1] + pace * (growth + np.exp(x[row - 1]) @ meets), -30, 3)
    x = x[::every] + r.pick([0, 0.03, 0.2]) * r.normal(size=(rows, size))
    return Recording(
        r.pick([x, np.exp(x), np.exp(x), r.poisson(r.scale(10, 1000) * np.exp(x))]),
        graph,
        r.pick([(1e-9, 1e-8), (0.001, 0.05)]),
    )


def genes(r: Dice) -> Recording:
    """A few short runs in which genes relax from a push. They act through unrecorded proteins, by Hill's curves."""
    size, runs, rows = r.count(4, 20), r.count(1, 10), r.count(15, 50)
    graph, decay = r.graph(size, r.scale(0.9, 2.5), mutual=0.03), r.scales(0.5, 2, size)
    half, steep, is_off = r.uniform(0.15, 0.8, graph.shape), r.uniform(1, 4, graph.shape), r.random(graph.shape) < 0.4
    share = graph * r.scales(0.2, 1, graph.shape)
    basal, slow, shake, step = r.uniform(0.05, 0.4, size), r.scale(0.5, 10), r.scale(0.003, 0.05), r.scale(2, 15) / rows
    share, basal = share / (share.sum(0) + 1e-9) * (1 - basal), np.where(graph.any(0), basal, r.uniform(0.3, 1, size))

    def run(push: Array, start: Array, count: int) -> Array:
        def rate(state: Array, row: int) -> Array:
            bound = 1 / (1 + (half / np.maximum(state[size:, None], 1e-4)) ** steep)
            made = basal + (share * np.where(is_off, 1 - bound, bound)).sum(0) + push * (row < count / 2)
            return np.concatenate([decay * (np.maximum(made, 0) - state[:size]), slow * (state[:size] - state[size:])])

        pushes = np.c_[shake * r.normal(size=(count, size)), np.zeros((count, size))]
        return integrated(rate, start, step, pushes, int(step * max(slow, 2)) + 1)

    rest, is_pushed, parts = run(np.zeros(size), np.full(2 * size, 0.5), 40)[-1], r.chance(0.4), []
    for _ in range(runs):
        start = rest if is_pushed else np.tile(r.random(size), 2)
        parts.append(run(is_pushed * r.normal(0, 0.5, size) * (r.random(size) < 0.35), start, rows)[:, :size])
    x = np.concatenate(parts)
    return Recording(
        np.abs(x + r.scale(0.005, 0.08) * r.normal(size=x.shape)), graph, (0.001, 0.05), rows if runs > 1 else None
    )
