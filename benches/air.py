"""`impact` and a forecast under a plan, on the daily means of one site in Beijing.

    python benches/air.py target/release/causeway Dongsi

It reads `weather-beijing` in the folder that CAUSEWAY_DATA names.
"""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

WEATHER = ["TEMP", "PRES", "DEWP", "RAIN", "WSPM"]
AFTER, AHEAD = 30, 59


def ask(command: str, *line: object) -> Any:
    done = subprocess.run([command, *map(str, line), "--format=json"], capture_output=True, check=True)
    return json.loads(done.stdout)


def is_clear(command: str, file: Path, days: pd.DataFrame, start: int, factor: float) -> bool:
    """Whether an effect is found, where PM2.5 is `factor` times itself for 30 days from the day `start`."""
    rows = days.iloc[: start + AFTER].copy()
    rows["PM2.5"] *= np.where(np.arange(len(rows)) < start, 1, factor)
    rows.to_csv(file)
    effect = ask(command, "impact", file, "--variable=PM2.5", f"--at={days.index[start]:%Y-%m-%d}")["effect"]
    return bool(effect["high"] < 0 or factor == 1 and effect["low"] > 0)


def regression(days: pd.DataFrame) -> NDArray[np.float64]:
    """The last days by a regression of the logarithm on the weather and on yesterday's value, run on."""
    logarithm = days["PM2.5"].map(np.log)
    columns = days[WEATHER].interpolate().assign(constant=1, yesterday=logarithm.shift())
    known = columns.assign(today=logarithm).iloc[:-AHEAD].dropna().to_numpy()
    weights, outlook = np.linalg.lstsq(known[:, :-1], known[:, -1])[0], [known[-1, -1]]
    for row in columns.to_numpy()[-AHEAD:]:
        outlook.append(row[:-1] @ weights[:-1] + outlook[-1] * weights[-1])
    return np.asarray(np.exp(outlook[1:]), np.float64)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command")
    parser.add_argument("site")
    arguments = parser.parse_args()
    hours = pd.read_csv(next((Path(os.environ["CAUSEWAY_DATA"]) / "weather-beijing").glob(f"*_{arguments.site}_*")))
    days = hours[["PM2.5", *WEATHER]].groupby(pd.to_datetime(hours[["year", "month", "day"]]).rename("date")).mean()
    with tempfile.TemporaryDirectory() as scratch:
        file, plan = Path(scratch) / "days.csv", Path(scratch) / "plan.csv"
        for title, count, factor in [("Nothing done", 20, 1.0), ("Halved", 10, 0.5)]:
            starts = np.linspace(400, len(days) - AFTER - 1, count).astype(int)
            print(f"{title}: an effect on {sum(is_clear(arguments.command, file, days, it, factor) for it in starts)} of {count} dates.\n")
        print("| Last day | Root mean square error | The regression's | Within the band |\n|---|--:|--:|--:|")
        for end in range(len(days), len(days) - 8 * AHEAD, -AHEAD):
            rows = days.iloc[:end]
            rows.iloc[:-AHEAD].to_csv(file)
            rows[WEATHER].interpolate().iloc[-AHEAD:].to_csv(plan)
            band = ask(arguments.command, "forecast", file, "--target=PM2.5", "--plan", plan)["courses"][0]["outlook"]
            real = rows["PM2.5"].iloc[-AHEAD:]
            ours, theirs = (((real - it) ** 2).mean() ** 0.5 for it in (np.array(band["values"]), regression(rows)))
            held = ((real >= band["low"]) & (real <= band["high"])).sum() / real.count()
            print(f"| {rows.index[-1]:%Y-%m-%d} | {ours:.0f} | {theirs:.0f} | {held:.0%} |")


if __name__ == "__main__":
    main()
