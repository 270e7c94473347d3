"""Gaussian kernel density, as a rank (Duan et al. 2015) and a Z-score (Vinh et al. 2016) among all rows.

Rows are streamed, keeping only sums and counts, so memory is linear in the rows. One pass serves every
query and both measures. A row's own kernel, 1, is kept out of its float32 sum, where it would drown an outlier's.
"""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from whyodd._base.compiled import kernel, popcount
from whyodd._base.parallel import blocks, map_tasks
from whyodd._base.vectors import LANES, below, load
from whyodd.aspects.combinations import distinct
from whyodd.aspects.scorers.kernel_sums import HALVINGS, SLOTS, coordinates_of, kernel_sums
from whyodd.aspects.scorers.tiles import Tiles, plan_tiles

RANK_TOLERANCE = 1e-5  # a row must be lower by this share, so that duplicates never change a rank
FLAT = 1e-6  # a spread below this share of the sums is float32 rounding: every row has the same density
TASK_FACTORS = 5 * 10**10  # kernel values to multiply per task, about a quarter of a second
BATCH_FACTORS = 400_000  # per pair of rows, which bounds a thread's memory and the shortest task


class Batch(NamedTuple):
    sums: Callable[[np.ndarray], np.ndarray]
    requests: slice
    slots: np.ndarray  # of each request, ascending


def bandwidths(data: np.ndarray) -> np.ndarray:
    deviation = data.std(axis=0, ddof=1)
    iqr = np.subtract(*np.percentile(data, [75, 25], axis=0))
    spread = np.where(iqr > 0, np.minimum(deviation, iqr / 1.34), deviation)
    return np.where(spread > 0, 1.06 * spread * len(data) ** -0.2, 1)


def score(data: np.ndarray, rows: np.ndarray, subspaces: np.ndarray, seed: int) -> np.ndarray:
    """The density rank and the density Z-score of each request."""
    wanted, subspace_of = distinct(subspaces)
    tiles, slot_of = plan_tiles(wanted)
    slots = slot_of[subspace_of]
    order = np.argsort(slots)
    tile_factors = SLOTS * (tiles.parents.shape[1] + 1)
    parts = blocks(len(tiles.group), max(BATCH_FACTORS // tile_factors, 1))
    coordinates, slots = coordinates_of(data, bandwidths(data)), slots[order]
    batches = [_batch(coordinates, tiles, part, slots) for part in parts]
    sums = _query_sums(batches, rows[order])
    cutoffs = (sums - RANK_TOLERANCE * (1 + sums)).astype(np.float32)
    vectors = np.clip(TASK_FACTORS // (LANES * len(data) * parts[0].stop * tile_factors), 1, 16)
    title = f"Kernel density, up to {subspaces.shape[1]} at a time"
    lower, total, squares = _tallies(batches, cutoffs, blocks(len(data), int(vectors) * LANES), title)
    mean = total / len(data)
    spread = np.sqrt(np.maximum(squares / len(data) - mean**2, 0))
    varies = spread > FLAT * mean + len(data) * 2.0**-HALVINGS
    scores = np.empty((2, len(rows)))
    scores[0, order] = lower + 1
    scores[1, order] = np.divide(sums - mean, spread, out=np.zeros_like(mean), where=varies)
    return scores


def _batch(coordinates: np.ndarray, tiles: Tiles, part: slice, slots: np.ndarray) -> Batch:
    requests = slice(*np.searchsorted(slots, [part.start * SLOTS, part.stop * SLOTS]))
    own_slots = (slots[requests] - part.start * SLOTS).astype(np.uint32)
    return Batch(kernel_sums(coordinates, *tiles.part(part)), requests, own_slots)


def _query_sums(batches: list[Batch], rows: np.ndarray) -> np.ndarray:
    queries = np.unique(rows)

    def measure(task: tuple[Batch, slice]) -> tuple[np.ndarray, np.ndarray]:
        batch, block = task
        asked, own = rows[batch.requests], queries[block]
        places = np.flatnonzero((asked >= own[0]) & (asked <= own[-1]))
        found = batch.sums(own)[batch.slots[places], np.searchsorted(own, asked[places])]
        return batch.requests.start + places, found

    sums = np.empty(len(rows))
    for requests, found in map_tasks(measure, list(product(batches, blocks(len(queries), LANES))), "Queries"):
        sums[requests] = found
    return sums


def _tallies(batches: list[Batch], cutoffs: np.ndarray, row_blocks: list[slice], title: str) -> np.ndarray:
    """Per request: the rows below its cutoff, and the totals of all rows' sums and of their squares."""

    def tally(task: tuple[Batch, slice]) -> tuple[Batch, np.ndarray, np.ndarray]:
        batch, block = task
        lower, moments = np.zeros(len(batch.slots), np.int32), np.zeros((2, batch.slots[-1] + 1))
        for start in range(block.start, block.stop, LANES):
            rows = np.arange(start, min(start + LANES, block.stop))
            _add_rows(batch.sums(rows), len(rows), batch.slots, cutoffs[batch.requests], lower, moments)
        return batch, lower, moments

    totals = np.zeros((3, len(cutoffs)))
    for batch, lower, moments in map_tasks(tally, list(product(batches, row_blocks)), title):
        totals[0, batch.requests] += lower
        totals[1:, batch.requests] += moments.take(batch.slots, axis=1)
    return totals


@kernel
def _add_rows(
    sums: np.ndarray,
    rows: int,
    slots: np.ndarray,
    cutoffs: np.ndarray,
    lower: np.ndarray,
    moments: np.ndarray,
) -> None:
    """Only the first `rows` lanes count."""
    sums[:, rows:] = 0
    for slot in range(moments.shape[1]):
        total = squares = 0.0
        for lane in range(LANES):
            total += sums[slot, lane]
            squares += np.float64(sums[slot, lane]) ** 2
        moments[0, slot] += total
        moments[1, slot] += squares
    sums[:, rows:] = np.inf
    for request, slot in enumerate(slots):
        lower[request] += popcount(below(load(sums, slot * LANES, LANES), cutoffs[request]))
