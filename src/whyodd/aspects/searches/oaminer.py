"""OAMiner (Duan et al. 2015): every minimal subspace with the best density rank.

The paper enumerates depth first. Going size by size skips the same supersets and gives the same answer, and lets
one scoring pass serve a whole size.
"""

from itertools import combinations

import numpy as np

from whyodd.aspects.combinations import distinct
from whyodd.aspects.searches import Level, Search
from whyodd.aspects.searches.supersets import extend


def oaminer(features: np.ndarray, max_size: int) -> Search:
    """All subspaces up to `max_size`, except the supersets of one with rank 1."""
    subspaces = features[:, None]
    for size in range(2, max_size + 1):
        ranks = yield subspaces
        subspaces, places = distinct(extend(subspaces[ranks > 1], features))
        subspaces = subspaces[np.bincount(places) == size]  # reached from every one of its subsets
    yield subspaces


def minimal(tied: list[Level]) -> list[tuple[int, ...]]:
    """The tied subspaces that contain no other."""
    found: dict[tuple[int, ...], None] = {}
    for subspaces, _ in tied:
        for subspace in map(tuple, subspaces.tolist()):
            subsets = (part for size in range(1, len(subspace)) for part in combinations(subspace, size))
            if not any(part in found for part in subsets):
                found[subspace] = None
    return list(found)
