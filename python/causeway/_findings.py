"""Findings as rows."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

_ESTIMATES = [name + end for name in ("gain", "delay", "time_constant") for end in ("", "_low", "_high")]
# Every table has these, whichever of them its method fills.
_COLUMNS: dict[str, type] = {
    "cause": object,
    "effect": object,
    "probability": float,
    "firm": bool,
    **dict.fromkeys(_ESTIMATES, float),
    "sign": object,
    "strength": float,
    "score": float,
    "oriented": bool,
    "lags": object,
    "doubt": object,
    "sentence": object,
}


def table(findings: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    """A row for each of a result's `findings`, with any other fields that they have at the end."""
    frame = pd.DataFrame([flat(finding) for finding in findings])
    return frame.reindex(columns=list(dict.fromkeys([*_COLUMNS, *frame.columns]))).astype(_COLUMNS)


def flat(finding: Mapping[str, Any]) -> dict[str, Any]:
    """An estimate becomes three numbers, and the lags a tuple of rows."""
    row: dict[str, Any] = {}
    for key, value in finding.items():
        if isinstance(value, dict):
            row |= {key if part == "value" else f"{key}_{part}": number for part, number in value.items()}
        else:
            row[key] = tuple(value) if isinstance(value, list) else value
    return row | {"lags": tuple(lag["lag"] for lag in finding.get("lags", []))}
