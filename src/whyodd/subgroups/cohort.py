"""A table with a class per row: what rules are mined from and applied to."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from whyodd._base.errors import InputError
from whyodd.table.features import Features
from whyodd.table.fields import as_cells
from whyodd.table.inputs import as_frame, check_order
from whyodd.table.levels import encode
from whyodd.table.schema import type_table
from whyodd.table.typed import Table

MANY_CLASSES = 20


@dataclass(frozen=True)
class Cohort:
    """`classes` holds codes into `class_names`, and -1 for a row of unknown class, which no rule covers."""

    features: Features
    classes: np.ndarray
    class_names: tuple[Hashable, ...]

    @classmethod
    def from_data(cls, data: pd.DataFrame | np.ndarray, target: Any, **roles: Any) -> Self:
        """`target` names a column of `data`, or lists a class for each of its rows."""
        frame = as_frame(data)
        if not is_list_like(target) or (isinstance(target, tuple) and target in frame.columns):
            return cls.from_table(type_table(frame, label=target, **roles))
        if np.shape(target) != (len(frame),):
            raise InputError(
                f"The target must name a column, or list one class for each of {len(frame)} rows."
            )
        check_order(target, data, "target")
        # A column passed by value would otherwise predict itself.
        if isinstance(target, pd.Series) and target.name in frame and frame[target.name].equals(target):
            return cls.from_data(frame, target.name, **roles)
        return cls._of(Features.of(type_table(frame, **roles)), pd.Series(target))

    @classmethod
    def from_table(cls, table: Table) -> Self:
        """The table's label is the class."""
        label = None if table.label is None else table.columns[table.label].series()
        return cls._of(Features.of(table), label)

    @classmethod
    def from_columns(cls, features: pd.DataFrame, label: pd.Series | None) -> Self:
        """From features that are already numbers or categories."""
        return cls._of(Features.from_frame(features), label)

    @classmethod
    def _of(cls, table: Features, label: pd.Series | None) -> Self:
        if label is None:
            raise InputError("Subgroups need a class for each row. Name the column that holds it.")
        classes, levels = encode(as_cells(label.name, label))
        names = tuple(levels)
        target = "The target" if label.name is None else f"The target {label.name!r}"
        if len(names) < 2:
            raise InputError(f"{target} needs at least two classes, and has {len(names)}.")
        fractional = any(isinstance(name, float) and name % 1 for name in names)
        if len(names) > MANY_CLASSES and (fractional or 2 * len(names) > np.isfinite(classes).sum()):
            raise InputError(f"{target} has {len(names):,} different values. Choose a column of classes.")
        by_column = Features(np.asfortranarray(table.values), table.names, table.levels)
        return cls(by_column, np.nan_to_num(classes, nan=-1).astype(np.int32), names)
