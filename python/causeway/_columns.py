"""A DataFrame as the typed columns that the engine reads."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ._errors import DataError

# Numbers after the word for what they are, dates after their ticks a second, or texts.
Column = tuple[str | int, bytes] | list[str]

_TICKS = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
_TIMES = {"t", "time", "timestamp", "date", "year", "month", "week", "day", "hour", "step", "frame", "sample"}


class Placed(NamedTuple):
    """A frame with its index among its columns, and the roles that the index gives."""

    columns: list[tuple[str, Column]]
    time: str | None
    run: str | None
    counter: tuple[str, Column]
    """An index that is the time only if no column is."""
    counts_rows: bool
    """Whether that is 0, 1, 2 and so on, and so tells nothing."""


def place(frame: pd.DataFrame, *, has_time: bool, has_run: bool) -> Placed:
    """The index is the time, and in a `MultiIndex` the other levels tell the runs apart, unless the caller has said."""
    columns = [(name_of(name), column(values)) for name, values in frame.items()]
    levels = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    index = levels.pop(max(range(len(levels)), key=lambda level: (*_likeness_to_time(levels[level]), level)))
    taken = {name for name, _ in columns}

    def lead(name: str, values: "pd.Index[Any]") -> str:
        while name in taken:
            name += " (index)"
        columns.insert(0, (name, column(values)))
        taken.add(name)
        return name

    run = None
    if len(levels) > 1 and not has_run:
        run = lead("run", pd.Index([name_of(key) for key in zip(*levels)]))
    else:
        for level in levels:
            if level.name is not None or not has_run:
                run = lead("run" if level.name is None else name_of(level.name), level)

    is_whole = pd.api.types.is_integer_dtype(index)
    is_clock = _is_dated(index) or pd.api.types.is_float_dtype(index)
    has_dates = any(_is_dated(pd.Index(values.iloc[:1])) for _, values in frame.items())
    is_clock |= is_whole and index.name is not None and (index.is_unique or bool(levels)) and not has_dates
    time = None
    if index.name is not None:
        time = lead(name_of(index.name), index)
    elif not has_time and not is_whole:
        time = lead("time" if is_clock else "index", index)
    counts_rows = time is not None or not is_whole or index.equals(pd.RangeIndex(len(index)))
    return Placed(columns, time if is_clock else None, run, ("index", column(index) if is_whole else []), counts_rows)


def name_of(label: Hashable) -> str:
    """A column's name, which in pandas may be anything."""
    return " ".join(str(part) for part in label).strip() if isinstance(label, tuple) else str(label)


def column(values: "pd.Series[Any] | pd.Index[Any]") -> Column:
    """Dates in a local time zone, and whatever is no number and no time, are read as their text would be in a file."""
    cells = pd.Series(values)
    if isinstance(cells.dtype, pd.CategoricalDtype):
        cells = cells.astype(object)
    cells = cells.infer_objects()
    if isinstance(cells.dtype, pd.PeriodDtype):
        cells = cells.dt.start_time
    kind = cells.dtype.kind
    if kind == "c":
        raise DataError("a column holds complex numbers; give their real and imaginary parts as two columns")
    if kind == "M" and str(cells.dt.tz) in ("None", "UTC"):
        dates = pd.DatetimeIndex(cells)
        dates = dates.tz_convert(None) if dates.tz else dates
        return _TICKS[dates.unit], dates.to_numpy().view(np.int64).tobytes()
    if kind == "m":
        return "seconds", (pd.TimedeltaIndex(cells) / pd.Timedelta(seconds=1)).to_numpy(
            np.float64, na_value=np.nan
        ).tobytes()
    if kind == "i" and not cells.hasnans:
        return "whole", cells.to_numpy(np.int64).tobytes()
    if kind in "biuf":
        return "real", cells.to_numpy(np.float64, na_value=np.nan).tobytes()
    return ["" if is_missing else str(cell) for cell, is_missing in zip(cells, cells.isna())]


def _likeness_to_time(level: "pd.Index[Any]") -> tuple[bool, ...]:
    is_named = str(level.name).lower().replace("_", " ").split(" ")[0] in _TIMES
    return _is_dated(level), is_named, level.dtype.kind in "iuf"


def _is_dated(index: "pd.Index[Any]") -> bool:
    return index.dtype.kind in "mM" or isinstance(index, pd.PeriodIndex)
