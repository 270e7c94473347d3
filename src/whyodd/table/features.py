"""A table's features as one array: the form in which data reaches the numerical code."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Features:
    """`values` holds original units, or codes into `levels` for a categorical column, and NaN if missing."""

    values: np.ndarray
    names: tuple[Hashable, ...]
    levels: dict[int, tuple[Hashable, ...]]

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> Self:
        """Convert a frame whose columns are each numeric or of the category dtype."""
        values = np.empty(frame.shape)
        levels = {}
        for position, (_, column) in enumerate(frame.items()):
            if isinstance(column.dtype, pd.CategoricalDtype):
                levels[position] = tuple(column.cat.categories)
                values[:, position] = column.cat.codes.where(column.notna())
            else:
                values[:, position] = column.to_numpy(dtype=float, na_value=np.nan)
        return cls(values, tuple(frame.columns), levels)

    @property
    def categorical(self) -> np.ndarray:
        return np.isin(np.arange(len(self.names)), list(self.levels))

    @property
    def varying(self) -> np.ndarray:
        """Which columns hold more than one value, and so can take part in a search."""
        return np.fmax.reduce(self.values) > np.fmin.reduce(self.values)
