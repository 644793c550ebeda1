"""The families, how many recordings each gives, and the clues that the product finds in those."""

import hashlib
import json
import subprocess
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from . import machines, nature, networks, outside
from .dice import Array, Dice, Recording, leaky, unit
from .sensors import clock, recorded

Family = Callable[[Dice], Recording]


def strangers(r: Dice) -> Recording:
    """Columns that have nothing to do with each other: from other families, or smooth drifts, walks and tones."""
    size, rows = r.count(2, 10), r.count(30, 2000)

    def borrowed() -> Array:
        values = r.pick([networks.climates, networks.rivers, networks.services, machines.rigs, machines.rigs])(r).values
        start = r.integers(max(1, len(values) - rows))
        return values[start : start + rows, r.integers(values.shape[1])] if len(values) >= rows else borrowed()

    def drift() -> Array:
        keep = np.exp(-1 / r.scale(2, 20))
        return leaky(leaky(leaky(r.normal(size=rows + 200), keep), keep), keep)[200:]

    def tone() -> Array:
        return np.asarray(
            np.sin(r.scale(0.03, 0.5) * np.arange(rows) + r.uniform(0, 7))
            * np.exp(-np.linspace(0, r.scale(0.01, 3), rows))
        )

    def noise() -> Array:
        return leaky(r.shocks(rows, 1)[:, 0], r.uniform(0, 0.95))

    kind = r.pick(
        [borrowed, borrowed, borrowed, drift, tone, lambda: r.shocks(rows, 1)[:, 0].cumsum(), noise, noise, noise]
    )
    x = np.stack([kind() for _ in range(size)], 1)
    if kind is noise and r.chance(0.7):
        x = unit(x) + r.scale(1, 3) * clock(r, rows, size)
    return Recording(
        x if kind is borrowed else unit(x) + r.scale(0.003, 0.1) * r.normal(size=x.shape),
        np.zeros((size, size), bool),
        (0.001, 0.21),
    )


def noises(r: Dice) -> Recording:
    """A few rows of unrelated noise, in which the search finds something by luck."""
    size, rows = r.count(2, 8), r.count(14, 250)
    x = leaky(r.shocks(rows + 30, size), r.pick([0, r.uniform(0, 0.8)]))[30:]
    return Recording(x, np.zeros((size, size), bool), (0.001, 0.01))


def walks(r: Dice) -> Recording:
    """Unrelated random walks, or noise about unrelated trends."""
    size, rows = r.count(3, 7), r.count(150, 800)
    time, shocks = np.linspace(0, 1, rows)[:, None], r.normal(size=(rows, size))
    trends = r.scale(2, 10) * (r.normal(size=size) * time + r.normal(size=size) * time**2)
    x = shocks.cumsum(0) if r.chance(0.55) else trends + unit(leaky(shocks, r.uniform(0, 0.8)))
    return Recording(x, np.zeros((size, size), bool), (0.001, 0.01))


#: These only teach when to draw nothing.
PLAIN: dict[Family, int] = {noises: 1200, walks: 300}
#: Those that are quickly searched give more.
CORPUS: dict[Family, int] = {
    networks.lagged: 1200,
    networks.clean: 900,
    networks.mirages: 700,
    networks.stops: 70,
    networks.diffusions: 450,
    networks.blurred: 200,
    networks.climates: 400,
    networks.services: 200,
    networks.rivers: 150,
    networks.returns: 150,
    networks.interactions: 120,
    networks.wide: 30,
    machines.rigs: 350,
    machines.loops: 80,
    machines.tanks: 30,
    machines.masses: 80,
    machines.switches: 80,
    machines.alarms: 180,
    nature.flows: 120,
    nature.oscillators: 40,
    nature.maps: 50,
    nature.populations: 350,
    nature.genes: 350,
    strangers: 1200,
    **PLAIN,
}
OUTSIDE: list[Family] = [
    outside.epidemics,
    outside.buildings,
    outside.neurons,
    outside.reactors,
    outside.supplies,
    outside.economies,
]


@dataclass
class Case:
    """One recording, with a row for each ordered pair that may have an arrow."""

    family: str
    names: list[str]
    inputs: Array
    is_true: Array


def write(family: Family, seed: int, file: Path) -> set[tuple[str, str]]:
    """Writes a recording as CSV, and returns its true arrows. One that overflows is drawn again."""
    r = Dice(zlib.crc32(family.__name__.encode()), seed)
    with np.errstate(all="ignore"):
        while not np.abs((recording := family(r)).values).max() < 1e7:
            pass
        recording = recorded(r, recording)
    rows, size = recording.values.shape
    table = pd.DataFrame(recording.values, columns=[f"x{j}" for j in range(size)])
    run, time = np.divmod(np.arange(rows), recording.run or rows)
    table = table.assign(time=time, **({"run": run} if recording.run else {}))
    table.to_csv(file, index=False, float_format="%.7g")
    return {(f"x{cause}", f"x{effect}") for cause, effect in np.argwhere(recording.truth)}


def case(family: Family, seed: int, program: Path, cache: Path) -> Case | None:
    """`None` if the product refuses the recording. The `cache` keeps what this `program` said of the same file."""
    file = cache / f"{family.__name__}-{seed}.csv"
    truth = write(family, seed, file)
    kept = cache / f"{hashlib.sha256(file.read_bytes()).hexdigest()}.json"
    if not kept.exists():
        done = subprocess.run([program, file], capture_output=True, check=False)
        if done.returncode not in (0, 1):
            raise RuntimeError(f"{file}: {done.stderr.decode()}")
        kept.write_bytes(done.stdout)
    file.unlink()
    clues = json.loads(kept.read_bytes() or "null")
    if not clues or not clues["pairs"]:
        return None
    is_true = np.array([(pair["cause"], pair["effect"]) in truth for pair, _ in clues["pairs"]])
    return Case(family.__name__, clues["inputs"], np.array([row for _, row in clues["pairs"]], np.float32), is_true)
