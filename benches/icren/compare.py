"""Times iCReN's training paths beside JAX, in one run, and prints a Markdown table.

Needs Linux, ``jax[cpu]`` and optax, and the tools of the browser tests.
"""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
# `cargo bench` would tell the browser runner to look for its own kind of benchmark.
NATIVE = ["cargo", "test", "--release", "--quiet", "--bench", "epoch", "--workspace"]
BROWSER = [*NATIVE[:-1], "--target=wasm32-unknown-unknown", "-pcauseway-neural"]


def figures(command: list[str]) -> list[tuple[str, float, str]]:
    """Runs a command, and picks what it measured out of what it printed."""
    environment = os.environ | {
        "WASM_BINDGEN_TEST_TIMEOUT": "600",
        "JAX_PLATFORMS": "cpu",
    }
    printed = subprocess.check_output(command, cwd=HERE, env=environment, text=True)
    lines = (line.strip().split("|") for line in printed.splitlines())
    return [(line[1], float(line[2]), line[3]) for line in lines if line[0] == "figure"]


def main() -> None:
    for command in (NATIVE, BROWSER):
        subprocess.run([*command, "--no-run"], cwd=HERE, check=True)
    one_core = ["taskset", "--cpu-list", str(max(os.sched_getaffinity(0)))]
    peer = figures([*one_core, sys.executable, "peer.py"])
    places = {
        "native": peer + figures([*one_core, *NATIVE]),
        "Chromium": figures([*BROWSER, "--", "--nocapture"]),
    }
    print("| Where | What | Figure | Speed, against JAX |\n|---|---|--:|--:|")
    for place, rows in places.items():
        for what, value, unit in rows:
            ratio = f"{peer[0][1] / value:.2f}×" if what.startswith("epoch") else ""
            print(f"| {place} | {what} | {value:.3g} {unit} | {ratio} |")


if __name__ == "__main__":
    main()
