"""How often the 90% intervals and bands of `auto` hold the truth, on simulated plants of mixed kinds.

    python benches/intervals.py target/release/causeway [FIRST_SEED [SYSTEMS]]

Each is a first-order stage with a dead time that is no whole number of rows. Its input steps, wanders
or ramps; its noise is a sensor's, a drifting disturbance, shakes the stage itself, or has heavy tails.
It is not at rest in the first row. The plan is the input's next 100 rows, and the band is held
against what the stage then does.
"""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

import numpy as np
from numpy.typing import NDArray

INPUTS = ["steps", "wanders", "ramps"]
NOISES = ["sensor", "disturbance", "process", "heavy tails"]
EARLIER, PLANNED = 300, 100
Floats = NDArray[np.float64]


def lagging(drive: Floats, keep: float) -> Floats:
    """Each value is `keep` of the last, plus the drive."""
    values = drive.copy()
    for row in range(1, len(values)):
        values[row] += keep * values[row - 1]
    return values


def plant(random: np.random.Generator, moves: str, noise: str) -> tuple[Floats, Floats, dict[str, float]]:
    """The input, the output, and the three numbers."""
    rows = int(random.integers(800, 2500)) + EARLIER + PLANNED
    gain, delay, constant = random.uniform(0.5, 3) * random.choice([-1, 1]), random.uniform(1, 25), random.uniform(4, 25)
    cause = np.repeat(random.normal(size=rows), random.integers(20, 100, rows))[:rows]
    if moves == "wanders":
        cause = 0.3 * lagging(random.normal(size=rows), 0.95)
    elif moves == "ramps":
        cause = np.convolve(cause, np.full(10, 0.1))[:rows]
    # The input holds each value for a row, and the delay cuts that row in two.
    whole, keep, late = int(delay), np.exp(-1 / constant), np.exp((delay % 1 - 1) / constant)
    drive = np.convolve(cause, [0] * (whole + 1) + [1 - late, late - keep])[:rows]
    shocks = random.standard_t(3, rows) / 3**0.5 if noise == "heavy tails" else random.normal(size=rows)
    memory = {"sensor": 0, "disturbance": random.uniform(0.6, 0.95)}.get(noise, keep)
    errors = lagging(shocks, memory) * (1 - memory**2) ** 0.5 * random.uniform(0.03, 0.15)
    return cause, gain * (lagging(drive, keep) + errors), {"gain": gain, "delay": delay, "time_constant": constant}


def judged(command: str, folder: Path, seed: int) -> dict[str, float]:
    """Whether each interval holds the truth, where a missing one does not."""
    cause, effect, truths = plant(np.random.default_rng(seed), INPUTS[seed % 3], NOISES[seed % 4])
    table = np.c_[np.arange(len(cause)), cause, effect]
    rows, plan, result = folder / "rows.csv", folder / "plan.csv", folder / "result.json"
    np.savetxt(rows, table[EARLIER:-PLANNED], delimiter=",", header="time,u,y", comments="")
    np.savetxt(plan, table[-PLANNED:, :2], delimiter=",", header="time,u", comments="")

    def printed(*line: object) -> str:
        return subprocess.run([command, *map(str, line), "--format=json"], capture_output=True, check=True, text=True).stdout

    result.write_text(printed("discover", rows))
    found = json.loads(result.read_text())
    arrow = next((it for it in found["findings"] if (it["cause"], it["effect"]) == ("u", "y")), dict[str, dict[str, float]]())
    shares = {name: float(name in arrow and arrow[name]["low"] <= it <= arrow[name]["high"]) for name, it in truths.items()}
    band = json.loads(printed("predict", result, "--input", plan))["courses"][1]
    low, high = (np.interp(np.arange(PLANNED), np.linspace(0, PLANNED - 1, len(band[end])), band[end]) for end in ("low", "high"))
    shares["what-if"] = float(np.mean((low <= effect[-PLANNED:]) & (effect[-PLANNED:] <= high)))
    shares["not white"] = float(any(it["white"] is False for it in found.get("check", {}).get("traces", [])))
    return shares


def main() -> None:
    command, *numbers = sys.argv[1:]
    first, count = [*map(int, numbers), *(3000, 200)[len(numbers) :]]
    kinds: dict[str, list[dict[str, float]]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(first, first + count):
            shares = judged(command, Path(scratch), seed)
            for kind in (f"input: {INPUTS[seed % 3]}", f"noise: {NOISES[seed % 4]}", "all"):
                kinds[kind].append(shares)
    print(f"| Systems | {' | '.join(shares)} |\n|---{'|--:' * len(shares)}|")
    for kind, each in sorted(kinds.items()):
        print(f"| {kind} ({len(each)}) | {' | '.join(f'{mean(it[name] for it in each):.1%}' for name in shares)} |")


if __name__ == "__main__":
    main()
