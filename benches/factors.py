"""iCReN on recordings of others' making: python benches/factors.py PATH_OF_CAUSEWAY verdicts|outside [FIRST_SEED]

`outside` needs scikit-learn, and CAUSEWAY_DATA for its real weather.
"""

import importlib
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import mixtures
import numpy as np
from mixtures import Array, Mixture

pd, optimize = map(importlib.import_module, ["pandas", "scipy.optimize"])
RUNS = 100
SEEDS = 2


def match(true: Array, learned: Array) -> tuple[float, dict[str, int]]:
    """The mean rank correlation of the best pairs, with 0 for a factor that has none; and each learned one's partner."""
    both = pd.DataFrame(np.column_stack([true, learned])).dropna().rank()
    likeness = np.abs(np.corrcoef(both.T)[: true.shape[1], true.shape[1] :])
    rows, columns = optimize.linear_sum_assignment(-likeness)
    return likeness[rows, columns].sum() / true.shape[1], {f"z{j + 1}": i for i, j in zip(rows, columns, strict=True)}


def discover(causeway: str, mixture: Mixture, asked: int | None) -> dict[str, Any]:
    """The result, with its `mcc`, its `answer` and each factor's true `partner`."""
    with tempfile.TemporaryDirectory() as folder:
        path, latents = Path(folder) / "data.parquet", Path(folder) / "z.csv"
        pd.DataFrame(mixture.columns).add_prefix("x").assign(run=mixture.runs, label=mixture.labels).to_parquet(path)
        flags = ["--method", "icren-t", "--run", "run", "--label", "label", "--threads", "1", "--format", "json"]
        flags += [*mixture.flags, "--latents", str(latents), *(["--latent-dim", str(asked)] if asked else [])]
        result = json.loads(
            subprocess.run([causeway, "discover", path, *flags], capture_output=True, check=True).stdout
        )
        mcc, partner = match(mixture.factors, pd.read_csv(latents).filter(regex=r"^z\d").to_numpy())
    return {
        **result,
        "mcc": mcc,
        "partner": partner,
        "answer": result["model"]["factors"]["rulings"]["overall"]["answer"],
    }


def counted(causeway: str, seed: int) -> bool:
    """Whether it settles on the right number of factors, were the plant of this `seed` behind 20 sensors."""
    mixture, _ = mixtures.trial(seed, "sensors")
    mixture.flags.extend(["--preset", "paper", "--epochs", "1", "--restarts", "1"])
    return bool(discover(causeway, mixture, None)["settings"]["latent_dim"] == mixture.factors.shape[1])


def verdict(causeway: str, seed: int) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """How one run ended, and each pair that it gave a probability."""
    mixture, asked = mixtures.trial(seed)
    result, true = discover(causeway, mixture, asked), mixture.edges or frozenset()

    def is_true(edge: dict[str, Any], lags: list[int]) -> bool:
        return any(
            (result["partner"].get(edge["cause"]), result["partner"].get(edge["effect"]), lag) in true for lag in lags
        )

    rulings = zip(result["edges"], result["model"]["factors"]["rulings"]["edges"], strict=True)
    firm = [is_true(edge, [edge["lag"]]) for edge, ruling in rulings if ruling["answer"] == "yes"]
    pairs = [it for it in result["candidates"] if it["lag"] == 1 and "probability" in it]
    run = {
        "mcc": result["mcc"],
        "yes": result["answer"] == "yes",
        "firm": len(firm),
        "true": sum(firm),
        "edges": len(true),
    }
    return run, [{"probability": it["probability"], "true": is_true(it, [0, 1])} for it in pairs]


def verdicts(causeway: str, first: int, pool: ThreadPoolExecutor) -> None:
    seeds = range(first, first + RUNS)
    results = list(pool.map(partial(verdict, causeway), seeds))
    runs, pairs = pd.DataFrame([run for run, _ in results]), pd.DataFrame([it for _, own in results for it in own])
    print("| | Cases |\n|---|--:|")
    for name, hits in [
        ("A “Yes” has an MCC of 0.9 or more", runs.mcc[runs.yes] >= 0.9),
        ("An MCC of 0.95 or more gets a “Yes”", runs.yes[runs.mcc >= 0.95]),
        ("The number of factors is right, with 20 sensors", pd.Series(pool.map(partial(counted, causeway), seeds))),
    ]:
        print(f"| {name} | {hits.sum()} of {len(hits)} |")
    print(
        f"| A firm edge is true, at its lag | {runs.true.sum()} of {runs.firm.sum()}, among {runs.edges.sum()} true edges |"
    )
    bands = pairs.groupby(pd.cut(pairs.probability, [0, 0.1, 0.3, 0.5, 0.7, 0.9, 1], right=False), observed=True)
    print("\n| Probability | True | Pairs |\n|--:|--:|--:|")
    for _, band in bands:
        print(f"| {band.probability.mean():.2f} | {band['true'].mean():.2f} | {len(band):,} |")


def outside(causeway: str, first: int, pool: ThreadPoolExecutor) -> None:
    data, ica = Path(os.environ["CAUSEWAY_DATA"]), importlib.import_module("sklearn.decomposition").FastICA
    real = {"weather, bent": mixtures.weather, "weather, linear": mixtures.weather_linear}
    makers: dict[str, Any] = mixtures.PUBLISHED | {name: partial(make, data=data) for name, make in real.items()}

    def row(name: str) -> str:
        drawn = [makers[name](np.random.default_rng(seed)) for seed in range(first, first + SEEDS)]
        results = [discover(causeway, it, it.factors.shape[1]) for it in drawn]
        peer = [match(it.factors, ica(random_state=0, max_iter=500).fit_transform(it.columns))[0] for it in drawn]
        own = ", ".join(f"{it['mcc']:.3f} {it['answer']}" for it in results)
        return f"| {name} | {own} | {np.mean(peer):.3f} |"

    print("| Recording | iCReN's MCC and verdict, by seed | FastICA |\n|---|---|--:|")
    print("\n".join(pool.map(row, makers)))


if __name__ == "__main__":
    table = {"verdicts": verdicts, "outside": outside}[sys.argv[2]]
    table(sys.argv[1], int(sys.argv[3]) if sys.argv[3:] else 0, ThreadPoolExecutor(os.cpu_count()))
