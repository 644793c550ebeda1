"""Groups and changes, on simulated networks in which one law differs or none does.

    python benches/studies.py target/release/causeway changes --seeds 0 20
    python benches/studies.py target/release/causeway groups --seeds 0 20
    python benches/studies.py target/release/causeway subjects
    python benches/studies.py target/release/causeway upsets

The last two read `wide/subjects_50.csv` and `upsets` in the folder that CAUSEWAY_DATA names.
"""

import argparse
import csv
import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ask = Callable[..., Any]
FAMILIES = ["linear", "curved", "seasonal", "untidy", "noisy"]
LAGS, WARM_UP = 3, 100


@dataclass(frozen=True)
class Network:
    """x = level + Σ weights·shape(earlier x) + noise, with weights by lag, effect and cause."""

    weights: Floats
    level: Floats

    @staticmethod
    def drawn(random: np.random.Generator, size: int) -> "Network":
        """Acyclic, with one or two causes of each variable but the first, and the columns shuffled."""
        weights, order = np.zeros((LAGS, size, size)), random.permutation(size)
        weights[0] = np.diag(random.uniform(0.2, 0.7, size))
        for rank, effect in enumerate(order):
            for cause in random.permutation(order[:rank])[: random.integers(1, 3)]:
                weights[random.integers(LAGS), effect, cause] = random.uniform(0.25, 0.5) * random.choice([-1, 1])
        return Network(weights, np.zeros(size))

    def edge(self, random: np.random.Generator) -> tuple[int, int, int]:
        lag, effect, cause = random.choice([it for it in np.argwhere(self.weights) if it[1] != it[2]])
        return int(lag), int(effect), int(cause)

    def with_weaker(self, edge: tuple[int, int, int]) -> "Network":
        weights = self.weights.copy()
        weights[edge] -= 0.3 * np.sign(weights[edge])
        return replace(self, weights=weights)

    def with_step(self, variable: int) -> "Network":
        return replace(self, level=np.eye(len(self.level))[variable])


def recorded(random: np.random.Generator, family: str, networks: Sequence[Network]) -> Floats:
    """Time and the variables, with a row for each of `networks`."""
    size, time = len(networks[0].level), np.arange(-WARM_UP, len(networks), dtype=np.float64)
    shape = (len(time), size)
    rows = random.standard_t(4, shape) / np.sqrt(2) if family == "untidy" else random.normal(size=shape)
    if family == "seasonal":
        for period in (24, 168):
            rows += random.uniform(0, 1, size) * np.sin(2 * np.pi * time[:, None] / period + random.uniform(0, 7, size))
        rows += random.normal(size=size) * (random.random(size) < 0.3) * time[:, None] / len(networks)
    is_own = np.eye(size, dtype=bool)
    for row in range(LAGS, len(time)):
        network, earlier = networks[max(row - WARM_UP, 0)], rows[row - LAGS : row][::-1, None, :]
        shaped = np.where(is_own, earlier, 2 * np.tanh(earlier)) if family == "curved" else earlier
        rows[row] += network.level + (network.weights * shaped).sum(axis=(0, 2))
    if family == "noisy":
        rows += 0.3 * rows[: WARM_UP + len(networks) // 4].std(axis=0) * random.normal(size=shape)
    if family == "untidy":
        rows[random.random(shape) < 0.02] = np.nan
    is_kept = (time >= 0) & (random.random(len(time)) > (0.1 if family == "untidy" else 0))
    return np.column_stack([time, rows])[is_kept]


def write(file: Path, rows: Floats) -> Path:
    header = ",".join(["time", *(f"v{i}" for i in range(rows.shape[1] - 1))])
    np.savetxt(file, rows, fmt="%.6g", delimiter=",", header=header, comments="")
    return file


def changes(ask: Ask, folder: Path, family: str, seed: int) -> list[float]:
    """Whether the origin ranks first after a step and after a weaker edge, and whether a calm recording
    alarms; each with no normal period, and then with one."""
    random, rows = np.random.default_rng([seed, FAMILIES.index(family)]), 1500
    calm, start = Network.drawn(random, 20), int(random.integers(45 * rows // 100, 8 * rows // 10))
    stepped, edge = int(random.integers(20)), calm.edge(random)
    scores: list[float] = []
    for later, origin in [(calm.with_step(stepped), stepped), (calm.with_weaker(edge), edge[1]), (calm, None)]:
        file = write(folder / "rows.csv", recorded(random, family, [calm] * start + [later] * (rows - start)))
        for normal in [[], ["--normal-until", 0.4 * rows]]:
            found = [it["variable"] for it in ask("changes", file, *normal)["changes"]]
            scores.append(bool(found) if origin is None else found[:1] == [f"v{origin}"])
    return scores


def groups(ask: Ask, folder: Path, family: str, seed: int) -> list[float]:
    """Whether the edge that differs is named, whether another is, and whether any is when none differs."""
    random = np.random.default_rng([seed, FAMILIES.index(family)])
    first = Network.drawn(random, 8)
    edge = first.edge(random)

    def named(second: Network) -> set[tuple[str, str]]:
        files = [write(folder / f"{k}.csv", recorded(random, family, [it] * 1000)) for k, it in enumerate([first, second])]
        effects = ask("discover", *files, "--split-by=run")["groups"]["effects"]
        return {(it["cause"], it["effect"]) for it in effects if it["differs"]}

    found, own = named(first.with_weaker(edge)), (f"v{edge[2]}", f"v{edge[1]}")
    return [own in found, bool(found - {own}), bool(named(first))]


def subjects(ask: Ask) -> None:
    wide = Path(os.environ["CAUSEWAY_DATA"]) / "wide"
    with (wide / "subjects_50.truth.csv").open() as file:
        truth = {(it["cause"], it["effect"]) for it in csv.DictReader(file)}
    print("| | Adjacency F1 | Arrows | Reversed | Firm | Firm and reversed |\n|---|--:|--:|--:|--:|--:|")
    for title, split in [("all rows together", []), ("pooled", ["--split-by=run"])]:
        findings = ask("discover", wide / "subjects_50.csv", *split)["findings"]
        links, true = {frozenset((it["cause"], it["effect"])) for it in findings}, set(map(frozenset, truth))
        arrows = [it for it in findings if it["oriented"]]
        kinds = [arrows, [it for it in arrows if it["firm"]]]
        counts = [f"{len(kind)} | {sum((it['effect'], it['cause']) in truth for it in kind)}" for kind in kinds]
        print(f"| {title} | {2 * len(links & true) / (len(links) + len(true)):.2f} | {' | '.join(counts)} |")


def upsets(ask: Ask) -> None:
    print("| | Cases | First | Among three |\n|---|--:|--:|--:|")
    for folder in sorted((Path(os.environ["CAUSEWAY_DATA"]) / "upsets").iterdir()):
        ranks = []
        with (folder / "truth.csv").open() as truth:
            for case in csv.DictReader(truth):
                file = folder / f"{case['case']}.csv"
                times = np.loadtxt(file, delimiter=",", skiprows=1, usecols=0)
                found = ask("changes", file, "--normal-until", times[times < float(case["upset_from_time"])][-1])
                ranks.append([it["variable"] in case["root_variables"].split(";") for it in found["changes"]])
        print(f"| {folder.name} | {len(ranks)} | {' | '.join(str(sum(any(it[:k]) for it in ranks)) for k in (1, 3))} |")


HEADINGS = {
    changes: ["Step", "with a normal period", "Weaker edge", "with one", "False alarm", "with one"],
    groups: ["The edge is named", "Another is", "Any is, with none differing"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command")
    parser.add_argument("table", choices=["changes", "groups", "subjects", "upsets"])
    parser.add_argument("--seeds", nargs=2, type=int, default=[0, 20], metavar=("FROM", "TO"))
    parser.add_argument("--families", nargs="+", choices=FAMILIES, default=FAMILIES)
    parser.add_argument("--method", default="auto")
    arguments = parser.parse_args()

    def ask(*line: object) -> Any:
        flags = [f"--method={arguments.method}", "--format=json"]
        done = subprocess.run([arguments.command, *map(str, line), *flags], capture_output=True, check=True)
        return json.loads(done.stdout)

    if arguments.table in ("subjects", "upsets"):
        (subjects if arguments.table == "subjects" else upsets)(ask)
        return
    trial = changes if arguments.table == "changes" else groups
    print(f"| | {' | '.join(HEADINGS[trial])} |\n|---|{'--:|' * len(HEADINGS[trial])}")
    with tempfile.TemporaryDirectory() as scratch:
        for family in arguments.families:
            shares = np.mean([trial(ask, Path(scratch), family, seed) for seed in range(*arguments.seeds)], axis=0)
            print(f"| {family} | {' | '.join(f'{it:.0%}' for it in shares)} |", flush=True)


if __name__ == "__main__":
    main()
