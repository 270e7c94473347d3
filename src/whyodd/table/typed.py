"""A table whose cells have been typed: the one form in which data reaches the checks."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np


class Role(StrEnum):
    MEASUREMENT = "measurement"
    CATEGORY = "category"
    DATE = "date"
    SUBJECT = "subject"
    SITE = "site"
    IDENTIFIER = "identifier"
    TEXT = "text"
    LABEL = "label"  # known classes: shown, never used
    IGNORED = "ignored"


@dataclass(frozen=True)
class Column:
    """`values` are floats: a measurement itself, a date in days since 1970, and otherwise a code into `levels`.

    They are NaN where the cell is empty, and where it does not fit its column and stands in `misfits`.
    """

    name: Hashable
    role: Role
    values: np.ndarray
    levels: Sequence[Hashable] = ()
    misfits: Mapping[int, str] = field(default_factory=dict)  # by row, as typed
    unit: str = ""

    def show(self, value: float) -> str:
        """Any value of this column, written as its cells are."""
        if self.role == Role.MEASUREMENT:
            return f"{value:.10g}"
        if self.role == Role.DATE:
            return str(np.datetime64(int(value // 1), "D"))
        return str(self.levels[int(value)])

    def typed(self, row: int) -> str | None:
        """The cell as it was typed, or None if it is empty."""
        if row in self.misfits:
            return self.misfits[row]
        return None if np.isnan(self.values[row]) else self.show(self.values[row])


@dataclass(frozen=True)
class Table:
    """Everything refers to a column by its position in `columns`."""

    columns: Sequence[Column]
    subject: int | None = None  # the patient, where one has several rows
    time: int | None = None  # the date or measurement that orders a subject's rows, or the table's
    site: int | None = None
    notes: Sequence[str] = ()

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    def having(self, *roles: Role) -> list[int]:
        return [place for place, column in enumerate(self.columns) if column.role in roles]
