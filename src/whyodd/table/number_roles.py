"""Whether a column of numbers holds measurements, or else dates, codes or identifiers."""

import numpy as np

from whyodd.reading.cells import spread
from whyodd.table import dates
from whyodd.table.hints import hints
from whyodd.table.levels import BEYOND_CHANCE, MAX_CATEGORIES, NEARLY_ALL, TICKED, repeats
from whyodd.table.typed import CONTACT, ID, INDEX, Column, Role

_MEASUREMENT, _CATEGORY = (Role.MEASUREMENT, ""), (Role.CATEGORY, "")
_LABELS = {"id", "subject", "index", "contact", "code", "diagnosis", "test", "site"}


def role_of_numbers(column: Column, measured: bool) -> tuple[Role, str]:
    """`measured` says that the numbers' type speaks against labels."""
    hint, filled = hints(column.name), column.filled()
    if not len(some := np.sort(filled[spread(len(filled))])):
        return _MEASUREMENT
    middle = some[len(some) // 2]
    if _are_dates(some, named="date" in hint and "quantity" not in hint):
        return Role.DATE, ""
    if np.mean(some % 1 == 0) < NEARLY_ALL:
        return _CATEGORY if "diagnosis" in hint else _MEASUREMENT
    if len(filled) < len(column.values) - 1 and (filled == 1).all():
        return Role.CATEGORY, TICKED
    is_small = middle < 100 and len(np.unique(some)) < len(some) / 2
    if not hint & _LABELS and (is_small or "quantity" in hint or (measured and "numbered" not in hint)):
        return _MEASUREMENT
    distinct, counts = np.unique(filled, return_counts=True)
    few, unique = repeats(len(distinct), len(filled)), len(distinct) >= NEARLY_ALL * len(filled)
    if "contact" in hint and middle >= 1000:
        return Role.TEXT, CONTACT
    if "index" in hint and len(distinct) > max(2, len(filled) / 10):
        return Role.IDENTIFIER, INDEX
    if hint & {"code", "diagnosis"} and "subject" not in hint:
        return (Role.IDENTIFIER, ID) if unique or len(distinct) > MAX_CATEGORIES else _CATEGORY
    if few and ("test" in hint or ("site" in hint and distinct[0] >= 1) or {"id", "kind"} <= hint):
        return _MEASUREMENT if "time" in hint else _CATEGORY
    # A count has a few common small values and a thin tail, where labels share the rows about evenly.
    is_count = few and middle < 10 and counts.max() > max(4 * counts[-1], len(filled) / 5)
    if len(distinct) <= 2 or is_count:
        return _MEASUREMENT
    is_serial = "variable" not in hint and (
        _leave_no_holes(distinct, counts)
        or (unique and ("numbered" in hint or _are_serial(distinct, len(filled))))
    )
    if is_serial or middle > 2**53 or hint & {"id", "subject"}:
        return Role.IDENTIFIER, ID
    return _CATEGORY if few and _are_codes(distinct[counts > 1], counts[counts > 1]) else _MEASUREMENT


def _are_dates(some: np.ndarray, named: bool) -> bool:
    """20240131 and 3.2024 speak for themselves. Day numbers and 202401 look like any amount, and need a name."""
    middle = some[len(some) // 2]
    if 10_000 < middle < 55_000:  # 1927 to 2050
        return named
    months = middle < 13 and np.mean(np.abs(some % 1 - 0.2) < 0.01) > NEARLY_ALL and len(set(some // 1)) > 2
    if not (middle > 19e6 or (named and middle > 19e4) or (months and np.any(some.round(2) != some))):
        return False
    days = dates.from_numbers(some[spread(len(some), 100)])
    return bool(np.mean((days > -25_567) & (days < 47_482)) >= NEARLY_ALL)  # 1900 to 2100


def _are_serial(distinct: np.ndarray, rows: int) -> bool:
    """Handed out: too close together for so few ties to be chance, or long, equally long and scattered."""
    if distinct[0] < 0 or rows < BEYOND_CHANCE or np.mean(distinct % 10 == 0) > 0.5:
        return False
    gaps, ties = np.diff(distinct), rows - len(distinct)
    by_chance = rows * np.log(2) / np.median(gaps) / 2  # the ties among measurements that lie as close
    crowded = by_chance >= BEYOND_CHANCE + 4 * ties
    low, high = np.quantile(distinct, [0.05, 0.95])
    long = rows >= 20 and low >= 1e6 and high - low >= 1e6 and len(f"{low:.0f}") == len(f"{high:.0f}")
    return bool(crowded or long or np.mean(gaps == 1) >= NEARLY_ALL)


def _leave_no_holes(distinct: np.ndarray, counts: np.ndarray) -> bool:
    """Where many measurements occur just once, many between them never occur (Chao's estimate)."""
    once, twice = np.sum(counts == 1), np.sum(counts == 2)
    holes = np.minimum(np.diff(distinct) - 1, BEYOND_CHANCE).sum()
    expected = min(once * (once - 1) / (2 * twice + 2), once)
    return bool(distinct[0] >= 0 and expected >= BEYOND_CHANCE + 10 * holes)


def _are_codes(common: np.ndarray, counts: np.ndarray) -> bool:
    """Numbered from 101, or long numbers that are not round and recur although their neighbours never occur."""
    if len(common) < 3 or counts.mean() < BEYOND_CHANCE or 1900 <= common[0] <= common[-1] <= 2100:
        return False
    gaps = np.diff(common)
    if common[0] > 100 and common[0] % 100 == 1 and np.mean(gaps == 1) >= NEARLY_ALL:
        return bool(counts[0] >= np.median(counts) / 3)  # unlike the thin tail of a measurement
    low, high = np.quantile(common, [0.05, 0.95], weights=counts, method="inverted_cdf")
    alike = low >= 1000 and high < 3 * low
    return bool(alike and (np.median(gaps) > 1 or low >= 10_000) and np.mean(common % 5 == 0) < 0.6)
