"""Faults of one kind vouch for each other."""

import numpy as np

from whyodd.checks.sigmas import ALARMS_PER_CHECK, to_surprise

LEAST = float(to_surprise(np.array(3.0)))  # however many there are


def least_surprise(surprises: np.ndarray, looks: float) -> float:
    """The kth strongest has to beat only a kth of the looks (Benjamini and Hochberg).

    A clean table gets a finding no more often than with `sigmas.bar`.
    """
    best = np.sort(surprises[surprises >= LEAST])[::-1]
    needed = np.log(looks / ALARMS_PER_CHECK / np.arange(1, len(best) + 2))
    return float(max(needed[np.flatnonzero(best >= needed[:-1]).max(initial=0)], LEAST))
