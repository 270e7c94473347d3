"""Lists of subspaces, held as integer arrays (subspaces, size). Smaller ones are filled up with NONE in front."""

from collections.abc import Sequence

import numpy as np

NONE = -1
# Sizes up to this are scored in one list. Filling up to a larger one costs more than it saves.
SHARED_SIZE = 3


def padded(subspaces: np.ndarray, size: int) -> np.ndarray:
    missing = size - subspaces.shape[1]
    return np.hstack([np.full((len(subspaces), missing), NONE), subspaces]) if missing else subspaces


def stack(lists: Sequence[np.ndarray]) -> np.ndarray:
    size = max(subspaces.shape[1] for subspaces in lists)
    return np.concatenate([padded(subspaces, size) for subspaces in lists])


def distinct(subspaces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct subspaces in lexical order, and where each given one went.

    The same as np.unique(axis=0), which is ten times slower.
    """
    count = len(subspaces)
    keys = np.zeros(count, np.int64)
    base, bits = int(subspaces.max(initial=0)) + 1 - NONE, count.bit_length()
    for column in subspaces.T:
        if (int(keys.max(initial=0)) + 1) * base << bits >= 2**63:
            keys = np.unique(keys, return_inverse=True)[1]
        keys *= base
        keys += column - NONE
    # Each key carries its place in its low bits, since sorting is several times as fast as argsort.
    keys = np.sort(keys << bits | np.arange(count))
    order, first = keys & (2**bits - 1), np.diff(keys >> bits, prepend=-1) != 0
    places = np.empty(count, np.int64)
    places[order] = np.cumsum(first) - 1
    return subspaces.take(order[first], axis=0), places
