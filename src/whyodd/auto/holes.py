"""A combination is odd if the row sits in a hole: a box with far fewer rows than its parts promise."""

import math

import numpy as np

from whyodd.auto.bits import count_bits, pack
from whyodd.auto.columns import BINS, NO_BIN, Block
from whyodd.auto.reference import Reference
from whyodd.auto.sigmas import chance_level, natural_unit
from whyodd.compiled import kernel

MAX_SIZE = 5  # the kernel is written out for this many columns
RADII = np.array([1, 2, 3, 4, 6, 8, 10, 12, 15, 18, 21, 25, 29, 34, 40])  # in bins
CALIBRATION_ROWS, PROBES = 2048, 192


def company(rows: int) -> float:
    """The number of other rows in a box that halves its squared depth."""
    return 2 + 0.015 * rows


def least_unit(rows: int, size: int, bottom: float) -> float:
    """The depth per sigma that chance gives or, in few columns and deep holes, an edge too faint to measure."""
    return max(0.6 + 0.7 / size, min(2.8 / size * math.sqrt(rows / 1000), bottom / 6.5))


@kernel
def depth(found: float, expected: float, halving: float) -> float:
    """Poisson's deviance residual for a shortfall, less if the row has company."""
    if expected <= found:
        return 0.0
    deviance = 2 * (expected - found - found * math.log(expected / max(found, 1)))
    return math.sqrt(max(deviance, 0) / (1 + found / halving))


@kernel
def _cell_sigmas(found: float, expected: float, total: float) -> float:
    """Categories have no edge to measure from, so a cell counts by its rarity and its shortfall."""
    surprise = math.log(total / (found + 1)) + 3.5 * math.log(max(expected / (found + 1), 1))
    return min(math.sqrt(max(2 * surprise - 3.7, 0)), 1.2 * depth(found, expected, total))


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
    starts: np.ndarray,
    ordered: np.ndarray,
    rows: np.ndarray,
    cumulative: np.ndarray,
    room: np.ndarray,
    halving: float,
    bins: np.ndarray,
    places: np.ndarray,
    memo: np.ndarray,
    out: np.ndarray,
) -> None:
    """Grow a box around each row until it has company, and keep the greatest depth on the way.

    Side i has its sets from `starts[i]` on, and `rows` are those that count. A row of the sample, at `places`,
    is left out of its own counts. `memo`, unless empty, remembers the depth of each cell of bins.
    """
    size, total = len(starts), cumulative[0, BINS]
    low, high = np.empty(MAX_SIZE, np.uint64), np.empty(MAX_SIZE, np.uint64)
    without, inside = np.empty(MAX_SIZE, np.int64), np.empty(MAX_SIZE, np.int64)
    for side in range(MAX_SIZE):  # spare sides let every row in
        low[side], high[side] = starts[0], starts[0] + BINS
    for row in range(len(out)):
        missing, cell, any_ordered = False, 0, False
        for side in range(size):
            missing |= bins[side, row] == NO_BIN
            any_ordered |= ordered[side]
            cell = cell * BINS + bins[side, row]
        if missing or total < 2:
            continue
        own = rows[places[row] >> 6] >> (places[row] & 63) & 1 if places[row] >= 0 else 0
        cell = 2 * cell + own
        if len(memo) and memo[cell] >= 0:
            out[row] = memo[cell]
            continue
        for radius in RADII:
            volume, visible = float(total), 1.0
            for side in range(size):
                reach = radius * ordered[side]
                start, stop = max(bins[side, row] - reach, 0), min(bins[side, row] + reach + 1, BINS)
                low[side], high[side] = starts[side] + start, starts[side] + stop
                inside[side] = cumulative[side, stop] - cumulative[side, start] - own
                volume *= inside[side] / total
                visible *= (room[side, stop] - room[side, start]) / max(inside[side] + own, 1)
            if volume < 1:
                continue
            found = _box_counts(sets, low, high, rows, without) - own
            # The least that any one column leads us to expect, so that an idle column leaves no hole.
            expected = float(total * total)
            for side in range(size):
                expected = min(expected, (without[side] - own) * inside[side] / (total - own))
            if not any_ordered:
                out[row] = _cell_sigmas(found, expected, total)
                break
            out[row] = max(out[row], depth(found, expected * visible, halving))
            if found > 1.5 * halving:
                break
        if len(memo):
            memo[cell] = out[row]


class Hole:
    """Scores rows in sigmas against the `kept` rows of the reference that are complete in the subspace."""

    def __init__(self, reference: Reference, subspace: tuple[int, ...], kept: np.ndarray, soft: bool):
        complete = reference.complete(subspace, kept)
        self.reference, self.subspace = reference, np.array(subspace)
        self.rows, self.halving = pack(complete), company(complete.sum())
        below = (reference.below[self.subspace] & self.rows).view(np.uint64)
        self.cumulative = np.bitwise_count(below).sum(axis=2, dtype=np.int64)
        room = np.array([np.append(0, reference.columns.kinds[j].room) for j in subspace])
        self.room = np.cumsum(np.diff(self.cumulative, prepend=0) * room, axis=1)
        self.unit = 1.0
        if complete.any() and reference.ordered[self.subspace].any():
            self.unit = self._unit(np.flatnonzero(complete), soft)

    def _unit(self, places: np.ndarray, soft: bool) -> float:
        """The depth per sigma, from the depths of the sample's own rows and of rows with shuffled columns."""
        rows, places = len(places), places[:CALIBRATION_ROWS]
        bins = self.reference.block.bins[self.subspace].take(places, axis=1)
        depths = self._depths(bins, places)
        probes = np.array([np.roll(line, side)[:PROBES] for side, line in enumerate(bins)])
        bottom = max(self._depths(probes, np.full(probes.shape[1], -1)).max(), depths.max())
        least = least_unit(rows, len(self.subspace), bottom)
        least = max(least, np.sort(depths)[int(0.96 * (len(depths) - 1))] / 1.25)
        odd = chance_level(50 * len(self.reference.places))
        most = max(least, bottom / (odd - 0.2))  # anomalies that form a trail must not hide each other
        if soft:  # the data thin out gradually, and another test measures that better
            return most
        if self.reference.coarse[self.subspace].any():  # too few steps for a trail to show
            least = max(least, bottom / (odd + 3))
        return min(natural_unit(depths, least), most)

    def _depths(self, bins: np.ndarray, places: np.ndarray) -> np.ndarray:
        below, ordered = self.reference.below, self.reference.ordered[self.subspace]
        cells = 2 * BINS ** len(self.subspace)
        memo = np.full(cells if cells <= 16 * len(places) else 0, -1.0)
        out = np.zeros(len(places))
        sets, starts = below.reshape(-1, below.shape[2]), self.subspace * (BINS + 1)
        sample = self.rows, self.cumulative, self.room, self.halving
        _depths(sets, starts, ordered, *sample, bins, places, memo, out)
        return out

    def __call__(self, block: Block) -> np.ndarray:
        return self._depths(block.bins.take(self.subspace, axis=0), block.places) / self.unit
