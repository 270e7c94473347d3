"""A table with a class per row: what rules are mined from and applied to."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from whyodd._base.errors import InputError
from whyodd.table.columns import split_columns
from whyodd.table.columns.kinds import as_categories
from whyodd.table.features import Features
from whyodd.table.inputs import as_frame, check_order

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
            table = split_columns(frame, label=target, **roles)
            return cls.from_columns(table.features, table.label)
        if np.shape(target) != (len(frame),):
            raise InputError(
                f"The target must name a column, or list one class for each of {len(frame)} rows."
            )
        check_order(target, data, "target")
        # A column passed by value would otherwise predict itself.
        if isinstance(target, pd.Series) and target.name in frame and frame[target.name].equals(target):
            return cls.from_data(frame, target.name, **roles)
        return cls.from_columns(split_columns(frame, **roles).features, pd.Series(target))

    @classmethod
    def from_columns(cls, features: pd.DataFrame, label: pd.Series | None) -> Self:
        """From features that are already numbers or categories."""
        if label is None:
            raise InputError("Subgroups need a class for each row. Name the column that holds it.")
        classes = as_categories(label)
        names = tuple(classes.categories)
        target = "The target" if label.name is None else f"The target {label.name!r}"
        if len(names) < 2:
            raise InputError(f"{target} needs at least two classes, and has {len(names)}.")
        fractional = any(isinstance(name, float) and name % 1 for name in names)
        if len(names) > MANY_CLASSES and (fractional or 2 * len(names) > classes.notna().sum()):
            raise InputError(f"{target} has {len(names):,} different values. Choose a column of classes.")
        table = Features.from_frame(features)
        by_column = Features(np.asfortranarray(table.values), table.names, table.levels)
        return cls(by_column, classes.codes.astype(np.int32), names)
