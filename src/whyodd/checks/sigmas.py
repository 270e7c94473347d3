"""The unit of all scores: the normal deviate whose two tails are as unlikely as what was seen."""

import math

import numpy as np

FALSE_ALARMS = 0.15  # odd rows per clean table, if every score were exact
ALARMS_PER_CHECK = 0.02  # the share of clean tables in which one check may find something
LEAP = 1.25

_SIGMAS = np.linspace(0, 36, 1441)
_SURPRISE = np.array([-math.log(math.erfc(sigma / math.sqrt(2))) for sigma in _SIGMAS])


def to_sigmas(surprise: np.ndarray | float) -> np.ndarray:
    """From minus the natural logarithm of a chance."""
    beyond = np.maximum(surprise - _SURPRISE[-1], 0)
    return np.sqrt(np.interp(surprise, _SURPRISE, _SIGMAS) ** 2 + 2 * beyond)


def to_surprise(sigmas: np.ndarray) -> np.ndarray:
    return np.interp(sigmas, _SIGMAS, _SURPRISE) + np.maximum(sigmas**2 - _SIGMAS[-1] ** 2, 0) / 2


def chance_level(looks: int) -> float:
    """The score that this many looks at clean data rarely reach."""
    return float(to_sigmas(math.log(looks / FALSE_ALARMS)))


def natural_unit(measures: np.ndarray, least: float, spared: int = 0) -> float:
    """How much of a measure makes one sigma, where ordinary rows may trail off gradually.

    The top rows set it, for as long as each is close behind the next. The `spared` highest have no say.
    """
    count = min(max(len(measures) // 25, 4) + spared, len(measures))
    top = np.sort(measures)[len(measures) - count : len(measures) - spared]
    sigmas = to_sigmas(np.log((len(measures) + 1) / np.arange(count, spared, -1)))
    units = np.maximum.accumulate(np.maximum(top / sigmas, least))
    leaps = top[1:] > LEAP * np.maximum(top[:-1], units[:-1] * sigmas[1:])
    return float(units[np.append(leaps, True).argmax()])


def bar(looks: float) -> float:
    """The strength that a check's evidence must reach, if the check looks at this many things in a table."""
    return float(to_sigmas(math.log(max(looks, 1) / ALARMS_PER_CHECK)))
