"""Times `auto` beside tigramite's linear PCMCI+ at five lags on real recordings, one thread each.

    python benches/real.py target/release/causeway "$CAUSEWAY_DATA/known"

Times are CPU seconds. Ours is of the whole command, which also reads the file, fits the effects and
checks the model; tigramite's is of its search alone.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

# NumPy reads these when it is first imported.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1", RAYON_NUM_THREADS="1")

import pandas as pd
from tigramite.data_processing import DataFrame  # type: ignore[import-untyped]
from tigramite.independence_tests.parcorr import ParCorr  # type: ignore[import-untyped]
from tigramite.pcmci import PCMCI  # type: ignore[import-untyped]

SETS = ["rigs", "floods", "pairs", "plants", "it_systems"]
LAGS = 5
MISSING = 1e30


def ours(command: str, file: Path) -> float:
    before = os.times()
    subprocess.run([command, "discover", str(file), "--format=json"], capture_output=True, check=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def peer(file: Path) -> float:
    table = pd.read_csv(file).drop(columns=["time", "run"], errors="ignore").fillna(MISSING)
    start = time.process_time()
    rows = DataFrame(table.to_numpy(float), missing_flag=MISSING)
    PCMCI(rows, cond_ind_test=ParCorr()).run_pcmciplus(tau_max=LAGS, pc_alpha=0.01)
    return time.process_time() - start


def main() -> None:
    command, known = sys.argv[1], Path(sys.argv[2])
    print("| Set | Files | auto | tigramite | Slower than tigramite and than 1 s |\n|---|--:|--:|--:|---|")
    everything: list[tuple[float, float]] = []
    for name in SETS:
        files = sorted(file for file in (known / name).glob("*.csv") if ".truth" not in file.name)
        times = [(ours(command, file), peer(file)) for file in files]
        slow = [f"{file.stem} ({a:.1f} s, {b:.1f} s)" for file, (a, b) in zip(files, times) if a > max(b, 1)]
        own, other = map(sum, zip(*times))
        print(f"| {name} | {len(files)} | {own:.1f} s | {other:.1f} s | {', '.join(slow)} |", flush=True)
        everything += times
    own, other = map(sum, zip(*everything))
    print(f"| all | {len(everything)} | {own:.1f} s | {other:.1f} s | |")


if __name__ == "__main__":
    main()
