"""The range that the bulk of some values covers, found although a tenth of them may lie anywhere."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from whyodd.checks.quantiles import ranked

FAULTY = 0.12  # the share of rows that one fault may have: a tenth, and room for chance
RUN_UP = 30  # values whose spacing says how far off the next one may lie
LEAP = 3.0  # in those spacings; what lies past such a leap is judged, and has no say in the span
GRID = 0.05  # the ends are rounded outwards, so that they give away nobody's date


@dataclass(frozen=True)
class Span:
    """`ends` and `tails` are distances from the centre, first downwards and then upwards.

    They are on an arcsinh scale, on which the exponential tails are power laws and so forgive much.
    """

    centre: float
    scale: float
    ends: tuple[float, float]
    tails: tuple[float, float]
    count: int

    @classmethod
    def of(cls, values: np.ndarray, least_scale: float, least_tail: float) -> Self:
        ordered = np.sort(values)
        low, centre, high = ranked(ordered, FAULTY, 0.5, 1 - FAULTY)
        scale = max((high - low) / 2, least_scale)
        distances = np.arcsinh((ordered - centre) / scale)
        (down, down_tail), (up, up_tail) = (_end(side, least_tail) for side in (-distances[::-1], distances))
        return cls(centre, scale, (down, up), (down_tail, up_tail), len(values))

    @property
    def range(self) -> tuple[float, float]:
        down, up = (self.scale * math.sinh(end) for end in self.ends)
        return self.centre - down, self.centre + up

    def remoteness(self, values: np.ndarray) -> np.ndarray:
        """A mild cost for lying away from the centre, which decides between values that are in range."""
        return np.nan_to_num(np.log1p(((values - self.centre) / self.scale) ** 2))

    def surprise(self, values: np.ndarray) -> np.ndarray:
        """Minus the logarithm of the chance to lie so far out; 0 within the range, and for NaN."""
        distances = np.arcsinh((values - self.centre) / self.scale)
        beyond = np.fmax(
            (-distances - self.ends[0]) / self.tails[0], (distances - self.ends[1]) / self.tails[1]
        )
        known = _run_up(self.count)  # the tails were estimated from so many values, which makes them heavier
        return np.where(beyond > 0, math.log(self.count) + known * np.log1p(np.fmax(beyond, 0) / known), 0)


def _run_up(count: int) -> int:
    return min(count // 8 + 4, RUN_UP)


def _end(ordered: np.ndarray, least_tail: float) -> tuple[float, float]:
    """The last value before the first leap among the highest, and the scale of the tail up to it."""
    count = len(ordered)
    places = np.arange(count - 1 - max(int(FAULTY * count), 1), count)
    starts = np.maximum(places - _run_up(count), 0)
    sums = np.cumsum(ordered)
    tails = (sums[places] - sums[starts]) / np.maximum(places - starts, 1) - ordered[starts]
    tails = np.maximum(tails, least_tail)
    last = np.append(np.diff(ordered[places]) > LEAP * tails[:-1], True).argmax()
    return math.ceil(ordered[places[last]] / GRID) * GRID, float(tails[last])
