"""How far out a number lies, given the shape of the tail that it lies in."""

import math

import numpy as np

from whyodd.checks.sigmas import to_sigmas, to_surprise

# The share of a side that lies beyond the last value to be trusted, in the rough fit and in the final one.
ROUGH, FINAL = 0.2, 0.04
# Values take no part in the final fit from the first that is this far out and this far past the one before.
STRAY, LEAP = 3.3, 1.2
MAX_GROWTH = 1.5
FEW_VALUES = 50


class Tail:
    """One side of a distribution, as distance from the median against normal deviate.

    The curve passes through three quantiles and goes on straight or, if they spread out, exponentially.
    That is exact for normal and log-normal columns, so that skew alone makes nobody odd.
    """

    def __init__(self, distances: np.ndarray, step: float, beyond: float, skew: float) -> None:
        count = len(distances)
        self.anchor = float(to_sigmas(-math.log(min(max(beyond, 2.5 / (count + 1)), 0.5))))
        shares = (math.erf(self.anchor * part / math.sqrt(2)) for part in (0.5, 1))
        middle, self.edge = (_quantile(distances, share, step) for share in shares)
        half = self.anchor / 2
        growth = math.log(max(self.edge - middle, middle) / middle) / half
        doubt = 15 / count / half**2  # growth much under the root of this is taken for chance
        self.growth = min(max(growth**5 / (growth**4 + doubt**2), skew), MAX_GROWTH) + 1e-9
        slope = (self.edge - middle) * self.growth / -math.expm1(-self.growth * half)
        steepest = 0.25 + 0.75 / (1 + (count / 200) ** 2)  # it takes many values to show a sharp end
        self.slope = max(slope, steepest * self.edge / self.anchor, step / 2)

    def __call__(self, distances: np.ndarray) -> np.ndarray:
        outside = np.maximum(distances - self.edge, 0) / self.slope
        inside = np.minimum(distances / self.edge, 1) * self.anchor
        return inside + np.log1p(self.growth * outside) / self.growth


def _quantile(ordered: np.ndarray, share: float, step: float) -> float:
    """A quantile as if each run of ties were spread over the step that it was rounded to."""
    place = share * (len(ordered) + 1) - 1
    inside = min(max(place, 0), len(ordered) - 1)
    low, high, nearest = ordered[math.floor(inside)], ordered[math.ceil(inside)], ordered[round(inside)]
    first, last = int(ordered.searchsorted(nearest)), int(ordered.searchsorted(nearest, "right"))
    within = min(max((place + 0.5 - first) / (last - first) - 0.5, -0.5), 0.5) if last - first > 1 else 0
    return float(low + (high - low) * (inside % 1) + step * within)


class Extremes:
    """Scores numbers against a sample's two tails. `step` is the least difference that means anything."""

    def __init__(self, sample: np.ndarray, step: float) -> None:
        ordered = np.sort(sample)
        self.median = ordered[len(ordered) // 2]
        ordered -= self.median
        sides = [ordered[ordered > step / 2], -ordered[ordered < -step / 2][::-1]]
        self.freedom = max(sum(map(len, sides)) / 2, 10)
        few = max(3, len(ordered) // 20)  # more than this are a cluster, not strays
        large, small = sides if len(sides[0]) >= len(sides[1]) else sides[::-1]
        main = _fit(large if len(large) > 2 else np.array([step]), step, few, _skew(large, small))
        # A side with next to no values, or only strays, takes the other's shape.
        borrows = len(small) <= 2 or (len(small) <= few and main(small[:1]) > STRAY)
        minor = main if borrows else _fit(small, step, few, _skew(small, large))
        self.tails = [main, minor] if large is sides[0] else [minor, main]
        if (count := len(large) + len(small)) and count < FEW_VALUES:  # one side may be narrow by chance
            least = 1.5 * np.median(np.concatenate(sides)) / (1 + (count / 15) ** 2)
            for tail in self.tails:
                tail.slope = max(tail.slope, least)
        self.rarity = [max(math.log(len(ordered) / (2 * len(side) + 2)), 0) for side in sides]
        self.step = step

    def __call__(self, values: np.ndarray) -> np.ndarray:
        scores = np.zeros(len(values))
        for sign, tail, rarity in zip((1, -1), self.tails, self.rarity, strict=True):
            distances = sign * (values - self.median)
            here = np.flatnonzero(distances > self.step / 2)
            sigmas = self._hedge(tail(distances[here]))
            sigmas = np.maximum(sigmas, np.cbrt(distances[here] / tail.edge))  # no skew excuses a 99999
            scores[here] = to_sigmas(to_surprise(sigmas) + rarity) if rarity > 0.1 else sigmas
        return scores

    def _hedge(self, sigmas: np.ndarray) -> np.ndarray:
        """Allow for a small sample as Student's t does, but let absurd values stay absurd."""
        return np.maximum(np.sqrt(self.freedom * np.log1p(sigmas**2 / self.freedom)), sigmas / 4)


def _fit(distances: np.ndarray, step: float, few: int, skew: float) -> Tail:
    rough = Tail(distances, step, ROUGH, skew)
    strays = (rough(distances[1:]) > STRAY) & (distances[1:] > LEAP * distances[:-1])
    strays[:-few] = False
    return Tail(distances[: np.append(strays, True).argmax() + 1], step, FINAL, skew)


def _skew(side: np.ndarray, other: np.ndarray) -> float:
    """A few dozen values say little about a tail, so there the longer side is taken to keep growing."""
    if not len(side) or (len(side) >= 20 and side[0] == side[-3]):  # a flag with a stray code has no tail
        return 0
    ratio = side[2 * len(side) // 3] / other[2 * len(other) // 3] if len(other) else math.e
    return 1.2 * (math.log(ratio) - 0.2) / (1 + (len(side) / 60) ** 2)
