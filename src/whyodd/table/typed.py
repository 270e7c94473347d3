"""A table whose cells have been typed: the one form in which data reaches the checks."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import numpy as np
import pandas as pd

from whyodd._base.errors import unknown
from whyodd.reading.numbers import CURRENCIES, Notation, Parts, take_apart
from whyodd.table.dates import Calendar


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


# Why a column is no feature. The first three can head a record, the least revealing first.
ID, INDEX, NAMES, FREE_TEXT, CONTACT = "an ID", "a saved index", "names", "free text", "contact details"
VARIED = "too many different values"


@dataclass(frozen=True)
class Form:
    """How a column's cells are written: all that it takes to read more of them."""

    notation: Notation = field(default_factory=Notation)
    decimals: int | None = None  # None if the numbers were computed, and have all the digits of a float
    limits: dict[str, float] = field(default_factory=dict)  # bounds such as <0.5 that count as their number
    calendar: Calendar = field(default_factory=Calendar)
    ticked: bool = False  # an empty cell means no
    part: int | None = None  # 0 or 1, for the two numbers of 120/80

    def source(self, name: Hashable) -> Hashable:
        return name if self.part is None else str(name).rpartition(" (")[0]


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
    form: Form = field(default_factory=Form)
    why: str = ""  # what an identifier, text or ignored column holds
    absent: bool = False  # the schema has this column, and the table did not
    text: Any = None  # an Arrow array of the cells, where numbers or dates came as text

    @property
    def source(self) -> Hashable:
        """The name in the file, which the two parts of 120/80 share."""
        return self.form.source(self.name)

    @property
    def title(self) -> str:
        """The name as it reads in a sentence."""
        return f"column {self.name}" if isinstance(self.name, int | np.integer) else str(self.name)

    @property
    def varies(self) -> bool:
        return bool(np.fmin.reduce(self.values) < np.fmax.reduce(self.values))

    def filled(self) -> np.ndarray:
        gaps = np.isnan(self.values)
        return self.values[~gaps] if gaps.any() else self.values

    def number(self, value: float) -> str:
        """A measurement without its unit. An estimate is rounded as the cells are, and a cell never."""
        decimals = self.form.decimals
        if decimals is None:
            return f"{value:.0f}" if 1e4 <= abs(value) < 1e15 else f"{value + 0:.4g}"
        rounded = f"{round(float(value), decimals) + 0:.{decimals}f}"
        is_cell = float(rounded) != value == round(float(value), decimals + 2)
        return f"{value:.15g}" if is_cell or abs(value) >= 1e15 else rounded

    def show(self, value: float) -> str:
        """Any value of this column, written as its cells are, but always with a decimal point."""
        if self.role == Role.MEASUREMENT:
            return self.with_unit(self.number(value))
        if self.role == Role.DATE:
            return self.form.calendar.show(value)
        return str(self.levels[int(value)])

    def typed(self, row: int) -> str | None:
        """The cell as it was typed, or None if it is empty."""
        if row in self.misfits:
            return self.misfits[row]
        if np.isnan(value := self.values[row]):
            return None
        if self.text is not None:
            return self.text[int(row)].as_py()
        if self.role == Role.MEASUREMENT and float(self.number(value)) != value:
            return self.with_unit(f"{value:.15g}")
        return self.show(value)

    def rows_with(self, text: str) -> list[int]:
        """The rows that hold this level. A number is found with or without zeros before it."""
        wanted = (text.strip(), int(text) if text.strip().isdecimal() else None)
        codes = [code for code, level in enumerate(self.levels) if level in wanted or str(level) in wanted]
        return np.flatnonzero(np.isin(self.values, codes)).tolist()

    def parts(self, row: int) -> Parts:
        """A misfit's bound, numbers and unit."""
        return take_apart(self.misfits[row], self.form.notation.decimal)

    def series(self) -> pd.Series:
        """Floats, timestamps or categories."""
        if self.role == Role.MEASUREMENT:
            return pd.Series(self.values, name=self.name)
        if self.role == Role.DATE:
            return pd.Series(np.round(self.values * 86_400).astype("datetime64[s]"), name=self.name)
        codes = np.nan_to_num(self.values, nan=-1).astype(int)
        return pd.Series(pd.Categorical.from_codes(codes, list(self.levels)), name=self.name)

    def with_unit(self, number: str) -> str:
        if self.unit and self.unit in CURRENCIES:
            return self.unit + number
        return number + (self.unit if self.unit in ("", "%") else f" {self.unit}")


@dataclass(frozen=True)
class Table:
    """Everything refers to a column by its position in `columns`."""

    columns: Sequence[Column]
    subject: int | None = None  # the patient, where one has several rows
    time: int | None = None  # the date or measurement that orders a subject's rows, or the table's
    site: int | None = None
    notes: Sequence[str] = ()  # they quote no cell
    ids: Sequence[int] = ()  # the columns that the user gave as identifiers, in that order

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    @property
    def label(self) -> int | None:
        return next(iter(self.having(Role.LABEL)), None)

    def having(self, *roles: Role) -> list[int]:
        return [place for place, column in enumerate(self.columns) if column.role in roles]

    def find(self, name: Hashable) -> int:
        names = [column.name for column in self.columns]
        return names.index(find_name(names, name))

    def frame(self, places: Iterable[int]) -> pd.DataFrame:
        columns = [self.columns[place] for place in places]
        return pd.DataFrame({column.name: column.series() for column in columns}, index=range(self.rows))

    def identifiers(self) -> list[int]:
        """All that say whose record it is: those given, then the least revealing and most telling first."""

        def order(place: int) -> tuple[int, bool, int]:
            column = self.columns[place]
            rank = {ID: 0, "": 0, INDEX: 1, NAMES: 2, CONTACT: 4}.get(column.why, 3)
            return rank, place != self.subject, -len(column.levels)

        found = self.having(Role.SUBJECT, Role.IDENTIFIER, Role.TEXT)
        found = [place for place in found if place not in self.ids and not self.columns[place].absent]
        return [*self.ids, *sorted(found, key=order)]

    def identifying(self) -> list[int]:
        """The columns for a record's heading. Never free text or contact details: the row number will do."""
        if self.ids:
            return list(self.ids)
        found = [place for place in self.identifiers() if self.columns[place].why in ("", ID, INDEX, NAMES)]
        # A name that many records share, such as the doctor's, tells none of them apart.
        telling = [p for p in found if p == self.subject or 2 * len(self.columns[p].levels) > self.rows]
        if telling and self.subject in found and self.columns[self.subject].why != NAMES:
            telling = [self.subject]
        return telling[:1] + ([self.time] if self.time is not None and telling[:1] == [self.subject] else [])

    def summary(self, private: bool = False) -> list[str]:
        """A few lines on how the columns are used. If `private`, they quote no cell."""
        from whyodd.table.summary import summarise

        return summarise(self, private)


def find_name(names: Iterable[Hashable], name: Hashable) -> Hashable:
    """The column with this label, or whose label is written like it."""
    for same in (lambda other: other == name, lambda other: str(other) == str(name).strip()):
        for other in filter(same, names):
            return other
    raise unknown("column", name, names)
