"""Which column says where a record was made."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from whyodd.reading.cells import spread
from whyodd.table.hints import hints, names_a_site
from whyodd.table.levels import BLANKS, NEARLY_ALL, TICKS, fold
from whyodd.table.typed import ID, Column, Role

_FEWEST = 8  # labels in a series: grades, stages and arms have fewer


def by_words(columns: Sequence[Column], free: Sequence[int]) -> int | None:
    """A category that is named like a site, whose values are, or whose codes run 101, 102, 103."""
    ranks = {}
    for place in free:
        column, hint = columns[place], hints(columns[place].name)
        if column.role != Role.CATEGORY or len(levels := column.levels) < 2:
            continue
        named = "site" in hint and not set(map(fold, levels)) <= TICKS | BLANKS
        numbered = isinstance(levels[0], int) and levels[0] % 100 == 1 < levels[0] < 1000
        says_so = _may_be(column) and (numbered or sum(map(names_a_site, levels)) >= NEARLY_ALL * len(levels))
        if named or says_so:
            ranks[place] = (named, says_so)
    return max(ranks, key=ranks.__getitem__, default=None)


def by_values(columns: Sequence[Column], free: Sequence[int], subject: int | None) -> int | None:
    """A category that an ID begins with, or a series of labels that subjects stay in and that set no scale."""
    ids = [column for column in columns if column.why == ID][:3]
    for place in free:
        if place == subject or not _may_be(column := columns[place]):
            continue
        if any(_begins(column, other) for other in ids):
            return place
        if _is_series(column.levels) and not any(_sets_scale(column, other) for other in columns[:50]):
            if subject is None or _follows(column.values, columns[subject].values):
                return place
    return None


def _may_be(column: Column) -> bool:
    is_other = hints(column.name) & {"kind", "code", "diagnosis", "time", "quantity", "staff"}
    return column.role == Role.CATEGORY and len(column.levels) > 2 and not is_other


def _is_series(levels: Sequence) -> bool:
    """Like S01, S02, S03 or A, B, C."""
    ends = [re.fullmatch(r"(\D*?)(?:(\d+)|\b([A-Z]))", str(level)) for level in levels]
    steps = [(end[1], int(end[2]) if end[2] else ord(end[3])) for end in ends if end]
    running = set(steps) & {(stem, number + 1) for stem, number in steps}
    return len(steps) >= _FEWEST and len(running) + 1 >= NEARLY_ALL * len(levels)


def _begins(column: Column, ids: Column) -> bool:
    """Whether each level has IDs of its own beginning, as NY has 100034 and MN 200018."""
    rows = spread(len(ids.values), 300)
    rows = rows[~np.isnan(ids.values[rows] + column.values[rows])]
    written, values = [ids.show(code) for code in ids.values[rows]], column.values[rows]
    starts = (np.array([text[:length] for text in written]) for length in range(1, 9))
    start = next((start for start in starts if len(set(start)) >= len(set(values))), None)
    is_many = len(set(written)) > _FEWEST * len(set(values)) > 2 * _FEWEST
    return is_many and start is not None and _follows(values, start) and _follows(start, values)


def _follows(values: np.ndarray, groups: np.ndarray) -> bool:
    """Whether nearly all the groups each have one value."""
    return bool((pd.Series(values).groupby(groups).nunique() <= 1).mean() >= NEARLY_ALL)


def _sets_scale(column: Column, other: Column) -> bool:
    """Whether the levels explain most of a measurement, as the tests of a long table do."""
    if other.role != Role.MEASUREMENT:
        return False
    rows = spread(len(column.values), 5000)
    ranks = pd.Series(other.values[rows]).rank()
    return bool(ranks.groupby(column.values[rows]).transform("mean").var() > ranks.var() / 2)
