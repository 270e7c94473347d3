"""Whether a row's numbers are statistics of the records, and how likely a record would be to match them."""

from collections.abc import Callable
from functools import partial
from math import comb

import numpy as np

from whyodd.reading.cells import spread

_TELLING: list[Callable] = [np.sum, np.mean, np.median, np.std, partial(np.std, ddof=1)]
_WITH_LABEL: list[Callable] = [np.min, np.max, len]  # the last record of a sorted table matches these too
_LARGE = 1.2  # times the largest record: no record is that and the sum as well


def chance_of_match(cells: list[tuple[float, np.ndarray]], body: np.ndarray, labelled: bool) -> float:
    """`cells` pairs each of the row's numbers with its column. Most must be the same statistic of `body`."""
    some, needed, best = body[spread(len(body))], (len(cells) - labelled) // 2 + 1, 1.0
    sampled = [(value, column, _finite(column[some])) for value, column in cells]
    for statistic in _TELLING + _WITH_LABEL * labelled:
        tried = [cell for cell in sampled if len(cell[2]) >= (2 if labelled else 5)]
        tried = tried if labelled else [cell for cell in tried if _may_be(statistic, cell[0], cell[2])]
        if len(tried) < needed:
            continue
        chances = [
            0 if _is_total(statistic, value, near) else _share(value, near)
            for value, column, near in tried
            if abs(statistic(_finite(column[body])) - value) <= _half_unit(value)
        ]
        if chances and len(chances) >= needed:
            best = min(best, float(np.prod(chances)) * (1 if labelled else comb(len(cells), len(chances))))
    return best


def _may_be(statistic: Callable, value: float, near: np.ndarray) -> bool:
    """A sample rules most rows out. On a coarse scale, as of 1 to 5, many a record looks like the mean."""
    if statistic is np.sum:
        return _is_total(statistic, value, near)
    margin = near.std() / 4
    return bool(_half_unit(value) <= margin and abs(statistic(near) - value) <= 2 * margin)


def _is_total(statistic: Callable, value: float, near: np.ndarray) -> bool:
    return statistic is np.sum and abs(value) > _LARGE * np.abs(near).max()


def _share(value: float, near: np.ndarray) -> float:
    """Of the records that have this value too. Zero tells nothing."""
    return max(np.mean(np.abs(near - value) <= _half_unit(value)), 0.1 / len(near)) if value else 1


def _finite(values: np.ndarray) -> np.ndarray:
    return values[np.abs(values) < 1e150]  # their squares too


def _half_unit(value: float) -> float:
    """How far a number may have been rounded."""
    decimals = next((digits for digits in range(10) if round(float(value), digits) == value), 10)
    return 0.5001 * 10.0**-decimals + 1e-9 * abs(value)
