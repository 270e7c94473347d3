"""Plain versions of the kernels that seek holes: masks for bit sets, and loops over every combination."""

from itertools import combinations

import numpy as np
from scipy.stats import poisson

from whyodd.checks.holes.bins import BINS, NO_BIN
from whyodd.checks.holes.boxes import AT_HOME, COMPANY, COMPANY_SHARE, CROWDED, RADII


def hole_depth(sample, ordered, cell, among):
    """`sample` holds bins by column and row. `cell` holds one row's, which may be `among` the sample's."""
    if (cell == NO_BIN).any():
        return 0.0
    total, deepest = sample.shape[1], 0.0
    halving = COMPANY + COMPANY_SHARE * total
    others = np.delete(sample, (cell == sample.T).all(axis=1).argmax(), axis=1) if among else sample
    for radius in RADII:
        reach, middle = radius * ordered[:, None], cell[:, None].astype(int)
        shares = (np.abs(sample - middle) <= reach).mean(axis=1)
        if total * shares.prod() < 1:
            continue
        near, widths = (
            np.abs(others - middle) <= reach,
            (np.abs(np.arange(BINS) - middle) <= reach).mean(axis=1),
        )
        found = near.all(axis=0).sum()
        rests = [np.delete(near, side, axis=0).all(axis=0).sum() for side in range(len(cell))]
        expected = (rests * near.mean(axis=1)).min() * np.minimum(CROWDED * widths / shares, 1)[
            ordered
        ].prod()
        if expected > found:
            deviance = 2 * (poisson.logpmf(found, found) - poisson.logpmf(found, expected))
            deepest = max(deepest, np.sqrt(deviance / (1 + found / halving)))
        if found > AT_HOME:
            break
    return deepest


def parity_gains(flags, size):
    """For every set of lines, by how much its parity is further from even than that of its pairs."""
    signs = np.where(flags, 1, -1)

    def imbalance(lines):
        return abs(signs[list(lines)].prod(axis=0).sum())

    return {
        lines: imbalance(lines) - sorted(map(imbalance, combinations(lines, 2)))[-1 if size == 5 else -2]
        for lines in combinations(range(len(flags)), size)
    }
