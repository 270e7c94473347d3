"""The ways in which a date is mistyped, or stands for no date at all. Dates are days since 1970."""

import math

import numpy as np

from whyodd.checks.sigmas import to_sigmas

# Minus the logarithm of how often a wrong date has gone wrong in this way.
DAY_FOR_MONTH, NEXT_YEAR, DECADE, ONE_DIGIT, ANY_YEAR = 2.5, 2.5, 3.0, 4.0, 5.0
NEIGHBOURHOOD = 731  # days on either side that say how common a date should be
FURTHEST = 3e6  # days, which reach past the year 9999
SPIKE = 3.5  # sigmas; a column has only a few dates that could be placeholders


def split(days: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The year, month and day."""
    dates = np.floor(days).astype("datetime64[D]")
    months = dates.astype("datetime64[M]")
    return months.astype(int) // 12 + 1970, months.astype(int) % 12 + 1, (dates - months).astype(int) + 1


def join(year: np.ndarray, month: np.ndarray, day: np.ndarray) -> np.ndarray:
    """NaN where there is no such date."""
    months = (12 * (year - 1970) + month - 1).astype("datetime64[M]")
    dates = months.astype("datetime64[D]") + (day - 1)
    return np.where((month <= 12) & (dates.astype("datetime64[M]") == months), dates.astype(int), np.nan)


def day_for_month(days: np.ndarray) -> np.ndarray:
    year, month, day = split(days)
    return np.asarray(join(year, day, month) + days % 1)


def corrections(typed: np.ndarray, near: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What each date may have been meant as, given roughly where it belongs, and how unusual that slip is.

    The first line has day and month exchanged. The others have another year.
    """
    year, month, day = split(typed)
    years = split(np.clip(near, -FURTHEST, FURTHEST))[0] + np.arange(-2, 3)[:, None]
    meant = np.vstack([day_for_month(typed), join(years, month, day) + typed % 1])
    digits = sum(years // power % 10 != year // power % 10 for power in (1, 10, 100, 1000))
    exchanged = years == year // 100 * 100 + year % 10 * 10 + year // 10 % 10
    step = years - year
    # People go on writing the old year more often than they write the next.
    slips = [
        step == 1,
        step == -1,
        exchanged | (step % 10 == 0) & (digits == 1) | (step % 100 == 0),
        digits == 1,
    ]
    costs = np.select(slips, [NEXT_YEAR, NEXT_YEAR + 0.5, DECADE, ONE_DIGIT], ANY_YEAR)
    costs = np.vstack([np.full(len(typed), DAY_FOR_MONTH), costs])
    return meant, np.where(np.isnan(meant) | (meant == typed), np.inf, costs)


def could_be_placeholder(days: np.ndarray) -> np.ndarray:
    """Where software starts to count, and the turn of a year that no record can have."""
    year, month, day = split(days)
    first = (month == 1) & (day == 1)
    remote = (year <= 1904) | (year >= 2090)
    return (
        remote & (first | (month == 12) & (day >= 30)) | first & np.isin(year, (1960, 1970)) | (year == 9999)
    )


def placeholders(values: np.ndarray) -> list[float]:
    """Those possible placeholders that the dates around them do not explain."""
    days, counts = np.unique(np.floor(values[~np.isnan(values)]), return_counts=True)
    suspect = could_be_placeholder(days)
    _, month, day = split(days)
    by_year = counts[~suspect & (month == 1) & (day == 1)].sum() / max(counts[~suspect].sum(), 1)
    found = []
    for date, count in zip(days[suspect], counts[suspect], strict=True):
        near = counts[~suspect & (abs(days - date) <= NEIGHBOURHOOD)]
        # Dates may come in heaps, and a date known only by its year is often given as 1 January.
        heap = (near * (near - 1)).sum() / max(near.sum(), 1)
        rate = heap + near.sum() / (2 * NEIGHBOURHOOD) + by_year * (1 + near.sum() / 2) + 1e-9
        if count > 3 * rate and to_sigmas(count * math.log(count / rate) - count + rate) >= SPIKE:
            found.append(float(date))
    return found
