"""Times the three lagged methods beside their Python peers: 10 variables, 2,000 rows, one thread each.

    python benches/lagged/speed.py target/release/causeway

Times are CPU seconds, summed over five systems. Causeway's include starting the command and reading
the file; the peers' leave out their imports and the reading.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# NumPy reads these when it is first imported.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import numpy as np
from peers import METHODS
from systems import LAGS, coefficients, record


def seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def main() -> None:
    recordings = [record(seed, coefficients(seed, 10), 2000) for seed in range(2000, 2005)]
    print("| method | Causeway, s | peer, s | ratio |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "data.csv")
        for name, peer in METHODS.items():
            ours = theirs = 0.0
            for x in recordings:
                np.savetxt(file, x, fmt="%.6f", delimiter=",", header=",".join("abcdefghij"), comments="")
                line = [sys.argv[1], "discover", str(file), f"--method={name}", f"--lags={LAGS}", "--threads=1", "--fdr=1"]
                start = seconds()
                subprocess.run(line, check=True, capture_output=True)
                middle = seconds()
                peer(x)
                ours, theirs = ours + middle - start, theirs + seconds() - middle
            print(f"| {name} | {ours:.3f} | {theirs:.2f} | {theirs / ours:.0f} |", flush=True)


if __name__ == "__main__":
    main()
