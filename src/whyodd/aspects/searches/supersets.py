"""The step from one size of subspace to the next."""

import numpy as np

from whyodd._base.compiled import kernel


@kernel
def extend(parents: np.ndarray, features: np.ndarray) -> np.ndarray:
    """Each sorted parent with each feature that it lacks. A subspace appears once per parent that it has."""
    size = parents.shape[1]
    grown = np.empty((len(parents) * len(features), size + 1), np.int64)
    count = 0
    for parent in range(len(parents)):
        for feature in features:
            place, lacks = 0, True
            for column in range(size):
                held = parents[parent, column]
                grown[count, column + (held > feature)] = held
                place += held < feature
                lacks &= held != feature
            grown[count, place] = feature
            count += lacks
    return grown[:count]
