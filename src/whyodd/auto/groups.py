"""A number is odd for its category if it is extreme among that category's own values."""

import numpy as np

from whyodd.auto.columns import Block, Numbers
from whyodd.auto.reference import Reference
from whyodd.auto.tails import Extremes

MIN_ROWS = 20


class WithinCategory:
    def __init__(self, reference: Reference, category: int, number: int, kept: np.ndarray) -> None:
        self.category, self.number = category, number
        rows = reference.complete((category, number), kept)
        levels, values = reference.block.bins[category, rows], reference.block.values[number, rows]
        kind = reference.columns.kinds[number]
        assert isinstance(kind, Numbers)
        self.extremes = {
            level: Extremes(values[levels == level], kind.step)
            for level in np.flatnonzero(np.bincount(levels) >= MIN_ROWS)
        }

    def __call__(self, block: Block) -> np.ndarray:
        scores = np.zeros(len(block.places))
        for level, extremes in self.extremes.items():
            rows = np.flatnonzero(block.bins[self.category] == level)
            scores[rows] = extremes(block.values[self.number, rows])
        return scores
