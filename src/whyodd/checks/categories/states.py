"""The states that a cell can be in: holding a certain value, being at a spike such as zero or not, empty or present."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from whyodd.checks.categories.common import NAMED, is_graded, tally
from whyodd.table.typed import Role, Table

FEWEST_ROWS = 10  # a state with fewer cannot show a pattern
SAMPLE = 4096  # values in which a spike is sought
STANDS_OUT = 4  # times the rows of its neighbours
BEYOND = 0.05  # of the other values may lie past a spike at the end of the range: they are the errors
MOST_LEVELS = 64  # of one column, which bounds the cost


@dataclass(frozen=True)
class State:
    column: int
    test: Literal["is", "at", "amid", "not", "empty", "present"]  # a spike is "at" an end, or "amid" values
    value: float = 0.0
    otherwise: float | None = None  # the only value that the cell could hold instead

    def holds(self, table: Table) -> np.ndarray:
        column = table.columns[self.column]
        if self.test in ("is", "at", "amid"):
            return column.values == self.value
        empty = np.isnan(column.values)
        if self.test == "not":
            return (column.values != self.value) & ~empty
        if column.misfits:
            empty[list(column.misfits)] = False
        return empty & (not column.absent) if self.test == "empty" else ~empty

    def wording(self, table: Table) -> str:
        """As it reads after the column's name and "is"."""
        if self.test in ("empty", "present"):
            return self.test
        return "not " * (self.test == "not") + table.columns[self.column].show(self.value)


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
                own = values[common].tolist()
                others = own[::-1] if len(values) == 2 else [None] * len(own)
                yield [State(place, "is", *pair) for pair in zip(own, others, strict=True)]
        elif column.role == Role.MEASUREMENT:
            for spike, at_an_end in _spikes(column.values):
                yield [State(place, "at" if at_an_end else "amid", spike), State(place, "not", spike, spike)]


def _spikes(values: np.ndarray) -> list[tuple[float, bool]]:
    """A value that stands for "none": zero or very common, and far commoner than its neighbours."""
    some = np.sort(values[:: len(values) // SAMPLE + 1])
    distinct, counts = np.unique(some[: np.count_nonzero(~np.isnan(some))], return_counts=True)
    beside = np.maximum(np.append(0, counts[:-1]), np.append(counts[1:], 0))
    spikes = (counts >= FEWEST_ROWS) & (counts > STANDS_OUT * beside)
    spikes &= (distinct == 0) | (counts >= counts.sum() / STANDS_OUT)
    if not spikes.any():
        return []
    best = np.argmax(counts * spikes)
    fewer, more = sorted((counts[:best].sum(), counts[best + 1 :].sum()))
    return [(float(distinct[best]), bool(fewer <= BEYOND * more))]


def as_bits(states: Sequence[State], table: Table) -> np.ndarray:
    """An array (states, words) with a bit per row."""
    bits = np.zeros((len(states), -(-table.rows // 64) * 8), np.uint8)
    for line, state in zip(bits, states, strict=True):
        line[: -(-table.rows // 8)] = np.packbits(state.holds(table))
    return bits.view(np.uint64)


def overlap(rows: np.ndarray, bits: np.ndarray) -> np.ndarray:
    """How many of these rows are in each state."""
    return np.bitwise_count(bits & rows).sum(axis=1, dtype=np.int64)
