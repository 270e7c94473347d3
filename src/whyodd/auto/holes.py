"""A combination is odd if the row sits in a hole: a box with far fewer rows than its parts promise."""

import math

import numpy as np

from whyodd.auto.bits import count_bits, pack
from whyodd.auto.columns import BINS, NO_BIN, Block
from whyodd.auto.reference import Reference
from whyodd.auto.sigmas import to_sigmas
from whyodd.compiled import kernel

MAX_SIZE = 5  # the kernel is written out for this many columns
RADII = np.array([1, 2, 3, 4, 6, 8, 10, 12, 15, 18, 21, 25, 29, 34, 40])  # in bins
CALIBRATION_ROWS = 1024


def company(rows: int) -> float:
    """The number of other rows in a box that halves its depth."""
    return 2 + rows / 200


@kernel
def depth(found: float, expected: float, halving: float) -> float:
    """Poisson's log-likelihood ratio for a shortfall, less if the row has company."""
    if expected <= found:
        return 0.0
    return (expected - found - found * math.log(expected / max(found, 1))) / (1 + found / halving)


@kernel
def _box_counts(
    sets: np.ndarray, low: np.ndarray, high: np.ndarray, rows: np.ndarray, without: np.ndarray
) -> int:
    """Count the rows in a box and, into `without`, in the box with each side left open."""
    a0, b0, c0, d0, e0 = low[0], low[1], low[2], low[3], low[4]
    a1, b1, c1, d1, e1 = high[0], high[1], high[2], high[3], high[4]
    first = second = 0  # three counts of 16 bits to each
    for word in range(len(rows)):
        a = sets[a0, word] ^ sets[a1, word]
        b = sets[b0, word] ^ sets[b1, word]
        c = sets[c0, word] ^ sets[c1, word]
        d = sets[d0, word] ^ sets[d1, word]
        e = sets[e0, word] ^ sets[e1, word]
        ab, de = a & b & rows[word], d & e & rows[word]
        first += count_bits(b & c & de) + (count_bits(a & c & de) << 16) + (count_bits(ab & de) << 32)
        second += count_bits(ab & c & e) + (count_bits(ab & c & d) << 16) + (count_bits(ab & c & de) << 32)
    for side in range(3):
        without[side] = first >> 16 * side & 0xFFFF
    without[3], without[4] = second & 0xFFFF, second >> 16 & 0xFFFF
    return second >> 32


@kernel
def _depths(
    sets: np.ndarray,
    rows: np.ndarray,
    cumulative: np.ndarray,
    subspace: np.ndarray,
    numeric: np.ndarray,
    bins: np.ndarray,
    places: np.ndarray,
    halving: float,
    memo: np.ndarray,
    out: np.ndarray,
) -> None:
    size, total = len(subspace), cumulative[0, BINS]
    low, high = np.empty(MAX_SIZE, np.uint64), np.empty(MAX_SIZE, np.uint64)
    without, inside = np.empty(MAX_SIZE, np.int64), np.empty(MAX_SIZE, np.int64)
    for side in range(MAX_SIZE):  # spare sides let every row in
        low[side], high[side] = subspace[0] * (BINS + 1), subspace[0] * (BINS + 1) + BINS
    for row in range(len(out)):
        missing, cell, ordered = False, 0, False
        for column in subspace:
            missing |= bins[column, row] == NO_BIN
            ordered |= numeric[column]
            cell = cell * BINS + bins[column, row]
        if missing:
            continue
        own = rows[places[row] >> 6] >> (places[row] & 63) & 1 if places[row] >= 0 else 0
        cell = 2 * cell + own
        if len(memo) and memo[cell] >= 0:
            out[row] = memo[cell]
            continue
        deepest = 0.0
        for radius in RADII:
            volume = float(total)
            for side in range(size):
                column = subspace[side]
                reach = radius * numeric[column]
                start, stop = max(bins[column, row] - reach, 0), min(bins[column, row] + reach + 1, BINS)
                low[side], high[side] = column * (BINS + 1) + start, column * (BINS + 1) + stop
                inside[side] = cumulative[side, stop] - cumulative[side, start] - own
                volume *= inside[side] / total
            if volume < 1:
                continue
            found = _box_counts(sets, low, high, rows, without) - own
            # The least that any one column leads us to expect, so that an idle column leaves no hole.
            expected = total * total
            for side in range(size):
                expected = min(expected, (without[side] - own) * inside[side])
            deepest = max(deepest, depth(found, expected / (total - own), halving))
            if found > 3 * halving or not ordered:
                break
        out[row] = deepest
        if len(memo):
            memo[cell] = deepest


class DepthScale:
    """Turns depths into sigmas. Dependent columns leave many rows near a hole; only the excess counts."""

    def __init__(self, depths: np.ndarray) -> None:
        ordered = np.sort(depths)
        self.start, upper = (ordered[int(share * (len(ordered) - 1))] for share in (0.85, 0.97))
        self.unit = max(1.0, 1.6 * (upper - self.start) / math.log(5))

    def __call__(self, depths: np.ndarray) -> np.ndarray:
        excess = np.maximum(depths - self.start, 0) / self.unit
        return to_sigmas(excess + np.minimum(excess, 2))


class Hole:
    def __init__(self, reference: Reference, subspace: tuple[int, ...], kept: np.ndarray) -> None:
        complete = reference.complete(subspace, kept)
        self.reference, self.subspace = reference, np.array(subspace)
        self.rows, self.halving = pack(complete), company(complete.sum())
        self.cumulative = np.bitwise_count((reference.below[self.subspace] & self.rows).view(np.uint64)).sum(
            axis=2, dtype=np.int64
        )
        sample = np.flatnonzero(complete)[:CALIBRATION_ROWS]
        depths = self.depths(
            reference.block.bins[:, : sample.max(initial=0) + 1].copy(), np.arange(sample.max(initial=0) + 1)
        )
        self.scale = DepthScale(depths[sample] if len(sample) else depths)

    def depths(self, bins: np.ndarray, places: np.ndarray) -> np.ndarray:
        below, numeric = self.reference.below, self.reference.columns.numeric
        cells = 2 * BINS ** len(self.subspace)
        memo = np.full(cells if cells <= 16 * len(places) else 0, -1.0)
        out = np.zeros(len(places))
        sets = below.reshape(-1, below.shape[2])
        _depths(
            sets, self.rows, self.cumulative, self.subspace, numeric, bins, places, self.halving, memo, out
        )
        return out

    def __call__(self, block: Block) -> np.ndarray:
        return self.scale(self.depths(block.bins, block.places))
