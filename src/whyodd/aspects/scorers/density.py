"""Gaussian kernel density, as a rank (Duan et al. 2015) and a Z-score (Vinh et al. 2016) among all rows.

One pass serves every query and both measures. A row's own kernel, 1, is kept out of its float32 sum, where it would
drown an outlier's.
"""

import numpy as np

from whyodd.aspects.scorers.density_pass import DensityPass
from whyodd.aspects.scorers.kernel_sums import HALVINGS, coordinates_of

RANK_TOLERANCE = 1e-5  # a row must be lower by this share, so that duplicates never change a rank
FLAT = 1e-6  # a spread below this share of the sums is float32 rounding: every row has the same density
TALL = 4096  # rows from which pruning saves more than its further passes cost to plan
SUSPECTS = 32  # one row in this many, the farthest out, is measured in every subspace
PARTS = 512, 64, 8, 1  # a sum is tried over one row in this many, and then over more


def bandwidths(data: np.ndarray) -> np.ndarray:
    deviation = data.std(axis=0, ddof=1)
    iqr = np.subtract(*np.percentile(data, [75, 25], axis=0))
    spread = np.where(iqr > 0, np.minimum(deviation, iqr / 1.34), deviation)
    return np.where(spread > 0, 1.06 * spread * len(data) ** -0.2, 1)


def score(data: np.ndarray, rows: np.ndarray, subspaces: np.ndarray, seed: int) -> np.ndarray:
    """The density rank and the density Z-score of each request."""
    count = len(data)
    requests = DensityPass(coordinates_of(data, bandwidths(data)), subspaces)
    sums = requests.own_sums(rows, count)
    tally = requests.tally(_cutoffs(sums), np.arange(count), count)
    mean = tally.total / count
    spread = np.sqrt(np.maximum(tally.squares / count - mean**2, 0))
    varies = spread > FLAT * mean + count * 2.0**-HALVINGS
    return np.array([tally.lower + 1, np.divide(sums - mean, spread, out=np.zeros_like(mean), where=varies)])


def best_ranks(data: np.ndarray, rows: np.ndarray, subspaces: np.ndarray, so_far: np.ndarray) -> np.ndarray:
    """Ranks that are exact if they are their row's best, with its best `so_far`. Others may be low, but stay worse.

    A few suspect rows give each rank a floor, which rules most subspaces out. In the rest, a row is done with as
    soon as a part of its sum reaches the query's whole.
    """
    count = len(data)
    if count < TALL:
        return score(data, rows, subspaces, 0)[0]
    shuffled = np.random.default_rng(0).permutation(count)  # so that the first rows are a fair sample
    coordinates = coordinates_of(data[shuffled], bandwidths(data))
    positions = coordinates[0, :, :count]
    remoteness = np.square(positions - np.median(positions, axis=1, keepdims=True)).sum(axis=0)
    suspects, rest = np.split(np.argsort(-remoteness), [count // SUSPECTS])
    requests = DensityPass(coordinates, subspaces)
    cutoffs = _cutoffs(requests.own_sums(np.argsort(shuffled)[rows], count))
    ranks = 1 + requests.tally(cutoffs, suspects, count).lower
    exact = np.zeros(len(rows), bool)
    for _ in range(2):  # first the lowest floors, and then all that could match their true ranks
        known = exact | ~exact.any()
        best = np.full(count, np.inf)
        np.minimum.at(best, rows[known], ranks[known])
        if (contenders := ~exact & (ranks <= np.minimum(best[rows], so_far))).any():
            requests, sparse = DensityPass(coordinates, subspaces[contenders]), rest
            for part in PARTS:
                lower, _, _, sparse = requests.tally(cutoffs[contenders], sparse, -(-count // part))
            ranks[contenders] += lower
            exact |= contenders
    return ranks


def _cutoffs(sums: np.ndarray) -> np.ndarray:
    return sums - RANK_TOLERANCE * (1 + sums)
