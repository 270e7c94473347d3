"""Beam search (Vinh et al. 2016)."""

from math import comb

import numpy as np

from whyodd.combinations import distinct, extend
from whyodd.searches import Search


def beam(features: np.ndarray, max_size: int, width: int) -> Search:
    """Every feature, every pair, and then the extensions of the best `width` subspaces of each size."""
    subspaces = features[:, None]
    for size in range(1, max_size):
        scores = yield subspaces
        parents = subspaces if size == 1 else subspaces[np.argsort(scores, kind="stable")[:width]]
        subspaces = distinct(extend(parents, features))[0]
    yield subspaces


def level_sizes(features: int, max_size: int, width: int) -> list[int]:
    """The most subspaces that the search can score at each size."""
    counts = [comb(features, size) for size in range(1, max_size + 1)]
    return counts[:2] + [min(count, width * features) for count in counts[2:]]
