"""Fits the judge of `auto` to the corpus, or writes the families that the corpus leaves out.

`scripts/calibrate` runs the first. The second gives sets for `benches/known.py`.
"""

import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tqdm import tqdm

from . import corpus
from .fit import fit

WEIGHTS = Path(__file__).parents[1] / "crates/discover/src/judge/weights"
#: Nothing was tuned on these, of any family.
SEEDS = range(3000, 3030)


def calibrate(program: Path, cache: Path) -> None:
    families, seeds = zip(*[(family, seed) for family, count in corpus.CORPUS.items() for seed in range(count)])
    with ProcessPoolExecutor() as pool:
        cases = pool.map(partial(corpus.case, program=program, cache=cache), families, seeds)
        found = [it for it in tqdm(cases, total=len(seeds), disable=None) if it]
    fit(found, WEIGHTS)


def write_outside(folder: Path) -> None:
    for family in corpus.OUTSIDE:
        (folder / family.__name__).mkdir(parents=True, exist_ok=True)
        for seed in SEEDS:
            file = folder / family.__name__ / f"{seed}.csv"
            lines = [f"{cause},{effect}\n" for cause, effect in sorted(corpus.write(family, seed, file))]
            file.with_suffix(".truth.csv").write_text("".join(["cause,effect\n", *lines]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m calibration", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    fitting = commands.add_parser("fit")
    fitting.add_argument("program", type=Path, help="the command's example `clues`")
    fitting.add_argument("--cache", type=Path, help="a folder that keeps the clues; empty it when they change")
    commands.add_parser("outside").add_argument("folder", type=Path)
    given = parser.parse_args()
    if given.command == "outside":
        write_outside(given.folder)
        return
    with tempfile.TemporaryDirectory() as scratch:
        calibrate(given.program, given.cache or Path(scratch))


if __name__ == "__main__":
    main()
