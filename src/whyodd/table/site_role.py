"""Which column says where a record was made."""

import re
from collections.abc import Sequence
from statistics import mode

import numpy as np
import pandas as pd

from whyodd.reading.cells import spread
from whyodd.table.hints import hints, names_a_site
from whyodd.table.levels import BLANKS, NEARLY_ALL, TICKS, fold
from whyodd.table.typed import ID, Column, Role

_FEWEST = 8  # labels in a series: grades, stages and arms have fewer
_ENOUGH = 50  # columns to try in a wide table


def by_words(columns: Sequence[Column], free: Sequence[int]) -> int | None:
    """A category that is named like a site, whose values are, or whose codes run 101, 102, 103."""
    ranks = {}
    for place in free:
        column, hint = columns[place], hints(columns[place].name)
        if column.role != Role.CATEGORY or len(levels := column.levels) < 2:
            continue
        named = "site" in hint and not set(map(fold, levels)) <= TICKS | BLANKS
        numbered = isinstance(levels[0], int) and levels[0] % 100 == 1 < levels[0] < 1000
        says_so = (
            len(levels) > 2
            and _may_be(column)
            and (numbered or sum(map(names_a_site, levels)) >= NEARLY_ALL * len(levels))
        )
        if named or says_so:
            ranks[place] = (named, says_so)
    return max(ranks, key=ranks.__getitem__, default=None)


def by_values(columns: Sequence[Column], free: Sequence[int], subject: int | None) -> int | None:
    """A category that an ID begins with, or a series of labels that subjects stay in and that set no scale."""
    free = [place for place in free if place != subject and _may_be(columns[place])][:_ENOUGH]
    rows = spread(len(columns[0].values), 300)
    for ids in [column for column in columns if column.why == ID][:3]:
        filled = rows[~np.isnan(ids.values[rows])]
        written = [ids.show(code) for code in ids.values[filled]]
        for place in free:
            if _begin_with(written, columns[place].values[filled]):
                return place
    series = [place for place in free if _is_series(columns[place].levels)]
    if len(series) != 1:  # several are the answers to a questionnaire
        return None
    column = columns[series[0]]
    stays = subject is None or _stays(column.values, columns[subject].values)
    return series[0] if stays and not any(_sets_scale(column, other) for other in columns[:_ENOUGH]) else None


def _may_be(column: Column) -> bool:
    is_other = hints(column.name) & {"kind", "code", "diagnosis", "time", "quantity", "staff"}
    return not is_other and (column.role == Role.CATEGORY or column.form.decimals == 0)


def _is_series(levels: Sequence) -> bool:
    """Like S01, S02, S03 or A, B, C."""
    ends = [re.fullmatch(r"(\D+)(\d+)|(.*)\b([A-Z])", str(level)) for level in levels]
    found = {(end[1], int(end[2])) if end[2] else (end[3], ord(end[4]) - 64) for end in ends if end}
    stem = mode(stem for stem, _ in found) if found else ""
    running = sum((stem, number + 1) in found for number in range(len(levels)))
    return running >= max(_FEWEST, NEARLY_ALL * len(levels))


def _begin_with(ids: list[str], values: np.ndarray) -> bool:
    """Whether each value has IDs with a beginning of their own, as NY has 100034 and MN 200018."""
    pairs = {(text, value) for text, value in zip(ids, values.tolist(), strict=True) if value == value}
    size = len({value for _, value in pairs})
    if size < 3 or len(pairs) < _FEWEST * size:
        return False
    starts = ({(text[:length], value) for text, value in pairs} for length in range(1, 9))
    return any(NEARLY_ALL * len(found) <= min(size, len(dict(found))) for found in starts)


def _stays(values: np.ndarray, subjects: np.ndarray) -> bool:
    return bool((pd.Series(values).groupby(subjects).nunique() <= 1).mean() >= NEARLY_ALL)


def _sets_scale(column: Column, other: Column) -> bool:
    """Whether the levels explain most of a measurement, as the tests of a long table do."""
    if other.role != Role.MEASUREMENT:
        return False
    rows = spread(len(column.values), 5000)
    ranks = pd.Series(other.values[rows]).rank()
    return bool(ranks.groupby(column.values[rows]).transform("mean").var() > ranks.var() / 2)
