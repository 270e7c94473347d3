"""The states that a cell can be in: holding a certain value, not zero, empty or present."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from whyodd.checks.categories.common import NAMED, is_graded, tally
from whyodd.table.typed import Role, Table

FEWEST_ROWS = 10  # a state with fewer cannot show a pattern
MOST_LEVELS = 64  # of one column, which bounds the cost


@dataclass(frozen=True)
class State:
    column: int
    test: Literal["is", "zero", "not zero", "empty", "present"]
    value: float = 0.0

    def holds(self, table: Table) -> np.ndarray:
        column = table.columns[self.column]
        if self.test in ("is", "zero"):
            return column.values == self.value
        empty = np.isnan(column.values)
        if self.test == "not zero":
            return (column.values != 0) & ~empty
        if column.misfits:
            empty[list(column.misfits)] = False
        return empty & (not column.absent) if self.test == "empty" else ~empty

    def wording(self, table: Table) -> str:
        """As it reads after the column's name and "is"."""
        return table.columns[self.column].show(self.value) if self.test == "is" else self.test


def facets(table: Table) -> Iterator[list[State]]:
    """The sets of states between which a column's cells choose."""
    for place, column in enumerate(table.columns):
        if column.role in (Role.LABEL, Role.IGNORED):
            continue
        filled = table.rows - np.count_nonzero(np.isnan(column.values))
        if FEWEST_ROWS <= filled + len(column.misfits) <= table.rows - FEWEST_ROWS:
            yield [State(place, "empty"), State(place, "present")]
        if column.role in NAMED or is_graded(column):
            values, counts = tally(column)
            common = np.argsort(-counts, kind="stable")[: min(MOST_LEVELS, (counts >= FEWEST_ROWS).sum())]
            if len(common) > 1:
                yield [State(place, "is", value) for value in values[common].tolist()]
        elif column.role == Role.MEASUREMENT and _zero_is_special(column.values):
            yield [State(place, "zero"), State(place, "not zero")]


def _zero_is_special(values: np.ndarray) -> bool:
    """Whether zero means "none", and is not just the first of the small values."""
    zeros = np.count_nonzero(values == 0)
    if zeros < FEWEST_ROWS:
        return False
    sizes = np.abs(values[(values != 0) & ~np.isnan(values)])
    return len(sizes) >= FEWEST_ROWS and zeros > 3 * np.count_nonzero(sizes == sizes.min())


def as_bits(states: Sequence[State], table: Table) -> np.ndarray:
    """An array (states, words) with a bit per row."""
    bits = np.zeros((len(states), -(-table.rows // 64) * 8), np.uint8)
    for line, state in zip(bits, states, strict=True):
        line[: -(-table.rows // 8)] = np.packbits(state.holds(table))
    return bits.view(np.uint64)


def overlap(rows: np.ndarray, bits: np.ndarray) -> np.ndarray:
    """How many of these rows are in each state."""
    return np.bitwise_count(bits & rows).sum(axis=1, dtype=np.int64)
