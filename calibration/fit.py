"""Two sums of shallow trees: whether a pair has an arrow, and whether a recording has any.

The pairs of one recording are far from independent, so the second does not follow from the first.
It tells when to draw nothing.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np

from .corpus import PLAIN, Case
from .dice import Array

#: More of these never makes an arrow less likely, and more of the others never more. Real recordings
#: are unlike any in the corpus, and that keeps the judge sensible on them.
OF_SIGNALS = ["near", "far", "alone", "beside own row", "along levels", "along shocks", "lead", "partial correlation"]
FOR = {"choice", "evidence", "size", "averaged evidence", "most evidence", "least evidence", "rate's evidence"}
FOR |= {"share", "margin", "affinity", "rival"} | {f"{view} {it}" for view in ("plain", "ranked") for it in OF_SIGNALS}
AGAINST = {"rivalled", "driver", "delayed driver", "undone", "reverse margin", "common causes"}

#: A family counts by its number of recordings to this power, and a recording by its pairs to the other.
FAMILY, RECORDING = 0.45, 0.4
#: What a recording with no arrow counts for among the pairs. The corpus has far more of them than people bring.
EMPTY = 0.25
#: Of a recording with more pairs, about so many of the plainly false ones are drawn.
PAIRS = 400
#: The greatest byte. As the first of a node's two, it marks a leaf.
TOP = 255
SHARED = {"objective": "binary", "max_bin": 63, "deterministic": True, "force_col_wise": True, "verbose": -1}
OF_PAIRS = {"num_iterations": 450, "learning_rate": 0.09, "num_leaves": 16, "max_depth": 6, "lambda_l2": 30}
OF_PAIRS |= {"feature_fraction_bynode": 0.2, "min_data_in_leaf": 100}
OF_RECORDINGS = {"num_iterations": 250, "learning_rate": 0.08, "num_leaves": 12, "lambda_l2": 5}
OF_RECORDINGS |= {"feature_fraction_bynode": 0.15, "min_data_in_leaf": 30, "extra_trees": True}


@dataclass
class Forest:
    """Log odds are `bias`, and `scale` times a signed byte from each tree."""

    trees: list[dict[str, Any]]
    bias: float
    scale: float

    @classmethod
    def fitted(cls, inputs: Array, labels: Array, weights: Array, settings: dict[str, Any]) -> "Forest":
        share = float(np.average(labels, weights=weights))
        bias = round(float(np.log(share / (1 - share))), 4)
        data = lightgbm.Dataset(inputs, labels, weight=weights / weights.mean(), init_score=np.full(len(labels), bias))
        trees = [it["tree_structure"] for it in lightgbm.train(SHARED | settings, data).dump_model()["tree_info"]]
        greatest = max(abs(node.get("leaf_value", 0)) for tree in trees for node in nodes(tree))
        return cls(trees, bias, float(f"{greatest / 126:.4g}"))

    def odds(self, inputs: Array) -> Array:
        def leaves(node: dict[str, Any], rows: Array) -> None:
            if "leaf_value" in node:
                total[rows] += round(node["leaf_value"] / self.scale)
                return
            is_low = inputs[rows, node["split_feature"]] <= node["threshold"]
            leaves(node["left_child"], rows[is_low])
            leaves(node["right_child"], rows[~is_low])

        total = np.zeros(len(inputs))
        for tree in self.trees:
            leaves(tree, np.arange(len(inputs)))
        return self.bias + self.scale * total

    def packed(self) -> bytes:
        """Two bytes a node: an input and the most that it may be in the first branch, or a leaf."""

        def pair(node: dict[str, Any]) -> tuple[int, int]:
            if "leaf_value" in node:
                return TOP, round(node["leaf_value"] / self.scale) % 256
            return node["split_feature"], int(node["threshold"])

        return bytes(byte for tree in self.trees for node in nodes(tree) for byte in pair(node))


def nodes(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Each before its branches."""
    yield node
    for branch in () if "leaf_value" in node else ("left_child", "right_child"):
        yield from nodes(node[branch])


def pooled(levels: Array) -> Array:
    """What is known of a recording: the mean of each input over its pairs, and then the greatest."""
    return np.concatenate([levels.sum(0, dtype=int) // len(levels), levels.max(0)])


def fit(cases: list[Case], folder: Path) -> None:
    """Writes the judge's files in `folder`."""
    names, counts, random = cases[0].names, Counter(it.family for it in cases), np.random.default_rng(0)
    assert 2 * len(names) < TOP and FOR | AGAINST <= set(names)
    varied = [k for k, it in enumerate(cases) if it.family not in {family.__name__ for family in PLAIN}]
    sample = np.concatenate([cases[k].inputs[random.integers(len(cases[k].inputs), size=20)] for k in varied])
    low, high = np.quantile(sample.astype(float), [0.0005, 0.9995], axis=0).round(3)
    high = np.maximum(high, low + 1e-3)
    levels = [np.rint(TOP * np.clip((it.inputs - low) / (high - low), 0, 1)).astype(np.uint8) for it in cases]
    shares = np.array([counts[it.family] ** (FAMILY - 1) for it in cases])
    has_any = np.array([it.is_true.any() for it in cases])
    rising = {"monotone_constraints": [int(it in FOR) for it in names] * 2}
    recordings = Forest.fitted(np.array([pooled(it) for it in levels]), has_any, shares, OF_RECORDINGS | rising)

    def drawn(k: int) -> tuple[Array, Array, Array]:
        count, is_true = len(levels[k]), cases[k].is_true
        is_telling = is_true | (cases[k].inputs[:, names.index("choice")] > 0)
        chance = np.minimum(1, np.where(is_telling, 4, 1) * PAIRS / count)
        kept = random.random(count) < chance
        weight = shares[k] * count ** (RECORDING - 1) * (1 if has_any[k] else EMPTY)
        return levels[k][kept], is_true[kept], weight / chance[kept]

    inputs, labels, weights = map(np.concatenate, zip(*map(drawn, varied)))
    signs = [(it in FOR) - (it in AGAINST) for it in names]
    monotone = {"monotone_constraints": signs, "monotone_constraints_method": "intermediate"}
    pairs = Forest.fitted(inputs, labels, weights, OF_PAIRS | monotone)

    usual = np.median(inputs[labels & (pairs.odds(inputs) > np.log(9))], axis=0).astype(int)
    probes = np.array([usual, 0 * usual, np.arange(len(usual)) * 37 % 256])
    rows = [f'("{it[0]}", {it[1]}, {it[2]}, {it[3]}),' for it in zip(names, low, high, usual.tolist())]
    lines = [f"Line {{ bias: {it.bias}, scale: {it.scale} }}," for it in (pairs, recordings)]
    odds = [float(it) for it in (*pairs.odds(probes), *recordings.odds(pooled(probes)[None]))]
    (folder / "record.rs").write_text("\n".join(["(&[", *rows, "],", *lines, f"{odds})\n"]))
    (folder / "pairs.bin").write_bytes(pairs.packed())
    (folder / "recordings.bin").write_bytes(recordings.packed())
