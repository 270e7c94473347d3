"""Quantiles of sorted values and even samples, without the overhead of NumPy's general functions."""

import numpy as np


def ranked(ordered: np.ndarray, *shares: float) -> list[float]:
    return [float(ordered[round(share * (len(ordered) - 1))]) for share in shares]


def deviation_of(ordered: np.ndarray) -> float:
    """The standard deviation of sorted values, from their quartiles."""
    low, high = ranked(ordered, 0.25, 0.75)
    return (high - low) / 1.349


def present(values: np.ndarray) -> np.ndarray:
    return values[~np.isnan(values)]


def thinned(items: np.ndarray, most: int) -> np.ndarray:
    """At most so many, from all over. The steps are irrational, so that no pattern in the order survives."""
    if len(items) <= most:
        return items
    step = len(items) / most
    return items[((np.arange(most) + np.arange(most) * 0.6180339887 % 1 * (1 - 1 / step)) * step).astype(int)]
