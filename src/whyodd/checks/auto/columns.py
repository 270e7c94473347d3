"""Put a table in a form that is free of its units, its category codes and the order of its columns."""

import zlib
from dataclasses import dataclass

import numpy as np

from whyodd.checks.sigmas import to_sigmas

BINS = 64
NO_BIN = BINS  # a missing cell, or a category too rare to have a bin
PEAK = 4  # times the density of an even spread
SPIKE = 10  # times as many rows as either neighbouring value
LARGEST = 1e30  # squares of scaled values stay finite


@dataclass(frozen=True)
class Block:
    """Some rows, one column to a line: scaled values or level numbers, normal scores, and bins."""

    values: np.ndarray
    normal: np.ndarray
    bins: np.ndarray
    places: np.ndarray  # of each row in the reference sample, or -1

    def row(self, row: int) -> "Block":
        return Block(self.values[:, [row]], self.normal[:, [row]], self.bins[:, [row]], self.places[[row]])


class Numbers:
    """A numeric column. Its bins follow half rank and half value, which keeps gaps and tames tails."""

    def __init__(self, sample: np.ndarray) -> None:
        distinct, counts = np.unique(sample, return_counts=True)
        self.centre = distinct[np.searchsorted(counts.cumsum(), len(sample) / 2)]
        self.scale = np.median(np.abs(sample[sample != self.centre] - self.centre))
        self.knots = self._scaled(distinct)
        gaps = np.sort(np.diff(self.knots))
        self.step = max(float(gaps[(len(gaps) - 1) // 4]), 1e-6)
        ranks = (counts.cumsum() - counts / 2) / len(sample)
        self.normal = np.sign(ranks - 0.5) * to_sigmas(-np.log(2 * np.minimum(ranks, 1 - ranks)))
        low, *inner, high = np.quantile(self._scaled(sample), [0.02, 0.12, 0.88, 0.98], method="nearest")
        reach = 2 * max(inner[1] - inner[0], 2)  # in case a code such as 99999 is common
        self.span = (np.clip(low, -reach, -self.step), np.clip(high, self.step, reach))
        self.position = (ranks + np.interp(self.knots, self.span, (0, 1))) / 2
        # The share of each bin's rows that there is room for. Ranks stretch a narrow peak, and a hole within
        # it is one that nobody could see. A value that many rows share exactly is a category of its own.
        bins = (self.position * (BINS - 0.01371)).astype(int)
        room = PEAK * np.gradient(self.knots) / np.ptp(self.span) * len(sample)
        common, beside = counts > len(sample) / 20, np.pad(counts, 1)
        room = np.where(common, counts, room)
        self.spikes = bins[common & (counts > SPIKE * np.maximum(beside[:-2], beside[2:]))]
        self.room = np.minimum(np.bincount(bins, room, BINS) / np.bincount(bins, counts, BINS).clip(min=1), 1)

    def _scaled(self, cells: np.ndarray) -> np.ndarray:
        with np.errstate(over="ignore"):
            return np.clip((cells - self.centre) / self.scale, -LARGEST, LARGEST)

    def encode(self, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        values = self._scaled(cells)
        # One look-up for both. The odd factor keeps round positions off the edges of bins.
        both = np.interp(values, self.knots, self.normal + 1j * self.position)
        return values, both.real, np.where(np.isnan(values), NO_BIN, both.imag * (BINS - 0.01371))


class Levels:
    """A column of categories, numbered from the commonest down, ties by first appearance."""

    room = np.ones(BINS)

    def __init__(self, column: np.ndarray) -> None:
        self.codes, first, counts = np.unique(column, return_index=True, return_counts=True)
        order = np.lexsort((first, -counts))
        self.numbers, self.counts = np.argsort(order), counts[order]

    def encode(self, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        values = np.full(len(cells), float(len(self.codes)))  # the number of any unseen level
        if len(self.codes):
            found = np.searchsorted(self.codes, cells).clip(max=len(self.codes) - 1)
            values = np.where(self.codes[found] == cells, self.numbers[found], values)
        values[np.isnan(cells)] = np.nan
        return values, values, np.fmin(values, NO_BIN)


def _describe(column: np.ndarray, categorical: bool, sampled: np.ndarray) -> Numbers | Levels:
    sample = column[sampled]
    sample = sample[~np.isnan(sample)]
    if categorical or len(np.unique(sample)) <= 2:  # two values have no order to speak of
        return Levels(column[~np.isnan(column)])
    return Numbers(sample)


class Columns:
    """The table's columns in an order of their own making, so that ties never fall by position."""

    def __init__(self, table: np.ndarray, categorical: np.ndarray, sampled: np.ndarray) -> None:
        kinds = [_describe(table[:, j], flag, sampled) for j, flag in enumerate(categorical)]
        patterns = (
            np.argsort(kind.encode(table[sampled, j])[0], kind="stable") for j, kind in enumerate(kinds)
        )
        self.positions = np.argsort([zlib.crc32(pattern.tobytes()) for pattern in patterns], kind="stable")
        self.kinds = [kinds[position] for position in self.positions]
        self.numeric = np.array([isinstance(kind, Numbers) for kind in self.kinds])

    def encode(self, rows: np.ndarray, places: np.ndarray) -> Block:
        shape = (len(self.kinds), len(rows))
        block = Block(np.empty(shape), np.empty(shape, np.float32), np.empty(shape, np.uint8), places)
        for j, (kind, position) in enumerate(zip(self.kinds, self.positions, strict=True)):
            block.values[j], block.normal[j], block.bins[j] = kind.encode(rows[:, position])
        return block
