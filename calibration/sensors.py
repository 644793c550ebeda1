"""What stands between a system and its file: hidden variables, slow logging, poor sensors, and the clock."""

import numpy as np

from .dice import Array, Dice, Recording, leaky, unit


def hiding(r: Dice, values: Array, truth: Array) -> tuple[Array, Array]:
    """Without some variables. A path through those alone becomes an arrow."""
    size, truth = len(truth), truth.copy()
    hidden = r.permutation(size)[: r.count(1, max(1, size // 3))]
    for j in hidden:
        truth |= np.outer(truth[:, j], truth[j])
    kept = np.setdiff1d(np.arange(size), hidden)
    return values[:, kept], truth[np.ix_(kept, kept)]


def slower(r: Dice, values: Array, every: int) -> Array:
    """One row in so many, or their means."""
    blocks = values[: len(values) // every * every].reshape(-1, every, values.shape[1])
    return np.asarray(blocks.mean(1) if r.chance(0.5) else blocks[:, 0])


def clock(r: Dice, rows: int, size: int) -> Array:
    """Cycles, trends, drifts or shifts of level, which all the variables may have."""
    row, added = np.arange(rows)[:, None], np.zeros((rows, size))
    if r.chance(0.5):
        turns = 2 * np.pi * row / r.scale(6, rows / 1.5) + r.uniform(0, r.pick([0.5, 7]), size)
        added += (np.sin(turns) + r.normal(0, 0.3, size) * np.sin(2 * turns)) * (
            1 + r.pick([0, 0, 0.3]) * r.wander(rows, 1, rows / 10)
        )
    elif r.chance(0.4):
        added += r.normal(0, 3, size) * (row / rows) + r.normal(0, 2, size) * (row / rows) ** 2
    elif r.chance(0.5):
        added += r.wander(rows, r.pick([1, size]), rows / r.scale(3, 30))
    else:
        added += r.normal(size=(rows, r.pick([1, size])))[r.spells(rows, rows / r.scale(2, 12))]
    return added * r.scale(0.4, 3) * r.uniform(0.3, 1.3, size)


def sensed(r: Dice, values: Array, noise: tuple[float, float]) -> Array:
    rows, size = values.shape
    is_rough, spread = noise[1] > 0.2, values.std(0) + 1e-12
    x = values / spread

    def some() -> list[int]:
        return [int(j) for j in np.flatnonzero(r.random(size) < r.pick([0.3, 1]))]

    if r.chance(0.1 * is_rough):
        x = x + r.scale(0.05, 0.3) * x @ r.normal(size=(size, size)) / size**0.5 if r.chance(0.3) else x
        for j in some():
            x[:, j] = leaky(x[:, j], r.uniform(0.1, 0.8))
    if r.chance(0.2 * is_rough):
        x = x + clock(r, rows, size)
    if r.chance(0.65 if is_rough else 0.95):
        x = x + r.scale(*noise) * r.scales(1 / r.scale(1, 5), 1, size) * r.normal(size=x.shape)
    for j in some() if r.chance(0.1 * is_rough) else []:
        x[:, j] = (
            np.exp(r.uniform(0.3, 1.2) * np.clip(unit(x[:, j]), -6, 6)) if r.chance(0.7) else np.tanh(unit(x[:, j]))
        )
    if r.chance(0.06):
        x = x + (r.random((rows, r.pick([1, size, size]))) < r.scale(0.002, 0.02)) * r.normal(0, 6, x.shape)
    for j in some() if r.chance(0.08) else []:
        x[:, j] = np.round(x[:, j] * r.scale(1.5 if is_rough else 10, 30))
    for j in some() if r.chance(0.05) else []:
        x[:, j] = np.clip(x[:, j], *np.quantile(x[:, j], [r.uniform(0, 0.3), 1 - r.uniform(0, 0.1)]))
    if r.chance(0.04):
        j, every = int(r.integers(size)), r.count(2, 8)
        x[:, j] = x[np.arange(rows) // every * every, j]
    for j in some() if r.chance(0.06) else []:
        x[r.random(rows) < r.uniform(0.03, 0.3), j] = np.nan
    if r.chance(0.03) and rows > 800:
        x[r.random(rows) > r.scale(0.04, 0.3), r.integers(size)] = np.nan
    return np.asarray(x)


def recorded(r: Dice, recording: Recording) -> Recording:
    values, truth = recording.values.astype(float), recording.truth
    if len(truth) > 3 and r.chance(0.2 if recording.noise[1] > 0.2 else 0.08):
        values, truth = hiding(r, values, truth)
    every = r.count(2, 6)
    if recording.run is None and len(values) > 100 * every and r.chance(0.15 * (recording.noise[1] > 0.2)):
        values = slower(r, values, every)
    # States and counts are logged as they are.
    is_analogue = (values != values.round()).any(0) & np.array([len(np.unique(it)) > 12 for it in values.T])
    if is_analogue.any():
        values[:, is_analogue] = sensed(r, values[:, is_analogue], recording.noise)
    return Recording(values, truth & ~np.eye(len(truth), dtype=bool), run=recording.run)
