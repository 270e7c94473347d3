"""SiNNE (Samariya et al. 2020): the share of models in which the query lies in no ball.

The query is in the ball around a when |a - b|² - |a - query|² ≥ 0 for every other centre b. That margin is a sum
over features, so it is computed once per feature, and a subspace only adds and compares.
"""

import numpy as np

from whyodd.compiled import kernel
from whyodd.scorers.ensembles import draw_samples, score_by_query

SLACK = 1 + 1e-6  # keeps the boundary inside, despite float32 rounding


def score(
    data: np.ndarray,
    rows: np.ndarray,
    subspaces: np.ndarray,
    seed: int,
    models: int = 100,
    sample_size: int = 8,
) -> np.ndarray:
    def score_query(row: int, subspaces: np.ndarray) -> np.ndarray:
        samples = draw_samples(np.random.default_rng([seed, row]), len(data), row, models, sample_size)
        offsets = np.ascontiguousarray((data[samples] - data[row]).T)
        return _isolated(_margins(offsets), subspaces, models) / models

    return score_by_query(score_query, rows, subspaces, 100_000, "SiNNE")


@kernel
def _margins(offsets: np.ndarray) -> np.ndarray:
    """From offsets (features, centres, models) to margins (features, other centres, centres × models)."""
    features, centres, models = offsets.shape
    margins = np.empty((features, centres - 1, centres * models), np.float32)
    for feature in range(features):
        for step in range(centres - 1):
            for centre in range(centres):
                own, other = offsets[feature, centre], offsets[feature, (centre + step + 1) % centres]
                out = margins[feature, step, centre * models :]
                for model in range(models):
                    out[model] = SLACK * (own[model] - other[model]) ** 2 - own[model] ** 2
    return margins


@kernel
def _isolated(margins: np.ndarray, subspaces: np.ndarray, models: int) -> np.ndarray:
    _, steps, balls = margins.shape
    counts = np.empty(len(subspaces))
    prefix = np.zeros((steps, balls), np.float32)
    # Only signs matter, and integer OR and AND on the sign bit vectorise better than comparisons.
    outside = np.empty(balls, np.int32)
    isolated = np.empty(models, np.int32)
    last = subspaces.shape[1] - 1
    for index in range(len(subspaces)):
        changed = index == 0
        for place in range(last):
            changed |= subspaces[index, place] != subspaces[index - 1, place]
        if changed:
            prefix[:] = 0
            for place in range(last):
                feature = subspaces[index, place]
                for step in range(steps):
                    for ball in range(balls):
                        prefix[step, ball] += margins[feature, step, ball]
        feature = subspaces[index, last]
        outside[:] = 0
        for step in range(steps):
            for ball in range(balls):
                outside[ball] |= np.float32(prefix[step, ball] + margins[feature, step, ball]).view(np.int32)
        isolated[:] = -1
        for centre in range(steps + 1):
            of_centre = outside[centre * models :]
            for model in range(models):
                isolated[model] &= of_centre[model]
        count = 0
        for model in range(models):
            count += isolated[model] < 0
        counts[index] = count
    return counts
