"""Spread blocks of work over threads, with results that do not depend on the number of threads."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import TypeVar

import numba
from threadpoolctl import threadpool_limits

from whyodd._base.progress import progress_bar

Task = TypeVar("Task")
Result = TypeVar("Result")

BRIEF = 0.01  # seconds; work that ends sooner is spared the cost of setting up a progress bar


def thread_count() -> int:
    """All usable cores, unless NUMBA_NUM_THREADS or OMP_NUM_THREADS (set by Snakemake) allows fewer."""
    cores = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
    allowed = os.environ.get("OMP_NUM_THREADS", "")
    return min(cores, int(allowed) or cores) if allowed.isdigit() else cores


def blocks(count: int, size: int) -> list[slice]:
    """Cut `count` items into slices of at most `size`."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def map_tasks(work: Callable[[Task], Result], tasks: Sequence[Task], description: str) -> Iterator[Result]:
    """Yield `work(task)` in order. Keep tasks short: Ctrl-C and time limits take effect between them."""
    threads = min(thread_count(), len(tasks))
    if threads <= 1:
        yield from _with_progress(map(work, tasks), len(tasks), description)
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield from _with_progress(pool.map(work, tasks), len(tasks), description)
    finally:
        pool.shutdown(cancel_futures=True)


def _with_progress(results: Iterator[Result], count: int, description: str) -> Iterator[Result]:
    until = monotonic() + BRIEF
    for result in results:
        count -= 1
        yield result
        if monotonic() > until:
            break
    if count:
        with progress_bar(description, count) as bar:
            for result in results:
                bar.update()
                yield result


def single_threaded_blas() -> threadpool_limits:
    """For tasks that call BLAS, whose own threads would compete with ours and reorder its sums."""
    return threadpool_limits(1, user_api="blas")
