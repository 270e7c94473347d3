"""Whether a column of numbers holds measurements, or else dates, codes or identifiers."""

import numpy as np

from whyodd.reading.cells import spread
from whyodd.table import dates
from whyodd.table.hints import hints
from whyodd.table.levels import BEYOND_CHANCE, MANY, MAX_CATEGORIES, NEARLY_ALL, TICKED, repeats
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
        (unique and ("numbered" in hint or _are_long(distinct))) or _are_crowded(distinct, counts)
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


def _are_crowded(distinct: np.ndarray, counts: np.ndarray) -> bool:
    """Handed out: measurements that left so few numbers out would occur twice far more often."""
    gaps, once = np.diff(distinct), int(np.sum(counts == 1))
    holes = np.minimum(gaps - 1, 5 * np.median(gaps)).sum()  # a jump to the next block of numbers is none
    twice_by_chance = once * (once - 1) / 2 / (holes + 1)  # as in Chao's estimate of the unseen
    return bool(
        distinct[0] >= 0
        and once >= BEYOND_CHANCE
        and twice_by_chance >= BEYOND_CHANCE + 4 * np.sum(counts == 2)
    )


def _are_long(distinct: np.ndarray) -> bool:
    """Equally long, scattered, and not rounded as large amounts are."""
    low, high = np.quantile(distinct, [0.05, 0.95])
    long = low >= 1e6 and high - low >= 1e6 and len(f"{low:.0f}") == len(f"{high:.0f}")
    return bool(long and len(distinct) >= MANY and np.mean(distinct % 10 == 0) <= 0.5)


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
