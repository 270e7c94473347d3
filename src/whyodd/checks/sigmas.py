"""The unit of all scores: the normal deviate whose two tails are as unlikely as what was seen."""

import math

import numpy as np

ALARMS_PER_CHECK = 0.02  # the share of clean tables in which one check may find something

_SIGMAS = np.linspace(0, 36, 1441)
_SURPRISE = np.array([-math.log(math.erfc(sigma / math.sqrt(2))) for sigma in _SIGMAS])


def to_sigmas(surprise: np.ndarray | float) -> np.ndarray:
    """From minus the natural logarithm of a chance."""
    beyond = np.maximum(surprise - _SURPRISE[-1], 0)
    return np.sqrt(np.interp(surprise, _SURPRISE, _SIGMAS) ** 2 + 2 * beyond)


def to_surprise(sigmas: np.ndarray) -> np.ndarray:
    return np.interp(sigmas, _SIGMAS, _SURPRISE) + np.maximum(sigmas**2 - _SIGMAS[-1] ** 2, 0) / 2


def bar(looks: float) -> float:
    """The strength that a check's evidence must reach, if the check looks at this many things in a table."""
    return float(to_sigmas(math.log(max(looks, 1) / ALARMS_PER_CHECK)))
