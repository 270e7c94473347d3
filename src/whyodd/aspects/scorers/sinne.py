"""SiNNE (Samariya et al. 2020): the share of models in which the query lies in no ball.

The query is in the ball around a when |a - b|² - |a - query|² ≥ 0 for every other centre b. That margin is a sum
over features, so it is computed once per feature, and a subspace only adds and compares.
"""

import numpy as np

from whyodd._base.compiled import kernel
from whyodd._base.vectors import LANES, aligned_zeros, count_below, load, maximum, minimum, zeros
from whyodd.aspects.combinations import NONE
from whyodd.aspects.scorers.ensembles import draw_samples, score_by_query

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
        return _isolated(_margins(data, row, samples), subspaces) / models

    return score_by_query(score_query, rows, subspaces, 100_000, "SiNNE")


@kernel
def _margins(data: np.ndarray, row: int, samples: np.ndarray) -> np.ndarray:
    """Margins as (features, centres, other centres, models).

    The models are filled up to whole vectors with margins of 0, which isolate nothing.
    """
    features, (models, centres) = data.shape[1], samples.shape
    offsets = np.empty((centres, models))
    width = -(-models // LANES) * LANES
    margins = aligned_zeros(features * centres * (centres - 1) * width).reshape(
        features, centres, centres - 1, width
    )
    for feature in range(features):
        for model in range(models):
            for centre in range(centres):
                offsets[centre, model] = data[samples[model, centre], feature] - data[row, feature]
        for centre in range(centres):
            for step in range(centres - 1):
                other = (centre + step + 1) % centres
                for model in range(models):
                    own = offsets[centre, model]
                    margins[feature, centre, step, model] = (
                        SLACK * (own - offsets[other, model]) ** 2 - own**2
                    )
    return margins


@kernel
def _isolated(margins: np.ndarray, subspaces: np.ndarray) -> np.ndarray:
    features, centres, steps, width = margins.shape
    flat = margins.reshape(features, -1)
    prefix = aligned_zeros(flat.shape[1])  # the margins summed over all but the last feature
    counts = np.zeros(len(subspaces))
    last = subspaces.shape[1] - 1
    for index in range(len(subspaces)):
        changed = index == 0
        for place in range(last):
            changed |= subspaces[index, place] != subspaces[index - 1, place]
        if changed:
            prefix[:] = 0
            for feature in subspaces[index, :last]:
                if feature != NONE:
                    for place in range(len(prefix)):
                        prefix[place] += flat[feature, place]
        start = subspaces[index, last] * len(prefix)
        for model in range(0, width, LANES):
            best_ball = zeros(LANES) - np.inf
            for centre in range(centres):
                least = zeros(LANES)
                for step in range(steps):
                    at = (centre * steps + step) * width + model
                    least = minimum(least, load(prefix, at, LANES) + load(margins, start + at, LANES))
                best_ball = maximum(best_ball, least)
            counts[index] += count_below(best_ball, 0)
    return counts
