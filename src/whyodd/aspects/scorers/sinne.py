"""SiNNE (Samariya et al. 2020): the share of models in which the query lies in no ball.

The query is in the ball around a when |a - b|² - |a - query|² ≥ 0 for every other centre b. That margin is a sum
over features, so it is computed once per feature, and a subspace only adds and compares.
"""

import numpy as np

from whyodd._base.compiled import kernel, popcount
from whyodd._base.vectors import WORD, aligned_zeros, below, load, minimum, zeros
from whyodd.aspects.combinations import NONE
from whyodd.aspects.published import SETTINGS
from whyodd.aspects.scorers.ensembles import draw_samples, score_by_query

SLACK = 1 + 1e-6  # keeps the boundary inside, despite float32 rounding


def score(
    data: np.ndarray,
    rows: np.ndarray,
    subspaces: np.ndarray,
    seed: int,
    models: int = SETTINGS["sinne"]["models"],
    sample_size: int = SETTINGS["sinne"]["sample_size"],
) -> np.ndarray:
    def score_query(row: int, subspaces: np.ndarray) -> np.ndarray:
        samples = draw_samples(np.random.default_rng([seed, row]), len(data), row, models, sample_size)
        return _isolated(data, row, samples, subspaces) / models

    return score_by_query(score_query, rows, subspaces, 100_000, "SiNNE")


@kernel
def _isolated(data: np.ndarray, row: int, samples: np.ndarray, subspaces: np.ndarray) -> np.ndarray:
    """The number of models that isolate the query. One ball of WORD models at a time stays in the cache."""
    features, (models, centres) = data.shape[1], samples.shape
    offsets = np.zeros((features, centres, WORD))
    margins = aligned_zeros(features * (centres - 1) * WORD).reshape(features, centres - 1, WORD)
    outside = np.empty(len(subspaces), np.int64)  # a bit per model
    counts = np.zeros(len(subspaces))
    for first in range(0, models, WORD):
        count = min(WORD, models - first)
        for model in range(count):
            for centre in range(centres):
                other = np.uint64(samples[first + model, centre])
                for feature in range(features):
                    offsets[feature, centre, model] = data[other, feature] - data[row, feature]
        outside[:] = ~(-2 << (count - 1))
        for centre in range(centres):
            _fill_margins(offsets, centre, margins)
            _keep_outside(margins, subspaces, outside)
        for index in range(len(subspaces)):
            counts[index] += popcount(outside[index])
    return counts


@kernel
def _fill_margins(offsets: np.ndarray, centre: int, margins: np.ndarray) -> None:
    for feature in range(margins.shape[0]):
        for step in range(margins.shape[1]):
            other = np.uint64(step + (step >= centre))
            for model in range(WORD):
                own = offsets[feature, np.uint64(centre), model]
                margins[feature, step, model] = SLACK * (own - offsets[feature, other, model]) ** 2 - own**2


@kernel
def _keep_outside(margins: np.ndarray, subspaces: np.ndarray, outside: np.ndarray) -> None:
    """Clear the models in which the query lies in this ball."""
    stride, width = margins.shape[1] * WORD, subspaces.shape[1]
    for index in range(len(subspaces)):
        first = 0
        while subspaces[index, np.uint64(first)] == NONE:
            first += 1
        least = zeros(WORD)
        for at in range(0, stride, WORD):
            margin = load(margins, subspaces[index, np.uint64(first)] * stride + at, WORD)
            for place in range(first + 1, width):
                margin = margin + load(margins, subspaces[index, np.uint64(place)] * stride + at, WORD)
            least = minimum(least, margin)
        outside[index] &= below(least, 0)
