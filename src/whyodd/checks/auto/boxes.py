"""Count the rows in boxes around a row, with bit sets, and compare them with what independence would give."""

import math

import numpy as np

from whyodd._base.compiled import kernel, popcount
from whyodd.checks.auto.columns import BINS, NO_BIN

MAX_SIZE = 5  # the kernel is written out for this many columns
RADII = np.array([1, 2, 3, 4, 6, 8, 10, 12, 15, 18, 21, 25, 29, 34, 40])  # in bins


def company(rows: int) -> float:
    """The number of other rows in a box that halves its squared depth."""
    return 2 + 0.015 * rows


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
        first += popcount(b & c & de) + (popcount(a & c & de) << 16) + (popcount(ab & de) << 32)
        second += popcount(ab & c & e) + (popcount(ab & c & d) << 16) + (popcount(ab & c & de) << 32)
    for side in range(3):
        without[side] = first >> 16 * side & 0xFFFF
    without[3], without[4] = second & 0xFFFF, second >> 16 & 0xFFFF
    return second >> 32


@kernel
def measure_boxes(
    sets: np.ndarray,
    starts: np.ndarray,
    graded: np.ndarray,
    rows: np.ndarray,
    cumulative: np.ndarray,
    room: np.ndarray,
    halving: float,
    bins: np.ndarray,
    places: np.ndarray,
    memo: np.ndarray,
    out: np.ndarray,
) -> None:
    """Grow a box around each row until it has company, and put two measures into a line of `out`.

    They are the greatest depth on the way, and the mean distance in bins to the neighbours that it took in.
    Side i has its sets from `starts[i]` on, and grows only from a bin that is `graded`. `rows` are those that count.
    A row of the sample, at `places`, is left out of its own counts. `memo`, unless empty, remembers each cell of bins.
    """
    size, total, wanted = len(starts), cumulative[0, BINS], 1.5 * halving
    low, high = np.empty(MAX_SIZE, np.uint64), np.empty(MAX_SIZE, np.uint64)
    without, inside = np.empty(MAX_SIZE, np.int64), np.empty(MAX_SIZE, np.int64)
    for side in range(MAX_SIZE):  # spare sides let every row in
        low[side], high[side] = starts[0], starts[0] + BINS
    any_ordered = graded.any()
    for row in range(len(out)):
        missing, cell = False, 0
        for side in range(size):
            missing |= bins[side, row] == NO_BIN
            cell = cell * BINS + bins[side, row]
        if missing or total < 2:
            continue
        own = rows[places[row] >> 6] >> (places[row] & 63) & 1 if places[row] >= 0 else 0
        cell = 2 * cell + own
        if len(memo) and memo[cell, 0] >= 0:
            out[row, 0], out[row, 1] = memo[cell, 0], memo[cell, 1]
            continue
        deepest = distance = taken = reached = 0.0
        for radius in RADII:
            volume, visible = float(total), 1.0
            for side in range(size):
                reach = radius * graded[side, bins[side, row]]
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
                deepest = _cell_sigmas(found, expected, total)
                break
            deepest = max(deepest, depth(found, expected * visible, halving))
            added = min(found, wanted) - taken  # as if the new rows were spread evenly over the new shell
            distance += added * (reached + (radius - reached) * added / (2 * max(found - taken, 1)))
            taken, reached = taken + added, radius
            if found > wanted:
                break
        out[row, 0], out[row, 1] = deepest, (distance + (wanted - taken) * reached) / wanted
        if len(memo):
            memo[cell, 0], memo[cell, 1] = out[row, 0], out[row, 1]
