"""The conditions that a table allows, as runs of sorted rows.

A direction is a condition without its threshold: `x <= ?`, `x >= ?` or `x == one category`. Its rows are
sorted so that each threshold admits a prefix of them; the position where that prefix ends is a cut.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

OPERATORS = ("<=", ">=", "==")
AT_MOST, AT_LEAST, EQUAL = range(3)


class Directions(NamedTuple):
    """Direction d owns `rows[ordering[d], start[d]:stop[d]]`, which leaves out the missing values."""

    column: np.ndarray
    operator: np.ndarray
    ordering: np.ndarray
    start: np.ndarray
    stop: np.ndarray
    # One line per ordering: two for a numeric column, and one that all categories of a column share.
    rows: np.ndarray
    position: np.ndarray  # the inverse of `rows`
    cut_before: np.ndarray  # the cuts on either side of each position's run of equal values
    cut_after: np.ndarray

    def count_admitted(self, rows: np.ndarray) -> np.ndarray:
        """How many of these rows each direction admits at its loosest cut."""
        orderings, count = self.rows.shape
        places = (np.sort(self.position[:, rows]) + count * np.arange(orderings)[:, None]).ravel()
        before, through = np.searchsorted(places, count * self.ordering + [self.start, self.stop])
        return through - before


def list_directions(values: np.ndarray, categorical: np.ndarray, counted: np.ndarray) -> Directions:
    """The directions of each column that varies among the `counted` rows: `<=`, then `>=`, or by category."""
    count = len(values)
    columns = [column for column, own in enumerate(values.T) if _varies(own[counted])]
    tables = np.empty((4, 2 * len(columns) - categorical[columns].sum(), count), np.uint32)
    spans = []
    ordering = 0
    for column in columns:
        present = np.count_nonzero(~np.isnan(values[:, column]))
        for operator in [EQUAL] if categorical[column] else [AT_MOST, AT_LEAST]:
            keys = values[:, column] * (-1 if operator == AT_LEAST else 1)
            rows, position, cut_before, cut_after = tables[:, ordering]
            rows[:] = np.argsort(keys)
            position[rows] = np.arange(count)
            cuts = np.r_[0, np.flatnonzero(keys[rows[1:]] != keys[rows[:-1]]) + 1, count]
            cut_before[:] = np.repeat(cuts[:-1], np.diff(cuts))
            cut_after[:] = np.repeat(cuts[1:], np.diff(cuts))
            edges = cuts[cuts <= present] if operator == EQUAL else np.unique([0, present])
            spans += [(column, operator, ordering, start, stop) for start, stop in pairwise(edges)]
            ordering += 1
    return Directions(*np.array(spans, np.int64).reshape(-1, 5).T.copy(), *tables)


def _varies(column: np.ndarray) -> bool:
    return bool(np.fmin.reduce(column) < np.fmax.reduce(column))
