"""A combination is odd if the row sits in a hole: a box with far fewer rows than its parts promise."""

import math

import numpy as np

from whyodd.checks.auto.bits import pack
from whyodd.checks.auto.boxes import company, measure_boxes
from whyodd.checks.auto.columns import BINS, Block
from whyodd.checks.auto.reference import Reference
from whyodd.checks.auto.tails import Extremes
from whyodd.checks.sigmas import chance_level, natural_unit, to_sigmas

CALIBRATION_ROWS, PROBES = 2048, 192
DISCOUNT = 0.8  # distances have longer tails than their fit allows
ROUNDED_LEVELS = 6
FRINGE = 0.7  # a row at the fringe of a cluster stays this far below the bar, however deep the hole beside it
SPARSE = 1.6  # there is a fringe if the loneliest 4% lie this many times as far from others as most rows do
APART = 1.6  # past that, the most that depth can make of one sigma of distance
LIFT = 1.7  # the most sigmas that distance can make of one unit of depth


def least_unit(rows: int, size: int, bottom: float) -> float:
    """The depth per sigma that chance gives or, in few columns and deep holes, an edge too faint to measure."""
    return max(0.6 + 0.7 / size, min(2.8 / size * math.sqrt(rows / 1000), bottom / 6.5))


def _rounding_step(counts: np.ndarray) -> float:
    """The widest step, in bins, of the columns that have enough levels to be rounded measurements."""
    occupied = [np.flatnonzero(line) for line in counts]
    return max((float(np.diff(bins).max()) for bins in occupied if len(bins) >= ROUNDED_LEVELS), default=0)


class Hole:
    """Scores rows in sigmas against the `kept` rows of the reference that are complete in the subspace.

    Beside a thin curve or surface a hole is small, but its rows are far from others by that shape's standards,
    so distance counts too. Where the edge is `soft`, the data thin out gradually and another test knows better.
    """

    def __init__(self, reference: Reference, subspace: tuple[int, ...], kept: np.ndarray, soft: bool) -> None:
        complete = reference.complete(subspace, kept)
        self.reference, self.subspace = reference, np.array(subspace)
        self.rows, self.halving = pack(complete), company(complete.sum())
        below = (reference.below[self.subspace] & self.rows).view(np.uint64)
        self.cumulative = np.bitwise_count(below).sum(axis=2, dtype=np.int64)
        room = np.array([np.append(0, reference.columns.kinds[j].room) for j in subspace])
        self.room = np.cumsum(np.diff(self.cumulative, prepend=0) * room, axis=1)
        self.unit, self.ceiling = 1.0, math.inf
        self.odd = chance_level(50 * len(reference.places))
        self.step, self.fringed = 0.0, False
        self.distances: Extremes | None = None
        categories = [j for j in subspace if not reference.columns.numeric[j]]
        ordered = reference.ordered[self.subspace].any()
        self.category = categories[0] if len(subspace) == 2 and len(categories) == 1 and ordered else None
        if self.category is not None:
            self.level_ceilings = to_sigmas(np.log1p(np.append(reference.counts[self.category], 0))) + 1.3
        if complete.any() and ordered:
            self._calibrate(np.flatnonzero(complete), soft)

    def _calibrate(self, places: np.ndarray, soft: bool) -> None:
        """Set the depth per sigma from the sample's own rows and from rows with shuffled columns."""
        rows, places = len(places), places[:CALIBRATION_ROWS]
        bins = self.reference.block.bins[self.subspace].take(places, axis=1)
        depths, distances = self.measure(bins, places)
        probes = np.array([np.roll(line, side)[:PROBES] for side, line in enumerate(bins)])
        bottom = max(self.measure(probes, np.full(probes.shape[1], -1))[0].max(), depths.max())
        least = least_unit(rows, len(self.subspace), bottom)
        least = max(least, np.sort(depths)[int(0.96 * (len(depths) - 1))] / 1.25)
        odd = self.odd
        most = max(least, bottom / (odd - 0.2))  # anomalies that form a trail must not hide each other
        coarse = self.reference.coarse[self.subspace].any()
        if coarse:  # too few steps for a trail to show
            least = max(least, bottom / (odd + 3))
            self.step = _rounding_step(self.reference.counts[self.subspace])
        if soft:
            self.unit, self.ceiling = most, odd - 0.2
            return
        self.unit = min(natural_unit(depths, least), most)
        if not coarse and LIFT * bottom > odd:
            self.distances = Extremes(distances, step=0.3)
            self.fringed = bool(np.quantile(distances, 0.96) > SPARSE * np.median(distances))

    def measure(self, bins: np.ndarray, places: np.ndarray) -> np.ndarray:
        """Depths and distances."""
        below, graded = self.reference.below, self.reference.graded[self.subspace]
        cells = 2 * BINS ** len(self.subspace)
        memo = np.full((cells if cells <= 16 * len(places) else 0, 2), -1.0)
        out = np.zeros((len(places), 2))
        sets, starts = below.reshape(-1, below.shape[2]), self.subspace * (BINS + 1)
        sample = self.rows, self.cumulative, self.room, self.halving
        measure_boxes(sets, starts, graded, *sample, bins, places, memo, out)
        return out.T

    def __call__(self, block: Block) -> np.ndarray:
        depths, distances = self.measure(block.bins.take(self.subspace, axis=0), block.places)
        scores = np.minimum(depths / self.unit, self.ceiling)
        if self.step:  # one step from many others may be no more than rounding
            np.minimum(scores, self.odd - FRINGE, out=scores, where=distances <= self.step)
        if self.category is not None:  # a few rows cannot show that a value is very rare among them
            scores = np.minimum(scores, self.level_ceilings[block.bins[self.category]])
        if self.distances and len(
            far := np.flatnonzero((depths > 1.5) & (distances > self.distances.median))
        ):
            apart = self.distances(distances[far])
            scores[far] = np.maximum(scores[far], np.minimum(DISCOUNT * apart, LIFT * depths[far]))
            if self.fringed:
                scores[far] = np.minimum(scores[far], np.maximum(APART * apart, self.odd - FRINGE))
        return scores
