"""Which columns say whose record it is, and when it was made."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from whyodd.table.hints import hints
from whyodd.table.levels import BEYOND_CHANCE, MANY, NEARLY_ALL
from whyodd.table.typed import ID, NAMES, VARIED, Column, Role

_GROUPS = 300  # subjects that are enough to judge a column by
_FEWEST = 8  # subjects that it takes to tell them from kinds by their values alone


class _Visits:
    """Pairs of rows that share a value of one column, and so might be one subject's."""

    def __init__(self, values: np.ndarray) -> None:
        first = pd.unique(values[: 100 * _GROUPS])
        rows = np.flatnonzero(pd.Series(values).isin(first[~np.isnan(first)][:_GROUPS]))[: 100 * _GROUPS]
        self.rows = rows[np.argsort(values[rows], kind="stable")]
        self.same = np.diff(values[self.rows]) == 0
        self.groups = np.concatenate([[0], np.cumsum(~self.same)])[: len(rows)]
        self.sizes = np.bincount(self.groups)

    def steps(self, column: Column, within: bool = True) -> np.ndarray:
        """The changes from one row to the next of the same subject, or else from one subject to the next."""
        steps = np.diff(column.values[self.rows])[self.same == within]
        return steps[~np.isnan(steps)]

    def changing(self, column: Column) -> float:
        return float(np.mean(steps != 0)) if len(steps := self.steps(column)) else 0.0

    def is_trait(self, column: Column) -> bool:
        """Whether it stays with a subject, like sex, and goes up and down from one subject to the next."""
        between = self.steps(column, within=False)
        turns = np.count_nonzero(np.diff(np.sign(between[between != 0])))
        is_shown = turns > len(self.sizes) / 4 and len(self.steps(column)) >= 3 * BEYOND_CHANCE
        return bool(is_shown and self.changing(column) < 0.02)

    def is_slow(self, column: Column) -> bool:
        """Whether it differs less among one subject's rows than among subjects, as an age does."""
        between = self.steps(column, within=False)
        return len(between) > 0 and np.abs(self.steps(column)).mean() < 0.8 * np.abs(between).mean()

    def ties(self, column: Column) -> tuple[float, float]:
        """How many pairs of one subject's rows share a value, and how many would by chance."""
        codes = pd.factorize(column.values[self.rows])[0]
        groups, codes = self.groups[codes >= 0], codes[codes >= 0]

        def pairs(keys: np.ndarray) -> float:
            counts = np.unique(keys, return_counts=True)[1]
            return float(counts @ (counts - 1)) / 2

        chance = pairs(codes) / max(1, len(codes) * (len(codes) - 1) / 2)
        return pairs(groups * len(self.rows) + codes), pairs(groups) * chance

    def scheduled(self, column: Column) -> bool:
        """Whether subjects share the column's values, yet each has every value once."""
        found, expected = self.ties(column)
        return expected >= BEYOND_CHANCE and found <= (1 - NEARLY_ALL) * expected


def find_subject(columns: Sequence[Column], free: Sequence[int]) -> int | None:
    """An identifier that recurs and is named like a person's, or any column whose rows form histories."""
    named = [p for p in free if columns[p].why in (ID, NAMES) and "subject" in hints(columns[p].name)]
    if named:
        recurring = [place for place in named if _recurs(columns[place])]
        return min(recurring, key=lambda p: (columns[p].why != ID, -len(columns[p].levels)), default=None)
    times = sorted(filter(_may_be_time, columns), key=lambda column: column.role != Role.DATE)[:3]
    timed, found = bool(times), {}
    times = times or [column for column in columns if column.form.decimals == 0][:_FEWEST]
    for place in [place for place in free if _may_be_subject(columns[place], timed)][:MANY]:
        column, visits = columns[place], _Visits(columns[place].values)
        if len(visits.sizes) < _FEWEST:
            continue
        numbered = column.why == ID and len(column.levels) >= MANY
        if numbered or (visits.sizes.mean() >= 2 and _are_histories(visits, column, times, timed, columns)):
            found[place] = (column.why != NAMES, -visits.sizes.mean())
    return max(found, key=found.__getitem__, default=None)


def _recurs(column: Column) -> bool:
    """More often than records entered twice would explain."""
    return 1 < len(column.levels) <= NEARLY_ALL * len(column.filled())


def _may_be_time(column: Column) -> bool:
    hint = hints(column.name)
    return "birth" not in hint and (
        column.role == Role.DATE or (column.role == Role.MEASUREMENT and "time" in hint)
    )


def _may_be_subject(column: Column, timed: bool) -> bool:
    """With no column known to be a time, only an ID or a column whose rows stand together is tried."""
    if hints(column.name) & {"quantity", "time", "kind", "code", "diagnosis", "staff"}:
        return False
    if not (timed or column.why == ID or np.mean(np.diff(column.values[:1000]) == 0) >= 0.5):
        return False
    if column.role == Role.MEASUREMENT:
        return column.form.decimals == 0 and not column.unit
    return (column.role == Role.CATEGORY or column.why in (ID, NAMES, VARIED)) and _recurs(column)


def _are_histories(
    visits: _Visits, column: Column, times: list[Column], timed: bool, columns: Sequence[Column]
) -> bool:
    """It takes two signs of three: a known time, a schedule, and subjects that are told apart."""
    scheduled = any(map(visits.scheduled, times))
    if scheduled and timed:
        return True
    slack = (1 - NEARLY_ALL) * visits.same.sum()
    if not (
        scheduled
        or (timed and any(visits.ties(time)[0] <= slack < len(visits.steps(time)) for time in times))
    ):
        return False
    # Numbers that were handed out, each for as many visits, occur far more evenly than chance would have it.
    even = len(visits.sizes) >= MANY and visits.sizes.var() < visits.sizes.mean() / 4
    traits = [other for other in columns[:50] if other is not column and other.role != Role.IGNORED]
    return bool(even and timed and column.role == Role.MEASUREMENT) or any(map(visits.is_trait, traits))


def find_time(columns: Sequence[Column], subject: int | None) -> int | None:
    """What changes from each of a subject's rows to the next: a date, a time by name, or a schedule."""
    dated = [
        place for place, column in enumerate(columns) if column.role == Role.DATE and _may_be_time(column)
    ]
    dated.sort(key=lambda place: np.isnan(columns[place].values).mean() > 1 - NEARLY_ALL)
    if subject is None:
        return next(iter(dated), None)
    visits = _Visits(columns[subject].values)
    ranks = {}
    for place, column in enumerate(columns):
        if column.role not in (Role.DATE, Role.MEASUREMENT) or not (changing := visits.changing(column)):
            continue
        hint, rising = hints(column.name), np.mean(visits.steps(column) > 0) / changing >= NEARLY_ALL
        if _may_be_time(column) and (changing > 0.5 or rising):
            ranks[place] = (2 + (place in dated), rising or visits.scheduled(column), round(changing, 1))
        elif changing > 0.5 and (
            ("age" in hint and visits.is_slow(column)) or (place < 50 and visits.scheduled(column))
        ):
            ranks[place] = (1, rising, round(changing, 1))
    return max(ranks, key=ranks.__getitem__, default=next(iter(dated), None))
