"""One subspace with holes: boxes that hold far fewer rows than their parts promise."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from whyodd.checks.holes.bins import BINS, NO_BIN
from whyodd.checks.holes.bits import pack
from whyodd.checks.holes.boxes import measure_boxes
from whyodd.checks.sigmas import to_sigmas

MIN_ROWS, FIRST_LOOK, CALIBRATION_ROWS = 100, 96, 2048
DEEP = 3.0  # the sigmas that rows with shuffled columns must reach, for a subspace to have holes
TRAIL = 1.25  # the least unit, in depths that 2% of the rows reach: a fringe has a long tail
LEAP = 1.25  # a depth this many times the one before is no part of the ordinary rows' trail


@dataclass(frozen=True)
class Hollow:
    """`cells` holds the bins of a sample in these columns. They are sorted, so two subspaces cannot be joined."""

    sides: tuple[int, ...]  # numbers of binnings
    ordered: np.ndarray
    cells: np.ndarray
    unit: float = 1.0  # the depth that makes one sigma
    bottom: float = 0.0  # the sigmas that its holes reach

    @classmethod
    def of(cls, sides: tuple[int, ...], ordered: np.ndarray, bins: np.ndarray) -> Self | None:
        """None if there are no holes to speak of. The rows of `bins` are in random order."""
        bins = np.ascontiguousarray(bins[:, (bins != NO_BIN).all(axis=0)])
        if bins.shape[1] < MIN_ROWS:
            return None
        cells = np.unique(np.ravel_multi_index(tuple(bins), (BINS,) * len(sides)))
        if ordered.any() and len(cells) < MIN_ROWS:  # a few kinds of record, such as states with their taxes
            return None
        hollow = cls(sides, ordered, bins)
        shuffled = np.array([line[side : side + FIRST_LOOK] for side, line in enumerate(bins)])
        bottom, chance = np.sort(hollow.depths(shuffled, False))[-2], 0.6 + 0.7 / len(sides)
        if bottom < DEEP * max(chance, np.sort(hollow.depths(bins[:, :FIRST_LOOK], True))[-5] / 1.7):
            return None
        depths = np.sort(hollow.depths(bins[:, :CALIBRATION_ROWS], True))
        unit = _unit(depths, max(chance, TRAIL * depths[-max(len(depths) // 50, 12)]))
        if max(bottom, depths[-1]) < DEEP * unit:
            return None
        return replace(
            hollow,
            cells=np.ascontiguousarray(bins[:, np.lexsort(bins)]),
            unit=unit,
            bottom=float(max(bottom, depths[-1]) / unit),
        )

    @cached_property
    def _sets(self) -> tuple[np.ndarray, np.ndarray]:
        below = pack(self.cells[:, None] < np.arange(BINS + 1, dtype=np.uint8)[:, None])
        return below.reshape(-1, below.shape[2]), np.bitwise_count(below.view(np.uint64)).sum(
            axis=2, dtype=np.int64
        )

    def depths(self, bins: np.ndarray, among: bool) -> np.ndarray:
        depths = np.empty(bins.shape[1])
        measure_boxes(*self._sets, self.ordered, np.ascontiguousarray(bins), among, depths)
        return depths

    def strengths(self, bins: np.ndarray, among: bool) -> np.ndarray:
        shape = (BINS + 1,) * len(bins)
        if math.prod(shape) > bins.shape[1]:
            return self.depths(bins, among) / self.unit
        every = np.indices(shape, np.uint8).reshape(len(shape), -1)
        return self.depths(every, among).reshape(shape)[tuple(bins)] / self.unit

    def worst_side(self, cell: np.ndarray, count: int) -> tuple[int, np.ndarray]:
        """The side on which a row lies furthest from the rows most like it on the others, and their bins there."""
        offsets = np.abs(self.cells.astype(int) - cell[:, None]) * np.where(self.ordered, 1, BINS)[:, None]
        # The row itself comes last, and ties fall at random rather than in the cells' order.
        penalties = BINS**2 * ~offsets.any(axis=0) + np.random.default_rng(0).random(offsets.shape[1])
        alike = [
            np.argsort(np.delete(offsets, side, 0).max(axis=0) + penalties)[:count]
            for side in range(len(cell))
        ]
        gaps = [
            np.sort(offsets[side, rows])[1] / (1 if self.ordered[side] else BINS)
            for side, rows in enumerate(alike)
        ]
        side = int(np.argmax(gaps))
        return side, self.cells[side, alike[side]]


def _unit(depths: np.ndarray, least: float) -> float:
    """Where the data thin out gradually, ordinary rows trail into a hole. The deepest of that trail set the unit."""
    count = max(len(depths) // 25, 4)
    top, sigmas = depths[-count:], to_sigmas(np.log((len(depths) + 1) / np.arange(count, 0, -1)))
    units = np.maximum.accumulate(np.maximum(top / sigmas, least))
    leaps = top[1:] > LEAP * np.maximum(top[:-1], units[:-1] * sigmas[1:])
    return float(units[np.append(leaps, True).argmax()])
