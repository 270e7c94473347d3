"""One pass over the rows for many requests, keeping only sums and counts, so that memory is linear in the rows."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from whyodd._base.compiled import kernel, popcount
from whyodd._base.parallel import blocks, map_tasks
from whyodd._base.vectors import LANES, below, load
from whyodd.aspects.combinations import distinct
from whyodd.aspects.scorers.kernel_sums import SLOTS, kernel_sums
from whyodd.aspects.scorers.tiles import Tiles, plan_tiles

TASK_FACTORS = 5 * 10**10  # kernel values to multiply per task, about a quarter of a second
BATCH_FACTORS = 400_000  # per pair of rows, which bounds a thread's memory and the shortest task


class TileBatch(NamedTuple):
    sums: Callable[[np.ndarray, int], np.ndarray]
    requests: slice
    slots: np.ndarray  # of each request, ascending


class RowTally(NamedTuple):
    lower: np.ndarray  # per request: the rows below its cutoff,
    total: np.ndarray  # the total of the rows' sums,
    squares: np.ndarray  # and that of their squares
    sparse: np.ndarray  # the rows that are below any cutoff


class DensityPass:
    """Each request is a subspace. A row's sum in it is over the first `others` rows, leaving out its own kernel."""

    def __init__(self, coordinates: np.ndarray, subspaces: np.ndarray) -> None:
        wanted, subspace_of = distinct(subspaces)
        tiles, slot_of = plan_tiles(wanted)
        slots = slot_of[subspace_of]
        self.order = np.argsort(slots)
        slots = slots[self.order]
        tile_factors = SLOTS * (tiles.parents.shape[1] + 1)
        parts = blocks(len(tiles.group), max(BATCH_FACTORS // tile_factors, 1))
        self.batches = [_batch(coordinates, tiles, part, slots) for part in parts]
        self.factors = parts[0].stop * tile_factors
        self.title = f"Kernel density, up to {subspaces.shape[1]} at a time"

    def own_sums(self, rows: np.ndarray, others: int) -> np.ndarray:
        """The sum of each request's row."""
        queries, rows = np.unique(rows), rows[self.order]

        def measure(task: tuple[TileBatch, slice]) -> tuple[np.ndarray, np.ndarray]:
            batch, block = task
            asked, own = rows[batch.requests], queries[block]
            places = np.flatnonzero((asked >= own[0]) & (asked <= own[-1]))
            found = batch.sums(own, others)[batch.slots[places], np.searchsorted(own, asked[places])]
            return batch.requests.start + places, found

        sums = np.empty(len(rows))
        tasks = list(product(self.batches, blocks(len(queries), LANES)))
        for requests, found in map_tasks(measure, tasks, "Queries"):
            sums[self.order[requests]] = found
        return sums

    def tally(self, cutoffs: np.ndarray, rows: np.ndarray, others: int) -> RowTally:
        cutoffs = cutoffs[self.order].astype(np.float32)
        totals, sparse = np.zeros((3, len(cutoffs))), np.zeros(len(rows), bool)

        def count(task: tuple[TileBatch, slice]) -> tuple[TileBatch, np.ndarray, np.ndarray]:
            batch, block = task
            lower, moments = np.zeros(len(batch.slots), np.int32), np.zeros((2, batch.slots[-1] + 1))
            own = cutoffs[batch.requests]
            for start in range(block.start, block.stop, LANES):
                lanes = slice(start, start + LANES)
                _add_rows(batch.sums(rows[lanes], others), batch.slots, own, lower, moments, sparse[lanes])
            return batch, lower, moments

        vectors = min(max(TASK_FACTORS // (LANES * others * self.factors), 1), 64)
        tasks = list(product(self.batches, blocks(len(rows), vectors * LANES)))
        for batch, lower, moments in map_tasks(count, tasks, self.title):
            totals[0, batch.requests] += lower
            totals[1:, batch.requests] += moments.take(batch.slots, axis=1)
        lower, total, squares = tallies = np.empty_like(totals)
        for found, ordered in zip(tallies, totals, strict=True):
            found[self.order] = ordered
        return RowTally(lower, total, squares, rows[sparse])


def _batch(coordinates: np.ndarray, tiles: Tiles, part: slice, slots: np.ndarray) -> TileBatch:
    requests = slice(*np.searchsorted(slots, [part.start * SLOTS, part.stop * SLOTS]))
    own_slots = (slots[requests] - part.start * SLOTS).astype(np.uint32)
    return TileBatch(kernel_sums(coordinates, *tiles.part(part)), requests, own_slots)


@kernel
def _add_rows(
    sums: np.ndarray,
    slots: np.ndarray,
    cutoffs: np.ndarray,
    lower: np.ndarray,
    moments: np.ndarray,
    sparse: np.ndarray,
) -> None:
    """Only the lanes that `sparse` has a flag for count."""
    if len(sparse) < LANES:
        sums[:, len(sparse) :] = 0
    for slot in range(moments.shape[1]):
        total = squares = 0.0
        for lane in range(LANES):
            total += sums[slot, lane]
            squares += np.float64(sums[slot, lane]) ** 2
        moments[0, slot] += total
        moments[1, slot] += squares
    counted, any_lower = (1 << len(sparse)) - 1, 0
    for request in range(len(slots)):
        lanes = below(load(sums, slots[request] * LANES, LANES), cutoffs[request]) & counted
        lower[request] += popcount(lanes)
        any_lower |= lanes
    for lane in range(len(sparse)):
        if any_lower >> lane & 1:  # never cleared, since other threads may set it too
            sparse[lane] = True
