"""Count the rows in boxes around a row, with bit sets, and compare them with what independence would give."""

import math

import numpy as np

from whyodd._base.compiled import kernel, popcount
from whyodd.checks.holes.bins import BINS, NO_BIN

MAX_SIZE = 5  # the kernel is written out for this many columns
RADII = np.array([1, 2, 3, 4, 6, 8, 10, 12, 15, 18, 21, 25, 29, 34, 40])  # in bins
AT_HOME = 16  # other rows in a box, at which it stops growing
CROWDED = 1.5  # times an even spread; rows packed more tightly than this promise no more neighbours
COMPANY, COMPANY_SHARE = 2, 0.015  # so many rows in a box, plus this share, halve its squared depth


@kernel
def depth(found: float, expected: float, halving: float) -> float:
    """Poisson's deviance residual for a shortfall, less if the row has company."""
    if expected <= found:
        return 0.0
    deviance = 2 * (expected - found - found * math.log(expected / max(found, 1)))
    return math.sqrt(max(deviance, 0) / (1 + found / halving))


@kernel
def _box_counts(sets: np.ndarray, low: np.ndarray, high: np.ndarray, without: np.ndarray) -> int:
    """Count the rows in a box and, into `without`, in the box with each side left open."""
    a0, b0, c0, d0, e0 = low[0], low[1], low[2], low[3], low[4]
    a1, b1, c1, d1, e1 = high[0], high[1], high[2], high[3], high[4]
    first = second = 0  # three counts of 16 bits to each
    for word in range(sets.shape[1]):
        a = sets[a0, word] ^ sets[a1, word]
        b = sets[b0, word] ^ sets[b1, word]
        c = sets[c0, word] ^ sets[c1, word]
        d = sets[d0, word] ^ sets[d1, word]
        e = sets[e0, word] ^ sets[e1, word]
        ab, de = a & b, d & e
        first += popcount(b & c & de) + (popcount(a & c & de) << 16) + (popcount(ab & de) << 32)
        second += popcount(ab & c & e) + (popcount(ab & c & d) << 16) + (popcount(ab & c & de) << 32)
    for side in range(3):
        without[side] = first >> 16 * side & 0xFFFF
    without[3], without[4] = second & 0xFFFF, second >> 16 & 0xFFFF
    return second >> 32


@kernel
def measure_boxes(
    sets: np.ndarray,
    cumulative: np.ndarray,
    ordered: np.ndarray,
    bins: np.ndarray,
    among: bool,
    depths: np.ndarray,
) -> None:
    """Grow a box around each row until it has company, and put the greatest depth on the way into `depths`.

    Line `side * (BINS + 1) + bin` of `sets` holds the sample's rows below that bin, and `cumulative` their number.
    Only `ordered` sides grow. Rows `among` the sample's own are left out of their counts.
    """
    size, total = len(ordered), cumulative[0, BINS]
    halving = COMPANY + COMPANY_SHARE * total
    low, high = np.empty(MAX_SIZE, np.uint64), np.empty(MAX_SIZE, np.uint64)
    without, inside = np.empty(MAX_SIZE, np.int64), np.empty(MAX_SIZE, np.int64)
    for side in range(MAX_SIZE):  # spare sides let every row in
        low[side], high[side] = 0, BINS
    for row in range(len(depths)):
        missing = False
        for side in range(size):
            missing |= bins[side, row] == NO_BIN
        deepest, own = 0.0, -1
        for radius in RADII[: 0 if missing else len(RADII)]:
            volume, visible = float(total), 1.0
            for side in range(size):
                reach = radius * ordered[side]
                start, stop = max(bins[side, row] - reach, 0), min(bins[side, row] + reach + 1, BINS)
                low[side], high[side] = side * (BINS + 1) + start, side * (BINS + 1) + stop
                inside[side] = cumulative[side, stop] - cumulative[side, start]
                volume *= inside[side] / total
                if ordered[side]:
                    visible *= min(CROWDED * (stop - start) / BINS * total / max(inside[side], 1), 1)
            if volume < 1:
                continue
            found = _box_counts(sets, low, high, without)
            own = (among and found > 0) if own < 0 else own
            # The least that any one column leads us to expect, so that an idle column leaves no hole.
            expected = float(total)
            for side in range(size):
                expected = min(expected, (without[side] - own) * (inside[side] - own) / (total - own))
            deepest = max(deepest, depth(found - own, expected * visible, halving))
            if found - own > AT_HOME:
                break
        depths[row] = deepest
