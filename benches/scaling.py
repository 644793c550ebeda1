"""Times `causeway discover` beside tigramite's PCMCI+ (ParCorr) on the same files, one thread each.

    python benches/scaling.py target/release/causeway [peer | width | length]

`peer` runs both on er15 and on a sparse lagged network. `width` grows that network, and `length`
lengthens it, without the peer. Times are CPU seconds. Causeway's include starting the command and reading the file;
tigramite's leave out its imports and the reading.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

# NumPy reads these when it is first imported.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import numpy as np
from tigramite.data_processing import DataFrame  # type: ignore[import-untyped]
from tigramite.independence_tests.parcorr import ParCorr  # type: ignore[import-untyped]
from tigramite.pcmci import PCMCI  # type: ignore[import-untyped]

SEEDS = range(3000, 3003)
LAGS = 3
Edges = set[tuple[str, str]]


@dataclass
class Run:
    seconds: float
    edges: Edges
    megabytes: float | None = None


def edges_of(graph: dict[str, Any]) -> Edges:
    """The edges between different variables in one of Causeway's JSON graphs."""
    return {(e["cause"], e["effect"]) for e in graph["edges"] if e["cause"] != e["effect"]}


def er15(command: str, data: Path, seed: int) -> Edges:
    line = [command, "simulate", "er15", f"--seed={seed}", f"--out={data.parent}"]
    subprocess.run(line, check=True, capture_output=True)
    return edges_of(json.loads((data.parent / "truth.json").read_text()))


def network(data: Path, seed: int, variables: int, rows: int) -> Edges:
    """Each variable remembers its last row, and follows one or two others by up to three rows."""
    random = np.random.default_rng(seed)
    weights = np.zeros((LAGS, variables, variables))
    weights[0] = np.diag(random.uniform(0.2, 0.7, variables))
    order = random.permutation(variables)
    for place, effect in enumerate(order):
        for cause in random.choice(order[:place], min(place, int(random.integers(1, 3))), replace=False):
            weights[random.integers(LAGS), effect, cause] = random.choice([-1, 1]) * random.uniform(0.2, 0.45)
    values = random.standard_normal((100 + rows, variables))
    for row in range(LAGS, len(values)):
        values[row] += sum(weights[lag] @ values[row - 1 - lag] for lag in range(LAGS))
    header = ",".join(["time", *(f"x{j}" for j in range(variables))])
    np.savetxt(data, np.c_[np.arange(rows), values[100:]], "%.6g", ",", header=header, comments="")
    return {(f"x{cause}", f"x{effect}") for _, effect, cause in np.argwhere(weights) if cause != effect}


def causeway(command: str, method: str, data: Path) -> Run:
    """GNU time measures it, as a child of this process would inherit NumPy's memory."""
    line = ["time", "-f", "%U %S %M", command, "discover", str(data), f"--method={method}", "--threads=1"]
    done = subprocess.run([*line, "--format=json"], check=True, capture_output=True, text=True)
    user, system, kilobytes = map(float, done.stderr.splitlines()[-1].split())
    return Run(user + system, edges_of(json.loads(done.stdout)), kilobytes * 1024 / 1e6)


def tigramite(data: Path, lags: int) -> Run:
    names = data.read_text().partition("\n")[0].split(",")[1:]
    values = np.loadtxt(data, delimiter=",", skiprows=1)[:, 1:]
    start = time.process_time()
    graph = PCMCI(DataFrame(values), cond_ind_test=ParCorr()).run_pcmciplus(tau_max=lags, pc_alpha=0.01)["graph"]
    seconds = time.process_time() - start
    return Run(seconds, {(names[i], names[j]) for i, j, _ in np.argwhere(graph == "-->") if i != j})


def compare(
    command: str, title: str, write: Callable[[Path, int], Edges], methods: list[str], lags: int = 0, seeds: range = SEEDS
) -> None:
    """Prints a row for each method, and one for the peer if it is given `lags`."""
    runs: dict[str, list[tuple[Run, Edges]]] = {}
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            data = Path(folder, "data.csv")
            truth = write(data, seed)
            for method in methods:
                runs.setdefault(method, []).append((causeway(command, method, data), truth))
            if lags:
                runs.setdefault(f"tigramite, {lags} lags", []).append((tigramite(data, lags), truth))
    for method, results in runs.items():
        f1 = mean(2 * len(run.edges & truth) / (len(run.edges) + len(truth)) for run, truth in results)
        memory = max(run.megabytes or 0 for run, _ in results)
        seconds = mean(run.seconds for run, _ in results)
        print(f"| {title} | {method} | {seconds:.2f} | {f1:.2f} | {f'{memory:.0f}' if memory else '–'} |", flush=True)


def main() -> None:
    command, *parts = sys.argv[1:]

    def of_network(variables: int, rows: int, methods: list[str], lags: int = 0, seeds: range = SEEDS[:1]) -> None:
        title = f"{variables} variables, {rows:,} rows"
        compare(command, title, lambda data, seed: network(data, seed, variables, rows), methods, lags, seeds)

    print("| Recording | Method | Seconds | F1 | MB |\n|---|---|--:|--:|--:|")
    parts = parts or ["peer", "width", "length"]
    if "peer" in parts:
        compare(command, "er15", lambda data, seed: er15(command, data, seed), ["cadyt", "auto"], lags=2)
        of_network(30, 2000, ["auto"], LAGS, SEEDS)
    if "width" in parts:
        for variables, rows in [(50, 500), (50, 5000), (50, 50_000), (200, 5000)]:
            of_network(variables, rows, ["auto"])
        of_network(256, 5000, ["auto", "pcmci+", "varlingam", "dynotears", "granger"])
    if "length" in parts:
        for rows in [10_000, 100_000, 1_000_000]:
            of_network(20, rows, ["auto"])


if __name__ == "__main__":
    main()
