"""Families of recordings that chance moves: lagged networks, diffusions, returns, services and the weather."""

from collections.abc import Callable

import numpy as np

from .dice import Array, Dice, Recording, integrated, leaky, straight, unit

BENDS: list[Callable[[Array], Array]] = [
    lambda x: 1.5 * np.tanh(x),
    np.abs,
    lambda x: 1.5 * np.sin(1.5 * x),
    lambda x: 1.5 * np.maximum(x, 0),
    lambda x: np.minimum(x * x, 6) / 1.5,
    lambda x: x + 3 * x * x * np.exp(-x * x / 2),
]


def stable(weights: Array, keep: Array) -> Array:
    """Scaled down, until a network whose variables keep so much of themselves settles."""
    while np.abs(np.linalg.eigvals(weights + np.diag(keep))).max() > max(0.97, keep.max() + 1e-3):
        weights = 0.85 * weights
    return weights


def network(r: Dice, size: int, rows: int, degree: float | None = None) -> Recording:
    """Straight or bent effects at any lags and within a row, which may drift, beside hidden drivers."""
    graph, longest, total = r.graph(size, degree), r.pick([1, 1, 2, 3, 5, 12]), rows + 60
    keep = r.uniform(0, r.pick([0.01, 0.5, 0.8, 0.95]), size) if r.chance(0.6) else np.full(size, r.uniform(0.2, 0.8))
    weights = stable(r.weights(graph, 0.08, 0.9), keep)
    within = np.triu(graph) & (r.random(graph.shape) < r.pick([0, 0, 0, 0, 0.3, 0.6, 1]))
    mixing = np.linalg.inv(np.eye(size) - weights * within)
    causes, effects = np.nonzero(graph & ~within)
    lags, sizes = r.integers(1, longest + 1, len(causes)), weights[causes, effects]
    bend, is_bent = r.pick(BENDS), r.random(len(causes)) < r.pick([0, 0, 0, 0.4, 1])
    drift = 1 + r.pick([0, 0, 0, 0, 0.5, 1]) * r.wander(total, max(len(causes), 1), rows / 6)[:, : len(causes)]
    x = r.shocks(total, size) * r.scales(1 / r.scale(1, 4), 1, size)
    if r.chance(0.15):
        x = x + r.uniform(-0.5, 0.9) * np.roll(x, 1, 0)
    for _ in range(r.pick([0, 0, 0, 0, 0, 1, 1, 2])):
        driver, spread = r.wander(total, 1, r.scale(0.3, 15))[:, 0], r.pick([1, 1, 4])
        for j in r.permutation(size)[: r.count(2, size)]:
            x[:, j] += r.uniform(0.3, 1) * np.roll(driver, r.integers(spread))
    for row in range(longest, total):
        read = x[row - lags, causes]
        push = np.bincount(effects, np.where(is_bent, bend(read), read) * sizes * drift[row], size)
        x[row] = (x[row] + keep * x[row - 1] + push) @ mixing
    return Recording(x[60:], graph)


def lagged(r: Dice) -> Recording:
    return network(r, r.count(2, 15), r.count(40, 2500))


def wide(r: Dice) -> Recording:
    size = r.count(16, 130)
    return network(r, size, r.count(100, 40_000 // size))


def interactions(r: Dice) -> Recording:
    """Products of causes, recorded modes, and meters that add up."""
    size, rows = r.count(3, 7), r.count(400, 2000)
    x, truth = r.wander(rows, size, r.scale(0.5, 4)), np.zeros((size, size), bool)
    if r.chance(0.5):
        x[:, 0] = r.integers(r.pick([2, 2, 3, 4]), size=rows)[r.spells(rows, r.scale(10, 150))]
    for effect in range(2, size):
        causes = r.permutation(effect)[: r.pick([0, 1, 2, 2])]
        truth[causes, effect] = True
        if len(causes):
            push = np.prod([np.roll(unit(x[:, j]), r.count(1, 3)) for j in causes], axis=0)
            x[:, effect] += r.scale(0.3, 1.5) * unit(leaky(push, r.uniform(0, 0.6)))
    if r.chance(0.25):
        x[:, 1] = (x[:, 1] + r.pick([0, 6])).cumsum()
    return Recording(x, truth, (0.001, 0.1))


def diffusing(r: Dice, graph: Array, pushes: Array, step: float) -> Array:
    """Leaky variables in continuous time. `step` is in time constants."""
    size = len(graph)
    leak = r.scales(1 / r.scale(1, 5), 1, size)
    weights = stable(r.weights(graph, 0.25, 1.3) * leak * step, 1 - leak * step) / step
    bends: list[Callable[[Array], Array]] = [straight, straight, np.tanh]
    bend = r.pick(bends)
    return integrated(lambda x, _: bend(x) @ weights - leak * x, np.zeros(size), step, pushes * step**0.5)


def diffusions(r: Dice) -> Recording:
    """Sampled from far faster than they move to far slower."""
    size, step = r.count(2, 10), r.scale(0.05, 4)
    fine = int(np.ceil(step / 0.5))
    graph, rows = r.graph(size), r.count(80, 2500 // min(fine, 3))
    x = diffusing(r, graph, r.shocks((rows + 30) * fine, size), step / fine)
    return Recording(x[30 * fine :: fine], graph)


def blurred(r: Dice) -> Recording:
    """Fast networks that are switched on in spells, seen through sensors far slower than they are."""
    size, rows = r.count(3, 15), r.count(120, 2500)
    graph, total = r.graph(size, r.scale(0.7, 1.8), mutual=0.05), 4 * (rows + 30)
    drive = r.pulses(total, size, r.scale(2, 12), r.uniform(0.1, 0.5)) + r.scale(0.03, 0.4) * r.normal(
        size=(total, size)
    )
    drive += r.pick([0, 0, 0, 0.4]) * r.pulses(total, 1, 6, 0.3)
    x = drive @ np.linalg.inv(np.eye(size) - stable(r.weights(graph, 0.25, 0.7), np.zeros(size)))
    pace, spread = r.scale(1, 5), r.pick([1.05, 1.2, 1.6])
    for j, keep in enumerate(np.exp(-1 / (pace * r.scales(1 / spread, spread, size)))):
        x[:, j] = leaky(leaky(x[:, j], keep), keep)
    return Recording(unit(x[120::4]) + r.scale(0.03, 0.5) * r.normal(size=(rows, size)), graph)


def returns(r: Dice) -> Recording:
    """Nearly white, with common factors, shared bursts and weak lagged effects."""
    size, rows = r.count(4, 25), r.count(250, 3000)
    graph, factors = r.graph(size, r.scale(0.4, 2)), r.count(1, 3)
    common = r.shocks(rows, factors)
    common += r.pick([0, 0.15]) * np.roll(common, 1, 0)
    loadings = r.normal(0, 0.5, (factors, size)) + np.eye(factors, 1)
    x = r.scale(0.5, 2.5) * common @ loadings + r.shocks(rows, size)
    weights, source = stable(r.weights(graph, 0.05, 0.4), np.zeros(size)), x.copy()
    for cause, effect in np.argwhere(graph):
        x[:, effect] += weights[cause, effect] * np.roll(source[:, cause], r.count(1, 3))
    return Recording(x.cumsum(0) if r.chance(0.2) else x, graph, (0.001, 0.21))


def services(r: Dice) -> Recording:
    """Metrics of software under a daily load with spikes. Most effects come within a row, and many hardly show."""
    size, rows = r.count(4, 12), r.count(200, 3000)
    graph, day = r.graph(size, r.scale(0.9, 2), cycles=0, mutual=0), r.scale(24, 1500)
    load = np.exp(
        r.uniform(0, 1) * np.sin(2 * np.pi * np.arange(rows) / day) + r.uniform(0, 0.4) * r.wander(rows, 1, 20)[:, 0]
    )
    x, weights = np.zeros((rows, size)), np.abs(r.weights(graph, 0.3, 2)) * r.scales(0.1, 1, graph.shape)
    for j in range(size):
        push = sum(weights[k, j] * np.roll(unit(x[:, k]), r.pick([0, 0, 0, 1, 2])) for k in np.flatnonzero(graph[:, j]))
        own = (
            r.wander(rows, 1, r.scale(0.3, 100))[:, 0] + r.pick([0, 3]) * r.pulses(rows, 1, r.scale(1, 20), 0.03)[:, 0]
        )
        level = push + r.scale(0.1, 1) * own + r.pick([0, 0, 0.5, 1]) * unit(load)
        level = unit(leaky(level, r.pick([0, 0, 0, 0.6, 0.95, 0.999])))
        level = level * r.pick([1, 1, np.sqrt(load), np.exp(0.7 * r.wander(rows, 1, r.scale(1, 50))[:, 0])])
        x[:, j] = (
            r.poisson(r.scale(1, 100) * np.logaddexp(0, 1 + level))
            if r.chance(0.3)
            else r.pick([level, np.exp(np.minimum(level, 6) * r.uniform(0.3, 1.2))])
        )
    return Recording(x, graph)


def climates(r: Dice) -> Recording:
    """Means of a few variables under one season, whose anomalies pass on with inertia."""
    size, rows, fine = r.count(2, 5), r.count(150, 3000), r.pick([1, 4, 4, 8])
    graph, year = r.graph(size, 1, cycles=0, mutual=0), r.pick([12, 24, 52, 365, rows])
    x, turns = np.zeros((rows * fine, size)), 2 * np.pi * np.arange(rows * fine) / fine / year
    for j in range(size):
        push = sum(r.scale(0.4, 3) * r.signs(1) * unit(x[:, k]) for k in np.flatnonzero(graph[:, j]))
        season = r.pick([0, 1, 1]) * r.scale(0.3, 3) * np.sin(turns + r.normal(0, 0.5))
        own = unit(leaky(r.shocks(rows * fine, 1)[:, 0], np.exp(-1 / (fine * r.scale(0.2, 8)))))
        inertia = np.exp(-1 / (fine * r.scale(0.1, 6)))
        x[:, j] = unit(leaky(push + season, inertia, r.pick([0, 0, 1]))) * r.scale(0.7, 4) + own
    return Recording(x.reshape(rows, fine, size).mean(1), graph, (0.01, 0.25))


def shaken(r: Dice, size: int, rows: int, degree: float, shocks: Array) -> tuple[Array, Array]:
    """A linear network with a few lags under these `shocks`, and its graph."""
    graph, keep, x = r.graph(size, degree), r.uniform(0, 0.8, r.pick([1, size])) * np.ones(size), shocks.copy()
    causes, effects = np.nonzero(graph)
    sizes = stable(r.weights(graph, 0.1, 0.7), keep)[causes, effects]
    lags = r.integers(1, r.pick([1, 1, 3, 5]) + 1, len(causes))
    for row in range(5, rows):
        x[row] += keep * x[row - 1] + np.bincount(effects, sizes * x[row - lags, causes], size)
    return x, graph


def clean(r: Dice) -> Recording:
    """Sparse or dense, with nothing amiss, as a simulator or a good experiment gives."""
    size, rows = r.count(3, 16), r.count(200, 2000)
    return Recording(*shaken(r, size, rows, r.scale(0.6, 6), r.shocks(rows, size)), (0.001, 0.03))


def mirages(r: Dice) -> Recording:
    """What passes for an arrow: a hidden driver that reaches each variable at its own time, or poor sensors."""
    size, rows = r.count(2, 7), r.count(600, 3000)
    shocks, is_driven = r.normal(size=(rows, size)), r.chance(0.65)
    driver = r.wander(rows, 1, r.scale(1, 12))[:, 0]
    for j in r.permutation(size)[: r.count(2, min(size, 4)) * is_driven]:
        shocks[:, j] += r.uniform(0.5, 1.6) * np.roll(driver, r.integers(6))
    x, graph = shaken(r, size, rows, r.scale(0.2, 1.3), shocks)
    noise = (not is_driven) * (r.random(size) < 0.5) * r.uniform(0.3, 0.9, size)
    return Recording(unit(x) + noise * r.normal(size=x.shape), graph, (0.001, 0.03))


def stops(r: Dice) -> Recording:
    """A plant that stops now and then, or services that are quiet on some days."""
    size, rows = r.count(3, 7), r.count(1000, 3000)
    x, graph = shaken(r, size, rows, r.scale(0.2, 1.3), r.normal(size=(rows, size)))
    row = np.arange(rows)[:, None]
    if r.chance(0.5):
        running = 1 - r.pulses(rows, 1, r.scale(20, 150), 0.12)[:, 0]
        level = np.stack([leaky(running, keep) for keep in r.uniform(0, 0.95, size)], 1) + 0.01
    else:
        is_quiet = (row // 24 % 7 > 4) | (r.random(rows) < 0.05)[row // 24]
        busy = np.maximum(0, np.sin(2 * np.pi * (row - r.uniform(0, 4, size)) / 24))
        level = 1 + r.scale(1, 10) * busy * np.where(is_quiet, r.uniform(0.1, 0.5), 1)
    return Recording(level * np.exp(r.scale(0.03, 0.15) * unit(x)), graph, (0.001, 0.01))


def rivers(r: Dice) -> Recording:
    """Gauges on a tree. Unrecorded storms reach all, and a larger catchment answers more slowly."""
    size, rows = r.count(3, 6), r.count(300, 3000)
    truth, pace = np.zeros((size, size), bool), r.scale(1, rows / 40)
    for j in range(size - 1):
        truth[j, min(size - 1, j + r.count(1, 3))] = not r.is_null
    storms = leaky(
        (r.random(rows) < max(r.scale(0.02, 0.3) / pace, 4 / rows)) * r.exponential(1, rows) ** 2, np.exp(-1 / pace)
    )
    x, shared, areas = np.zeros((rows, size)), r.uniform(0.2, 1), r.scales(1, r.scale(2, 1000), size)
    for j in range(size):
        upstream = np.flatnonzero(truth[:, j])
        own = areas[j] + r.scale(0.05, 3) * areas[upstream].sum()
        rain, slow = (
            storms * np.exp((1.2 - shared) * r.wander(rows, 1, pace * 2)[:, 0]),
            pace * own**0.35 * r.scale(0.3, 1.5),
        )
        runoff = leaky(leaky(rain, np.exp(-1 / slow), int(slow * r.uniform(0, 0.5))), np.exp(-r.scale(1, 10) / slow))
        x[:, j] = own * (
            runoff / runoff.mean()
            + r.scale(0.1, 1) * np.exp(r.scale(0.02, 0.4) * r.wander(rows, 1, slow * r.scale(0.3, 5))[:, 0])
        )
        for k in upstream:
            x[:, j] += leaky(x[:, k], np.exp(-1 / (pace * r.scale(0.1, 2))), int(pace * r.scale(0.1, 2)))
        areas[j] = own + areas[upstream].sum()
    # A gauge reads a rippling level, to the nearest mark, from which the flow is worked out.
    levels = np.sqrt(x) * r.scale(5, 60) * (areas / areas.min()) ** 0.2 / np.sqrt(x).std(0)
    levels += r.pick([0, 0.3, 1]) * r.wander(rows, size, 2) * r.scales(0.1, 2, size)
    return Recording(r.pick([levels, np.round(levels)]) ** 2 / 1e3, truth, (0.0005, 0.01))
