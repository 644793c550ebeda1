"""`explain` beside DoWhy, and `impact` beside a structural time series of statsmodels, on known answers.

    pip install ./python -r benches/requirements.txt dowhy
    python benches/questions.py --seeds 0 10

DoWhy is given the true graph, with each column shifted by its true delay. statsmodels is given the true controls and
period. Causeway is given the recording; the time that it takes to find the graph is shown apart. All run on one thread.
"""

import argparse
import logging
import time
import warnings
from collections.abc import Callable
from typing import Any, TypeVar

import causeway
import networkx as nx
import numpy as np
import pandas as pd
from dowhy import gcm  # type: ignore[import-not-found, import-untyped, unused-ignore]
from scipy.signal import lfilter  # type: ignore[import-untyped]
from statsmodels.tsa.statespace.structural import UnobservedComponents  # type: ignore[import-untyped]
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

T = TypeVar("T")
NAMES = ["a", "b", "c", "d", "e", "y"]
# Each variable's causes, which act a row later, and how many rows it lies behind the first.
CAUSES = {"a": [], "b": [], "c": ["a", "b"], "d": ["b"], "e": ["c"], "y": ["c", "d"]}
DEPTHS = {"a": 0, "b": 0, "c": 1, "d": 1, "e": 2, "y": 2}


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def explain(random: np.random.Generator, rows: int = 1500, at: int = 1000) -> list[float]:
    """Two origins upstream of y step. The error is the sum of the shares' errors, over the sum of their sizes."""
    weights = {(cause, name): random.uniform(0.5, 0.9) * random.choice([-1, 1]) for name in NAMES for cause in CAUSES[name]}
    shocks = pd.DataFrame(random.normal(size=(rows, len(NAMES))), columns=NAMES)
    for name in [*random.choice(["a", "b", "c", "d"], 2, replace=False), "e"]:
        shocks.loc[at:, name] += random.uniform(1, 2) * random.choice([-1, 1])

    def run(pushes: pd.DataFrame) -> pd.DataFrame:
        values = pushes.copy()
        for (cause, name), weight in weights.items():
            values[name] += weight * values[cause].shift(fill_value=0)
        return values

    alone = {name: run(shocks * (shocks.columns == name))["y"] for name in NAMES}
    true = pd.Series({name: course[at:].mean() - course[:at].mean() for name, course in alone.items()})
    recording = run(shocks)

    def dowhy() -> Any:
        aligned = pd.DataFrame({name: recording[name].shift(-DEPTHS[name]) for name in NAMES}).dropna()
        model = gcm.ProbabilisticCausalModel(nx.DiGraph(list(weights)))
        gcm.auto.assign_causal_mechanisms(model, aligned[:at])
        return gcm.distribution_change(
            model, aligned[:at], aligned[at:], "y", difference_estimation_func=lambda a, b: np.mean(b) - np.mean(a)
        )

    def error(shares: "pd.Series[float]") -> float:
        return float(shares.sub(true, fill_value=0).abs().sum() / true.abs().sum())

    result, finding = timed(lambda: causeway.discover(recording.rename_axis("time"), threads=1))
    (ours, our_time), (theirs, their_time) = timed(lambda: result.explain("y", at=at)), timed(dowhy)
    return [error(ours.shares["amount"]), error(pd.Series(theirs)), our_time, their_time, finding]


def impact(random: np.random.Generator, rows: int = 500, at: int = 440) -> list[float]:
    """Sales share a wandering market and a week with three other shops. The error is that of the mean effect."""
    market, week = random.normal(0, 0.7, rows).cumsum(), random.normal(0, 2, 7)[np.arange(rows) % 7]
    own = lfilter([1], [1, -0.4], random.normal(size=(rows, 4)), axis=0)
    values = 100 + np.outer(market, random.uniform(0.6, 1.3, 4)) + np.outer(week, random.uniform(0.5, 1.5, 4)) + own
    effect = random.uniform(2, 6)
    values[at:, 0] += effect
    recording = pd.DataFrame(values, columns=["y", "a", "b", "c"]).rename_axis("time")

    def statsmodels() -> float:
        model = UnobservedComponents(values[:at, 0], "local level", seasonal=7, autoregressive=1, exog=values[:at, 1:])
        fitted = model.fit(disp=False)
        # The interval of a mean needs whole runs.
        runs = fitted.simulate(rows - at, anchor="end", exog=values[at:, 1:], repetitions=200)
        np.quantile(runs.mean(axis=0), [0.05, 0.95])
        return float(values[at:, 0].mean() - fitted.forecast(rows - at, exog=values[at:, 1:]).mean())

    result, finding = timed(lambda: causeway.discover(recording, threads=1))
    (ours, our_time), (theirs, their_time) = timed(lambda: result.impact("y", at=at)), timed(statsmodels)
    return [abs(ours.to_dict()["effect"]["value"] - effect), abs(theirs - effect), our_time, their_time, finding]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", nargs=2, type=int, default=[0, 10], metavar=("FROM", "TO"))
    seeds = range(*parser.parse_args().seeds)
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    gcm.config.disable_progress_bars()
    gcm.config.set_default_n_jobs(1)
    print("| | Peer | Error | The peer's | Seconds | The peer's | Seconds to find the graph |\n|---|---|--:|--:|--:|--:|--:|")
    questions: list[tuple[Callable[[np.random.Generator], list[float]], str]] = [(explain, "DoWhy"), (impact, "statsmodels")]
    with threadpool_limits(1):
        for question, peer in questions:
            means = np.mean([question(np.random.default_rng(seed)) for seed in seeds], axis=0)
            print(f"| `{question.__name__}` | {peer} | {' | '.join(f'{it:.3f}' for it in means)} |", flush=True)


if __name__ == "__main__":
    main()
