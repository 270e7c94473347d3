"""Candidate subspaces from columns that depend on each other, two at a time, in a way that no line describes."""

import math
from collections import Counter
from itertools import combinations

import numpy as np

from whyodd.checks.holes.bins import BINS
from whyodd.checks.sigmas import to_sigmas

WAVES = 5  # cosines of the ranks, between which any smooth dependence shows as correlation
PARTNERS, GROUPED_PARTNERS = 8, 5  # a column pairs with the first many, and joins subsets of the second
# With a smaller determinant of correlations, a relation describes the columns better than a hole.
STRAIGHT = 0.25


def dependence(bins: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each pair of columns, the evidence in sigmas that they depend on each other, and their correlation."""
    columns, rows = bins.shape
    waves = np.zeros((WAVES, columns, rows), np.float32)
    for column, line in enumerate(bins):
        counts = np.bincount(line, minlength=BINS + 1)[:BINS]
        shapes = np.cos(np.pi * np.outer((counts.cumsum() - counts / 2) / counts.sum(), np.arange(WAVES + 1)))
        basis, sizes = np.linalg.qr(shapes * np.sqrt(counts)[:, None])
        basis = basis * (np.abs(sizes.diagonal()) > 1e-6) / np.sqrt(counts.clip(min=1))[:, None]
        waves[:, column] = np.pad(basis[:, 1:], ((0, 1), (0, 0))).T[:, line]
    flat = waves.reshape(-1, rows)
    correlations = (flat @ flat.T).reshape(WAVES, columns, WAVES, columns)
    straight = correlations[0, :, 0].astype(float)
    squares = np.square(correlations, out=correlations)
    sigmas = [
        _chi_square_sigmas(rows * squares[:count, :, :count].sum(axis=(0, 2)), count**2)
        for count in (1, 2, WAVES)
    ]
    evidence = np.max(sigmas, axis=0)
    np.fill_diagonal(evidence, 0)
    return evidence, straight


def _chi_square_sigmas(statistic: np.ndarray, freedom: int) -> np.ndarray:
    """By Wilson and Hilferty's cube root."""
    return (np.cbrt(statistic / freedom) - 1 + 2 / (9 * freedom)) / math.sqrt(2 / (9 * freedom))


def dependent_sets(evidence: np.ndarray, correlation: np.ndarray, max_size: int) -> list[tuple[int, ...]]:
    """Each column with subsets of its closest partners; first the sets that most of their members propose."""
    least = to_sigmas(math.log(3 * len(evidence) + 40))  # about one partner by chance for every two columns
    votes: Counter[tuple[int, ...]] = Counter()
    for column, line in enumerate(np.where(1 - correlation**2 > STRAIGHT, evidence, 0)):
        partners = [int(j) for j in np.argsort(-line.round(4), kind="stable")[:PARTNERS] if line[j] > least]
        for size in range(1, max_size):
            for others in combinations(partners[: GROUPED_PARTNERS if size > 1 else None], size):
                votes[tuple(sorted([column, *others]))] += 1
    found: list[tuple[int, ...]] = []
    for size in range(2, max_size + 1):
        sets = np.array([each for each in votes if len(each) == size], int).reshape(-1, size)
        curved = (
            np.linalg.det(correlation[sets[:, :, None], sets[:, None, :]]) > STRAIGHT ** (size - 1) ** 0.5
        )
        found += map(tuple, sets[curved].tolist())
    return sorted(found, key=lambda each: (len(each) - votes[each], len(each)))
