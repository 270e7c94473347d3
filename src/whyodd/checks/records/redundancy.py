"""How much each column adds to those before it, so that a derived column is not taken for a second witness."""

import numpy as np

DERIVED = 0.05  # a formula such as BMI's leaves less than this share unexplained, although it is not linear
PLENTY = 5  # rows per column, below which the columns would explain each other by chance


def own_shares(values: np.ndarray) -> np.ndarray:
    """For each line of `values`, the share of its variance that the earlier ones leave; 0 if it is derived.

    It goes by normal scores, so that neither skew nor wrong values matter.
    """
    scores = np.zeros(values.shape)
    for line, score in zip(values, scores, strict=True):
        known = ~np.isnan(line)
        _, place, counts = np.unique(line[known], return_inverse=True, return_counts=True)
        ranks = (np.cumsum(counts) - counts / 2) / max(known.sum(), 1)
        score[known] = (ranks**0.14 - (1 - ranks) ** 0.14)[place]  # Tukey's stand-in for the normal quantile
    scores -= scores.mean(axis=1, keepdims=True)
    scores /= np.maximum(np.linalg.norm(scores, axis=1, keepdims=True), 1e-12)
    rest, shares, spare = scores @ scores.T, np.zeros(len(values)), values.shape[1] // PLENTY
    for at in range(len(values)):
        if rest[at, at] >= DERIVED:
            shares[at] = min(rest[at, at], 1)
            if (spare := spare - 1) >= 0:
                rest -= np.outer(rest[at], rest[at]) / rest[at, at]
    return shares
