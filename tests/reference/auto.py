"""Plain versions of the kernels of the method auto: masks for bit sets, and loops over every combination."""

from itertools import combinations

import numpy as np
from scipy.stats import chi2_contingency, poisson
from whyodd.checks.auto.boxes import RADII, company
from whyodd.checks.auto.columns import NO_BIN


def hole_depth(bins, graded, room, row):
    """`bins` is (columns, rows), and `graded` and `room`, each bin's visible share, are (columns, bins)."""
    if (bins[:, row] == NO_BIN).any():
        return 0.0
    complete = (bins != NO_BIN).all(axis=0)
    total, halving = complete.sum(), company(complete.sum())
    others = complete & (np.arange(bins.shape[1]) != row)
    deepest = 0.0
    for radius in RADII:
        near = np.abs(bins.astype(int) - bins[:, [row]]) <= radius * np.take_along_axis(
            graded, bins[:, [row]], 1
        )
        inside = (near & others).sum(axis=1)
        if total * np.prod(inside / total) < 1:
            continue
        found = (near.all(axis=0) & others).sum()
        rests = [(np.delete(near, side, axis=0).all(axis=0) & others).sum() for side in range(len(bins))]
        visible = np.prod([room[side][bins[side, near[side] & complete]].mean() for side in range(len(bins))])
        expected = (rests * inside).min() / others.sum() * visible
        if expected > found:
            deviance = 2 * (poisson.logpmf(found, found) - poisson.logpmf(found, expected))
            deepest = max(deepest, np.sqrt(deviance / (1 + found / halving)))
        if found > 1.5 * halving:
            break
    return deepest


def chi_square_sigmas(table):
    test = chi2_contingency(table, correction=False)
    return ((test.statistic / test.dof) ** (1 / 3) - 1 + 2 / (9 * test.dof)) / np.sqrt(2 / (9 * test.dof))


def parity_gains(flags, size):
    """For every set of lines, by how much its parity is further from even than that of its pairs."""
    signs = np.where(flags, 1, -1)

    def imbalance(lines):
        return abs(signs[list(lines)].prod(axis=0).sum())

    return {
        lines: imbalance(lines) - sorted(map(imbalance, combinations(lines, 2)))[-1 if size == 5 else -2]
        for lines in combinations(range(len(flags)), size)
    }
