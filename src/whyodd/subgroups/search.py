"""Share the search among threads in short turns, so that it shows progress and can stop at any time."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, combinations, islice
from math import comb
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from whyodd._base.parallel import map_tasks, thread_count
from whyodd._base.progress import progress_bar
from whyodd.subgroups.directions import EQUAL, Directions
from whyodd.subgroups.kernels import Best, explore

TURN = 0.1  # seconds
EFFORT = 10_000_000  # steps between looks at the clock: some milliseconds


class Limits(NamedTuple):
    max_conditions: int
    min_confidence: float
    min_support: int
    both_bounds: bool


class Found(NamedTuple):
    outliers: int
    support: int
    directions: list[int]
    cuts: list[int]


def least_support(outliers: Any, limits: Limits) -> Any:
    """The smallest support that the limits allow, with support / covered as floating point sees it."""
    support = np.floor(outliers * limits.min_confidence / (1 - limits.min_confidence))
    support += support / (support + outliers) < limits.min_confidence
    return np.maximum(support, limits.min_support)


class ClassSearch:
    """The search for one class: the shapes of rule still to try, and the workers that try them."""

    def __init__(self, table: Directions, classes: np.ndarray, target: int, limits: Limits) -> None:
        self.table, self.classes, self.target, self.limits = table, classes, target, limits
        members = np.flatnonzero(classes == target)
        self.members = len(members)
        # A rule that covers all rows of the other classes does no better than one without any condition.
        others = int(np.count_nonzero(classes >= 0)) - self.members
        most = min(others - 1, int(self.members / limits.min_confidence) + 1 - self.members)
        # A rule without outliers matters only if it is large enough to displace one that has some.
        needed = least_support(np.arange(most + 1).clip(1), limits)
        # A sweep may pass the last feasible number of outliers by one word.
        self.needed = np.r_[needed[needed <= self.members], np.full(65, self.members + 1)].astype(np.int64)
        self.usable = np.flatnonzero(table.count_admitted(members) >= self.needed[0]).tolist()
        per_column = 2 if limits.both_bounds else 1
        self.max_size = min(limits.max_conditions, per_column * len(set(table.column[self.usable])))
        self.total = sum(comb(len(self.usable), size + 1) for size in range(self.max_size))
        self.done = 0
        self._batches = self._list_shapes()
        self._lock = Lock()
        self.workers = [Worker(self) for _ in range(thread_count())]

    @property
    def finished(self) -> bool:
        return all(worker.shapes is None for worker in self.workers)

    def next_shapes(self) -> np.ndarray | None:
        with self._lock:
            return next(self._batches, None)

    def _list_shapes(self) -> Iterator[np.ndarray]:
        """Batches of direction tuples, shortest first: the best short rules prune most of the long ones."""
        batch = max(8, 2**18 // len(self.classes))
        for size in range(1, self.max_size + 1):
            if any(worker.best.support[0] == self.members for worker in self.workers):
                return  # a shorter rule covers the whole class without an outlier
            # Reversed, so that neighbours share their last direction and with it their bit sets.
            tuples = combinations(self.usable[::-1], size)
            while len(flat := np.fromiter(chain.from_iterable(islice(tuples, batch)), np.int64)):
                shapes = flat.reshape(-1, size)[:, ::-1]
                self.done += len(shapes)
                repeats = np.diff(self.table.column[shapes]) == 0
                if self.limits.both_bounds:
                    repeats &= self.table.operator[shapes[:, 1:]] == EQUAL
                yield shapes[~repeats.any(axis=1)]

    def frontier(self) -> list[Found]:
        """For each number of outliers the best rule, unless one with fewer has as much support."""
        rules: list[Found] = []
        for outliers in np.flatnonzero(sum(worker.best.support for worker in self.workers)):
            loss, (size, *key) = min(
                (-int(best.support[outliers]), best.key[outliers].tolist())
                for best in (worker.best for worker in self.workers)
            )
            if not rules or -loss > rules[-1].support:
                rules.append(Found(int(outliers), -loss, key[:size], key[size : 2 * size]))
        return rules


class Worker:
    """One thread's part of a class's search.

    Workers share `needed` without a lock. Every value written to it is a true bound, so a lost update only
    costs some pruning, and ties are settled by keys and not by who came first.
    """

    def __init__(self, search: ClassSearch) -> None:
        self.search = search
        count, size = len(search.needed), search.max_size
        self.best = Best(search.needed, np.zeros(count, np.int64), np.zeros((count, 2 * size + 1), np.int64))
        # Halving leaves one box behind per step, and an axis can be halved once per bit of its length.
        self.boxes = np.empty((size * len(search.classes).bit_length() + 2, 2, size), np.int64)
        self.pending = 0
        self.shapes: np.ndarray | None = np.empty((0, 1), np.int64)

    def work(self, seconds: float, deadline: float) -> None:
        search, until = self.search, min(monotonic() + seconds, deadline)
        while self.shapes is not None and monotonic() < until:
            if len(self.shapes):
                finished, self.pending = explore(
                    search.table,
                    search.classes,
                    search.target,
                    self.shapes,
                    self.best,
                    self.boxes,
                    self.pending,
                    EFFORT,
                )
                self.shapes = self.shapes[finished:]
            else:
                self.shapes = search.next_shapes()


def compile_kernels(table: Directions, classes: np.ndarray) -> None:
    """Search nothing, so that a first compilation is not charged to the time budget."""
    none = np.empty((0, 1), np.int64)
    explore(table, classes, 0, none, Best(none[:, 0], none[:, 0], none), none[None], 0, 0)


def run(searches: list[ClassSearch], deadline: float) -> None:
    """Give every class its turns until all are finished or the clock passes `deadline`."""
    active = [worker for search in searches for worker in search.workers]
    start, total = monotonic(), max(1, sum(search.total for search in searches))
    with progress_bar("Searching for rules", 1) as bar:
        while active and (now := monotonic()) < deadline:
            searched = sum(search.done for search in searches) / total
            bar.update(max(searched, (now - start) / (deadline - start)) - bar.n)
            turn = min(TURN, deadline - now) * thread_count() / len(active)
            list(map_tasks(partial(Worker.work, seconds=turn, deadline=deadline), active, "Searching"))
            active = [worker for worker in active if worker.shapes is not None]
