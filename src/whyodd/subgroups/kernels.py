"""Depth-first branch and bound over the thresholds of rules whose directions are given.

The last direction of a rule is swept: bit sets follow its order, so one pass counts the support and
outliers at all its cuts. Each leading direction has an interval of cuts, and together they form a box. No
rule in a box has more support than its loosest corner, or fewer outliers than its tightest. A box that
cannot win even with both is dropped, and any other is halved.
"""

from typing import NamedTuple

import numpy as np

from whyodd._base.compiled import kernel, leading_zeros, popcount
from whyodd.subgroups.directions import Directions

MEMBER, OTHER, CUT = range(3)
TIGHT, LOOSE = range(2)
ONE = np.uint64(1)
ALL = ~np.uint64(0)


class Best(NamedTuple):
    """The best rules so far, indexed by their number of outliers."""

    needed: np.ndarray  # less support than this cannot win
    support: np.ndarray
    key: np.ndarray  # size, directions, then cuts: the lower key wins a tie


@kernel
def explore(
    table: Directions,
    classes: np.ndarray,
    target: int,
    shapes: np.ndarray,
    best: Best,
    boxes: np.ndarray,
    pending: int,
    effort: int,
) -> tuple[int, int]:
    """Search the `shapes` (rows of directions) in turn, for about `effort` steps. Negative classes are left out.

    `boxes[:pending]` is what remains of the first shape. Returns the number of shapes finished and the new
    `pending`, with which a later call resumes.
    """
    size = shapes.shape[1]
    leading = size - 1
    words = (len(classes) + 63) // 64
    marks = np.empty((3, words), np.uint64)
    corners = np.empty((2, leading, words), np.uint64)
    cuts = np.empty((2, leading), np.int64)
    covered = np.empty((2, words), np.uint64)
    key = np.empty(2 * size, np.int64)
    key[0] = size

    for index in range(len(shapes)):
        shape = shapes[index]
        last = shape[leading]
        if index == 0 or last != shapes[index - 1, leading]:
            _mark(table, last, classes, target, marks)
        position = table.position[table.ordering[last]]
        first_word, stop_word = table.start[last] // 64, (table.stop[last] + 63) // 64
        for axis in range(size):
            key[1 + axis] = shape[axis]
        for axis in range(leading):
            _reset(table, shape[axis], corners, cuts, axis)
            if pending == 0:
                boxes[0, TIGHT, axis] = table.cut_after[table.ordering[shape[axis]], table.start[shape[axis]]]
                boxes[0, LOOSE, axis] = table.stop[shape[axis]]
        pending = max(pending, 1)

        while pending:
            if effort <= 0:
                return index, pending
            pending -= 1
            effort -= 20 + size * words
            widest, width = 0, 0
            for axis in range(leading):
                ordering = table.ordering[shape[axis]]
                for corner in range(2):
                    old, new = cuts[corner, axis], boxes[pending, corner, axis]
                    for place in range(min(old, new), max(old, new)):
                        bit = np.uint64(position[table.rows[ordering, np.uint64(place)]])
                        corners[corner, axis, bit >> np.uint64(6)] ^= ONE << (bit & np.uint64(63))
                    cuts[corner, axis] = new
                    effort -= abs(new - old)
                key[1 + size + axis] = cuts[TIGHT, axis]
                if cuts[LOOSE, axis] - cuts[TIGHT, axis] > width:
                    widest, width = axis, cuts[LOOSE, axis] - cuts[TIGHT, axis]
            if _sweep(marks, corners, covered, first_word, stop_word, best, key, width == 0):
                for axis in range(leading):
                    for corner in range(2):
                        boxes[pending + 1, corner, axis] = cuts[corner, axis]
                ordering, middle = table.ordering[shape[widest]], cuts[TIGHT, widest] + width // 2
                boxes[pending, TIGHT, widest] = table.cut_after[ordering, middle]
                boxes[pending + 1, LOOSE, widest] = table.cut_before[ordering, middle]
                pending += 2
    return len(shapes), 0


@kernel
def _mark(table: Directions, direction: int, classes: np.ndarray, target: int, marks: np.ndarray) -> None:
    """Bit sets in this direction's order: the target class, the other classes, and the rows before a cut."""
    marks.fill(0)
    ordering = table.ordering[direction]
    for place in range(table.start[direction], table.stop[direction]):
        bit = ONE << np.uint64(place & 63)
        label = classes[table.rows[ordering, place]]
        if label >= 0:
            marks[MEMBER if label == target else OTHER, place >> 6] |= bit
        if table.cut_after[ordering, place] == place + 1:
            marks[CUT, place >> 6] |= bit


@kernel
def _reset(table: Directions, direction: int, corners: np.ndarray, cuts: np.ndarray, axis: int) -> None:
    """Start from no rows or, for the loose corner, from all of them if that is nearer."""
    start, count = table.start[direction], table.rows.shape[1]
    full = start == 0 and 2 * table.stop[direction] > count
    cuts[TIGHT, axis] = start
    cuts[LOOSE, axis] = count if full else start
    for word in range(corners.shape[2]):
        corners[TIGHT, axis, word] = 0
        corners[LOOSE, axis, word] = ALL if full else np.uint64(0)


@kernel
def _sweep(
    marks: np.ndarray,
    corners: np.ndarray,
    covered: np.ndarray,
    first_word: int,
    stop_word: int,
    best: Best,
    key: np.ndarray,
    exact: bool,
) -> bool:
    """Whether to halve a box. An `exact` box is a single point: record its winning rules instead."""
    needed, supports, keys = best
    span = range(np.uint64(first_word), np.uint64(stop_word))
    for word in span:
        covered[MEMBER, word] = marks[MEMBER, word]
        covered[OTHER, word] = marks[OTHER, word]
    for axis in range(corners.shape[1]):
        for word in span:
            covered[MEMBER, word] &= corners[LOOSE, axis, word]
            covered[OTHER, word] &= corners[TIGHT, axis, word]
    ceiling = 0
    for word in span:
        ceiling += popcount(covered[MEMBER, word])

    support_before = outliers_before = 0
    for word in span:
        if needed[outliers_before] > ceiling:
            break
        members, others, cuts = covered[MEMBER, word], covered[OTHER, word], marks[CUT, word]
        support_after = support_before + popcount(members)
        outliers = outliers_before
        while cuts and support_after >= needed[outliers]:
            # Take the next cut, and move it on as far as it goes without another outlier.
            later = others & ~(cuts ^ (cuts - ONE))
            prefix = ALL >> np.uint64(leading_zeros(cuts & ~later & (later - ONE)))
            cuts &= ~prefix
            support = support_before + popcount(members & prefix)
            outliers = outliers_before + popcount(others & prefix)
            if support < needed[outliers]:
                continue
            if support <= supports[outliers] and not _precedes(key, keys, outliers):
                continue
            if not exact:
                return True
            # The last cut goes right after the last member, which may lie in an earlier word.
            final, bits = np.int64(word), members & prefix
            while bits == 0:
                final -= 1
                bits = covered[MEMBER, final]
            _record(best, outliers, support, key, 64 * int(final) + 64 - leading_zeros(bits))
        support_before = support_after
        outliers_before += popcount(others)
    return False


@kernel
def _precedes(key: np.ndarray, keys: np.ndarray, outliers: int) -> bool:
    for place in range(len(key)):
        if key[place] != keys[outliers, place]:
            return key[place] < keys[outliers, place]
    return False


@kernel
def _record(best: Best, outliers: int, support: int, key: np.ndarray, last_cut: int) -> None:
    best.support[outliers] = best.needed[outliers] = support
    for place in range(len(key)):
        best.key[outliers, place] = key[place]
    best.key[outliers, len(key)] = last_cut
    # More outliers must be paid for with more support.
    for more in range(outliers + 1, len(best.needed)):
        if best.needed[more] > support:
            break
        best.needed[more] = support + 1
