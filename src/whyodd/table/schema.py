"""Give each column a role, and type its cells."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from whyodd.table.columns import find_column, split_columns
from whyodd.table.typed import Column, Role, Table


@dataclass(frozen=True)
class Schema:
    """What it takes to type another table in the same way. Plain data, with no identifier or text in it."""

    names: list[str | int]
    roles: list[Role]
    levels: list[list[str | int | float | bool]]

    @classmethod
    def of(cls, table: Table) -> Self:
        shared = (Role.CATEGORY, Role.SITE)
        return cls(
            [column.name for column in table.columns],  # type: ignore[misc]
            [column.role for column in table.columns],
            [list(column.levels) if column.role in shared else [] for column in table.columns],  # type: ignore[arg-type]
        )

    def apply(self, frame: pd.DataFrame) -> Table:
        """The schema's columns at their positions, all empty where `frame` lacks one; then its others, ignored.

        A known category keeps its code, and new ones follow.
        """
        columns = []
        for name, role, known in zip(self.names, self.roles, self.levels, strict=True):
            column = _typed(name, frame.get(name, pd.Series(np.nan, frame.index)), role)
            if known:
                levels = list(dict.fromkeys([*known, *column.levels]))
                codes = np.array([*map(levels.index, column.levels), np.nan])
                column = replace(
                    column, levels=levels, values=codes[np.nan_to_num(column.values, nan=-1).astype(int)]
                )
            columns.append(column)
        return Table(columns)


def type_table(
    frame: pd.DataFrame,
    *,
    subject: Hashable | None = None,
    time: Hashable | None = None,
    site: Hashable | None = None,
    **given: Any,
) -> Table:
    split = split_columns(frame, **given)
    named = {
        role: find_column(frame, name)
        for role, name in {"subject": subject, "time": time, "site": site}.items()
        if name
    }
    others = {"an ID": Role.IDENTIFIER, "dates": Role.DATE, "the label": Role.LABEL, "ignored": Role.IGNORED}
    columns = []
    for name, cells in frame.items():
        if name in split.features:
            cells = split.features[name]
            role = Role.MEASUREMENT if cells.dtype.kind == "f" else Role.CATEGORY
        else:
            role = others.get(split.unused[name], Role.TEXT)
        role = (
            Role.SUBJECT if name == named.get("subject") else Role.SITE if name == named.get("site") else role
        )
        columns.append(_typed(name, cells, role))
    return Table(
        columns, notes=split.notes, **{role: list(frame).index(name) for role, name in named.items()}
    )


def _typed(name: Hashable, cells: pd.Series, role: Role) -> Column:
    if role == Role.MEASUREMENT:
        return Column(name, role, pd.to_numeric(cells, errors="coerce").to_numpy(float, na_value=np.nan))
    if role == Role.DATE:
        days = (pd.to_datetime(cells, errors="coerce") - pd.Timestamp(0)) / pd.Timedelta(days=1)
        return Column(name, role, days.to_numpy(float))
    codes, levels = pd.factorize(cells)
    return Column(name, role, np.where(codes < 0, np.nan, codes), levels.tolist())
