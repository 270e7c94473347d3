"""Lists of subspaces of one size, held as integer arrays (subspaces, size)."""

import numpy as np


def distinct(subspaces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct subspaces in lexical order, and where each given one went.

    The same as np.unique(axis=0), which is ten times slower.
    """
    keys = np.zeros(len(subspaces), np.int64)
    base = int(subspaces.max(initial=0)) + 1
    for column in subspaces.T:
        if int(keys.max(initial=0)) * base >= 2**62:
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * base + column
    kept, places = np.unique(keys, return_inverse=True)
    result = np.empty((len(kept), subspaces.shape[1]), np.int64)
    result[places] = subspaces
    return result, places


def extend(parents: np.ndarray, features: np.ndarray) -> np.ndarray:
    """Each parent with each feature that it lacks, sorted. A subspace appears once per parent that it has."""
    parent, feature = np.nonzero((parents[:, :, None] != features).all(axis=1))
    return np.sort(np.column_stack([parents[parent], features[feature]]), axis=1)
