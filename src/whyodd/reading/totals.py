"""Whether a row's numbers are statistics of the records, and how likely a record would be to match them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from whyodd.reading.cells import spread

_TELLING: list[Callable] = [np.sum, np.mean, np.median, np.std, partial(np.std, ddof=1)]
_WITH_LABEL: list[Callable] = [np.min, np.max, len]  # the last record of a sorted table matches these too
_LARGE = 1.2  # times the largest record: no record is that and the sum as well


def chance_of_match(cells: list[tuple[float, np.ndarray]], body: np.ndarray, labelled: bool) -> float:
    """`cells` pairs each of the row's numbers with its column. Most must be the same statistic of `body`."""
    some, best = body[spread(len(body))], 1.0
    for statistic in _TELLING + _WITH_LABEL * labelled:
        chances = [_chance(statistic, value, column, body, some, labelled) for value, column in cells]
        found = [chance for chance in chances if chance is not None]
        if 2 * len(found) + labelled > len(cells):
            best = min(best, float(np.prod(found)))
    return best


def _chance(
    statistic: Callable, value: float, column: np.ndarray, body: np.ndarray, some: np.ndarray, labelled: bool
) -> float | None:
    """The share of records that have this value too, or None if it is not the statistic."""
    near, slack = _finite(column[some]), _half_unit(value)
    if len(near) < (2 if labelled else 5):
        return None
    is_total = statistic is np.sum and value > _LARGE * np.abs(near).max()
    # Every file's first and last row come here, so a sample rules most of them out.
    if not (labelled or is_total or abs(statistic(near) - value) <= slack + near.std() / 5):
        return None
    if abs(statistic(_finite(column[body])) - value) > slack:
        return None
    return 0 if is_total else max(np.mean(np.abs(near - value) <= slack), 0.1 / len(near), float(not value))


def _finite(values: np.ndarray) -> np.ndarray:
    return values[np.abs(values) < 1e150]  # their squares too


def _half_unit(value: float) -> float:
    """How far a number may have been rounded."""
    decimals = next((digits for digits in range(10) if round(float(value), digits) == value), 10)
    return 0.5001 * 10.0**-decimals + 1e-9 * abs(value)
