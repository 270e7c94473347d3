"""What a job asks of the scheduler, from the size of its dataset."""

from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Self

BASE_MB = 700  # Python, its libraries, a first compilation, and Snakemake around the job
STREAMING_MB = 2000  # for checking a Parquet file of any size in batches
BASE_MINUTES = 5
SLOW_CORE = 10  # how much slower than the measured machine a node may be


@dataclass(frozen=True)
class Size:
    rows: int
    features: int

    @classmethod
    def guess(cls, path: Path) -> Self:
        """For a file not read yet: a cell takes about 3 bytes or more, and a row about 20 cells."""
        return cls(path.stat().st_size // 60 + 1, 20)

    def mem_mb(self, extra_mb: float = 0) -> int:
        copies = 10 * 8 * self.rows * self.features / 1e6
        return 100 * ceil((BASE_MB + copies + extra_mb) / 100)

    def subspaces(self, queries: int, width: int, max_size: int) -> int:
        """Roughly the most that one level of all the beams holds."""
        pairs = self.features**2 // 2
        return queries * max(pairs, min(pairs * max_size, width) * self.features if max_size > 2 else 0)

    def search_seconds(self, scorer: str, queries: int, width: int, max_size: int) -> float:
        requests = self.subspaces(queries, width, max_size) * max(max_size - 1, 1)
        shared = min(requests, self.features**max_size / 4)
        costs = {
            "density": 1.5e-11 * self.rows**2 * shared,
            "sgrid": 4e-12 * self.rows**2 * shared,
            "ipath": 1e-3 * requests,
        }
        return costs.get(scorer, 1e-5 * requests)


def threads_for(seconds: float) -> int:
    """One thread for every ten seconds of work: short jobs do better side by side."""
    return min(ceil(seconds / 10) or 1, 8)


def minutes_for(seconds: float) -> int:
    return BASE_MINUTES + int(SLOW_CORE * seconds / 60)
