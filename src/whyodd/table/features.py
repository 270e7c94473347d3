"""A table's features as one array: the form in which data reaches the numerical code."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from whyodd._base.errors import InputError
from whyodd.table.typed import Column, Role, Table


@dataclass(frozen=True)
class Features:
    """`values` holds original units, or codes into `levels` for a categorical column, and NaN if missing."""

    values: np.ndarray
    names: tuple[Hashable, ...]
    levels: dict[int, tuple[Hashable, ...]]
    places: tuple[int, ...] = ()  # each feature's position in its Table

    @classmethod
    def of(cls, table: Table) -> Self:
        """The measurements, categories and site. Other misfits count as missing, but an infinity is refused."""
        places = table.having(Role.MEASUREMENT, Role.CATEGORY, Role.SITE)
        columns = [table.columns[place] for place in places]
        if not columns:
            raise InputError("No column can be used: the table holds neither numbers nor categories.")
        for column in columns:
            for row, text in column.misfits.items():
                if re.fullmatch(r"(?i)[+-]?(inf|infinity|[\d.]+e\+?30[5-8])", text):
                    raise InputError(
                        f"Column {column.name!r} is infinite in row {row}. Correct the cell or leave it empty."
                    )
        levels = {
            at: tuple(column.levels) for at, column in enumerate(columns) if column.role != Role.MEASUREMENT
        }
        values = np.stack([column.values for column in columns], axis=1)
        return cls(values, tuple(column.name for column in columns), levels, tuple(places))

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

    def table(self) -> Table:
        """The way back, for data whose columns are known to be just measurements and categories."""
        roles = [Role.CATEGORY if at in self.levels else Role.MEASUREMENT for at in range(len(self.names))]
        columns = zip(self.names, roles, self.values.T.copy(), strict=True)
        return Table([Column(*column, self.levels.get(at, ())) for at, column in enumerate(columns)])

    @property
    def categorical(self) -> np.ndarray:
        return np.isin(np.arange(len(self.names)), list(self.levels))

    @property
    def varying(self) -> np.ndarray:
        """Which columns hold more than one value, and so can take part in a search."""
        return np.fmax.reduce(self.values) > np.fmin.reduce(self.values)
