"""The tables of other libraries as pandas frames, with their names and their times."""

from typing import Any

import narwhals.stable.v2 as nw
import pandas as pd

from ._columns import name_of
from ._errors import DataError


def as_pandas(table: Any) -> Any:
    """Whatever is no frame and no labelled array stays as it is."""
    if type(table).__module__.startswith("xarray.") and hasattr(table, "coords"):
        return _of_xarray(table)
    # narwhals leaves Dask to another package, and a Dask frame computes to a pandas one.
    if hasattr(table, "__dask_graph__"):
        table = table.compute()
    frame = table if isinstance(table, pd.DataFrame) else nw.from_native(table, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        frame = frame.collect()
    if not isinstance(frame, nw.DataFrame):
        return table
    if frame.implementation.is_pandas_like():
        return frame.to_pandas()
    # Column by column, as polars would need pyarrow to convert the whole.
    return pd.DataFrame({name: _values(frame[name]) for name in frame.columns})


def _values(values: "nw.Series[Any]") -> "pd.Series[Any]":
    if isinstance(values.dtype, nw.Datetime) and (zone := values.dtype.time_zone):
        in_utc = values.dt.convert_time_zone("UTC").dt.replace_time_zone(None)
        return pd.Series(pd.DatetimeIndex(in_utc.to_numpy(), tz="UTC").tz_convert(zone))
    is_plain = values.dtype.is_numeric() or values.dtype.is_temporal()
    return pd.Series(values.to_numpy() if is_plain else values.to_list())


def _of_xarray(data: Any) -> pd.DataFrame:
    """The dimension of dates is the time, or else one called so, or the longest. The others make columns."""
    if not data.sizes:
        raise DataError(f"the {type(data).__name__} has no dimension; give one that runs over time")
    time = max(data.sizes, key=lambda it: (data[it].dtype.kind in "mM", it in ("time", "t"), data.sizes[it]))
    arrays = data.data_vars if hasattr(data, "data_vars") else {data.name or "": data}
    clocks = {name: it for name, it in data.coords.items() if name != time and it.dtype.kind in "mM"}
    columns: dict[str, Any] = {}
    for name, array in {**{name: it for name, it in clocks.items() if it.dims == (time,)}, **arrays}.items():
        if time in array.dims:
            others = [it for it in array.dims if it != time]
            labels = pd.MultiIndex.from_product([[name], *(array[it].to_numpy() for it in others)])
            values = array.transpose(*others, time).to_numpy().reshape(len(labels), -1)
            columns |= {name_of(label): row for label, row in zip(labels, values)}
    return pd.DataFrame(columns, index=data.indexes.get(time))
