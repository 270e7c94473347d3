"""Gaussian kernel density, as a rank (Duan et al. 2015) and a Z-score (Vinh et al. 2016) among all rows.

Rows are streamed, keeping only sums and counts, so memory is linear in the rows. One pass serves every
query and both measures.
"""

import numpy as np

from whyodd.combinations import distinct
from whyodd.compiled import kernel
from whyodd.parallel import blocks, map_tasks
from whyodd.scorers.kernel_sums import SIDE, kernel_sums, plan_tiles

RANK_TOLERANCE = 1e-5  # a row must be lower by this share, so that duplicates never change a rank
FLAT = 1e-6  # a relative spread below this is float32 rounding: every row has the same density
TASK_TERMS = 10**10  # kernel terms per task, about a tenth of a second


def bandwidths(data: np.ndarray) -> np.ndarray:
    deviation = data.std(axis=0, ddof=1)
    iqr = np.subtract(*np.percentile(data, [75, 25], axis=0))
    spread = np.where(iqr > 0, np.minimum(deviation, iqr / 1.34), deviation)
    return np.where(spread > 0, 1.06 * spread * len(data) ** -0.2, 1)


def score(data: np.ndarray, rows: np.ndarray, subspaces: np.ndarray, seed: int) -> np.ndarray:
    """The density rank and the density Z-score of each request."""
    count = len(data)
    coordinates = np.ascontiguousarray((data / bandwidths(data)).T)
    wanted, subspace_of = distinct(subspaces)
    tiles, slot_of = plan_tiles(wanted)
    requests, request_of = distinct(np.column_stack([rows, slot_of[subspace_of]]))
    queries, slots = requests[:, 0], requests[:, 1].astype(np.uint32)
    slot_count = len(tiles.group) * SIDE**2

    def query_density(query: int) -> np.ndarray:
        own = slice(*np.searchsorted(queries, [query, query + 1]))
        return kernel_sums(coordinates, query, *tiles)[slots[own]]

    density = np.concatenate(list(map_tasks(query_density, np.unique(queries).tolist(), "Queries")))
    cutoffs = density * (1 - RANK_TOLERANCE)

    def tally(block: slice) -> tuple[np.ndarray, np.ndarray]:
        lower, moments = np.zeros(len(slots), np.int32), np.zeros((2, slot_count))
        for row in range(block.start, block.stop):
            _add_row(kernel_sums(coordinates, row, *tiles), slots, cutoffs, lower, moments)
        return lower, moments

    tasks = blocks(count, int(np.clip(TASK_TERMS // (count * len(wanted)), 4, 128)))
    rank, totals = np.ones(len(slots)), np.zeros((2, slot_count))
    for lower, moments in map_tasks(tally, tasks, f"Kernel density, {subspaces.shape[1]} at a time"):
        rank += lower
        totals += moments
    mean, mean_square = totals[:, slots] / count
    spread = np.sqrt(np.maximum(mean_square - mean**2, 0))
    z_score = np.divide(density - mean, spread, out=np.zeros_like(mean), where=spread > FLAT * mean)
    return np.array([rank, z_score])[:, request_of]


@kernel
def _add_row(
    densities: np.ndarray, slots: np.ndarray, cutoffs: np.ndarray, lower: np.ndarray, moments: np.ndarray
) -> None:
    for request in range(len(slots)):
        lower[request] += densities[slots[request]] < cutoffs[request]
    for slot in range(len(densities)):
        moments[0, slot] += densities[slot]
        moments[1, slot] += densities[slot] ** 2
