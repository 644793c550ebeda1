"""Whether pairs are true as often as their probabilities say: a table, and a diagram for each set."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

#: The probability of an ordered pair, and whether it is true.
Claim = tuple[float, bool]
BORDERS = [0.1, 0.3, 0.5, 0.7, 0.9]
NAMES = ["under 0.1", "0.1 to 0.3", "0.3 to 0.5", "0.5 to 0.7", "0.7 to 0.9", "over 0.9"]
COLUMNS = 4


def binned(sets: list[list[Claim]]) -> list[tuple[str, float, float, int]]:
    """Each bin's name, mean probability, share of true pairs and number of pairs. Each set weighs the same."""
    said, true = np.concatenate(sets).T
    weights = np.concatenate([np.full(len(it), 1 / len(it)) for it in sets])
    bins = [(name, np.searchsorted(BORDERS, said) == k) for k, name in enumerate(NAMES)]
    return [
        (name, np.average(said[it], weights=weights[it]), np.average(true[it], weights=weights[it]), it.sum())
        for name, it in bins
        if it.any()
    ]


def table(sets: dict[str, list[Claim]]) -> str:
    rows = [f"| {name} | {said:.2f} | {true:.2f} | {count:,} |" for name, said, true, count in binned(list(sets.values()))]
    return "\n".join(["| Probability | Mean | True | Pairs |", "|---|--:|--:|--:|", *rows])


def draw(sets: dict[str, list[Claim]], file: Path) -> None:
    """A dot's area grows with its pairs."""
    panels = {"all sets": list(sets.values())} | {name: [claims] for name, claims in sets.items()}
    rows = -(-len(panels) // COLUMNS)
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "causeway", "font.size": 9})
    figure, grid = plt.subplots(rows, COLUMNS, figsize=(7.5, 1.9 * rows + 0.3), sharex=True, sharey=True, layout="constrained")
    for axes, (name, claims) in zip(grid.flat, panels.items()):
        _, said, true, counts = zip(*binned(claims))
        axes.plot([0, 1], [0, 1], color="#c4ccd4", linewidth=1)
        axes.plot(said, true, color="#0b6aa8", linewidth=1)
        axes.scatter(said, true, s=4 * np.sqrt(np.minimum(counts, 400)), color="#0b6aa8", linewidths=0)
        axes.set(title=name, xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    for axes in grid.flat[len(panels) :]:
        axes.remove()
    figure.supxlabel("probability")
    figure.supylabel("share of the pairs that are true")
    figure.savefig(file, metadata={"Date": None, "Creator": None})
