"""What the benchmarks share: clocks, and the public datasets."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple
from unittest.mock import patch

from threadpoolctl import threadpool_limits

from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.download import all_mirrors, fetch
from whyodd.study.replication.prepare import public_dataset
from whyodd.study.replication.public_index import load_registry
from whyodd.table.features import Features

ROOT = Path(__file__).parents[1]
MIRRORS = all_mirrors([str(ROOT.parent / "shared" / "datasets")])
# A process's peak memory starts at its parent's, so a small one stands between.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s ({self.cpu_seconds:.3g} CPU s), {self.peak_mb:,.0f} MB"


def cpu_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The least of several runs, which leaves compilation out."""
    spent = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        spent.append(time.process_time() - start)
    return min(spent)


def in_turns(*works: Callable[[], object], rounds: int = 5) -> list[float]:
    """The median CPU seconds of each. They take turns, so that a slow spell of the machine hits all alike."""
    spent = [[cpu_seconds(work, repeats=1) for work in works] for _ in range(rounds)]
    return [median(own) for own in zip(*spent, strict=True)]


def usage(command: Sequence[object], **options: Any) -> Usage:
    """Run a command that must succeed. The peak is that of its largest process."""
    printed = subprocess.check_output([sys.executable, "-c", LAUNCHER, *map(str, command)], **options)
    return Usage(*map(float, printed.split()))


@contextmanager
def one_thread() -> Iterator[None]:
    with patch.dict(os.environ, OMP_NUM_THREADS="1"), threadpool_limits(1):
        yield


def load_public(name: str) -> Dataset:
    registry = load_registry(ROOT / "workflow" / "datasets.yaml")
    public = registry.datasets[name]
    path, source = ROOT / "downloads" / public.file, registry.files[public.file]
    fetch(path, source.sha256, source.urls, MIRRORS)
    return public_dataset(name, path, **public.layout)


def public_features(name: str) -> Features:
    return Features.from_frame(load_public(name).features)
