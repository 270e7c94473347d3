"""Candidate subspaces from the way that columns depend on each other, two at a time."""

import math
from collections import Counter
from itertools import combinations

import numpy as np

from whyodd._base.compiled import kernel
from whyodd._base.parallel import blocks, map_tasks
from whyodd.checks.auto.columns import BINS
from whyodd.checks.auto.reference import Reference
from whyodd.checks.sigmas import to_sigmas

GROUPS = 8
PARTNERS, GROUPED_PARTNERS = 12, 5  # a column pairs with the first many, and joins subsets of the second


@kernel
def _chi_square_sigmas(table: np.ndarray, sums: np.ndarray) -> float:
    """Pearson's test of independence, as a normal deviate by Wilson and Hilferty's cube root."""
    total = lines = columns = 0.0
    for a in range(GROUPS):
        sums[0, a] = sums[1, a] = 0
        for b in range(GROUPS):
            sums[0, a] += table[a, b]
            sums[1, a] += table[b, a]
        total, lines, columns = total + sums[0, a], lines + (sums[0, a] > 0), columns + (sums[1, a] > 0)
    if min(lines, columns) < 2:
        return 0.0
    statistic, freedom = 0.0, (lines - 1) * (columns - 1)
    for a in range(GROUPS):
        for b in range(GROUPS):
            expected = sums[0, a] * sums[1, b] / total
            statistic += (table[a, b] - expected) ** 2 / max(expected, 1.0)
    return ((statistic / freedom) ** (1 / 3) - 1 + 2 / (9 * freedom)) / math.sqrt(2 / (9 * freedom))


@kernel
def _test_pairs(groups: np.ndarray, numeric: np.ndarray, start: int, stop: int, out: np.ndarray) -> None:
    fine, coarse = np.empty((GROUPS + 1, GROUPS + 1), np.int64), np.empty((GROUPS + 1, GROUPS + 1), np.int64)
    sums = np.empty((2, GROUPS), np.int64)
    for i in range(start, stop):
        for j in range(i):
            for a in range(GROUPS + 1):
                for b in range(GROUPS + 1):
                    fine[a, b] = coarse[a, b] = 0
            for row in range(groups.shape[1]):
                fine[groups[i, row], groups[j, row]] += 1
            for a in range(GROUPS):
                for b in range(GROUPS):
                    coarse[a >> numeric[i], b >> numeric[j]] += fine[a, b]
            out[i, j] = out[j, i] = max(_chi_square_sigmas(fine, sums), _chi_square_sigmas(coarse, sums))


def dependence(reference: Reference) -> np.ndarray:
    """For each pair of columns, the evidence in sigmas that they are not independent."""
    numeric = reference.columns.numeric
    groups = reference.block.bins[:, : reference.distinct].copy()
    for j, bins in enumerate(groups):
        counts = np.bincount(bins, minlength=BINS + 1)[:BINS]
        quantile = (counts.cumsum() - counts / 2) * GROUPS // max(counts.sum(), 1)
        group = np.minimum(quantile if numeric[j] else np.arange(BINS), GROUPS - 1)
        groups[j] = np.append(group, GROUPS)[bins]
    out = np.zeros((len(groups), len(groups)))
    parts = blocks(len(groups), 16)
    list(map_tasks(lambda part: _test_pairs(groups, numeric, part.start, part.stop, out), parts, "Relating"))
    return np.maximum(out, _trend_sigmas(reference))


def _standardise(lines: np.ndarray, present: np.ndarray) -> np.ndarray:
    """Centred and of length 1, with missing cells at the mean."""
    lines = np.where(present, lines, 0).astype(float)
    lines -= (lines.sum(axis=1) / present.sum(axis=1).clip(min=1))[:, None] * present
    return lines / (np.linalg.norm(lines, axis=1, keepdims=True) + 1e-9)


def _trend_sigmas(reference: Reference) -> np.ndarray:
    """Straight and U-shaped trends, which show in far fewer rows than a test for any pattern needs."""
    rows = reference.distinct
    present = reference.present[:, :rows] & reference.columns.numeric[:, None]
    straight = _standardise(reference.block.bins[:, :rows], present)
    curved = _standardise(np.abs(straight), present)
    strongest = np.abs([straight @ straight.T, curved @ curved.T]).max(axis=0)
    np.fill_diagonal(strongest, 0)
    return strongest * math.sqrt(rows) - 0.3  # less a little, for taking the best of several


def dependent_sets(evidence: np.ndarray, max_size: int) -> list[tuple[int, ...]]:
    """Each column with subsets of its closest partners; first the sets that most of their members propose."""
    bar = to_sigmas(math.log(3 * len(evidence) + 40))  # about one partner by chance for every two columns
    votes: Counter[tuple[int, ...]] = Counter()
    remoteness: dict[tuple[int, ...], int] = {}
    for column, line in enumerate(evidence):
        partners = [int(j) for j in np.argsort(-line.round(6), kind="stable")[:PARTNERS] if line[j] > bar]
        for size in range(1, max_size):
            for ranks in combinations(range(len(partners[: GROUPED_PARTNERS if size > 1 else None])), size):
                subspace = tuple(sorted([column, *(partners[rank] for rank in ranks)]))
                votes[subspace] += 1
                remoteness[subspace] = min(remoteness.get(subspace, PARTNERS), ranks[-1] + 1 - size)
    return sorted(votes, key=lambda found: (remoteness[found] + 2 * (len(found) - votes[found]), len(found)))


def correlations(reference: Reference) -> np.ndarray:
    """Between normal scores, with missing cells at the mean. Columns of several categories have none."""
    ordered = reference.columns.numeric | (np.count_nonzero(reference.counts, axis=1) == 2)
    rows = slice(reference.distinct)
    scores = _standardise(reference.block.normal[:, rows], reference.present[:, rows] & ordered[:, None])
    return scores @ scores.T


def linear_sets(
    correlation: np.ndarray, targets: np.ndarray, rows: int, max_size: int
) -> list[tuple[int, ...]]:
    """Each target with the columns that predict it, added one at a time while each explains the most."""
    found = []
    chance = max(
        2.5 * math.log(len(correlation)) / rows, 0.02
    )  # what the best of many unrelated columns explains
    for target in np.flatnonzero(targets):
        chosen = [int(target)]
        shared, variance = correlation[target].copy(), correlation.diagonal().copy()
        factors = np.empty((0, len(correlation)))
        while len(chosen) < max_size and variance[target] > 1e-4:
            gains = shared**2 / np.maximum(variance, 1e-3) / variance[target]
            gains[chosen] = 0
            best = int(np.argmax(gains.round(6)))
            if gains[best] < chance:
                break
            factor = (correlation[best] - factors[:, best] @ factors) / math.sqrt(max(variance[best], 1e-3))
            shared, variance = shared - factor[target] * factor, variance - factor**2
            factors = np.vstack([factors, factor])
            chosen.append(best)
            if gains[best] > (0.15 if len(chosen) == 2 else 0.25):
                found.append(tuple(sorted(chosen)))
    return list(dict.fromkeys(found))


def moderated_sets(reference: Reference, subspaces: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """Each set of numeric columns with the category, if any, that shifts or tilts its linear relation."""
    rows, numeric = slice(min(reference.distinct, 2048)), reference.columns.numeric
    common = ~numeric[:, None] & (reference.counts[:, :GROUPS] >= 20)
    owners, levels = np.nonzero(common)
    if not len(owners):
        return []
    present = reference.present[:, rows]
    indicators = reference.block.bins[owners, rows] == levels[:, None]
    indicators = _standardise(indicators, present[owners]).astype(np.float32)
    scores = _standardise(reference.block.normal[:, rows], present)
    found = []
    for subspace in (each for each in subspaces if numeric[list(each)].all()):
        complete = present[list(subspace)].all(axis=0)
        lines = scores[list(subspace)] * complete
        axes = np.linalg.eigh(lines @ lines.T)[1].T @ lines  # the first holds the residuals
        signals = _standardise(np.array([axes[0], axes[0] * axes[-1]]), np.array([complete] * 2))
        explained = np.bincount(owners, ((indicators @ signals.T.astype(np.float32)) ** 2).sum(axis=1))
        if explained.max() > max(0.1, 30 / max(complete.sum(), 1)):
            found.append(tuple(sorted([*subspace, int(explained.round(4).argmax())])))
    return found
