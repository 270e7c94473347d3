"""sGrid (Wells and Ting 2019): the Z-score of the number of rows in a row's own and neighbouring bins."""

import numpy as np

from whyodd._base.compiled import kernel
from whyodd._base.parallel import blocks, map_tasks
from whyodd._base.vectors import LANES, aligned_zeros, bit_counts, load, total, zeros
from whyodd.aspects.combinations import NONE, distinct

BITS = 32  # rows to a word of a bit set
WIDTH = 2 * LANES  # words at a time
TASK_WORDS = 10**9  # words to intersect per task


def bin_numbers(data: np.ndarray) -> np.ndarray:
    """As floats, since an extreme value can put a bin number beyond any integer type."""
    iqr = np.subtract(*np.percentile(data, [75, 25], axis=0))
    width = np.where(iqr > 0, 2 * iqr, 3.49 * data.std(axis=0, ddof=1)) * len(data) ** (-1 / 3)
    return np.floor((data - data.min(axis=0)) / np.where(width > 0, width, 1))


def score(data: np.ndarray, rows: np.ndarray, subspaces: np.ndarray, seed: int) -> np.ndarray:
    neighbours, bin_of = _neighbourhoods(bin_numbers(data))
    wanted, subspace_of = distinct(subspaces)
    order = np.argsort(subspace_of)
    starts = np.searchsorted(subspace_of[order], np.arange(len(wanted) + 1))
    queries = rows[order]

    def score_block(block: slice) -> np.ndarray:
        return _z_scores(neighbours, bin_of, wanted[block], queries, starts[block.start : block.stop + 1])

    tasks = blocks(len(wanted), int(np.clip(TASK_WORDS // (len(data) * neighbours.shape[1]), 1, 256)))
    scores = np.empty((1, len(rows)))
    scores[0, order] = np.concatenate(list(map_tasks(score_block, tasks, "Grid density")))
    return scores


def _neighbourhoods(bins: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each occupied bin, the rows within one bin as a bit set; and each cell's index into those sets."""
    sets: list[np.ndarray] = []
    bin_of = np.empty(bins.T.shape, np.uint32)
    words = -(-len(bins) // (BITS * WIDTH)) * WIDTH
    offset = 0
    for feature, column in enumerate(bins.T):
        occupied, index = np.unique(column, return_inverse=True)
        sets.append(_bit_sets(occupied, index, words))
        bin_of[feature] = offset + index
        offset += len(occupied)
    neighbours = aligned_zeros(offset * words).reshape(offset, words)
    np.concatenate(sets, out=neighbours.view(np.uint32))
    return neighbours, bin_of


@kernel
def _bit_sets(occupied: np.ndarray, index: np.ndarray, words: int) -> np.ndarray:
    sets = np.zeros((len(occupied), words), np.uint32)
    for row, own in enumerate(index):
        for near in range(max(own - 1, 0), min(own + 2, len(occupied))):
            if abs(occupied[near] - occupied[own]) <= 1:
                sets[near, row // BITS] |= 1 << (row % BITS)
    return sets


@kernel
def _z_scores(
    neighbours: np.ndarray, bin_of: np.ndarray, subspaces: np.ndarray, queries: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    """The queries of the i-th subspace are queries[starts[i]:starts[i + 1]]."""
    scores = np.zeros(starts[-1] - starts[0])
    for index, subspace in enumerate(subspaces):
        counts = _counts(neighbours, bin_of, subspace[subspace != NONE])
        mean = variance = 0.0
        for row in range(len(counts)):
            mean += counts[row]
        mean /= len(counts)
        for row in range(len(counts)):
            variance += (counts[row] - mean) ** 2
        if variance > 0:
            for request in range(starts[index], starts[index + 1]):
                scores[request - starts[0]] = (counts[queries[request]] - mean) / np.sqrt(
                    variance / len(counts)
                )
    return scores


@kernel
def _counts(neighbours: np.ndarray, bin_of: np.ndarray, subspace: np.ndarray) -> np.ndarray:
    count, words, size = bin_of.shape[1], neighbours.shape[1], len(subspace)
    counts = np.empty(count)
    # Three features are intersected in one go, and a smaller subspace repeats one.
    first, second, third = bin_of[subspace[0]], bin_of[subspace[min(1, size - 1)]], bin_of[subspace[-1]]
    for row in range(count):
        a, b, c = first[row] * words, second[row] * words, third[row] * words
        near = zeros(WIDTH)
        for at in range(0, words, WIDTH):
            common = load(neighbours, a + at, WIDTH) & load(neighbours, b + at, WIDTH)
            for place in range(2, size - 1):
                common = common & load(
                    neighbours, bin_of[np.uint64(subspace[place]), row] * words + at, WIDTH
                )
            near = near + bit_counts(common & load(neighbours, c + at, WIDTH))
        counts[row] = total(near)
    return counts
