"""The sample of rows that every row is compared with."""

import numpy as np

from whyodd.auto.bits import pack
from whyodd.auto.columns import BINS, NO_BIN, Columns

SAMPLE_ROWS = 4096
COARSE_BINS = 16


class Reference:
    def __init__(self, table: np.ndarray, categorical: np.ndarray, random: np.random.Generator) -> None:
        self.size = min(len(table), SAMPLE_ROWS)
        sampled = random.choice(len(table), self.size, replace=False)  # in random order, so any part is fair
        self.places = np.full(len(table), -1)
        self.places[sampled] = np.arange(self.size)
        self.columns = Columns(table, categorical, sampled)
        self.block = self.columns.encode(table[sampled], self.places[sampled])
        self.present = self.block.bins != NO_BIN
        counts = np.array([np.bincount(bins, minlength=BINS + 1)[:BINS] for bins in self.block.bins])
        self.coarse = self.columns.numeric & ((counts > 0).sum(axis=1) <= COARSE_BINS)
        # below[j, b] is the set of rows whose bin in column j is less than b.
        edges = np.arange(BINS + 1, dtype=np.uint8)[:, None]
        self.below = np.array([pack(bins < edges) for bins in self.block.bins])

    def complete(self, subspace: tuple[int, ...], kept: np.ndarray) -> np.ndarray:
        """Which of the kept rows have a value in each column of the subspace."""
        return kept & self.present[list(subspace)].all(axis=0)
