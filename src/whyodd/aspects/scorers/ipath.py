"""iPath (Vinh et al. 2016): the mean number of random splits that isolate the query in a subsample."""

import numpy as np

from whyodd._base.compiled import kernel
from whyodd.aspects.combinations import NONE
from whyodd.aspects.scorers.ensembles import draw_samples, score_by_query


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
    models: int = 500,
    sample_size: int = 256,
) -> np.ndarray:
    def score_query(row: int, subspaces: np.ndarray) -> np.ndarray:
        return (
            _path_lengths(data, row, subspaces, *draw_paths(seed, len(data), row, models, sample_size))
            / models
        )

    return score_by_query(score_query, rows, subspaces, -(-500_000 // models), "iPath")


@kernel
def _path_lengths(
    data: np.ndarray, row: int, subspaces: np.ndarray, samples: np.ndarray, uniforms: np.ndarray
) -> np.ndarray:
    totals = np.zeros(len(subspaces))
    starts = (subspaces == NONE).sum(axis=1)
    offsets = np.empty((data.shape[1], samples.shape[1]))
    remaining = np.empty(samples.shape[1], np.uint32)
    for model, sample in enumerate(samples):
        for place, other in enumerate(sample):
            for feature in range(data.shape[1]):
                offsets[feature, place] = data[other, feature] - data[row, feature]
        for index, start in enumerate(starts):
            totals[index] += _path_length(offsets, subspaces[index, start:], uniforms[model], remaining)
    return totals


@kernel
def _path_length(
    offsets: np.ndarray, subspace: np.ndarray, uniforms: np.ndarray, remaining: np.ndarray
) -> float:
    """The query is at offset 0, and `remaining[:count]` are the other rows on its side of every split."""
    count = len(remaining)
    for place in range(count):
        remaining[place] = place
    for step in range(len(uniforms)):
        feature = subspace[int(uniforms[step, 0] * len(subspace))]
        low = high = 0.0
        for place in range(count):
            low = min(low, offsets[feature, remaining[place]])
            high = max(high, offsets[feature, remaining[place]])
        if low == high:
            return step + 2 * (np.log(count + 1) + 0.5772) - 2
        split = low + uniforms[step, 1] * (high - low)
        kept = np.uint32(0)
        for place in range(count):
            other = remaining[place]
            remaining[kept] = other
            kept += np.uint32((offsets[feature, other] <= split) == (split >= 0))
        count = int(kept)
        if count == 0:
            return step + 1
    return len(uniforms)
