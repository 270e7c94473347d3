"""From what a user passes in to the arrays that the numerical code takes."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from whyodd._base.errors import InputError
from whyodd.table.columns import Table, split_columns
from whyodd.table.columns.reference import match_reference
from whyodd.table.features import Features

Data: TypeAlias = pd.DataFrame | np.ndarray


def prepare(
    data: Data, reference: Data | None = None, **columns: Any
) -> tuple[Table, Features, np.ndarray | None]:
    """The table of `data`, the features to compare with and, given a reference, the new records' values."""
    if reference is None:
        table = split_columns(as_frame(data), **columns)
        return table, Features.from_frame(table.features), None
    frame = as_frame(reference)
    table, known = match_reference(_records(data, frame), split_columns(frame, **columns))
    return table, Features.from_frame(known), Features.from_frame(table.features).values


def as_frame(data: Data) -> pd.DataFrame:
    if isinstance(data, pd.DataFrame):
        return data
    if hasattr(data, "toarray"):
        raise InputError("A sparse matrix is not supported. Pass its toarray().")
    if np.ndim(data) != 2:
        raise InputError("The data must be a DataFrame or a 2-D array. whyodd.read_table reads a file.")
    return pd.DataFrame(data, copy=False)


def check_order(values: Any, data: Any, what: str) -> None:
    """Values go with rows by position. Refuse a Series whose labels would pair them otherwise."""
    if not (isinstance(values, pd.Series) and isinstance(data, pd.DataFrame)):
        return
    if not values.index.equals(data.index) and set(values.index) == set(data.index):
        raise InputError(
            f"The {what} has the data's index in another order. "
            "Pass its .loc[data.index] to match by label, or its .to_numpy() to match by position."
        )


def _records(data: Any, reference: pd.DataFrame) -> pd.DataFrame:
    """One record may be a Series, a dict or a 1-D array. An array has the reference's columns."""
    if isinstance(data, Mapping | pd.Series):
        return pd.DataFrame([dict(data)])
    if isinstance(data, pd.DataFrame):
        return data
    frame = as_frame(np.atleast_2d(data))
    if frame.shape[1] != reference.shape[1]:
        raise InputError(f"The records have {frame.shape[1]} columns and the reference {reference.shape[1]}.")
    return frame.set_axis(reference.columns, axis=1)
