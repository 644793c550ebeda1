"""The answer to a question that follows a graph."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ._errors import CausewayWarning, ModelError, as_warnings
from ._series import times
from ._stored import PathLike


class Answer:
    """What `Result.explain`, `impact`, `target` and `forecast` give. It draws itself in a notebook.

    Intervals and bands are of 90%.
    """

    def __init__(self, fields: dict[str, Any], html: str, save: Callable[[PathLike], None]) -> None:
        self._fields, self._html, self._save = fields, html, save

    @property
    def summary(self) -> str:
        """What is in doubt, and then the answer in a few sentences."""
        return " ".join([*(warning["message"] for warning in self._fields["warnings"]), *self._fields["summary"]])

    @property
    def warnings(self) -> list[CausewayWarning]:
        """What it rests on that is in doubt."""
        return as_warnings(self._fields["warnings"])

    @property
    def change(self) -> float:
        """Of `explain`: the variable's mean from that time on, less its mean before."""
        return float(self._part("change", "explain"))

    @property
    def shares(self) -> pd.DataFrame:
        """Of `explain`: each origin's `amount` of the change, with its `low` and `high`. Cycles and trends are "clock"."""
        return _estimates(self._part("shares", "explain"), "amount")

    @property
    def effect(self) -> pd.DataFrame:
        """Of `impact`: the `value`, `low` and `high` of its `mean`, its `total` and, for an amount, its `relative` size."""
        self._part("effect", "impact")
        keys = {"mean": "effect", "total": "total", "relative": "relative"}
        found = {name: self._fields[key] for name, key in keys.items() if key in self._fields}
        return pd.DataFrame(list(found.values()), index=list(found))

    @property
    def settings(self) -> pd.DataFrame:
        """Of `target`: each lever's `setting`, `low` and `high`, where it is `now`, and the time that it `takes`."""
        return _estimates(self._part("settings", "target"), "setting")

    @property
    def course(self) -> pd.DataFrame:
        """By time, with each band's `low` and `high`.

        Of `impact` it is what was `measured` and what would have been `without`, of `target` the variable on its way, and
        of `forecast` the outlook.
        """
        fields, clock = self._fields, self._fields["clock"]
        match fields["answer"]:
            case "impact":
                course = fields["course"]
                columns = {"measured": course["measured"]} | _band("without", course["without"])
                return pd.DataFrame(columns, index=times(course["time"], clock))
            case "target":
                columns = _band(fields["question"]["variable"], fields["course"])
                return pd.DataFrame(columns, index=pd.Index(fields["time"], name="time"))
            case _:
                bands = [_band(it["name"], it["outlook"]) for it in self._part("courses", "impact, target or forecast")]
                return pd.DataFrame(
                    {key: band[key] for band in bands for key in band}, index=times(fields["time"], clock)
                )

    def to_dict(self) -> dict[str, Any]:
        """Everything, as the command prints it with `--format json`."""
        return dict(self._fields)

    def save(self, path: PathLike) -> None:
        """Writes the project (`.json`) or the report (`.html`) with this answer in it, as `Result.save` does."""
        self._save(path)

    def _part(self, key: str, question: str) -> Any:
        if key not in self._fields:
            raise ModelError(f"this is an answer of {self._fields['answer']}; ask {question} for that")
        return self._fields[key]

    def __repr__(self) -> str:
        # A column's name must not command the terminal.
        return "".join(c if c.isprintable() else " " for c in self.summary)

    def _repr_html_(self) -> str:
        return self._html


def _estimates(rows: list[dict[str, Any]], key: str) -> pd.DataFrame:
    flat = [row | {key: row[key]["value"], "low": row[key]["low"], "high": row[key]["high"]} for row in rows]
    return pd.DataFrame(flat).set_index("variable")


def _band(name: str, band: dict[str, list[float]]) -> dict[str, Any]:
    return {name + end: np.array(band[key], float) for end, key in (("", "values"), (" low", "low"), (" high", "high"))}
