"""Scores methods, at their defaults, on public sets with a known graph and on our own systems.

    python benches/known.py target/release/causeway "$CAUSEWAY_DATA/known" auto cadyt pcmci+
    python benches/known.py target/release/causeway systems auto cadyt
    python benches/known.py target/release/causeway "$CAUSEWAY_DATA/known" auto --diagram docs/reliability.svg

A set is a folder of `CASE.csv` with `CASE.truth.csv`. Figures count ordered pairs of different
variables at any lag, and a link with no direction is half an arrow each way.
"""

import argparse
import csv
import json
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations
from pathlib import Path
from statistics import mean
from typing import Any

import reliability

SYSTEMS = ["empty", "diamond", "spring", "lorenz", "rossler", "lorenz96", "er5", "er10", "er15", "tanh10"]
SEEDS = range(3000, 3005)
Pair = tuple[str, str]
Case = tuple[Path, set[Pair]]


@dataclass
class Score:
    f1: float
    auroc: float | None
    firm: int
    firm_and_true: int
    true: int
    claims: list[reliability.Claim] = field(default_factory=list)


def pairs(edges: list[dict[str, Any]]) -> set[Pair]:
    return {(edge["cause"], edge["effect"]) for edge in edges if edge["cause"] != edge["effect"]}


def public(folder: Path) -> Iterator[tuple[str, list[Case]]]:
    def case(truth: Path) -> Case:
        _, *rows = csv.reader(truth.read_text().splitlines())
        return truth.with_name(truth.name.replace(".truth", "")), {(a, b) for a, b, *_ in rows if a != b}

    for cases in sorted(folder.iterdir()):
        yield cases.name, [case(truth) for truth in sorted(cases.glob("*.truth.csv"))]


def simulated(command: str, scratch: Path) -> Iterator[tuple[str, list[Case]]]:
    def case(system: str, seed: int) -> Case:
        out = scratch / f"{system}-{seed}"
        subprocess.run([command, "simulate", system, f"--seed={seed}", f"--out={out}"], capture_output=True, check=True)
        return out / "data.csv", pairs(json.loads((out / "truth.json").read_text())["edges"])

    for system in SYSTEMS:
        yield system, [case(system, seed) for seed in SEEDS]


def auroc(result: dict[str, Any], truth: set[Pair]) -> float | None:
    """The chance that a true pair has more support than a false one."""
    support = dict.fromkeys(permutations(result["variables"], 2), float("-inf"))
    for edge in result["candidates"]:
        if (pair := (edge["cause"], edge["effect"])) in support:
            support[pair] = max(support[pair], edge.get("probability", edge["score"]))
    true, false = ([value for pair, value in support.items() if (pair in truth) == side] for side in (True, False))
    return mean((a > b) + (a == b) / 2 for a in true for b in false) if true and false else None


def score(command: str, method: str, case: Case) -> Score:
    """A refusal counts as an empty graph."""
    file, truth = case
    line = [command, "discover", str(file), f"--method={method}", "--format=json"]
    run = subprocess.run(line, capture_output=True, check=False, text=True)
    if run.returncode == 1:
        return Score(0, None, 0, 0, len(truth))
    result = json.loads(run.stdout)
    links = pairs([edge for edge in result["edges"] if not edge.get("oriented", True)])
    drawn = dict.fromkeys(links | {(b, a) for a, b in links}, 0.5)
    drawn |= dict.fromkeys(pairs([edge for edge in result["edges"] if edge.get("oriented", True)]), 1.0)
    size = sum(drawn.values()) + len(truth)
    firm = pairs([finding for finding in result["findings"] if finding["firm"]])
    f1 = 2 * sum(drawn.get(pair, 0) for pair in truth) / size if size else 1
    claims = [(it["probability"], (it["cause"], it["effect"]) in truth) for it in result["candidates"] if "probability" in it]
    return Score(f1, auroc(result, truth), len(firm), len(firm & truth), len(truth), claims)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("command")
    parser.add_argument("source")
    parser.add_argument("methods", nargs="+")
    parser.add_argument("--diagram", type=Path, help="where to draw the reliability of the probabilities")
    given = parser.parse_args()
    command, source, methods, names = given.command, given.source, given.methods, []
    print(f"| F1 / AUROC | {' | '.join(methods)} |\n|---{'|--:' * len(methods)}|")
    columns: dict[str, list[list[Score]]] = {method: [] for method in methods}

    def cell(sets: list[list[Score]]) -> str:
        areas = [mean(known) for scores in sets if (known := [it.auroc for it in scores if it.auroc is not None])]
        return f"{mean(mean(it.f1 for it in scores) for scores in sets):.2f} / " + (f"{mean(areas):.2f}" if areas else "–")

    with tempfile.TemporaryDirectory() as scratch:
        for name, cases in simulated(command, Path(scratch)) if source == "systems" else public(Path(source)):
            names.append(name)
            for method in methods:
                columns[method].append([score(command, method, case) for case in cases])
            print(f"| {name} | {' | '.join(cell(sets[-1:]) for sets in columns.values())} |", flush=True)
    print(f"| mean | {' | '.join(map(cell, columns.values()))} |")
    for method, sets in columns.items():
        scores = [it for scores in sets for it in scores]
        if firm := sum(it.firm for it in scores):
            right, true = sum(it.firm_and_true for it in scores), sum(it.true for it in scores)
            print(f"\n{method}: {right} of {firm} firm arrows are true, of {true} true edges")
            counts = [(sum(it.firm_and_true for it in scores), sum(it.firm for it in scores)) for scores in sets]
            print(f"({'; '.join(f'{name} {right}/{firm}' for name, (right, firm) in zip(names, counts) if firm)}).")
        claims = {name: [claim for it in scores for claim in it.claims] for name, scores in zip(names, sets)}
        if all(claims.values()):
            print(f"\n{reliability.table(claims)}")
            if given.diagram:
                reliability.draw(claims, given.diagram)


if __name__ == "__main__":
    main()
