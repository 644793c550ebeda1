"""Families of recordings from rigs and plants: stages, controllers, masses, tanks, switches and alarms."""

from collections.abc import Callable

import numpy as np
from scipy.signal import lfilter  # type: ignore[import-untyped]

from .dice import Array, Dice, Recording, integrated, leaky, straight, unit


def stage(r: Dice, drive: Array, pace: float) -> Array:
    """A lag, two lags, a resonance or a lead, after a dead time, and perhaps saturating."""
    drive = np.tanh(r.scale(0.5, 2) * drive + r.normal(0, 0.5)) if r.chance(0.2) else drive
    keep = np.exp(-1 / (pace * r.scale(0.3, 3)))
    out = leaky(drive, keep, r.pick([0, 1, 1, 1 + int(pace * r.scale(0.1, 3))]))
    if r.chance(0.25):
        radius, turn = np.exp(-r.scale(0.03, 0.5) / max(pace, 1)), min(r.scale(0.5, 3) / pace, 2)
        out = lfilter([1], [1, -2 * radius * np.cos(turn), radius**2], np.roll(drive, r.count(1, 3)))
    elif r.chance(0.3):
        out = leaky(out, keep) if r.chance(0.7) else out - r.uniform(0.5, 1) * leaky(out, keep**0.3)
    return unit(out)


def rigs(r: Dice) -> Recording:
    """Inputs that an experimenter moves, and the outputs that they reach directly or through each other."""
    inputs, rows = r.count(1, 3), r.count(150, 3000)
    size, pace = inputs + r.count(1, 4), min(r.scale(1, 25), rows / 25)
    truth = np.triu(r.random((size, size)) < r.pick([0, 0.2, 0.4]), 1)
    truth[:inputs] = r.random((inputs, size)) < r.pick([0.3, 0.6, 0.9, 1])
    truth[:, :inputs] = False
    x, upset, hidden = np.zeros((rows, size)), r.scale(0.01, 0.8), r.pick([0, 0, 1]) * r.wander(rows, 1, pace)[:, 0]
    for j in range(size):
        if j < inputs:
            x[:, j] = r.drive(rows, pace)
            continue
        truth[r.integers(j), j] |= not truth[:, j].any()
        truth[:, j] &= not r.is_null
        push = sum(r.scale(0.15, 1.3) * r.signs(1) * stage(r, unit(x[:, k]), pace) for k in np.flatnonzero(truth[:, j]))
        x[:, j] = push + upset * (r.wander(rows, 1, pace * r.scale(0.1, 10))[:, 0] + hidden)
        x[:, j] += r.scale(0.003, 0.15) * r.normal(size=rows)
    return Recording(x, truth, (0.001, 0.05))


def loops(r: Dice) -> Recording:
    """A load, a set point, a PI or on-off controller's output, its reading, and something downstream."""
    rows, pace, delay, is_switch = r.count(600, 3000), r.scale(4, 30), r.count(1, 8), r.chance(0.35)
    x, keep, total, state = np.zeros((rows, 5)), np.exp(-1 / pace), 0.0, 0.0
    x[:, 0] = r.scale(0.1, 0.6) * r.wander(rows, 1, pace * r.scale(0.5, 5))[:, 0]
    x[:, 1] = r.chance(0.5) * 0.4 * r.normal(size=rows)[r.spells(rows, min(pace * 8, rows / 6))]
    noise = r.normal(size=(rows, 3)) * [r.scale(0.003, 0.05), r.scale(0.001, 0.03), r.pick([0, 0.005, 0.05, 0.3])]
    gain, band = r.uniform(0.15, 0.5) * pace / (delay + 2), r.scale(0.05, 0.4)
    for row in range(delay, rows):
        state = keep * state + (1 - keep) * (x[row - delay, 2] + x[row - 1, 0]) + noise[row, 0]
        x[row, 3] = state + noise[row, 1]
        error = x[row, 1] - x[row, 3]
        total += error / pace
        switch = 2 * np.sign(error) if abs(error) > band else x[row - 1, 2] or 2
        x[row, 2] = switch if is_switch else gain * (error + total) + noise[row, 2]
    x[:, 4] = stage(r, unit(x[:, 3]), pace) + r.scale(0.05, 0.5) * r.wander(rows, 1, pace)[:, 0]
    truth = np.zeros((5, 5), bool)
    truth[[0, 1, 2, 3, 3], [3, 2, 3, 2, 4]] = True
    kept = np.flatnonzero([r.chance(0.6), bool(x[:, 1].any()), True, True, r.chance(0.5)])
    return Recording(x[:, kept], truth[np.ix_(kept, kept)], (0.0001, 0.003))


def tanks(r: Dice) -> Recording:
    """Levels that switch their own pumps, under one daily demand. Some pumps draw from another tank."""
    count, rows = r.count(1, 4), r.count(500, 2500)
    feeds = np.triu(r.random((count, count)) < 0.2, 1)
    demand = 1 + 0.5 * np.sin(2 * np.pi * np.arange(rows) / r.pick([24, 48, 96]))[:, None] + 0.2 * r.wander(rows, 1, 6)
    demand = demand * r.scales(0.03, 0.15, count) * (1 + r.scale(0.05, 0.3) * r.normal(size=(rows, count)))
    flows = demand.mean(0) * r.uniform(1.5, 3, count) * (1 + feeds.sum(1))
    level, on = np.zeros((rows, count)), np.zeros((rows, count))
    for row in range(1, rows):
        level[row] = 0.995 * level[row - 1] + on[row - 1] * flows - 0.3 * feeds @ (on[row - 1] * flows) - demand[row]
        on[row] = np.where(np.abs(level[row]) > 0.5, level[row] < 0, on[row - 1])
    pumps = on * (1 - r.pick([0, 0.1]) * level + r.pick([0, 0.02]) * r.normal(size=on.shape))
    same, none = np.eye(count, dtype=bool), np.zeros((count, count), bool)
    return Recording(np.c_[level, pumps], np.block([[none, same], [same | feeds.T, none]]), (0.0001, 0.01))


def masses(r: Dice) -> Recording:
    """Masses or pendulums on springs, free or shaken, with their speeds or without."""
    size, rows, step = r.count(2, 4), r.count(300, 1200), r.scale(0.04, 0.25)
    graph = r.graph(size, 0.9, mutual=0.65)
    springs, own, drag = graph * r.scales(0.3, 2, graph.shape), r.scales(0.7, 6, size), r.scale(0.01, 0.6)
    bends: list[Callable[[Array], Array]] = [straight, np.sin, lambda x: x + 0.3 * x**3]
    bend = r.pick(bends)
    shake = np.r_[np.zeros(size), np.full(size, (drag > 0.1) * step**0.5)]

    def rate(state: Array, _: int) -> Array:
        x, v = state[:size], state[size:]
        return np.concatenate([v, x @ springs - springs.sum(0) * x - own * bend(x) - drag * v])

    x = integrated(rate, r.normal(0, 0.7, 2 * size), step, shake * r.normal(size=(rows, 2 * size)), 4)
    if r.chance(0.6) or size > 3:
        return Recording(x[:, :size], graph, (0.002, 0.06))
    same = np.eye(size, dtype=bool)
    return Recording(x, np.block([[same & False, graph | same], [same, same & False]]), (0.002, 0.06))


def switches(r: Dice) -> Recording:
    """Signals of a machine. An unrecorded program steps through its cycle, and logic passes its commands on."""
    size, rows = r.count(4, 14), r.count(800, 4000)
    graph, phases = r.graph(size, r.scale(0.7, 1.4), cycles=0, mutual=0), r.count(3, 12)
    phase, x = r.spells(rows, rows / phases / r.scale(3, 40)) % phases, np.zeros((rows, size))
    slowest, is_programmed = r.count(1, 12), r.pick([0, 0.5, 1])
    for j in range(size):
        causes = [
            np.roll(x[:, k] > x[:, k].mean(), r.integers(slowest + 1)) ^ r.chance(0.3)
            for k in np.flatnonzero(graph[:, j])
        ]
        command = (phase - r.integers(phases)) % phases < r.count(1, phases - 1)
        own = command if r.chance(is_programmed) else r.pulses(rows, 1, r.scale(10, 200), 0.4)[:, 0] > 0
        gates = [*causes, own] if not causes or r.chance(0.3) else causes
        x[:, j] = np.all(gates, axis=0) if r.chance(0.5) else np.any(gates, axis=0)
        if causes and r.chance(0.5):
            # It answers a little late, and never by quite as much.
            x[:, j] = x[np.maximum(np.arange(rows) - r.integers(3, size=rows)[r.spells(rows, 20)], 0), j]
        if r.chance(0.15):
            x[:, j] = leaky(x[:, j], r.uniform(0.5, 0.98)) + r.scale(0.005, 0.1) * r.wander(rows, 1, 10)[:, 0]
    return Recording(x, graph, (0.001, 0.02))


def alarms(r: Dice) -> Recording:
    """Events that set each other off, counted in bins, while unrecorded faults raise many at once."""
    size, rows = r.count(4, 25), r.count(1000, 5000)
    graph = r.graph(size, r.uniform(0.8, size / 3 + 0.5), cycles=0, mutual=0)
    offspring = np.abs(r.weights(graph, 0.1, 0.9)) / np.maximum(1, graph.sum(0)) ** r.uniform(0.3, 1)
    offspring *= r.scales(r.pick([1, 0.1, 0.01]), 1, graph.shape)
    # Some nearly always come together.
    is_twin = r.random(graph.shape) < r.pick([0, 0.1, 0.2])
    offspring[is_twin] = r.uniform(0.7, 1, is_twin.sum())
    wait, again, rates = r.scale(0.1, 8), r.pick([0, 0.3, 0.6]), r.scale(0.005, 0.5) * r.scales(0.05, 2, size)
    faults = np.exp(r.pick([0, 0.5, 1, 2]) * r.wander(rows, 3, r.scale(1, 200)) @ r.dirichlet(np.ones(3), size).T)
    if r.chance(0.5):
        # Storms of a few kinds at once, and devices that chatter for a long spell.
        faults *= 1 + r.scale(5, 100) * r.pulses(rows, size, r.scale(1, 10), 0.004) @ (
            r.random((size, size)) < 2 / size
        )
        faults *= 1 + 5 * r.pulses(rows, size, rows / 8, 0.1)
    times: list[Array] = []
    for j in range(size):
        born = [np.repeat(np.arange(rows), r.poisson(rates[j] * faults[:, j] / faults[:, j].mean()))]
        born[0] = born[0] + r.random(len(born[0]))
        for k in np.flatnonzero(graph[:, j]):
            parents = times[k][r.random(len(times[k])) < offspring[k, j]]
            born.append(
                parents + r.gamma(shape := r.pick([1, 1, 5]), wait / shape / (1 + 20 * is_twin[k, j]), len(parents))
            )
        young = np.concatenate(born)
        while len(young := young[r.random(len(young)) < again]):
            born.append(young := young + r.exponential(wait, len(young)))
        times.append(np.concatenate(born))
    counts = np.stack([np.histogram(it, rows, (0, rows))[0] for it in times], 1)
    return Recording(np.minimum(counts, 1) if r.chance(0.3) else counts, graph, (0.001, 0.01))
