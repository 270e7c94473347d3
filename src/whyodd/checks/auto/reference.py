"""The sample of rows that every row is compared with."""

import math
from collections import defaultdict
from functools import cached_property

import numpy as np

from whyodd.checks.auto.bits import pack
from whyodd.checks.auto.clusters import least_cluster
from whyodd.checks.auto.columns import BINS, NO_BIN, Columns, Numbers

SAMPLE_ROWS = 4096
MAX_COPIES = 0.06  # of the sample: enough for a much repeated record to stay usual
COMMON = 0.05  # a value that this share of the distinct rows have
COARSE_BINS = 16
LUMP = 0.5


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
        # graded[j, b] says whether nearby bins are alike. A spike, such as a payment of 0, is like no other value.
        self.graded = np.repeat(self.ordered[:, None], BINS + 1, axis=1)
        for column, kind in enumerate(self.columns.kinds):
            if isinstance(kind, Numbers) and not self.coarse[column]:
                self.graded[column, kind.spikes] = False
        # below[j, b] is the set of rows whose bin in column j is less than b.
        edges = np.arange(BINS + 1, dtype=np.uint8)[:, None]
        self.below = np.array([pack(bins < edges) for bins in self.block.bins])

    @cached_property
    def inner_ranges(self) -> np.ndarray:
        """For each column, the ends of the range that has enough values for a cluster on either side."""
        ranges = np.zeros((2, len(self.columns.kinds)))
        for column, kind in enumerate(self.columns.kinds):
            if isinstance(kind, Numbers) and len(kind.knots) > 2 * (few := least_cluster(len(kind.knots))):
                ranges[:, column] = kind.knots[[few - 1, -few]]
        return ranges

    def complete(self, subspace: tuple[int, ...], kept: np.ndarray) -> np.ndarray:
        """Which of the kept rows have a value in each column of the subspace."""
        return kept & self.present[list(subspace)].all(axis=0)


def _copies(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's first occurrence, and how many copies precede it.

    Copies would make every column seem to depend on every other. Rows that can be equal by chance, because
    columns have few values or all the row's values are common, are information and do not count as copies.
    """
    original, copy = np.arange(len(rows)), np.zeros(len(rows), int)
    variety = (np.diff(np.sort(rows, axis=0), axis=0) > 0).sum(axis=0) + 1
    if np.log(variety[variety > COARSE_BINS]).sum() < math.log(100 * len(rows)):
        return original, copy
    equals = defaultdict(list)
    for place, row in enumerate(rows):
        equals[row.tobytes()].append(place)
    distinct = rows[[places[0] for places in equals.values()]]
    for places in equals.values():
        if len(places) > 1 and _has_rare_value(rows[places[0]], distinct):
            original[places], copy[places] = places[0], np.arange(len(places))
    return original, copy


def _has_rare_value(row: np.ndarray, rows: np.ndarray) -> bool:
    columns = np.flatnonzero(~np.isnan(row))
    return any(np.mean(rows[:, column] == row[column]) < COMMON for column in columns)
