"""From what a user passes in to the arrays that the numerical code takes."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa

from whyodd._base.errors import InputError
from whyodd.table.schema import Schema, type_table
from whyodd.table.typed import Table

Data: TypeAlias = pd.DataFrame | np.ndarray


def prepare(data: Data, reference: Data | None = None, **columns: Any) -> tuple[Table, Table | None]:
    """The table of `data`, and that of the reference, which decides what each column is."""
    if reference is None:
        return type_table(as_frame(data), **columns), None
    frame = as_frame(reference)
    known = type_table(frame, **columns)
    return Schema.of(known).apply(as_records(data, frame.columns)), known


def as_frame(data: Data) -> pd.DataFrame:
    if isinstance(data, pd.DataFrame):
        return data
    if hasattr(data, "__arrow_c_stream__") and not isinstance(data, pd.Series):  # polars, Arrow and their kin
        return pa.table(data).to_pandas(date_as_object=False)
    if _are_dicts(data):
        return pd.DataFrame(data)
    if hasattr(data, "toarray"):
        raise InputError("A sparse matrix is not supported. Pass its toarray().")
    if np.ndim(data) != 2:
        raise InputError("The data must be a DataFrame or a 2-D array. whyodd.read_table reads a file.")
    return pd.DataFrame(data, copy=False)


def _are_dicts(data: Any) -> bool:
    return isinstance(data, list | tuple) and bool(data) and all(isinstance(row, Mapping) for row in data)


def check_order(values: Any, data: Any, what: str) -> None:
    """Values go with rows by position. Refuse a Series whose labels would pair them otherwise."""
    if not (isinstance(values, pd.Series) and isinstance(data, pd.DataFrame)):
        return
    if not values.index.equals(data.index) and set(values.index) == set(data.index):
        raise InputError(
            f"The {what} has the data's index in another order. "
            "Pass its .loc[data.index] to match by label, or its .to_numpy() to match by position."
        )


def as_records(data: Any, names: Sequence | pd.Index) -> Any:
    """What `Schema.apply` takes. One record may be a Series, a dict or a 1-D array. An array has these columns."""
    if isinstance(data, Mapping | pd.Series | pd.DataFrame):
        return data
    if hasattr(data, "__arrow_c_stream__") or _are_dicts(data):
        return as_frame(data)
    frame = as_frame(np.atleast_2d(data))
    if frame.shape[1] != len(names):
        raise InputError(f"The records have {frame.shape[1]} columns and the reference {len(names)}.")
    return frame.set_axis(names, axis=1)
