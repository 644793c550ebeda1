"""Random choices, graphs and noises, from which the families of recordings are put together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.signal import lfilter  # type: ignore[import-untyped]

Array = NDArray[Any]
T = TypeVar("T")


@dataclass
class Recording:
    values: Array
    #: `truth[cause, effect]`
    truth: Array
    #: The least and the most of its sensors' noise, in standard deviations.
    noise: tuple[float, float] = (0.01, 0.7)
    #: The rows in each run, if there are several.
    run: int | None = None


def straight(values: Array) -> Array:
    return values


def leaky(drive: Array, keep: float, delay: int = 0) -> Array:
    """A first-order stage of unit gain, which keeps so much of itself from row to row."""
    return np.asarray(lfilter([0] * delay + [1 - keep], [1, -keep], drive - drive[0], axis=0) + drive[0])


def unit(values: Array) -> Array:
    return np.asarray((values - values.mean(0)) / (values.std(0) + 1e-12))


def integrated(rate: Callable[[Array, int], Array], start: Array, step: float, pushes: Array, fine: int = 1) -> Array:
    """Heun's rule, in `fine` steps to each row, which then gets its row of `pushes`."""
    state, rows, h = start.astype(float), np.empty(pushes.shape), step / fine
    for row, push in enumerate(pushes):
        for _ in range(fine):
            slope = rate(state, row)
            state = state + h / 2 * (slope + rate(state + h * slope, row))
        rows[row] = state = state + push
    return rows


class Dice(np.random.Generator):
    """In a share of the recordings that it draws, every graph is empty."""

    def __init__(self, *seed: int) -> None:
        super().__init__(np.random.PCG64(seed))
        self.is_null = self.chance(0.15)

    def chance(self, share: float) -> bool:
        return self.random() < share

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.integers(len(choices)))]

    def scale(self, low: float, high: float) -> float:
        """Evenly in the logarithm."""
        return float(self.scales(low, high, 1)[0])

    def scales(self, low: float, high: float, shape: int | tuple[int, ...]) -> Array:
        return np.exp(self.uniform(np.log(low), np.log(high), shape))

    def count(self, low: int, high: int) -> int:
        return int(self.scale(low, high + 1))

    def signs(self, shape: int | tuple[int, ...]) -> Array:
        return self.choice([-1.0, 1.0], shape)

    def graph(self, size: int, degree: float | None = None, cycles: float = 0.35, mutual: float = 0.12) -> Array:
        """About `degree` causes each: even, with hubs, or as a tree. With no cycle, causes come before their effects."""
        degree = degree or self.scale(0.4, 3)
        odds = np.triu(np.ones((size, size)), 1)
        if self.chance(0.3):
            odds *= self.scales(0.1, 10, (size, 1))
        graph = self.random((size, size)) < np.minimum(odds * degree * size / odds.sum(), 0.8)
        if self.chance(0.25):
            graph &= self.random((size, size)) < 0.2
            for later in range(1, size):
                graph[later - 1 if self.chance(0.5) else self.integers(later), later] = True
            graph = graph[::-1, ::-1].T if self.chance(0.3) else graph
        graph[0, -1] |= not graph.any()
        if self.chance(mutual):
            graph = graph | graph.T & (self.random(graph.shape) < self.pick([0.5, 1, 1]))
        elif self.chance(cycles):
            turned = graph & (self.random(graph.shape) < 0.3)
            graph = graph & ~(turned & (self.random(graph.shape) < 0.7)) | turned.T
        return np.asarray(graph & (not self.is_null))

    def weights(self, graph: Array, low: float, high: float) -> Array:
        """Of one usual size between those, and spread about it. Often all have one sign."""
        sizes = self.scale(low, high) * self.scales(1 / self.scale(1.2, 4), 1.3, graph.shape)
        return np.asarray(graph * sizes * (1 if self.chance(0.35) else self.signs(graph.shape)))

    def shocks(self, rows: int, size: int) -> Array:
        """White, and Gaussian, flat, skewed, heavy-tailed or in bursts."""
        shape = (rows, size)
        kinds: list[Callable[[], Array]] = [
            *[lambda: self.normal(size=shape)] * 4,
            lambda: self.random(shape),
            lambda: self.gamma(self.scale(0.3, 4), size=shape),
            lambda: self.standard_t(self.scale(2, 8), shape),
            lambda: self.normal(size=shape) * np.exp(0.6 * self.wander(rows, self.pick([1, size]), 30)),
        ]
        return unit(self.pick(kinds)())

    def wander(self, rows: int, size: int, memory: float) -> Array:
        """Gaussian noise that lasts about `memory` rows."""
        return unit(
            leaky(self.normal(size=(rows + 200, size)) * (np.arange(rows + 200) > 0)[:, None], np.exp(-1 / memory))[
                200:
            ]
        )

    def spells(self, rows: int, usual: float) -> Array:
        """The number of the spell that each row is in."""
        lengths = np.maximum(1, usual * self.uniform(0.3, 1.7, rows)).astype(int)
        return np.searchsorted(lengths.cumsum(), np.arange(rows), side="right")

    def pulses(self, rows: int, size: int, usual: float, share: float) -> Array:
        """On for about this `share` of the time, in spells."""
        return np.stack([(self.random(rows + 1) < share)[self.spells(rows, usual)] for _ in range(size)], 1).astype(
            float
        )

    def drive(self, rows: int, pace: float) -> Array:
        """What an experimenter or the weather feeds a system that takes about `pace` rows to answer."""
        row = np.arange(rows)
        kinds: list[Callable[[], Array]] = [
            lambda: self.normal(size=rows + 1)[self.spells(rows, min(pace * self.scale(0.5, 10), rows / 5))],
            lambda: self.pulses(rows, 1, min(pace * self.scale(0.2, 5), rows / 10), 0.5)[:, 0],
            lambda: self.wander(rows, 1, pace * self.scale(0.05, 5))[:, 0],
            lambda: leaky(self.wander(rows, 1, pace)[:, 0], np.exp(-1 / (pace * self.scale(0.2, 2)))),
            lambda: np.sin(row[:, None] * self.scales(0.1, 2, 8) / max(pace, 1) + self.uniform(0, 7, 8)).sum(1),
            lambda: np.sin(row * row / rows * self.scale(0.3, 1.5) / max(pace, 1.5)),
        ]
        return unit(kinds[self.choice(6, p=[0.27, 0.2, 0.23, 0.15, 0.1, 0.05])]())
