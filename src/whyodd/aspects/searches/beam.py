"""Beam search (Vinh et al. 2016)."""

from math import comb

import numpy as np

from whyodd.aspects.combinations import NONE, SHARED_SIZE, distinct, stack
from whyodd.aspects.searches import Search
from whyodd.aspects.searches.supersets import extend


def beam(features: np.ndarray, max_size: int, width: int) -> Search:
    """Every feature, every pair, and then the extensions of the best `width` subspaces of each size."""
    unscored = [features[:, None]]  # small sizes share a scoring pass until there is a choice to make
    for size in range(1, max_size):
        parents = unscored[-1]
        if size >= SHARED_SIZE or (size > 1 and len(parents) > width):
            scores = yield stack(unscored)
            parents, unscored = parents[np.argsort(scores[-len(parents) :], kind="stable")[:width]], []
        unscored.append(distinct(extend(parents, features))[0])
    yield stack(unscored)


def is_last_step(owners: np.ndarray, subspaces: np.ndarray, max_size: int) -> bool:
    """Whether each of the searches that ask for these subspaces has reached the largest size."""
    largest = subspaces[np.flatnonzero(np.diff(owners, append=-1))]
    return largest.shape[1] == max_size and NONE not in largest


def level_sizes(features: int, max_size: int, width: int) -> list[int]:
    """The most subspaces that the search can score at each size."""
    counts = [comb(features, size) for size in range(1, max_size + 1)]
    return counts[:2] + [min(count, width * features) for count in counts[2:]]
