"""A column in up to 64 bins, which follow half its ranks and half its values, so that gaps stay and tails are tamed."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from whyodd.checks.measurements.profiles import spikes_of

BINS = 64
NO_BIN = BINS  # a missing cell
GRID = 128
# Ranks stretch a dense stretch, but only so far: nobody could see a hole within a narrow peak.
EVEN, PEAK = 1, 2
COARSE = 16  # a column with no more values is a grade or a category, whose neighbours tell little


@dataclass(frozen=True)
class Binning:
    column: int
    edges: np.ndarray  # between the bins
    ordered: bool
    spikes: tuple[float, ...] = ()  # values such as a payment of 0, which are like no other and take no part

    @classmethod
    def of(cls, column: int, sample: np.ndarray, numeric: bool) -> Self | None:
        distinct, counts = np.unique(sample[~np.isnan(sample)], return_counts=True)
        if len(distinct) < 2 or counts.max() > 0.9 * counts.sum() or (not numeric and len(distinct) > COARSE):
            return None
        spikes = tuple(spikes_of(np.repeat(distinct, counts))) if numeric and len(distinct) > COARSE else ()
        distinct, counts = distinct[~np.isin(distinct, spikes)], counts[~np.isin(distinct, spikes)]
        between = distinct[:-1] + np.diff(distinct) / 2
        if not numeric or len(distinct) == 2:
            return cls(column, between, False)
        ranks = (counts.cumsum() - counts / 2) / counts.sum()
        low, lower, upper, high = distinct[
            ranks.searchsorted([0.01, 0.12, 0.88, 0.99]).clip(max=len(ranks) - 1)
        ]
        reach = 2 * (upper - lower) or np.ptp(distinct)  # in case a code such as 99999 is common
        low, high = max(low, lower - reach), min(high, upper + reach)
        grid = np.linspace(low, high if high > low else distinct[-1], GRID + 1)
        shares = np.diff(np.interp(grid, distinct, ranks))
        positions = np.append(0, np.cumsum(np.minimum(shares * GRID, PEAK) + EVEN))
        return cls(
            column,
            np.interp(np.arange(1, BINS) / (BINS - 0.01371), positions / positions[-1], grid),
            True,
            spikes,
        )

    def encode(self, values: np.ndarray) -> np.ndarray:
        absent = np.any([np.isnan(values), *(values == spike for spike in self.spikes)], axis=0)
        return np.where(absent, NO_BIN, self.edges.searchsorted(values, "right")).astype(np.uint8)
