"""The detector `ensemble`: how far each row lies from the rows that an isolation forest finds ordinary."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.stats import rankdata
from sklearn.ensemble import IsolationForest
from sklearn.neighbors import NearestNeighbors

from whyodd._base.parallel import blocks

ORDINARY_SHARE = 2 / 3  # leaves out enough rows that a cluster of anomalies cannot vouch for itself
PEERS = 1024  # ordinary rows to compare with, which keeps the time linear in the rows
NEIGHBOURS = 20
# Of a column's own, so that one that is constant in ordinary rows does not decide alone.
LEAST_VARIANCE = 0.01
BLOCK = 2**15  # rows whose neighbours are held at once


@dataclass
class Ensemble:
    """The mean of three standardised nearest-neighbour distances. It is used like a detector of PyOD."""

    random_state: int = 0

    def fit(self, matrix: np.ndarray) -> Self:
        self.decision_scores_ = np.zeros(len(matrix))
        matrix = matrix[:, np.ptp(matrix, axis=0) > 0]
        if matrix.size and len(matrix) > 2:
            typicality = IsolationForest(random_state=self.random_state).fit(matrix).score_samples(matrix)
            ordinary = np.flatnonzero(typicality >= np.quantile(typicality, 1 - ORDINARY_SHARE))
            peers = np.random.default_rng(self.random_state).permutation(ordinary)[:PEERS]
            distances = [_distance(view, peers) for view in _views(matrix, ordinary)]
            self.decision_scores_ = np.mean([(d - d.mean()) / (d.std() or 1) for d in distances], axis=0)
        return self


def _views(matrix: np.ndarray, ordinary: np.ndarray) -> Iterator[np.ndarray]:
    """Each shows what the others miss: an odd rank in skewed columns, an extreme value, a broken correlation."""
    yield rankdata(matrix, axis=0)
    standard = (matrix - matrix[ordinary].mean(axis=0)) / matrix.std(axis=0)
    usual = standard[ordinary]
    yield standard / np.sqrt(usual.var(axis=0) + LEAST_VARIANCE)
    _, lengths, axes = np.linalg.svd(usual, full_matrices=False)
    # With few rows per column, a direction's small variance is mostly chance.
    floor = LEAST_VARIANCE + usual.shape[1] / len(usual)
    shrunk = np.sqrt(floor / (lengths**2 / len(usual) + floor))
    yield standard - (standard @ axes.T * (1 - shrunk)) @ axes


def _distance(view: np.ndarray, peers: np.ndarray) -> np.ndarray:
    """From each row to its nearest peers, on average. No row is its own neighbour."""
    index = NearestNeighbors(n_neighbors=min(NEIGHBOURS, len(peers) // 2), algorithm="brute").fit(view[peers])
    distances = np.concatenate(
        [index.kneighbors(view[rows])[0].mean(axis=1) for rows in blocks(len(view), BLOCK)]
    )
    distances[peers] = index.kneighbors()[0].mean(axis=1)
    return distances
