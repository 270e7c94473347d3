"""The sample of rows that every row is compared with."""

import math

import numpy as np

from whyodd.auto.bits import pack
from whyodd.auto.columns import BINS, NO_BIN, Columns

SAMPLE_ROWS = 4096
MAX_COPIES = 0.06  # of the sample: enough for a much repeated record to stay usual
COARSE_BINS = 16
LUMP = 0.7


class Reference:
    """Its rows are in random order, so any first few are a fair sample, but copies of a record come last."""

    def __init__(self, table: np.ndarray, categorical: np.ndarray, random: np.random.Generator) -> None:
        drawn = random.choice(len(table), min(len(table), SAMPLE_ROWS), replace=False)
        original, copy = _copies(table[drawn])
        kept = np.argsort(copy > 0, kind="stable")
        kept = kept[copy[kept] < max(MAX_COPIES * len(drawn), 5)]
        self.size, self.distinct = len(kept), int((copy == 0).sum())
        self.places = np.full(len(table), -1)
        self.places[drawn[kept]] = np.arange(self.size)
        self.places[drawn] = self.places[drawn[original]]

        self.columns = Columns(table, categorical, drawn[kept])
        self.block = self.columns.encode(table[drawn[kept]], np.arange(self.size))
        self.present = self.block.bins != NO_BIN
        self.counts = np.array([np.bincount(bins, minlength=BINS + 1)[:BINS] for bins in self.block.bins])
        # A yes/no column with a stray code is still a yes/no column when it comes to combinations.
        two_valued = np.sort(self.counts)[:, -2:].sum(axis=1) >= 0.99 * self.counts.sum(axis=1)
        self.ordered = self.columns.numeric & ~two_valued
        self.coarse = self.ordered & ((self.counts > 0).sum(axis=1) <= COARSE_BINS)
        self.lumped = self.columns.numeric & (self.counts.max(axis=1) > LUMP * self.counts.sum(axis=1))
        # below[j, b] is the set of rows whose bin in column j is less than b.
        edges = np.arange(BINS + 1, dtype=np.uint8)[:, None]
        self.below = np.array([pack(bins < edges) for bins in self.block.bins])

    def complete(self, subspace: tuple[int, ...], kept: np.ndarray) -> np.ndarray:
        """Which of the kept rows have a value in each column of the subspace."""
        return kept & self.present[list(subspace)].all(axis=0)


def _copies(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's first occurrence, and how many copies precede it.

    Copies would make every column seem to depend on every other. Where rows can be equal by chance, as among
    categories, their number is information, and none counts as a copy.
    """
    original, copy = np.arange(len(rows)), np.zeros(len(rows), int)
    variety = (np.diff(np.sort(rows, axis=0), axis=0) > 0).sum(axis=0) + 1
    if np.log(variety[variety > COARSE_BINS]).sum() > math.log(100 * len(rows)):
        seen: dict[bytes, list[int]] = {}
        for place, row in enumerate(rows):
            equals = seen.setdefault(row.tobytes(), [])
            equals.append(place)
            original[place], copy[place] = equals[0], len(equals) - 1
    return original, copy
