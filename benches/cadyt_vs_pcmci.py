"""Times `causeway discover` beside tigramite's PCMCI+ on the same files, one thread each.

    python benches/cadyt_vs_pcmci.py target/release/causeway [--system er15] [--seeds 5]

Times are CPU seconds. Causeway's include starting the command and reading the file;
tigramite's leave out its imports and the reading.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

# NumPy reads these when it is first imported.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import numpy as np
from tigramite.data_processing import DataFrame  # type: ignore[import-untyped]
from tigramite.independence_tests.parcorr import ParCorr  # type: ignore[import-untyped]
from tigramite.pcmci import PCMCI  # type: ignore[import-untyped]

FIRST_SEED = 2000

Edges = set[tuple[str, str]]


def edges_of(graph: dict[str, Any]) -> Edges:
    """The edges between different variables in one of Causeway's JSON graphs."""
    return {(e["cause"], e["effect"]) for e in graph["edges"] if e["cause"] != e["effect"]}


def f1(found: Edges, truth: Edges) -> float:
    return 1.0 if found == truth else 2 * len(found & truth) / (len(found) + len(truth))


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def causeway(command: Path, data: Path) -> tuple[float, Edges]:
    start = children_cpu()
    line = [str(command), "discover", str(data), "--threads", "1", "--format", "json"]
    output = subprocess.run(line, check=True, capture_output=True).stdout
    return children_cpu() - start, edges_of(json.loads(output))


def pcmci_plus(data: Path) -> tuple[float, Edges]:
    """An edge at any of the lags 0 to 2 counts."""
    names = data.read_text().partition("\n")[0].split(",")[1:]
    values = np.loadtxt(data, delimiter=",", skiprows=1)[:, 1:]
    start = time.process_time()
    method = PCMCI(DataFrame(values), cond_ind_test=ParCorr())
    graph = method.run_pcmciplus(tau_max=2, pc_alpha=0.01)["graph"]
    seconds = time.process_time() - start
    return seconds, {(names[i], names[j]) for i, j, _ in np.argwhere(graph == "-->") if i != j}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path)
    parser.add_argument("--system", default="er15")
    parser.add_argument("--seeds", type=int, default=5)
    arguments = parser.parse_args()

    rows = []
    print("| seed | causeway, s | F1 | PCMCI+, s | F1 |\n|---|---|---|---|---|")
    for seed in range(FIRST_SEED, FIRST_SEED + arguments.seeds):
        with tempfile.TemporaryDirectory() as folder:
            line = [arguments.command, "simulate", arguments.system, f"--seed={seed}"]
            subprocess.run([*line, "--out", folder], check=True, capture_output=True)
            data = Path(folder, "data.csv")
            truth = edges_of(json.loads(Path(folder, "truth.json").read_text()))
            results = causeway(arguments.command, data), pcmci_plus(data)
        rows.append([x for seconds, found in results for x in (seconds, f1(found, truth))])
        print(f"| {seed} |", *(f"{x:.2f} |" for x in rows[-1]), flush=True)
    print("| mean |", *(f"{statistics.mean(column):.2f} |" for column in zip(*rows, strict=True)))


if __name__ == "__main__":
    main()
