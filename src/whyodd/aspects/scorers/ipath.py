"""iPath (Vinh et al. 2016): the mean number of random splits that isolate the query in a subsample.

The query is at offset 0, and a bit set holds the other rows that are still on its side of every split. A row that
has left counts as 0 too, so the range of those that remain is a plain minimum and maximum.
"""

import numpy as np

from whyodd._base import vectors
from whyodd._base.compiled import kernel, popcount
from whyodd._base.vectors import WORD, aligned_zeros, load
from whyodd.aspects.combinations import NONE
from whyodd.aspects.published import SETTINGS
from whyodd.aspects.scorers.ensembles import draw_samples, score_by_query

TOGETHER = 256  # paths that advance in step: enough to keep the CPU busy, and few enough for its first cache


def draw_paths(
    seed: int, count: int, row: int, models: int, sample_size: int
) -> tuple[np.ndarray, np.ndarray]:
    """Per model, the rows beside the query, and two uniform numbers a step: for the feature and the split."""
    generator = np.random.default_rng([seed, row])
    samples = draw_samples(generator, count, row, models, sample_size - 1)
    return samples, generator.random((*samples.shape, 2))


def score(
    data: np.ndarray,
    rows: np.ndarray,
    subspaces: np.ndarray,
    seed: int,
    models: int = SETTINGS["ipath"]["models"],
    sample_size: int = SETTINGS["ipath"]["sample_size"],
) -> np.ndarray:
    def score_query(row: int, subspaces: np.ndarray) -> np.ndarray:
        return (
            _path_lengths(data, row, subspaces, *draw_paths(seed, len(data), row, models, sample_size))
            / models
        )

    return score_by_query(score_query, rows, subspaces, -(-2_000_000 // models), "iPath")


@kernel
def _path_lengths(
    data: np.ndarray, row: int, subspaces: np.ndarray, samples: np.ndarray, uniforms: np.ndarray
) -> np.ndarray:
    features, others = data.shape[1], samples.shape[1]
    words = -(-others // WORD)
    totals = np.zeros(len(subspaces))
    sizes = np.zeros(len(subspaces), np.int64)
    for index, subspace in enumerate(subspaces):
        for feature in subspace:
            sizes[index] += feature != NONE
    everyone = np.zeros(words, np.int64)
    for place in range(others):
        everyone[place // WORD] |= 1 << place % WORD
    offsets = aligned_zeros(features * words * WORD).reshape(features, words * WORD)
    for model, sample in enumerate(samples):
        for place, other in enumerate(sample):
            for feature in range(features):
                offsets[feature, place] = data[other, feature] - data[row, feature]
        for start in range(0, len(subspaces), TOGETHER):
            part = slice(start, start + TOGETHER)
            _add_paths(offsets, everyone, subspaces[part], sizes[part], uniforms[model], totals[part])
    return totals


@kernel
def _add_paths(
    offsets: np.ndarray,
    everyone: np.ndarray,
    subspaces: np.ndarray,
    sizes: np.ndarray,
    uniforms: np.ndarray,
    totals: np.ndarray,
) -> None:
    """All paths take each part of a step in turn, so that none waits for its own last result."""
    words, (count, width) = len(everyone), subspaces.shape
    remaining = np.empty((count, words), np.int64)
    active, starts = np.empty(count, np.uint32), np.empty(count, np.int64)
    lows, highs = np.empty(count, np.float32), np.empty(count, np.float32)
    for path in range(count):
        active[path] = path
        for word in range(words):
            remaining[path, word] = everyone[word]
    for step in range(len(uniforms)):
        pick, share = uniforms[step, 0], uniforms[step, 1]
        for place in range(count):
            path = active[place]
            column = np.uint64(width - sizes[path] + int(pick * sizes[path]))
            starts[place] = subspaces[path, column] * words * WORD
        for place in range(count):
            path, low, high = active[place], vectors.zeros(WORD), vectors.zeros(WORD)
            for word in range(words):
                values = vectors.masked(
                    load(offsets, starts[place] + word * WORD, WORD), remaining[path, word]
                )
                low, high = vectors.minimum(low, values), vectors.maximum(high, values)
            lows[place], highs[place] = vectors.least(low), vectors.greatest(high)
        kept = np.uint32(0)
        for place in range(count):
            path = active[place]
            if lows[place] == highs[place]:
                tied = 1
                for word in range(words):
                    tied += popcount(remaining[path, word])
                totals[path] += 2 * (np.log(tied) + 0.5772) - 2
                continue
            split, start = np.float32(lows[place] + share * (highs[place] - lows[place])), starts[place]
            side, left = -np.int64(split <= 0), 0
            for word in range(words):
                remaining[path, word] &= vectors.below(load(offsets, start + word * WORD, WORD), split) ^ side
                left |= remaining[path, word]
            totals[path] += 1
            active[kept] = path
            kept += np.uint32(left != 0)
        count = int(kept)
        if count == 0:
            break
