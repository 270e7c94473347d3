"""The local outlier factor for a table in which rows repeat."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.neighbors import NearestNeighbors

from whyodd.aspects.published import SETTINGS

DECIMALS = 6  # of a column's range; rows that differ by less are copies, apart only by rounding


@dataclass
class DistinctLOF:
    """LOF over each row's own copies and its nearest distinct rows, each counted as often as it occurs.

    In plain LOF, more copies than neighbours make the density infinite, and so the scores of all rows near them.
    Without copies, the two agree.
    """

    n_neighbors: int = SETTINGS["lof"]["n_neighbors"]

    def fit(self, matrix: np.ndarray) -> Self:
        _, first, kind, copies = np.unique(
            matrix.round(DECIMALS), axis=0, return_index=True, return_inverse=True, return_counts=True
        )
        self.decision_scores_ = np.ones(len(matrix))
        # A neighbourhood that held nearly all distinct rows would be the same for each.
        if count := min(self.n_neighbors, len(first) // 2):
            distances, nearest = NearestNeighbors(n_neighbors=count).fit(matrix[first]).kneighbors()
            radius = np.maximum(distances[:, -1], 10.0**-DECIMALS)
            neighbours = np.c_[np.arange(len(first)), nearest]
            weights = np.c_[copies - 1, copies[nearest]]
            reach = np.maximum(np.c_[radius, distances], radius[neighbours])
            density = 1 / np.average(reach, axis=1, weights=weights)
            self.decision_scores_ = (np.average(density[neighbours], axis=1, weights=weights) / density)[kind]
        return self
