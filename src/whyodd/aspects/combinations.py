"""Lists of subspaces, held as integer arrays (subspaces, size). Smaller ones are filled up with NONE in front."""

from collections.abc import Sequence

import numpy as np

NONE = -1
# Sizes up to this are scored in one list. Filling up to a larger one costs more than it saves.
SHARED_SIZE = 3


def padded(subspaces: np.ndarray, size: int) -> np.ndarray:
    return np.hstack([np.full((len(subspaces), size - subspaces.shape[1]), NONE), subspaces])


def stack(lists: Sequence[np.ndarray]) -> np.ndarray:
    size = max(subspaces.shape[1] for subspaces in lists)
    return np.concatenate([padded(subspaces, size) for subspaces in lists])


def distinct(subspaces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct subspaces in lexical order, and where each given one went.

    The same as np.unique(axis=0), which is ten times slower.
    """
    keys = np.zeros(len(subspaces), np.int64)
    base = int(subspaces.max(initial=0)) + 1 - NONE
    for column in subspaces.T:
        if int(keys.max(initial=0)) * base >= 2**62:
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * base + (column - NONE)
    kept, places = np.unique(keys, return_inverse=True)
    result = np.empty((len(kept), subspaces.shape[1]), np.int64)
    result[places] = subspaces
    return result, places


def extend(parents: np.ndarray, features: np.ndarray) -> np.ndarray:
    """Each parent with each feature that it lacks, sorted. A subspace appears once per parent that it has."""
    parent, feature = np.nonzero((parents[:, :, None] != features).all(axis=1))
    return np.sort(np.column_stack([parents[parent], features[feature]]), axis=1)
