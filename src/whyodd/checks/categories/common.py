"""What these checks share: which columns hold codes, how unlikely a shortfall is, and which cell to blame."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from whyodd.checks.sigmas import bar, to_surprise
from whyodd.table.typed import Column, Role

NAMED = (Role.CATEGORY, Role.SITE)  # the roles whose levels a saved model knows
GRADES = 12  # a measurement with no more values than this is a flag or a grade: 0 to 10, and a stray
# In a sound table, some values avoid each other. One pair in r ** TAIL is taken to be r times rarer than chance.
TAIL = 4
# A pattern is nearly perfect if its exceptions are at most these shares of the commoner and the rarer state.
OF_COMMONER, OF_RARER = 0.02, 0.1
MANY_GROUPS = 5  # from so many values on, a column can determine another; with fewer, two states are compared
A_KIND = 3  # this many exceptions, if they are most of some group, are a kind of record and no slips


def is_graded(column: Column) -> bool:
    """Whether it is a measurement with few values."""
    if column.role != Role.MEASUREMENT:
        return False
    glimpse = column.values[:: len(column.values) // 40 + 1].tolist()
    if len({value for value in glimpse if value == value}) > GRADES:
        return False
    return bool(np.count_nonzero(~np.isnan(pd.unique(column.values))) <= GRADES)


def tally(column: Column) -> tuple[np.ndarray, np.ndarray]:
    """A column's values in order, and the rows with each."""
    filled = column.values[~np.isnan(column.values)]
    if column.role in (Role.MEASUREMENT, Role.DATE):
        return np.unique(filled, return_counts=True)
    counts = np.bincount(filled.astype(np.intp))
    return np.flatnonzero(counts).astype(float), counts[counts > 0]


def least_surprise(looks: float) -> float:
    """`sigmas.bar`, as minus the logarithm of a chance."""
    return float(to_surprise(np.array(bar(looks))))


def shortfall(seen: np.ndarray | float, expected: np.ndarray | float) -> np.ndarray:
    """Minus the logarithm of the chance, in a sound table, of seeing so few.

    It is the likeliest mix of a natural aversion and Poisson luck, so it does not grow with the table alone.
    """
    expected = np.maximum(expected, seen) + 1e-9
    natural = np.minimum(expected, seen + TAIL)
    luck = natural - seen - seen * np.log(natural / np.maximum(seen, 1e-9))
    return TAIL * np.log(expected / natural) + luck


def culprits(
    conflicts: Sequence[tuple[int, int]], bonds: Mapping[int, int]
) -> Iterator[tuple[int, list[int]]]:
    """The few cells that account for a record's conflicts, each with the positions of those that it is in.

    A wrong cell breaks many of its `bonds`, and a large share of them. A tie goes to the second of a pair.
    """
    left = dict(enumerate(conflicts))
    while left:
        broken = Counter(cell for pair in left.values() for cell in pair)
        second = Counter(cell for _, cell in left.values())
        culprit = max(broken, key=lambda cell: (broken[cell] ** 2 / bonds[cell], second[cell]))
        own = [place for place, pair in left.items() if culprit in pair]
        for place in own:
            del left[place]
        yield culprit, own
