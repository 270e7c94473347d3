"""What a check is, and what it returns."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Protocol, Self

import numpy as np

from whyodd.table.typed import Table

EXCHANGED = "exchanged"  # the cause of two cells, each the other's context, that make one problem
NEW_CATEGORIES = "new categories"  # the cause that a batch and its records share


@dataclass(frozen=True, slots=True)
class Evidence:
    """One thing that looks wrong. The sentence, the plot and the CSV line all show this and nothing else.

    Columns are positions in the table.
    """

    kind: str  # of the check
    row: int | None  # None for a site, a period or a whole column
    column: int | None  # None for a whole record
    strength: float  # in sigmas
    reason: str
    # Evidence of one kind, column and cause is one problem. The cause holds no record's ID, and reads after
    # the column's name and a colon: "a tenth of what is expected".
    cause: str
    context: tuple[int, ...] = ()  # the other columns that the reason rests on; none is idle
    expected: float | str | None = None  # the likeliest right value: a measurement's number, otherwise text
    bounds: tuple[float, float] | None = None  # the range that would fit, in the units of the column's values
    group: str | None = None  # the site or period that a finding without a row is about
    peers: tuple[int, ...] = ()  # other rows that the reason rests on, such as a patient's other visits
    sure: float = 1.0  # the chance that these columns are to blame rather than others that the check weighed
    topic: tuple[int, ...] = ()  # the columns of its problem, where one fault shows in any of several cells

    @property
    def columns(self) -> tuple[int, ...]:
        return self.context if self.column is None else (self.column, *self.context)


class Survey(Protocol):
    """A check with `survey(table, new)` gives one of these, and so has a word on ordinary rows too."""

    @property
    def strengths(self) -> np.ndarray:
        """The highest in each row."""

    def evidence(self) -> Iterable[Evidence]:
        """All that reaches the bar."""

    def describe(self, rows: np.ndarray, most: int, columns: np.ndarray | None = None) -> list[Evidence]:
        """These rows' strongest evidence, however weak, with up to `most` columns of context, all among `columns`."""


class Check(Protocol):
    """A frozen dataclass of what was learnt, and so of what a saved model holds.

    Its fields are numbers, text, arrays, and lists, tuples, dicts and dataclasses of these. They hold no
    identifier, no free text and no whole record, so a check that needs those works within the table at hand.
    """

    kind: ClassVar[str]
    looks_for: ClassVar[str]  # as it reads in a list: "repeated records"
    row_by_row: ClassVar[bool]  # once fitted, it gives the same evidence for a table in batches

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self: ...

    def idle(self, table: Table) -> str | None:
        """Why it has nothing to look at in this table, if so: "there are no dates"."""

    def find(self, table: Table, new: bool) -> Iterable[Evidence]:
        """All evidence that reaches `sigmas.bar`. A `new` table is not the one that the check was fitted on."""
