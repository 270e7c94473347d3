import time
from unittest.mock import MagicMock

import pytest

from whyodd._base import parallel


@pytest.mark.parametrize("threads", [1, 3])
def test_results_come_in_order_and_the_bar_counts_those_after_a_slow_start(threads, monkeypatch):
    progress_bar = MagicMock()
    monkeypatch.setattr(parallel, "progress_bar", progress_bar)
    monkeypatch.setattr(parallel, "thread_count", lambda: threads)

    def square(number):
        time.sleep(0.1 if number == 0 else 0)
        return number**2

    assert list(parallel.map_tasks(square, range(5), "Squares")) == [0, 1, 4, 9, 16]
    progress_bar.assert_called_once_with("Squares", 4)
    assert progress_bar().__enter__().update.call_count == 4


@pytest.mark.parametrize(
    ("allowed", "threads"), [("1", 1), ("3", 3), ("99", 4), ("0", 4), ("", 4), ("2,1", 4)]
)
def test_the_environment_can_only_lower_the_number_of_threads(allowed, threads, monkeypatch):
    monkeypatch.setattr(parallel.numba.config, "NUMBA_NUM_THREADS", 4)
    monkeypatch.setenv("OMP_NUM_THREADS", allowed)
    assert parallel.thread_count() == threads
