"""Run one method under the time limit, and record how long it took."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from whyodd.study.replication.time_limit import TimeLimitExceeded, time_limit

Result = TypeVar("Result")

UNFINISHED = "‡"
COLUMNS = ["method", "seed", "seconds", "cpu_seconds", "status", "note"]


def timed(work: Callable[[], Result], limit: float) -> tuple[Result | None, dict[str, Any]]:
    """The result, or None if the time ran out, and the run's seconds, CPU seconds and status."""
    result = None
    start, cpu_start = time.perf_counter(), time.process_time()
    with suppress(TimeLimitExceeded), time_limit(limit):
        result = work()
    return result, {
        "seconds": time.perf_counter() - start,
        "cpu_seconds": time.process_time() - cpu_start,
        "status": UNFINISHED if result is None else "ok",
    }
