"""A number is odd for its category if it is extreme among that category's own values."""

from collections.abc import Callable

import numpy as np

from whyodd.checks.auto.clusters import Clusters
from whyodd.checks.auto.columns import BINS, Block, Numbers
from whyodd.checks.auto.reference import Reference

MIN_ROWS = 20
MARGIN, MILD = 0.7, 3  # up to a mild score, a value may be this much odder overall than in its category
STRAYS, FIXED = 2, 1e-9  # a category with one value, but for this many rows, excuses that value alone
FAIR_SHARE = 0.2
EXPLAINS = 0.1  # the share of a column's variance, on a logarithmic scale, that makes a category its context


class WithinCategory:
    def __init__(self, reference: Reference, category: int, number: int, kept: np.ndarray) -> None:
        self.category, self.number = category, number
        rows = reference.complete((category, number), kept)
        levels, values = reference.block.bins[category, rows], reference.block.values[number, rows]
        kind = reference.columns.kinds[number]
        assert isinstance(kind, Numbers)
        self.extremes = {
            level: Clusters(values[levels == level], kind.step)
            for level in np.flatnonzero(np.bincount(levels) >= MIN_ROWS)
        }
        # A spike, such as a payment of 0, is not odd in a category that has something like its share of it.
        self.excused = np.zeros((BINS + 1, BINS + 1), bool)
        for spike in kind.spikes:
            at = reference.block.bins[number, rows] == spike
            found, sizes = (np.bincount(each, minlength=BINS + 1) for each in (levels[at], levels))
            self.excused[:, spike] = found * len(levels) > FAIR_SHARE * sizes * at.sum()

    def __call__(self, block: Block) -> np.ndarray:
        scores = np.zeros(len(block.places))
        for level, extremes in self.extremes.items():
            rows = np.flatnonzero(block.bins[self.category] == level)
            scores[rows] = extremes(block.values[self.number, rows])
        return scores * ~self.excused[block.bins[self.category], block.bins[self.number]]


class InContext:
    """A number's test on its own, but no value is odder than it is within the category that explains it."""

    def __init__(self, alone: Callable[[Block], np.ndarray], within: WithinCategory, sample: Block) -> None:
        self.alone, self.within = alone, within
        self.centres, self.scales = np.full((2, BINS + 1), np.nan)  # a level with few rows explains nothing
        for level, clusters in within.extremes.items():
            self.centres[level] = clusters.bulk.median
            values = sample.values[within.number, sample.bins[within.category] == level]
            distances = np.abs(values - clusters.bulk.median)
            others = distances[distances > 0]
            self.scales[level] = np.median(others) if len(others) > STRAYS else FIXED

    def __call__(self, block: Block) -> np.ndarray:
        levels, within = block.bins[self.within.category], self.within(block)
        distances = np.abs(block.values[self.within.number] - self.centres[levels]) / self.scales[levels]
        ceilings = np.maximum(within, np.minimum(within + MARGIN, MILD))
        # A code such as 99999 is not excused by being common in one category.
        return np.fmin(self.alone(block), np.maximum(ceilings, np.cbrt(distances)))


def context_of(reference: Reference, number: int, categories: list[int]) -> int | None:
    """The category that explains most of a numeric column, if any explains enough."""

    def explained(category: int) -> float:
        rows = reference.present[category] & reference.present[number]
        levels, values = (
            reference.block.bins[category, rows],
            np.arcsinh(reference.block.values[number, rows]),
        )
        counts, sums = np.bincount(levels), np.bincount(levels, values - values.sum() / max(len(values), 1))
        large = counts >= MIN_ROWS
        return (
            (sums[large] ** 2 / counts[large]).sum() / (len(values) * values.var() + 1e-9)
            if large.any()
            else 0
        )

    best = max(categories, key=explained, default=None)
    return best if best is not None and explained(best) > EXPLAINS else None
