"""Learn which flags and categories are bands of a measurement, as "premature" is of the weeks of gestation."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from whyodd.checks.categories.common import GRADES, NAMED, OF_COMMONER, OF_RARER, is_graded, shortfall, tally
from whyodd.checks.categories.states import FEWEST_ROWS
from whyodd.table.typed import Column, Role, Table

SAMPLE = 1024  # rows on which pairs of columns are screened
SORTED = 0.7  # of the variance in rank that perfect bands would explain
TRAIL = 4  # times as far into the next band as it was seen to reach, a soft cut may trail off
VALLEY = 1.5  # times sparser at a cut than beside it: two kinds of patient, and no line that someone drew


@dataclass(frozen=True)
class Bands:
    category: int
    measurement: int
    surprise: float
    # By band, from the lowest:
    codes: np.ndarray
    ends: np.ndarray  # the lowest and highest values, infinite at the outer ends
    limits: np.ndarray  # the nearest values that are surely another band's

    def outside(self, table: Table) -> np.ndarray:
        """The rows whose measurement is not in their category's band."""
        codes, values = (table.columns[place].values for place in (self.category, self.measurement))
        wrong = np.zeros(table.rows, bool)
        for code, (low, high) in zip(self.codes, self.limits, strict=True):
            wrong |= (codes == code) & ((values <= low) | (values >= high))
        return np.flatnonzero(wrong)


def candidates(table: Table, seed: int) -> tuple[list[tuple[int, int]], int]:
    """The pairs of a category and a measurement that it all but sorts, and the number of pairs tried."""
    coded = [place for place, column in enumerate(table.columns) if _is_banding(column)]
    measured = sorted(set(table.having(Role.MEASUREMENT)) - set(coded))
    if not coded or not measured:
        return [], 0
    rows = np.random.default_rng(seed).choice(table.rows, min(SAMPLE, table.rows), replace=False)
    values = np.array([table.columns[place].values[rows] for place in measured])
    filled, ranks = (~np.isnan(values)).astype(np.float32), np.empty(values.shape, np.float32)
    np.put_along_axis(ranks, values.argsort(axis=1), np.arange(len(rows)), axis=1)
    ranks = (ranks - (filled.sum(axis=1, keepdims=True) - 1) / 2) * filled
    pairs = []
    for place in coded:
        codes = table.columns[place].values[rows]
        members = (codes[:, None] == np.unique(codes[~np.isnan(codes)])).astype(np.float32)
        sizes, sums = (filled @ members).astype(float), (ranks @ members).astype(float)
        total = np.maximum(sizes.sum(axis=1), 1)
        explained = (sums**2 / np.maximum(sizes, 1)).sum(axis=1) - sums.sum(axis=1) ** 2 / total
        perfect = (total**3 - (sizes**3).sum(axis=1)) / 12
        passed = (explained >= SORTED * perfect) & (np.count_nonzero(sizes, axis=1) > 1)
        pairs += [(place, measured[each]) for each in np.flatnonzero(passed)]
    return pairs, len(coded) * len(measured)


def learn_bands(table: Table, category: int, measurement: int, least: float) -> Bands | None:
    theirs, column = table.columns[category], table.columns[measurement]
    if column.role != Role.MEASUREMENT or is_graded(column) or not _is_banding(theirs):
        return None
    codes, counts = tally(theirs)
    filled = ~np.isnan(column.values)
    members = {
        code: np.sort(column.values[filled & (theirs.values == code)])
        for code in codes[counts >= FEWEST_ROWS]
    }
    order = sorted(
        (code for code, own in members.items() if len(own) >= FEWEST_ROWS),
        key=lambda code: members[code][len(members[code]) // 2],
    )
    ends = np.tile([-math.inf, math.inf], (len(order), 1))
    limits, surprises = ends.copy(), []
    for band, (lower, upper) in enumerate(pairwise(members[code] for code in order)):
        top, surprise = _cut(column, lower, upper)
        if surprise < least:
            return None
        bottom = upper[upper > top][0]
        ends[band, 1], ends[band + 1, 0] = top, bottom
        limits[band, 1] = _limit(lower[lower > top], upper[upper >= bottom], least)
        limits[band + 1, 0] = -_limit(-upper[upper < bottom][::-1], -lower[lower <= top][::-1], least)
        surprises.append(surprise)
    return Bands(category, measurement, min(surprises), np.array(order), ends, limits) if surprises else None


def _is_banding(column: Column) -> bool:
    return is_graded(column) or (column.role in NAMED and len(column.levels) <= GRADES)


def _cut(column: Column, lower: np.ndarray, upper: np.ndarray) -> tuple[float, float]:
    """The highest value of the lower band, and the surprise of so few values on the wrong side of it."""
    wrong = len(lower) - np.searchsorted(lower, lower, "right") + np.searchsorted(upper, lower, "right")
    fewer, more = sorted((len(lower), len(upper)))
    best, reach = int(wrong.argmin()), fewer // 4
    if wrong[best] > min(OF_COMMONER * (fewer + more), OF_RARER * fewer):
        return math.nan, 0.0
    step = 0 if column.form.decimals is None else 10.0**-column.form.decimals
    beside = lower[-reach] - lower[-2 * reach] + upper[2 * reach] - upper[reach]
    if upper[reach] - lower[-reach] > VALLEY * (beside + step):
        return math.nan, 0.0
    return float(lower[best]), float(shortfall(wrong[best], fewer))


def _limit(trespassers: np.ndarray, owners: np.ndarray, least: float) -> float:
    """Where a band's values, both in order, stop straying into the next band through rounding or a soft cut."""
    passed = np.searchsorted(owners, trespassers, "right")
    usual = shortfall(np.arange(len(trespassers)) + 1, passed) < least
    beyond = owners[TRAIL * passed[usual].max(initial=0) :]
    return float(beyond[0]) if len(beyond) else math.inf
